// Other copies of the site, in a browser that gives all files one storage.

const PAPERS_CHECKED = 5;

function otherFoldersWith(name) {
  const folders = Object.keys(localStorage).map((key) => key.match(`^osusume:(.*/):${name}$`)?.[1]);
  return folders.filter((folder) => folder && folder !== ROOT.pathname);
}

const recordsOfOtherFolders = () =>
  otherFoldersWith("ledger").map((folder) => recordsForThisSite(recall("ledger", folder)));

// A list that was stored without a ledger names no site. It is this site's if most of its papers are.
async function adoptEarlierLists(adopt) {
  for (const folder of otherFoldersWith("reading-list").filter((folder) => !recall("ledger", folder))) {
    const records = undatedRecords(folder);
    const saved = JSON.parse(textOf("reading-list", records))?.papers ?? [];
    const papers = saved.filter(({ address }) => address).slice(-PAPERS_CHECKED);
    const cards = await Promise.all(papers.map(({ address }) => cardOf(address)));
    const here = papers.filter(({ title }, place) => Object.values(cards[place]?.titles ?? {}).includes(title));
    if (here.length > papers.length / 2) adopt(records);
  }
}

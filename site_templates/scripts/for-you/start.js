// Keeps #for-you up to date: from the author's papers on an author's page, and otherwise from the reading list.

const RECOMMENDED = 10;
// Each source may need two files, so a long list of papers gives only its latest.
const MOST_SOURCES = 100;

function startForYou(section) {
  const list = section.querySelector("ol");
  const authored = section.dataset.papers?.split(" ").map((address) => ({ address }));
  let latest;

  function showNote(name) {
    for (const note of section.querySelectorAll("[data-note]")) note.hidden = note.dataset.note !== name;
  }

  async function save(card) {
    const entry = await listEntryOf(card).catch(() => showNote("failed"));
    if (entry && addToList([entry])) showToast("status", element("span", {}, say("for_you_saved")));
  }

  async function find() {
    const saved = withList(storedPapers) ?? [];
    // A reader who clears a finished paper off the list has still read it.
    const seen = [...saved, ...(withList(removedPapers) ?? []).filter((paper) => paper.read)];
    const papers = authored ?? saved.filter((paper) => paper.address).reverse();
    const cards = await Promise.all(papers.slice(0, MOST_SOURCES).map(({ address }) => cardOf(address)));
    // A list from another site may give one of our addresses to another paper.
    const sources = cards.filter((card, place) => card && (authored || isSameWork(papers[place], card)));
    const isNew = (card) =>
      !authored?.some(({ address }) => address === card.address) && !seen.some((paper) => isSameWork(paper, card));
    const found = await recommend(sources, RECOMMENDED, isNew);
    if (found.length > 0) return { found, note: papers.length > MOST_SOURCES && "latest" };
    return { found, note: (authored ?? saved).length > 0 ? "nothing" : "empty" };
  }

  async function refresh() {
    section.ariaBusy = true;
    const finding = (latest = find().catch(() => ({ found: [], note: "failed" })));
    const { found, note } = await finding;
    // The list may have changed again while the files were loading.
    if (finding !== latest) return;
    const focused = [...list.querySelectorAll("button")].indexOf(document.activeElement);
    fill(list, found.map((each) => recommendedEntry(each, save)));
    if (focused >= 0) list.querySelectorAll("button")[Math.min(focused, found.length - 1)]?.focus();
    showNote(note);
    section.ariaBusy = false;
  }

  fill(section.querySelector("[data-note=latest]"), say("for_you_latest", { n: MOST_SOURCES }));
  watchStored("reading-list", refresh);
  watchLanguage(refresh);
}

startForYou(byId("for-you"));

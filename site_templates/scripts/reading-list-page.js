// The reading list's own page.

function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Where a paper that has no page here can be read. Its BibTeX is the only record of that in an old list.
function originalOf(paper) {
  const [url, doi] = ["url", "doi"].map((name) => bibtexField(paper, name));
  if (/^https?:\/\//i.test(url)) return url;
  return doi?.startsWith("10.") ? `https://doi.org/${doi.replace(/[#?]/g, encodeURIComponent)}` : undefined;
}

// The paper's card, which has its present titles, or null if it was saved with a page that this site does not have.
// Where that cannot be told, the saved address is trusted.
async function cardOfSaved(paper) {
  if (!paper.address) return undefined;
  const ifSame = (card) => (card && isSameWork(paper, card, Object.values(card.titles)) ? card : null);
  return cardOf(paper.address).then(ifSame, () => undefined);
}

function savedTitle(paper, card) {
  const { text, lang, badges } = shownTitle({ ...paper, ...card });
  const elsewhere = card === null;
  const href = elsewhere ? originalOf(paper) : linkOf(paper);
  const isOutside = elsewhere || !paper.address;
  return [
    element(
      "div",
      { class: "title" },
      href
        ? element("a", { href, lang, rel: isOutside && "external" }, text)
        : [element("cite", { lang }, text), lookUpLink(paper.title)],
      badges,
    ),
    element(
      "p",
      { class: "facts" },
      isOutside && element("b", { class: "badge" }, say(elsewhere ? "elsewhere" : "outside")),
      paper.year && element("time", {}, String(paper.year)),
    ),
  ];
}

const rowKey = (paper) => encodeURIComponent(`${paper.id} ${paper.title}`);

function savedActions(paper) {
  const id = `read-${rowKey(paper)}`;
  const onchange = (event) => markRead(paper.id, event.target.checked, paper.title);
  const onclick = firstClickOnly(() => removeFromList(paper.id, paper.title));
  return [
    element(
      "label",
      { class: "button" },
      element("input", { id, type: "checkbox", checked: Boolean(paper.read), onchange }),
      say("read"),
    ),
    element("button", { id: `remove-${rowKey(paper)}`, class: "button", onclick }, say("remove")),
  ];
}

// "Removed" takes the place of the button that was pressed, so that a second tap meets nothing.
function removedActions(paper, place) {
  const onclick = firstClickOnly(() => restoreToList(paper, place));
  return [
    element("button", { id: `remove-${rowKey(paper)}`, class: "button", onclick }, say("undo")),
    element("span", { class: "gone", role: "status" }, say("removed")),
  ];
}

// A removed paper keeps its row until the page is left, so that no other row moves under the reader's finger.
function withRemovedRows(papers, earlierRows) {
  const rows = papers.map((paper) => ({ paper }));
  const removed = removedPapers().filter((gone) => !papers.some((paper) => isSameEntry(paper, gone)));
  earlierRows.forEach(({ paper }, place) => {
    const gone = removed.findIndex((each) => isEntry(each, paper.id, paper.title));
    if (gone >= 0) rows.splice(place, 0, { paper: removed.splice(gone, 1)[0], isRemoved: true });
  });
  return { rows, removedEarlier: removed };
}

function showRows(rows, removedEarlier, cards) {
  const focused = document.activeElement.id;
  const entry = (paper, state, actions) =>
    element(
      "li",
      { class: state },
      savedTitle(paper, cards.get(paper)),
      element("div", { class: "actions" }, actions),
    );
  let place = 0;
  function row({ paper, isRemoved }) {
    if (isRemoved) return entry(paper, "is-removed", removedActions(paper, place));
    place += 1;
    return entry(paper, paper.read && "is-read", savedActions(paper));
  }
  const restore = (paper) =>
    element(
      "button",
      { class: "button", onclick: firstClickOnly(() => restoreToList(paper)) },
      say("restore"),
    );
  fill(byId("reading-list"), rows.map(row));
  fill(
    byId("removed-papers"),
    removedEarlier.map((paper) => entry(paper, false, restore(paper))),
  );
  byId("removed").hidden = removedEarlier.length === 0;
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

function showSummary({ papers, known }, cards, news) {
  const read = papers.filter((paper) => paper.read).length;
  const absent = papers.filter((paper) => cards.get(paper) === null).length;
  fill(byId("list-status"), news ?? (papers.length > 0 && say("progress", { n: papers.length, read })));
  fill(byId("list-elsewhere"), say("elsewhere_help", { n: absent })).hidden = absent === 0;
  byId("list-empty").hidden = byId("reading-list").hasChildNodes();
  byId("export-bibtex").disabled = papers.length === 0;
  byId("export-list").disabled = papers.length + known.length === 0;
}

// Gives a function that draws the stored list. Its `news` is shown in place of the reader's progress.
function listDrawer() {
  let [shownRows, draws] = [[], 0];
  return async (news) => {
    const draw = ++draws;
    const list = withList(storedList);
    const { rows, removedEarlier } = (list && withList(() => withRemovedRows(list.papers, shownRows))) ?? {};
    if (!rows) return;
    const papers = [...rows.map(({ paper }) => paper), ...removedEarlier];
    const cards = new Map(await Promise.all(papers.map(async (paper) => [paper, await cardOfSaved(paper)])));
    if (draw !== draws) return;
    showRows((shownRows = rows), removedEarlier, cards);
    showSummary(list, cards, news);
  };
}

async function importList(input, draw) {
  const text = await input.files[0]?.text();
  input.value = "";
  const { papers, known } = (text !== undefined && withList(() => parseList(text))) || {};
  if (papers && mergeIntoList({ papers: papers.map(await followerOf(papers)), known }))
    draw([
      say("imported", { n: papers.length }),
      known.length > 0 && [" ", say("imported_terms", { n: known.length })],
    ]);
}

function startReadingList() {
  const draw = listDrawer();
  watchList(() => draw());
  watchLanguage(draw);
  byId("import-list").addEventListener("change", ({ target }) => importList(target, draw));
  byId("export-list").addEventListener("click", () => {
    download("reading-list.json", "application/json", listText(storedList()));
  });
  byId("export-bibtex").addEventListener("click", () => {
    download(
      "reading-list.bib",
      "application/x-bibtex",
      storedPapers()
        .map((paper) => `${paper.bibtex}\n`)
        .join("\n"),
    );
  });
}

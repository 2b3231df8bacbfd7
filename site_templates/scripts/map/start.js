// Fills a paper's map of its neighbourhood. It is loaded when a reader first opens that.

async function startMap(details) {
  const neighbourhood = await neighbourhoodOf(byId("paper").dataset.address);
  const { papers } = neighbourhood;
  const scales = scalesOf(papers);
  const { drawing, mark } = drawMap(neighbourhood, scales, choose);
  const panel = element("div", { class: "map-chosen" });
  const save = element("button", { class: "button", onclick: () => saveChosen().catch(() => warn("map_failed")) });
  let chosen, listed = [];

  const isListed = (paper) => listed.some((saved) => isSameWork(saved, paper, Object.values(paper.titles)));

  function choose(paper) {
    chosen = paper;
    mark(paper);
    fill(panel, chosenDetails(paper, paper === papers[0], save));
    showSaved();
  }

  // The button only saves. It is not `disabled` afterwards, since it would then lose the focus.
  function showSaved() {
    fill(save, say(isListed(chosen) ? "saved" : "save")).setAttribute("aria-disabled", isListed(chosen));
  }

  async function saveChosen() {
    const paper = chosen;
    const { id, address, title, language, year } = paper;
    const bibtex = await bibtexOf(paper);
    if (!isListed(paper)) addToList([{ id, address, title, language, year, bibtex, read: false }]);
  }

  choose(papers[0]);
  details.append(
    element("p", { id: "map-help", class: "help" }, say("map_help", { n: papers.length - 1 })),
    element("p", { id: "map-keys", hidden: true }, say("map_keys")),
    element("div", { class: "map-parts" }, element("div", {}, drawing), panel, mapLegend(papers, scales)),
    mapList(papers),
  );
  watchList((list) => {
    listed = list.papers;
    showSaved();
  });
}

startMap(byId("neighbourhood")).catch((error) => {
  byId("neighbourhood").append(element("p", { class: "note", role: "alert" }, say("map_failed")));
  throw error;
});

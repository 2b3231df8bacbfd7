// Fills a paper's map of its neighbourhood. It is loaded when a reader first opens that.

async function startMap(details) {
  const neighbourhood = await neighbourhoodOf(byId("paper").dataset.address);
  const { papers } = neighbourhood;
  if (papers.length < 2) return details.append(element("p", { class: "note" }, say("map_empty")));

  const scales = scalesOf(papers);
  const [canvas, panel] = [element("div", {}), element("div", { class: "map-chosen" })];
  const list = element("details", { class: "map-list" });
  const onclick = () => saveChosen().catch(() => warn("map_failed"));
  const save = element("button", { class: "button", onclick });
  let chosen = papers.find((paper) => paper.address === history.state?.chosen) ?? papers[0];
  let listed = [];
  let mark;

  const isListed = (paper) => listed.some((saved) => isSameWork(saved, paper));

  // The history keeps the open map and the choice, so that Back returns to them.
  function keepInHistory() {
    if (details.open) history.replaceState({ chosen: chosen.address }, "", `#${details.id}`);
    else if (location.hash === `#${details.id}`) history.replaceState(null, "", location.pathname + location.search);
  }

  function choose(paper) {
    chosen = paper;
    keepInHistory();
    showChosen();
  }

  function showChosen() {
    mark(chosen);
    fill(panel, chosenDetails(chosen, chosen === papers[0], save)).scrollTop = 0;
    showSaved();
  }

  // The button only saves. It is not `disabled` afterwards, since it would then lose the focus.
  function showSaved() {
    fill(save, say(isListed(chosen) ? "saved" : "save")).setAttribute("aria-disabled", isListed(chosen));
  }

  async function saveChosen() {
    if (!isListed(chosen)) addToList([await listEntryOf(chosen)]);
  }

  details.append(
    element("p", { id: "map-help", class: "help" }, say("map_help", { n: papers.length - 1 })),
    element("div", { class: "map-parts" }, canvas, panel, mapLegend(papers, scales)),
    list,
  );
  // On a small screen the details are below the map, and a tap would seem to do nothing.
  canvas.addEventListener("click", ({ target }) => {
    if (target.closest("[role=option]")) panel.querySelector("h3").scrollIntoView({ block: "nearest" });
  });
  watchLanguage(() => {
    mark = drawMap(neighbourhood, scales, choose, canvas);
    fill(list, mapList(papers));
    showChosen();
  });
  watchList((stored) => {
    listed = stored.papers;
    showSaved();
  });
  // The page was too short to scroll here until the map was drawn.
  if (location.hash === `#${details.id}`) details.scrollIntoView();
  details.addEventListener("toggle", keepInHistory);
  keepInHistory();
}

startMap(byId("neighbourhood")).catch((error) => {
  byId("neighbourhood").append(element("p", { class: "note", role: "alert" }, say("map_failed")));
  throw error;
});

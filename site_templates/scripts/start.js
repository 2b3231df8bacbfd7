// Starts what each page has. Search is loaded only when a reader turns to the box,
// and the scripts that teach terms only on the pages that do.

function awaitSearch(input) {
  if (byId("search-results")) return;
  const load = () => loadScript("assets/search.js").then(() => startSearchBox(input), listen);
  const listen = () => input.addEventListener("focus", load, { once: true });
  if (document.activeElement === input) load();
  else listen();
}

function awaitMap(details) {
  details.addEventListener("toggle", () => loadScript("assets/map.js"), { once: true });
  if (location.hash === `#${details.id}`) details.open = true;
}

// A word that has no page of its own leads to a search.
function linkToSearch(word) {
  fill(word, element("a", { href: searchAddress(word.textContent), class: "plain" }, word.textContent));
}

function focusSearchOnSlash(event) {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, textarea")) return;
  event.preventDefault();
  byId("query")?.focus();
}

applyPreferences();
addEventListener("DOMContentLoaded", () => {
  startPreferences();
  document.querySelectorAll("#query").forEach(awaitSearch);
  const listFollowed = followStoredPapers();
  document.querySelectorAll("#paper").forEach((article) => startPaper(article, listFollowed));
  document.querySelectorAll("#paper .abstract").forEach(foldAbstract);
  document.querySelectorAll(".lists ol").forEach(completeReasons);
  document.querySelectorAll(".lists").forEach(startTabs);
  document.querySelectorAll(".page:not(.prose) li > cite").forEach(offerLookUp);
  startTitles();
  document.querySelectorAll(":is(.words, .run) > li:not(:has(a))").forEach(linkToSearch);
  document.querySelectorAll("#reading-list").forEach(startReadingList);
  if (location.hash === "#nearest") byId("topic-gone")?.removeAttribute("hidden");
  if (document.querySelector("#paper, #readings, #progress, #known-terms")) loadScript("assets/learn.js");
  if (byId("for-you")) loadScript("assets/for-you.js");
  document.querySelectorAll("#neighbourhood").forEach(awaitMap);
  watchList(markListedPapers);
  addEventListener("keydown", focusSearchOnSlash);
  addEventListener("keydown", ({ key }) => key === "Escape" && closeToast());
});

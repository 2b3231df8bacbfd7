// Back and Forward. An entry's address is the search, and its state is the view: what was unfolded, and the scroll.

// A query that has stood this long has been looked at, so the next one gets an entry of its own.
const QUERY_SETTLES_MS = 2000;
// Safari refuses a page that rewrites its entry at every scroll event.
const SCROLL_PAUSE_MS = 150;

let typedAt = -Infinity;
let shownSearch = location.search;

const settleQuery = () => (typedAt = -Infinity);

// There is none while a search runs, as the page then still shows the one before.
function currentView() {
  if (byId("search-results").ariaBusy === "true") return null;
  return {
    shown: document.querySelectorAll("[data-paper-id]").length,
    expanded: [...expandedFilters],
    open: [...document.querySelectorAll(".search-page details")].map(({ open }) => open),
    scroll: scrollY,
  };
}

function saveView() {
  const view = currentView();
  if (view) history.replaceState(view, "");
}

function restoreView({ open, scroll }) {
  document.querySelectorAll(".search-page details").forEach((details, place) => (details.open = open[place]));
  scrollTo({ top: scroll, behavior: "instant" });
}

// The letters of one query share an entry, and an empty box leaves none.
function recordSearch(state, isTyping) {
  const before = new URLSearchParams(location.search);
  if (String(state) === String(before)) return;
  const goesOn = performance.now() - typedAt < QUERY_SETTLES_MS || !before.get("q")?.trim();
  saveView();
  history[isTyping && goesOn ? "replaceState" : "pushState"](null, "", `?${state}`);
  shownSearch = location.search;
  typedAt = isTyping ? performance.now() : -Infinity;
}

function watchHistory(onMove) {
  let timer;
  // The browser would scroll before the results are there.
  history.scrollRestoration = "manual";
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(saveView, SCROLL_PAUSE_MS);
  });
  addEventListener("click", saveView);
  addEventListener("beforeunload", saveView);
  addEventListener("popstate", ({ state }) => {
    // A link to a place on this page also comes here.
    if (location.search === shownSearch && !state) return;
    shownSearch = location.search;
    settleQuery();
    onMove();
  });
}

// search.html. The address holds the whole state: the query, the filters and the order.

const RESULTS_AT_ONCE = 10;
const ORDERS = ["relevance", "newest", "oldest"];

let latestSearch = 0;

const isWide = () => matchMedia("(min-width: 60em)").matches;

// Papers are numbered newest first, and those without a year last.
function ordered(papers, order, filters) {
  const { labels, values } = filters.find(({ name }) => name === "year");
  const year = (paper) => labels[values[paper]] ?? Infinity;
  if (order === "newest") return papers.toSorted((a, b) => a - b);
  return order === "oldest" ? papers.toSorted((a, b) => year(a) - year(b) || a - b) : papers;
}

async function resultList(hits, atFirst) {
  const list = element("ol", { class: "papers" });
  const more = element("button", { class: "button", onclick: showMore }, say("more"));
  async function extend(count) {
    const next = hits.slice(list.children.length, list.children.length + count);
    const results = await Promise.all(next.map(async (hit) => paperResult(await loadRecord(hit.paper), hit)));
    list.append(...results);
    more.hidden = list.children.length === hits.length;
    return results;
  }
  function noteMore([first]) {
    first.firstChild.focus();
    saveView();
    markSavedResults();
  }
  async function showMore() {
    more.disabled = true;
    await extend(RESULTS_AT_ONCE).then(noteMore, () => runSearch());
    more.disabled = false;
  }
  await extend(atFirst);
  return [list, more];
}

const markSavedResults = () => withList(() => markListedPapers(storedList()));

async function suggestionSection(query) {
  const terms = await suggestedTerms(query);
  const link = ({ address, label, language }) =>
    element("li", {}, element("a", { href: siteAddress(address), lang: language }, label));
  const words = element("ul", { class: "words large" }, terms.map(link));
  return (
    terms.length > 0 && element("section", { id: "suggestions" }, element("h2", {}, say("try_terms")), words)
  );
}

function orderButtons(order) {
  const button = (value) =>
    element(
      "label",
      {},
      element("input", {
        type: "radio",
        class: "unseen",
        id: `sort-${value}`,
        name: "sort",
        value,
        checked: value === order,
      }),
      say(`sort_${value}`),
    );
  return element("fieldset", {}, element("legend", { class: "unseen" }, say("sort")), ORDERS.map(button));
}

function showControls(papers, filters, order) {
  const focused = document.activeElement.id;
  const groups = filterGroups(papers, filters);
  const open = byId("search-filters").querySelector("details")?.open ?? isWide();
  const onclick = () => changeSearch((state) => filters.forEach(({ name }) => state.delete(name)));
  const clear =
    filters.some(({ chosen }) => chosen.length) &&
    element("button", { class: "link", onclick }, say("clear_filters"));
  fill(
    byId("search-filters"),
    groups.length > 0 && element("details", { open }, element("summary", {}, say("filters")), groups),
    clear,
  );
  fill(byId("search-order"), papers.length > 1 && orderButtons(order));
  if (focused && document.activeElement.id !== focused) byId(focused)?.focus();
}

function statusOf(query, { hits, completed }, listed, exact) {
  if (listed === 0)
    return query.trim() && (hits.length ? say("no_filtered_results") : say("no_results", { query }));
  return [
    element("b", {}, say("n_papers", { n: listed })),
    exact < listed && element("span", {}, exact ? say("n_exact", { n: exact }) : say("none_exact")),
    completed && element("span", {}, say("completed", { word: completed })),
  ];
}

async function showSearch(state, view, isStale) {
  const query = state.get("q") ?? "";
  const order = ORDERS.includes(state.get("sort")) ? state.get("sort") : ORDERS[0];
  const [found, filters] = await Promise.all([findPapers(query), loadFilters(state)]);
  const hitOf = new Map(found.hits.map((hit) => [hit.paper, hit]));
  const papers = [...hitOf.keys()];
  const listed = ordered(passingAll(papers, filters), order, filters).map((paper) => hitOf.get(paper));
  const [list, lesson, suggestions] = await Promise.all([
    listed.length > 0 && resultList(listed, Math.max(view?.shown ?? 0, RESULTS_AT_ONCE)),
    found.term && lessonCard(found.term),
    papers.length === 0 && suggestionSection(query),
  ]);
  if (isStale()) return;
  const exact = listed.filter(({ way }) => way === "exact").length;
  fill(byId("search-lesson"), lesson);
  fill(byId("search-names"), found.pages.map(namedLink));
  fill(byId("search-status"), statusOf(query, found, listed.length, exact));
  showControls(papers, filters, order);
  fill(byId("search-results"), list, suggestions).dataset.total = exact;
  markSavedResults();
  if (view) restoreView(view);
}

// `view` is how the page was left, where the reader comes back to it.
async function runSearch(view) {
  const ticket = ++latestSearch;
  const isStale = () => ticket !== latestSearch;
  const results = byId("search-results");
  delete results.dataset.total;
  results.ariaBusy = true;
  expandedFilters = new Set(view?.expanded ?? expandedFilters);
  try {
    await withIndex(() => showSearch(new URLSearchParams(location.search), view, isStale));
  } catch (error) {
    if (!isStale()) fill(byId("search-status"), say("search_failed"));
    throw error;
  } finally {
    if (!isStale()) results.ariaBusy = false;
  }
}

function changeSearch(change, isTyping = false) {
  const state = new URLSearchParams(location.search);
  change(state);
  recordSearch(state, isTyping);
  runSearch();
}

// The arrow keys go from the box down through the results.
function stepThroughResults(event) {
  const stops = [
    byId("query"),
    ...document.querySelectorAll("#search-lesson h2 a, #search-names a, [data-paper-id] > a"),
  ];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || belongsToIme(event) || !stops.includes(event.target)) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
}

function startSearchPage(input) {
  const searchTyped = () => changeSearch((state) => state.set("q", input.value), true);
  function followAddress() {
    input.value = new URLSearchParams(location.search).get("q") ?? "";
    runSearch(history.state);
  }
  followAddress();
  watchHistory(followAddress);
  if (!input.value) input.focus();
  const cancelTyped = onTyped(input, searchTyped);
  addEventListener("popstate", cancelTyped);
  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    cancelTyped();
    searchTyped();
    settleQuery();
  });
  byId("search-order").addEventListener("change", ({ target }) =>
    changeSearch((state) => state.set("sort", target.value)),
  );
  byId("search-filters").addEventListener("change", ({ target: { name, value, checked } }) => {
    changeSearch((state) => (checked ? state.append(name, value) : state.delete(name, value)));
  });
  addEventListener("keydown", stepThroughResults);
  // Titles and snippets are chosen by the interface's language.
  new MutationObserver(
    ([{ oldValue }]) => oldValue !== interfaceLanguage() && runSearch(currentView() ?? history.state),
  ).observe(document.documentElement, { attributeFilter: ["lang"], attributeOldValue: true });
}

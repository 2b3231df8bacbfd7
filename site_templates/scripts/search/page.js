// search.html. The address holds the whole state: the query, the filters and the order.

const RESULTS_AT_ONCE = 10;
const WIDER_RESULTS_AT_FIRST = { afterDirect: 3, alone: 6 };
const ORDERS = ["relevance", "newest", "oldest"];

let latestSearch = 0;

// Papers are numbered newest first, and those without a year last.
function ordered(papers, order, filters) {
  const { labels, values } = filters.find(({ name }) => name === "year");
  const year = (paper) => labels[values[paper]] ?? Infinity;
  if (order === "newest") return papers.toSorted((a, b) => a - b);
  return order === "oldest" ? papers.toSorted((a, b) => year(a) - year(b) || a - b) : papers;
}

async function resultList(papers, found, atFirst) {
  const list = element("ol", { class: "papers" });
  const more = element("button", { class: "button", onclick: showMore }, say("more"));
  async function extend(count) {
    const shown = list.children.length;
    const records = await Promise.all(papers.slice(shown, shown + count).map(loadRecord));
    const results = records.map((record) => paperResult(record, found));
    list.append(...results);
    more.hidden = list.children.length === papers.length;
    return results;
  }
  async function showMore() {
    more.disabled = true;
    await extend(RESULTS_AT_ONCE).then(([first]) => first.firstChild.focus(), runSearch);
    more.disabled = false;
  }
  await extend(atFirst);
  return [list, more];
}

async function widerSection({ kind, query, alternatives = [], papers, ...found }, atFirst) {
  const others = alternatives.map((word) =>
    element("li", {}, element("a", { href: searchAddress(word) }, marked(word))),
  );
  return element(
    "section",
    { id: kind, class: "wider", "data-count": papers.length },
    element("h2", {}, say(kind, { n: papers.length, query })),
    others.length > 0 &&
      element(
        "div",
        { class: "keywords" },
        say("other_translations"),
        element("ul", { class: "run" }, others),
      ),
    await resultList(papers, found, atFirst),
  );
}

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

function showControls(direct, filters, order) {
  const focused = document.activeElement.id;
  const groups = filterGroups(direct.papers, filters);
  const open =
    byId("search-filters").querySelector("details")?.open ?? matchMedia("(min-width: 60em)").matches;
  const onclick = () => changeSearch((state) => filters.forEach(({ name }) => state.delete(name)));
  const clear =
    filters.some(({ chosen }) => chosen.length) &&
    element("button", { class: "link", onclick }, say("clear_filters"));
  fill(
    byId("search-filters"),
    groups.length > 0 && element("details", { open }, element("summary", {}, say("filters")), groups),
    clear,
  );
  fill(byId("search-order"), direct.papers.length > 1 && orderButtons(order));
  if (focused && document.activeElement.id !== focused) byId(focused)?.focus();
}

function statusOf({ query, papers, completed }, total) {
  if (total === 0)
    return query.trim() && (papers.length ? say("no_filtered_results") : say("no_results", { query }));
  return [
    element("b", {}, say("n_papers", { n: total })),
    completed && element("span", {}, say("completed", { word: completed })),
  ];
}

// Direct matches are shown at once, and wider ones when they have come.
async function showSearch(state, isStale) {
  const query = state.get("q") ?? "";
  const order = ORDERS.includes(state.get("sort")) ? state.get("sort") : ORDERS[0];
  const [direct, pages, filters] = await Promise.all([match(query), namedPages(query), loadFilters(state)]);
  const select = (papers) => ordered(passingAll(papers, filters), order, filters);
  const papers = select(direct.papers);
  const list = papers.length > 0 && (await resultList(papers, direct, RESULTS_AT_ONCE));
  if (isStale()) return;
  const results = fill(byId("search-results"), list);
  fill(byId("search-names"), pages.map(namedLink));
  fill(byId("search-status"), statusOf(direct, papers.length));
  showControls(direct, filters, order);
  if (list) results.dataset.total = papers.length;

  const groups = (await widen(direct, RESULTS_AT_ONCE))
    .map((group) => ({ ...group, papers: select(group.papers) }))
    .filter((group) => group.papers.length > 0);
  const sections = await Promise.all(
    groups.map((group) => widerSection(group, WIDER_RESULTS_AT_FIRST[list ? "afterDirect" : "alone"])),
  );
  const suggestions = direct.papers.length + groups.length === 0 && (await suggestionSection(query));
  if (isStale()) return;
  results.append(...[...sections, suggestions].filter(Boolean));
  const pointer = ({ kind, query, papers }) =>
    element("a", { href: `#${kind}` }, say(kind, { n: papers.length, query }));
  if (list) byId("search-status").append(...groups.map(pointer));
  results.dataset.total = papers.length;
  withList(() => markListedPapers(storedList()));
}

async function runSearch() {
  const ticket = ++latestSearch;
  const isStale = () => ticket !== latestSearch;
  const results = byId("search-results");
  delete results.dataset.total;
  results.ariaBusy = true;
  try {
    await withIndex(() => showSearch(new URLSearchParams(location.search), isStale));
  } catch (error) {
    if (!isStale()) fill(byId("search-status"), say("search_failed"));
    throw error;
  } finally {
    if (!isStale()) results.ariaBusy = false;
  }
}

function changeSearch(change) {
  const state = new URLSearchParams(location.search);
  change(state);
  history.replaceState(null, "", `?${state}`);
  runSearch();
}

// The arrow keys go from the box down through the results.
function stepThroughResults(event) {
  const stops = [byId("query"), ...document.querySelectorAll("#search-names a, [data-paper-id] > a")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || belongsToIme(event) || !stops.includes(event.target)) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
}

function startSearchPage(input) {
  const searchTyped = () => changeSearch((state) => state.set("q", input.value));
  input.value = new URLSearchParams(location.search).get("q") ?? "";
  if (!input.value) input.focus();
  onTyped(input, searchTyped);
  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    searchTyped();
  });
  byId("search-order").addEventListener("change", ({ target }) =>
    changeSearch((state) => state.set("sort", target.value)),
  );
  byId("search-filters").addEventListener("change", ({ target: { name, value, checked } }) => {
    changeSearch((state) => (checked ? state.append(name, value) : state.delete(name, value)));
  });
  addEventListener("keydown", stepThroughResults);
  runSearch();
}

if (byId("search-results")) startSearchPage(byId("query"));

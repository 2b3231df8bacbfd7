// Filters by year, language, venue and field. Values of one filter widen the results; filters narrow them.

const VALUES_SHOWN = 6;
let expandedFilters = new Set();

// A topic that stands in for a field has a label in each language.
const isTopicLabel = (label) => Array.isArray(label);
const labelKey = (label) => String(isTopicLabel(label) ? label[1] : label);

// By paper: the place of its label.
const facetValues = (facet) => (facet.numbers ??= unpack(facet.values));

// `state` holds the chosen values, as the address does.
async function loadFilters(state) {
  return Object.entries(await loadFile("facets")).map(([name, facet]) => {
    const { labels } = facet;
    const values = facetValues(facet);
    const chosen = state.getAll(name);
    const allowed = labels.map((label) => chosen.length === 0 || chosen.includes(labelKey(label)));
    return { name, labels, values, chosen, passes: (paper) => allowed[values[paper]] };
  });
}

const passingAll = (papers, filters) =>
  papers.filter((paper) => filters.every(({ passes }) => passes(paper)));

// Each value's count is what choosing it alone would give, with the other filters as they are.
function choicesOf(filter, papers, filters) {
  const counts = filter.labels.map(() => 0);
  for (const paper of passingAll(
    papers,
    filters.filter((other) => other !== filter),
  ))
    counts[filter.values[paper]]++;
  const choices = filter.labels
    .map((label, place) => ({
      label,
      count: counts[place],
      checked: filter.chosen.includes(labelKey(label)),
    }))
    .filter(({ label, count, checked }) => label !== null && (count > 0 || checked));
  return filter.name === "year" ? choices : choices.sort((a, b) => b.count - a.count);
}

function languageName(code) {
  if (code === "ja" || code === "en") return say(`language_${code}`);
  const [ja, en] = ["ja", "en"].map((each) => new Intl.DisplayNames(each, { type: "language" }).of(code));
  return switchable({ ja, en });
}

function choiceLabel(name, label) {
  if (name === "language") return languageName(label);
  return isTopicLabel(label) ? switchable({ ja: label[0], en: label[1] }) : marked(String(label));
}

function choiceBox(name, { label, count, checked }) {
  const value = labelKey(label);
  return element(
    "label",
    {},
    element("input", { type: "checkbox", id: `${name}-${value}`, name, value, checked }),
    element("span", {}, choiceLabel(name, label)),
    element("small", {}, count.toLocaleString("en")),
  );
}

function filterHeading(name, choices) {
  const isByTopic = choices.some(({ label }) => isTopicLabel(label));
  return say(isByTopic ? "topic" : `filter_${name}`);
}

function filterGroup(name, choices) {
  const isShown = (choice, place) => expandedFilters.has(name) || place < VALUES_SHOWN || choice.checked;
  const shown = choices.filter(isShown);
  function expand() {
    expandedFilters.add(name);
    const whole = filterGroup(name, choices);
    group.replaceWith(whole);
    whole.querySelectorAll("input")[VALUES_SHOWN].focus();
  }
  const group = element(
    "fieldset",
    {},
    element("legend", {}, filterHeading(name, choices)),
    shown.map((choice) => choiceBox(name, choice)),
    shown.length < choices.length && element("button", { class: "link", onclick: expand }, say("more")),
  );
  return group;
}

// A filter that has one value throughout the collection is left out.
function filterGroups(papers, filters) {
  return filters
    .filter(({ labels }) => labels.length > 1)
    .map((filter) => [filter.name, choicesOf(filter, papers, filters)])
    .filter(([, choices]) => choices.length > 0)
    .map(([name, choices]) => filterGroup(name, choices));
}

// The map in words: the chosen paper's details, the legend, and the list that says all that the map shows.

function mapTitle(paper, tag = "span", attributes = {}) {
  const { text, lang, badges } = shownTitle(paper);
  return [element(tag, { ...attributes, lang }, text), badges];
}

const mapLink = (paper) => mapTitle(paper, "a", { href: siteAddress(paper.address) });

const mapFacts = (paper) =>
  [
    paper.isRetracted && element("b", { class: "badge retracted" }, say("retracted")),
    paper.isSurvey && element("b", { class: "badge" }, say("survey")),
    paper.year && element("time", {}, String(paper.year)),
    paper.citations > 0 && element("span", {}, say("times_cited", { n: paper.citations })),
    paper.citedBy > 0 && element("span", {}, say("cited_here", { n: paper.citedBy })),
  ]
    .filter(Boolean)
    .map((fact) => [" ", fact]);

// `show` makes the element for each of the other papers.
function mapRelations(paper, show) {
  const relations = {
    map_cites: paper.references,
    map_cited_by: paper.citers,
    map_most_alike: [paper.mostAlike].filter(Boolean),
  };
  const rows = Object.entries(relations)
    .filter(([, others]) => others.length)
    .map(([phrase, others]) => [element("dt", {}, say(phrase)), others.map((other) => element("dd", {}, show(other)))]);
  return element("dl", {}, rows);
}

function chosenDetails(paper, isCentre, saving) {
  const itsMap = element("a", { href: siteAddress(`${paper.address}#neighbourhood`) }, say("map_its_map"));
  return [
    element("h3", {}, isCentre ? mapTitle(paper) : mapLink(paper)),
    element("p", { class: "facts" }, isCentre && element("b", { class: "badge" }, say("map_this_paper")), mapFacts(paper)),
    element("div", { class: "map-actions" }, saving, !isCentre && paper.similar.length > 0 && itsMap),
    mapRelations(paper, mapLink),
  ];
}

// It names only what this map has.
function mapLegend(papers, scales) {
  const key = (name) => element("span", { class: `key ${name}` });
  const entries = [
    [key("centre"), say("map_this_paper")],
    scales.years && [say("map_years"), ` ${scales.years[0]}`, key("years"), String(scales.years[1])],
    scales.hasUndated && [key("undated"), say("map_no_year")],
    scales.sizePhrase && [key("small"), key("large"), say(scales.sizePhrase)],
    papers.some((paper) => paper.references.length) && [key("arrow"), say("map_arrow")],
    [key("tie"), say("map_tie")],
  ];
  return element("ul", { class: "map-legend" }, entries.filter(Boolean).map((entry) => element("li", {}, entry)));
}

function mapList(papers) {
  const item = (paper) =>
    element("li", {}, mapLink(paper), element("p", { class: "facts" }, mapFacts(paper)), mapRelations(paper, mapTitle));
  return [element("summary", {}, say("map_list")), element("ol", { class: "papers" }, papers.map(item))];
}

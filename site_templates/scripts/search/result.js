// How a paper, a term and an author look among results.

function modelMark(record, field, language) {
  const applies = record.model_written?.some((written) => [field, `${field}.${language}`].includes(written));
  return applies && [" ", modelWrittenBadge()];
}

// `lang` is the language of the title that is shown.
const titleBadges = (record, lang) => [
  record.language !== lang && [" ", languageBadge(record.language)],
  modelMark(record, "title", lang),
];

// A record's [language, text] pairs, with the given language first.
const preferring = (language, texts = {}) =>
  Object.entries(texts).sort(([a], [b]) => (b === language) - (a === language));

const titlesOf = (record) =>
  preferring(interfaceLanguage(), Object.fromEntries(preferring(record.language, record.title)));

// The first of the [language, text] pairs in which the query shows.
const firstMatching = (texts, marks) => texts.find(([, text]) => matchingSpans(text, marks).length > 0);

function byline({ authors = [], more_authors }, marks) {
  const names = authors.map((author) => {
    const spellings = preferring(interfaceLanguage(), author);
    const [lang, name] = firstMatching(spellings, marks) ?? spellings[0];
    return element("span", { lang }, highlighted(name, marks));
  });
  return (
    names.length > 0 &&
    element(
      "span",
      {},
      names.map((name, place) => [place > 0 && ", ", name]),
      more_authors && ", …",
    )
  );
}

// Where the query matched: in an abstract, or else among the keywords.
function evidence(record, marks) {
  const abstracts = preferring(interfaceLanguage(), record.abstract);
  const keywords = preferring(interfaceLanguage(), record.keywords);
  const isInKeywordsOnly = !firstMatching(abstracts, marks) && firstMatching(keywords, marks);
  const [lang, text] = isInKeywordsOnly || firstMatching(abstracts, marks) || abstracts[0] || [];
  const mark = modelMark(record, isInKeywordsOnly ? "keywords" : "abstract", lang);
  return text && element("p", { class: "snippet", lang }, snippet(text, lang, marks), mark);
}

function paperResult(record, { way, query, marks }) {
  const [[lang, title], other] = titlesOf(record);
  return element(
    "li",
    { "data-paper-id": record.id, "data-way": way },
    element("a", { href: siteAddress(record.address), lang }, highlighted(title, marks)),
    titleBadges(record, lang),
    other &&
      other[1] !== title &&
      element("p", { lang: other[0] }, highlighted(other[1], marks), modelMark(record, "title", other[0])),
    element(
      "p",
      { class: "facts" },
      record.retracted && element("b", { class: "badge retracted" }, say("retracted")),
      record.year && element("time", {}, String(record.year)),
      record.venue && marked(record.venue),
      byline(record, marks),
    ),
    evidence(record, marks),
    way !== "exact" && element("p", { class: "way" }, say(`way_${way}`, { query })),
  );
}

function namedLink({ kind, address, label, language, papers }) {
  return element(
    "a",
    { href: siteAddress(address), class: `named ${kind}` },
    element("small", { class: "badge" }, say(`${kind}_kind`)),
    element("b", { lang: language }, label),
    element("small", {}, say("n_papers", { n: papers })),
  );
}

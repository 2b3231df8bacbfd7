// Terms and authors whose names begin as the query does, and terms to try when nothing matches.

const NAMES_OFFERED = 4;
const TERMS_SUGGESTED = 10;

const asPage = (kind, [address, label, language, papers, number]) => ({
  kind,
  address,
  label,
  language,
  papers,
  number,
});

const nameEntry = (text) => lookUp("names", nameKey(text));

// A whole name first, then those with the most papers.
async function namedPages(query) {
  const key = nameKey(query);
  if (!key) return [];
  const pages = [];
  for (const [name, { term, compounds = [], authors = [] }] of (await loadShards("names", key, 2)).flat()) {
    if (!name.startsWith(key)) continue;
    const whole = name === key;
    if (term) pages.push({ ...asPage("term", term), whole });
    pages.push(
      ...compounds.map((compound) => ({ ...asPage("term", compound), whole: false })),
      ...authors.map((author) => ({ ...asPage("author", author), whole })),
    );
  }
  pages.sort((a, b) => b.whole - a.whole || b.papers - a.papers);
  return pages
    .filter((page, place) => pages.findIndex(({ address }) => address === page.address) === place)
    .slice(0, NAMES_OFFERED);
}

// Pairs of letters tell English words apart, and single characters Japanese ones.
function fragmentsOf(text) {
  const characters = [...fold(text)];
  const pairs = characters.slice(1).map((character, place) => characters[place] + character);
  return new Set([...pairs, ...characters.filter(hasUnspaced)]);
}

// Those spelt most like the query, then the most essential in its language.
async function suggestedTerms(query) {
  const wanted = fragmentsOf(query);
  const language = query ? languageOf(fold(query)) : interfaceLanguage();
  function fit(term) {
    const own = fragmentsOf(term.label);
    const likeness =
      (2 * [...own].filter((fragment) => wanted.has(fragment)).length) / (own.size + wanted.size);
    return likeness >= 0.3 ? likeness : 0.1 * (term.language === language);
  }
  const terms = (await loadFile("terms")).map((term) => asPage("term", term));
  return terms
    .map((term) => [fit(term), term])
    .sort(([a], [b]) => b - a)
    .slice(0, TERMS_SUGGESTED)
    .map(([, term]) => term);
}

// Each paper's card and nearest papers, loaded on demand. render/nearby.py writes them.
// A paper's number holds only for one build of the site, so it is never stored.

const nearbyManifest = () => loadData("assets/nearby/manifest.js");
const nearbyFile = async (name) => loadData(`assets/nearby/${(await nearbyManifest()).version}/${name}.js`);

// From a table that is in the order of the papers' numbers, with `size` papers in each file.
const nearbyRow = async (table, size, number) =>
  (await nearbyFile(`${table}-${Math.floor(number / size)}`))[number % size];

// `cites` has the numbers of the collection's papers that it cites. `nearest` is best first, with a likeness
// from 0 to 1. `citedBy` counts within the collection, and `citations` is the record's count from outside.
async function cardAt(number) {
  const row = await nearbyRow("cards", (await nearbyManifest()).cards, number);
  const [name, id, titles, language, year, standing, cites, nearest, likeness] = row;
  const [citedBy, citations, survey, retracted, recommendable] = standing;
  return {
    number,
    id,
    address: `papers/${name}.html`,
    title: titles[language],
    titles,
    language,
    year: year || undefined,
    citedBy,
    citations,
    isSurvey: Boolean(survey),
    isRetracted: Boolean(retracted),
    isRecommendable: Boolean(recommendable),
    cites: cites.map((offset) => number + offset),
    nearest: nearest.map((offset, place) => ({ number: number + offset, likeness: likeness[place] / 100 })),
  };
}

// Gives undefined for an address, such as papers/NAME.html, that no paper of this site has.
async function cardOf(address) {
  const name = address?.match(/^papers\/([a-z0-9]+)\.html$/)?.[1];
  if (!name) return undefined;
  const index = await nearbyFile(`names-${parseInt(name.slice(0, 6), 36) % (await nearbyManifest()).indexFiles}`);
  return Object.hasOwn(index, name) ? cardAt(index[name]) : undefined;
}

const bibtexOf = async (card) => nearbyRow("bibtex", (await nearbyManifest()).entries, card.number);

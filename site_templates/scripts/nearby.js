// Each paper's card and nearest papers, loaded on demand. render/nearby.py writes them.
// A paper's number holds only for one build of the site, so it is never stored.

const nearbyManifest = () => loadData("assets/nearby/manifest.js");
const nearbyFile = async (name) => loadData(`assets/nearby/${(await nearbyManifest()).version}/${name}.js`);

// From a table that is in the order of the papers' numbers, with `size` papers in each file.
const nearbyRow = async (table, size, number) =>
  (await nearbyFile(`${table}-${Math.floor(number / size)}`))[number % size];

// A card has its titles under the reading list's keys, and by language in `titles`.
// `cites` has the numbers of the collection's papers that it cites. `nearest` is best first, with a likeness
// from 0 to 1. `similar` is its list of similar papers, within the collection.
// `removed` has the papers that the maintainer has ruled out for it, which are in neither of those.
// `citedBy` counts within the collection, and `citations` is the record's count from outside.
async function cardAt(number) {
  const row = await nearbyRow("cards", (await nearbyManifest()).cards, number);
  const [name, id, work, year, standing, cites, nearest, likeness, similar, scores, removed] = row;
  const [citedBy, citations, survey, retracted, recommendable] = standing;
  return {
    number,
    id,
    address: `papers/${name}.html`,
    ...work,
    titles: { ...work.translations, [work.language]: work.title },
    year: year || undefined,
    citedBy,
    citations,
    isSurvey: Boolean(survey),
    isRetracted: Boolean(retracted),
    isRecommendable: Boolean(recommendable),
    cites: cites.map((offset) => number + offset),
    removed: removed.map((offset) => number + offset),
    nearest: nearest.map((offset, place) => ({ number: number + offset, likeness: likeness[place] / 100 })),
    similar: similar.map((offset, place) => ({ number: number + offset, score: scores[place] / 100 })),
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

// The paper as the reading list stores it.
async function listEntryOf(card) {
  const { id, address, title, language, translations, writtenIn, modelWritten, year } = card;
  const bibtex = await bibtexOf(card);
  return { id, address, title, language, translations, writtenIn, modelWritten, year, bibtex, read: false };
}

// One list for a query: the papers that match every word, then those found in other ways.
// A hit has its `paper`, the `way` it was found, the `query` that found it, and the `marks` to highlight.

const LONGEST_QUERY = 400;
// With fewer full matches than this, papers that have only some of the words are listed too.
const FEW_MATCHES = 10;
const MOST_PARTIAL = 30;
const LEAST_SHARE_OF_BEST = 0.3;
const TITLES_COMPARED = 5;
// Words, or Japanese characters. A shorter title may as well be a subject.
const PASTED_UNITS = 16;
const DOI = /10\.\d+(?:\.\d+)*\/[!-~]+/;

function hitsOf({ papers, completed }, way, query) {
  const marks = { ...marksOf(query), completed };
  return papers.map((paper) => ({ paper, way, query, marks }));
}

// A paper is listed once, by the first way that found it.
function distinctHits(...lists) {
  const seen = new Set();
  return lists.flat().filter(({ paper }) => !seen.has(paper) && seen.add(paper));
}

// A DOI may come as a link, or with the punctuation of the sentence around it.
async function doiHits(query) {
  const [doi] = fold(query).replaceAll("%2f", "/").match(DOI) ?? [];
  const paper = doi && ((await lookUp("dois", doi)) ?? (await lookUp("dois", doi.replace(/\W+$/, ""))));
  return paper === undefined ? [] : hitsOf({ papers: [paper] }, "exact", "");
}

async function personHits(query) {
  const authors = ((await nameEntry(query))?.authors ?? []).map((author) => asPage("author", author));
  const papersOf = async ({ number, label }) =>
    hitsOf({ papers: await loadNumbered("authors", number) }, "person", label);
  return (await Promise.all(authors.map(papersOf))).flat();
}

function neighbourPairs(text) {
  const units = unitsOf(text);
  return units.slice(1).map((unit, place) => `${units[place]} ${unit}`);
}

// The hit whose title the query holds, nearly whole. Pairs of neighbouring words or characters are compared.
async function titleHits(query, hits) {
  const typed = new Set(neighbourPairs(query));
  const fewest = hasUnspaced(query) ? 6 : 3;
  if (typed.size < fewest) return [];
  function sharedPairs(title) {
    const pairs = neighbourPairs(title);
    const shared = pairs.filter((pair) => typed.has(pair)).length;
    return shared >= Math.max(fewest, 0.6 * pairs.length) ? shared + shared / pairs.length : 0;
  }
  const likeness = async (hit) => ({
    hit,
    shared: Math.max(...Object.values((await loadRecord(hit.paper)).title).map(sharedPairs)),
  });
  const [best] = (await Promise.all(hits.slice(0, TITLES_COMPARED).map(likeness))).sort(
    (a, b) => b.shared - a.shared,
  );
  return best?.shared ? [{ ...best.hit, way: best.hit.way === "exact" ? "exact" : "title" }] : [];
}

const isFull = ({ way }) => !["related", "partial", "near"].includes(way);

function withoutWeakHits(hits, needsPartial) {
  const least = LEAST_SHARE_OF_BEST * hits[0]?.score;
  const isGoodPartial = ({ score }, place) => needsPartial && place < MOST_PARTIAL && score >= least;
  return hits.filter((hit, place) => isFull(hit) || isGoodPartial(hit, place));
}

// The weightiest concept that is a term, unless the query is mostly about something else.
function namedTerm(concepts) {
  const [best] = concepts.filter(({ entry }) => entry?.term).sort((a, b) => b.weight - a.weight);
  const isMain = best && concepts.every(({ weight }) => weight <= 1.2 * best.weight);
  return isMain ? best.entry.term : undefined;
}

async function widerHits(query, exact) {
  const spelling = await respelt(query);
  const respeltHits = spelling === fold(query) ? [] : hitsOf(await match(spelling), "respelt", spelling);
  const people = respeltHits.length ? await personHits(spelling) : [];
  const isFew = (found) => found.length < FEW_MATCHES;
  const matches = [...exact, ...respeltHits];
  const asked = await conceptsOf(shortened(fold(query)) === spelling ? query : spelling);
  // With many matches, no paper would be listed for a related word.
  const { concepts, hits } = await matchSubject(
    isFew(matches) ? asked : asked.map((concept) => ({ ...concept, related: [] })),
  );
  // One or two words that papers do have are meant together.
  const unitsAsked = sum(concepts.map(({ text, words }) => (hasUnspaced(text) ? 1 : words.length)));
  const isAnswered = matches.length > 0 && (unitsAsked <= 2 || !isFew(matches));
  const needsPartial = !isAnswered && (concepts.length > 1 || isFew(hits.filter(isFull)));
  return {
    term: namedTerm(concepts),
    hits: [...respeltHits, ...people, ...withoutWeakHits(hits, needsPartial)],
  };
}

// Also gives the `term` that the query names, and the other `pages` whose names begin as it does.
async function findPapers(typed) {
  const query = typed.slice(0, LONGEST_QUERY);
  const byDoi = await doiHits(query);
  if (byDoi.length) return { hits: byDoi, pages: [] };
  const [matched, people, named, entry] = await Promise.all([
    match(query),
    personHits(query),
    namedPages(query),
    nameEntry(query),
  ]);
  const theirs = new Set(people.map(({ paper }) => paper));
  const exact = hitsOf(matched, "exact", query).sort((a, b) => theirs.has(b.paper) - theirs.has(a.paper));
  // A name, a quotation, an unfinished word and a pasted title are not meant loosely.
  const isName = people.length > 0 && !isKnown(entry);
  const isTitle = unitsOf(query).length >= PASTED_UNITS && (await titleHits(query, exact)).length > 0;
  const isLiteral = isName || isTitle || (exact.length > 0 && (matched.isQuoted || matched.completed));
  const wider = isLiteral ? { hits: [] } : await widerHits(query, exact);
  const hits = distinctHits(exact, people, wider.hits);
  const title = await titleHits(query, hits);
  const term = entry?.term ?? (title.length ? undefined : wider.term);
  return {
    hits: distinctHits(title, hits),
    completed: exact.length > 0 && matched.completed,
    term: term && asPage("term", term),
    pages: named.filter(({ address }) => address !== term?.[0]),
  };
}

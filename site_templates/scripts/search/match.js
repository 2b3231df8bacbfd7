// Finds the papers that have every word and phrase of a query, and has lunr rank them.

const COMPLETION_SHARDS = 3;
// A pasted title is told from all others by this many of its rarer pairs, and the rest need not be loaded.
const MOST_PAIRS = 10;
const QUOTED = /["“”„«]([^"“”„«»]+)["“”»]/g;

// A clause is a term with its postings.
const wordClause = async (term) => ({ term, postings: await loadPostings("words", term) });

// A word that is still being typed stands for all that begin so. "parsin" is ahead of its stem, "pars".
async function completedClause(word) {
  const stems = ["d", "g", "ng", "es", "s"].map((ending) => stem(word + ending));
  const postings = new Map();
  for (const shard of await loadShards("words", word, COMPLETION_SHARDS)) {
    shard.terms.forEach((term, place) => {
      if (!term.startsWith(word) && !stems.includes(term)) return;
      for (const [paper, posting] of postingsAt(shard, place))
        postings.set(paper, postings.get(paper) ?? posting);
    });
  }
  return { term: word, postings };
}

const pairsOf = (phrase, most) =>
  cover(phrase, (term) => shardSize("characters", term))
    .sort((a, b) => a.cost - b.cost)
    .slice(0, most);

// Each term comes with its offset in a phrase. The first keeps only the papers where the others lie in place.
async function placedClauses(table, terms) {
  const clauses = await Promise.all(
    terms.map(async (each) => ({
      ...each,
      postings: await loadPostings(table, each.term, table === "words"),
    })),
  );
  const [first, ...rest] = clauses;
  if (rest.length === 0) return clauses;
  for (const [paper, { offsets }] of first.postings) {
    const runsOn = (start) =>
      rest.every(({ postings, offset }) =>
        postings.get(paper)?.offsets.includes(start - first.offset + offset),
      );
    if (!offsets.some(runsOn)) first.postings.delete(paper);
  }
  return clauses;
}

// Words in quotation marks must stand together. Of a long quotation, the rarer ones are compared.
function quotedClauses(text) {
  const runs = runsOf(text);
  if (runs.some(hasUnspaced)) return placedClauses("characters", pairsOf(runs.join(""), MOST_PAIRS));
  const words = runs
    .map((word, offset) => ({ term: stem(word), offset }))
    .sort((a, b) => shardSize("words", a.term) - shardSize("words", b.term));
  return placedClauses("words", words.slice(0, MOST_PAIRS));
}

// Papers that write "pretraining" count as having both words of "pre-training".
async function addJoinedWords(query, clauses) {
  for (const [, head, tail] of fold(query).matchAll(rule().joined)) {
    const joined = await loadPostings("words", stem(head + tail));
    for (const { term, postings } of clauses) {
      if (term !== stem(head) && term !== stem(tail)) continue;
      for (const [paper, posting] of joined) postings.set(paper, postings.get(paper) ?? posting);
    }
  }
}

function papersInAll(clauses) {
  const [rarest, ...rest] = clauses.map(({ postings }) => postings).sort((a, b) => a.size - b.size);
  return [...(rarest?.keys() ?? [])].filter((paper) => rest.every((postings) => postings.has(paper)));
}

// A lunr index of just these terms and papers. Its weights are the whole collection's, so its scores are too.
function rank(papers, clauses) {
  const byTerm = new Map(clauses.map(({ term, postings }) => [term, postings]));
  const terms = [...byTerm.keys()].sort();
  const refs = Object.fromEntries(papers.map((paper) => [paper, {}]));
  const vectorOf = (paper) =>
    new lunr.Vector(terms.flatMap((term, index) => [index, byTerm.get(term).get(paper).weight]));
  const index = new lunr.Index({
    fields: ["text"],
    tokenSet: lunr.TokenSet.fromArray(terms),
    invertedIndex: Object.fromEntries(terms.map((term, _index) => [term, { _index, text: refs }])),
    fieldVectors: Object.fromEntries(papers.map((paper) => [`text/${paper}`, vectorOf(paper)])),
  });
  return index.query((query) => query.term(terms, { usePipeline: false })).map(({ ref }) => Number(ref));
}

// The terms that a text is looked up by, cheapest first.
function termsOf({ words, phrases }) {
  const share = (phrase) => Math.max(Math.round((MOST_PAIRS * phrase.length) / phrases.join("").length), 2);
  const pairs = phrases.map((phrase) => pairsOf(phrase, share(phrase)));
  const stems = words.map(stem).map((term) => ({ table: "words", term, cost: shardSize("words", term) }));
  const all = [...stems, ...pairs.flat().map((pair) => ({ table: "characters", ...pair }))];
  return { pairs, all: all.sort((a, b) => a.cost - b.cost) };
}

async function clausesOf(text) {
  const parts = cut(text);
  const pending = [
    ...parts.words.map(stem).map(wordClause),
    ...termsOf(parts).pairs.map((pairs) => placedClauses("characters", pairs)),
  ];
  const clauses = (await Promise.all(pending)).flat();
  await addJoinedWords(text, clauses);
  return clauses;
}

// A long query that no paper has is given up after a few of its cheapest terms.
// The last word may be unfinished and a hyphen may be absent from a paper, so those words tell nothing here.
async function mayMatch(query) {
  const { words, phrases } = cut(fold(query).replace(rule().joined, " "));
  const { pairs, all } = termsOf({ words: words.slice(0, -1), phrases });
  for (let count = 1; count < all.length - 1; count += Math.ceil(count / 3)) {
    const tried = all.slice(0, count);
    const isTried = (pair) => tried.some(({ table, term }) => table === "characters" && term === pair.term);
    const clauses = await Promise.all([
      ...tried.filter(({ table }) => table === "words").map(({ term }) => wordClause(term)),
      ...pairs.map((ofPhrase) => placedClauses("characters", ofPhrase.filter(isTried))),
    ]);
    if (papersInAll(clauses.flat()).length === 0) return false;
  }
  return true;
}

// What `highlight.js` marks for these texts.
function marksOf(...texts) {
  const text = fold(texts.join(" "));
  const { words, phrases } = cut(text);
  const joined = [...text.matchAll(rule().joined)].map(([, head, tail]) => head + tail);
  return { stems: [...words, ...joined].map(stem), phrases };
}

// `papers` are numbers, best first. `completed` is the last word, if it was taken as a beginning.
async function match(query) {
  const quotations = [...query.matchAll(QUOTED)].map(([, text]) => text);
  const loose = query.replace(QUOTED, " ");
  if (!(await mayMatch(loose))) return { papers: [] };
  const clauses = (await Promise.all([clausesOf(loose), ...quotations.map(quotedClauses)])).flat();
  const { words } = cut(loose);
  const last = words.at(-1);
  const completed =
    last && clauses[words.length - 1].postings.size === 0 && fold(query).endsWith(last) ? last : null;
  if (completed) clauses[words.length - 1] = await completedClause(completed);
  const papers = papersInAll(clauses);
  return { completed, isQuoted: quotations.length > 0, papers: papers.length ? rank(papers, clauses) : [] };
}

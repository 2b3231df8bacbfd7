// Finds the papers that have every word and phrase of a query, and has lunr rank them.

const COMPLETION_SHARDS = 3;
const LONGEST_QUERY = 300;
// A pasted title is told from all others by this many of its rarer pairs, and the rest need not be loaded.
const MOST_PAIRS = 10;

// A clause is a term with its postings.
async function wordClause(word) {
  const term = stem(word);
  return { term, postings: await loadPostings("words", term) };
}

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

// The first pair keeps only the papers where the others lie in place around it.
async function phraseClauses(phrase, most) {
  const pairs = cover(phrase, (term) => shardSize("characters", term))
    .sort((a, b) => a.cost - b.cost)
    .slice(0, most);
  const clauses = await Promise.all(
    pairs.map(async (pair) => ({ ...pair, postings: await loadPostings("characters", pair.term) })),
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

// `papers` are numbers, best first. `completed` is the last word, if it was taken as a beginning.
async function match(query) {
  query = query.slice(0, LONGEST_QUERY);
  const { words, phrases } = cut(query);
  const share = (phrase) => Math.max(Math.round((MOST_PAIRS * phrase.length) / phrases.join("").length), 2);
  const pending = [
    ...words.map(wordClause),
    ...phrases.map((phrase) => phraseClauses(phrase, share(phrase))),
  ];
  const clauses = (await Promise.all(pending)).flat();
  const last = words.at(-1);
  const completed =
    last && clauses[words.length - 1].postings.size === 0 && fold(query).endsWith(last) ? last : null;
  if (completed) clauses[words.length - 1] = await completedClause(completed);
  const papers = papersInAll(clauses);
  return {
    query,
    stems: words.map(stem),
    phrases,
    completed,
    papers: papers.length ? rank(papers, clauses) : [],
  };
}

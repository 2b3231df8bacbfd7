// Ranks papers by the concepts of a query, each in any of its wordings. A paper need not have them all.

// What a wording counts for, beside the query's own.
const TRUST = {
  own: 1,
  derived: 0.9,
  synonym: 0.9,
  translated: 0.85,
  together: 0.8,
  related: 0.75,
  alternative: 0.6,
  part: 0.3,
};
const DERIVATIONS = ["ion", "ation", "ment", "er", "or"];
// The kilobytes of postings that a query may load, on a collection of up to so many papers.
// Looking a concept up takes some of them, and so does finding that no paper has a long query whole.
// Only the query's own words may use the reserve.
const ALLOWANCE = { kilobytes: 52, reserve: 7, forEachConcept: 3, concepts: 7, papers: 5000 };
// A common word's offsets are about this many times the size of its postings.
const OFFSETS_COST = 3;
// The strength at which a concept counts for half. One mention in an abstract is about 1, and in a title 3.
const HALF_STRENGTH = 1.2;
const TITLE_STRENGTH = 2.5;
// What a second wording adds: the paper has the concept in both languages, or has its words side by side.
const CONFIRMATION = { translated: 0.15, together: 0.6 };
// A beginner asks how "a computer" does a thing that "people" do. These seldom are the subject.
const AGENTS = { words: /^(?:computers?|machines?|people|コンピューター?|機械|自動|人間?)$/, weight: 0.5 };
// Japanese verbs and adjectives end in kana, and seldom name a subject.
const INFLECTED = { ending: /[うくぐすつぶむるいたてえ]$/, weight: 0.6 };
// Above 1, a rare word outweighs several everyday ones.
const IDF_POWER = 1.2;
const SEVERAL_PAPERS = 12;
const TERM_WEIGHT = 1.2;
const SUPPORTING_HITS = 6;
const SUPPORT = 0.25;
// A paper with none of the words is listed if the best hits that it is near add up to this much of the first.
const LEAST_NEARNESS = 1.3;
const NEARNESS_SCORE = 0.25;

function wordingsOf({ text, words, entry, related = [] }) {
  const { synonyms = [], translations = [] } = entry ?? {};
  const parts = words.length > 1 ? words.filter((word) => !isGrammar(word) && !isLoneKanji(word)) : [];
  return [
    // Most words that have a kanji do not mean what it means alone.
    ...(isLoneKanji(text) && !isKnown(entry) ? [] : [{ kind: "own", text: shortened(text) }]),
    ...translations.map((text, place) => ({ kind: place ? "alternative" : "translated", text })),
    ...(parts.length === words.length && !hasUnspaced(text) ? [{ kind: "together", text }] : []),
    ...synonyms.map((text) => ({ kind: "synonym", text })),
    ...related.map((text) => ({ kind: "related", text })),
    ...parts.map((text) => ({ kind: "part", text })),
  ];
}

// One asks how to "translate", and papers say "translation". Such words lie in the same shard.
async function derivedWordings({ text }) {
  if (!/^[a-z]{5,}$/.test(text)) return [];
  const [shard] = await loadShards("words", stem(text));
  const root = stem(text).replace(/ify$/, "ific");
  const derived = DERIVATIONS.map((ending) => root + ending).filter((word) => shard?.terms.includes(word));
  return derived.map((text) => ({ kind: "derived", text }));
}

// The most trusted wordings whose shards fit in the allowance. A lone concept's own wording always does.
function affordable(wordings, conceptCount) {
  const lookUps = ALLOWANCE.forEachConcept * Math.min(conceptCount, ALLOWANCE.concepts);
  let left = (ALLOWANCE.kilobytes - lookUps) * Math.max(manifest.papers / ALLOWANCE.papers, 1);
  const paid = new Set();
  const priced = wordings.map((wording) => {
    const { all } = termsOf(cut(wording.text));
    const shards = new Map(all.map(({ table, term, cost }) => [table + shardOf(table, term), cost]));
    if (wording.kind === "together")
      for (const [shard, cost] of [...shards]) shards.set(`offsets of ${shard}`, OFFSETS_COST * cost);
    return { wording, shards, price: sum([...shards.values()]) };
  });
  const kept = new Set();
  priced.sort((a, b) => TRUST[b.wording.kind] - TRUST[a.wording.kind] || a.price - b.price);
  for (const { wording, shards } of priced) {
    const price = sum([...shards].map(([shard, cost]) => (paid.has(shard) ? 0 : cost)));
    const reserve = wording.kind === "own" || price === 0 ? 0 : ALLOWANCE.reserve;
    if (price > left - reserve && kept.size > 0) continue;
    left -= price;
    shards.forEach((_, shard) => paid.add(shard));
    kept.add(wording);
  }
  return kept;
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

// The wording with its `strengths`, by each paper that has it.
async function withStrengths(wording) {
  const clauses = await (wording.kind === "together" ? quotedClauses : clausesOf)(wording.text);
  const strengthIn = (paper) => Math.min(...clauses.map(({ postings }) => postings.get(paper).strength));
  return { ...wording, strengths: new Map(papersInAll(clauses).map((paper) => [paper, strengthIn(paper)])) };
}

// By paper, the strength of its best wording among those that tell how common the concept is.
// Where papers have "word order" as a compound, many of those that have its words apart have them by chance.
function tellingStrengths(wordings) {
  const isCompound = wordings.some(({ kind, strengths }) => kind === "together" && strengths.size > 1);
  const isTelling = ({ kind, strengths }) =>
    strengths.size > 0 && kind !== "part" && !(isCompound && kind === "own");
  const best = new Map();
  for (const { strengths } of wordings.some(isTelling) ? wordings.filter(isTelling) : wordings) {
    for (const [paper, strength] of strengths) best.set(paper, Math.max(best.get(paper) ?? 0, strength));
  }
  return best;
}

// `uses` maps each paper that has the concept to its best wording there.
async function weighConcept(concept, asked, fieldOf) {
  const wordings = await Promise.all(asked.map(withStrengths));
  const weightOf = (some) => conceptWeight(concept, tellingStrengths(some), fieldOf);
  const sure = wordings.filter(({ kind }) => kind !== "related");
  // Vague related words count for little, and take nothing from a word that several papers have.
  const withRelated = weightOf(wordings);
  const weight = Math.max(withRelated, tellingStrengths(sure).size >= SEVERAL_PAPERS ? weightOf(sure) : 0);
  const uses = new Map();
  for (const wording of wordings) {
    const trust = TRUST[wording.kind] * (wording.kind === "related" ? withRelated / weight : 1);
    for (const [paper, strength] of wording.strengths) {
      const value = (trust * strength) / (strength + HALF_STRENGTH);
      const use = uses.get(paper) ?? { value: 0, wording };
      const confirmation = (CONFIRMATION[wording.kind] ?? 0) * Math.min(use.value, value);
      // Wordings come with the query's own first, which is the one to name.
      uses.set(paper, {
        value: Math.max(use.value, value) + confirmation,
        wording: isLoose(use.wording) && !isLoose(wording) ? wording : use.wording,
      });
    }
  }
  return { ...concept, uses, weight: uses.size && weight };
}

const isLoose = ({ kind }) => kind === "related" || kind === "part";

// The chance that two of the papers have the same field, as a count of such pairs among all pairs.
function pairsInOneField(fields) {
  const counts = new Map();
  for (const field of fields) counts.set(field, (counts.get(field) ?? 0) + 1);
  return {
    same: sum([...counts.values()].map((n) => n * (n - 1))),
    all: fields.length * (fields.length - 1),
  };
}

// Its idf, raised by what tells a subject from an everyday word: it is a term, papers put it in their titles
// and keywords, and they lie in few fields. The small constants keep a word with few papers from either extreme.
function conceptWeight(concept, strengths, fieldOf) {
  const idf = Math.log(1 + manifest.papers / (strengths.size + 5));
  const inTitles = [...strengths.values()].filter((strength) => strength > TITLE_STRENGTH).length;
  const prominence = (inTitles + 0.5) / (strengths.size + 6);
  const overall = pairsInOneField(fieldOf);
  const byChance = (overall.same + 1) / (overall.all + 1);
  const { same, all } = pairsInOneField([...strengths.keys()].map((paper) => fieldOf[paper]));
  const focus = Math.min((same / byChance + 30) / (all + 30), 4);
  return idf ** IDF_POWER * prominence ** 0.35 * focus ** 0.35 * standingOf(concept);
}

function standingOf({ text, entry }) {
  if (AGENTS.words.test(text)) return AGENTS.weight;
  if (entry?.term) return TERM_WEIGHT;
  return INFLECTED.ending.test(text) ? INFLECTED.weight : 1;
}

// Papers on the question's subject are near each other, and those that have its words by chance are not.
// So each of the best hits raises its nearest papers, and is raised by the hits among them.
// Gives the papers that are near several of the best, and may say the same in other words, with a score for each.
async function supportEachOther(hits) {
  const scoreOf = new Map(hits.map(({ paper, score }) => [paper, score]));
  const support = new Map();
  const nearness = new Map();
  const add = (sums, paper, amount) => sums.set(paper, (sums.get(paper) ?? 0) + amount);
  const best = hits.slice(0, SUPPORTING_HITS);
  const records = await Promise.all(best.map(({ paper }) => loadRecord(paper)));
  best.forEach(({ paper, score }, place) => {
    for (const other of records[place].similar ?? []) {
      const agreement = (score * (scoreOf.get(other) ?? 0)) / best[0].score ** 2;
      add(support, other, agreement);
      add(support, paper, agreement / 2);
      add(nearness, other, score / best[0].score);
    }
  });
  const unit = NEARNESS_SCORE * best[0]?.score;
  const near = [...nearness].filter(([, amount]) => amount >= LEAST_NEARNESS);
  for (const hit of hits) hit.score *= 1 + SUPPORT * Math.sqrt(support.get(hit.paper) ?? 0);
  return new Map(near.map(([paper, amount]) => [paper, unit * (1 + Math.min(amount, 2.5))]));
}

const bestFirst = (a, b) => b.score - a.score || a.paper - b.paper;

function wayOf(used, conceptCount) {
  if (used.length < conceptCount || used.some(({ kind }) => kind === "part")) return "partial";
  if (used.some(({ kind }) => kind === "related")) return "related";
  return used.some(({ kind }) => kind === "translated" || kind === "alternative") ? "translated" : "subject";
}

// Gives the hits, best first, and the concepts with their weights.
async function matchSubject(concepts) {
  const wordings = concepts.map(wordingsOf);
  const kept = affordable(wordings.flat(), concepts.length);
  const fieldOf = facetValues((await loadFile("facets")).field);
  const weighed = await Promise.all(
    concepts.map(async (concept, place) => {
      const [own] = wordings[place];
      const derived = kept.has(own) ? await derivedWordings(concept) : [];
      return weighConcept(
        concept,
        [...wordings[place].filter((each) => kept.has(each)), ...derived],
        fieldOf,
      );
    }),
  );
  const marks = marksOf(
    ...weighed.flatMap(({ uses }) => [...new Set([...uses.values()].map(({ wording }) => wording.text))]),
  );
  const hits = [...new Set(weighed.flatMap(({ uses }) => [...uses.keys()]))].map((paper) => {
    const present = weighed.filter(({ uses }) => uses.has(paper));
    const used = present.map(({ uses }) => uses.get(paper).wording);
    const score = sum(present.map(({ uses, weight }) => weight * uses.get(paper).value));
    return {
      paper,
      score,
      marks,
      way: wayOf(used, concepts.length),
      query: used.map(({ text }) => text).join(" "),
    };
  });
  const near = await supportEachOther(hits.sort(bestFirst));
  for (const hit of hits) {
    if (hit.way === "partial") hit.score = Math.max(hit.score, near.get(hit.paper) ?? 0);
    near.delete(hit.paper);
  }
  for (const [paper, score] of near) hits.push({ paper, score, marks, way: "near", query: "" });
  return { concepts: weighed, hits: hits.sort(bestFirst) };
}

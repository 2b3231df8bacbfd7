// Ranks papers by the concepts of a query, each in any of its wordings. A paper need not have them all.

// What a wording counts for, beside the query's own.
const TRUST = {
  own: 1,
  derived: 0.9,
  synonym: 0.9,
  translated: 0.85,
  together: 0.8,
  alternative: 0.6,
  part: 0.3,
};
const DERIVATIONS = ["ion", "ation", "ment", "er", "or"];
// The kilobytes of postings that a query may load, on a collection of up to so many papers.
// Looking a concept up takes some of them, and so does finding that no paper has a long query whole.
const ALLOWANCE = { kilobytes: 54, forEachConcept: 3, concepts: 7, papers: 5000 };
// A common word's offsets are about this many times the size of its postings.
const OFFSETS_COST = 3;
// The strength at which a concept counts for half. One mention in an abstract is about 1, and in a title 3.
const HALF_STRENGTH = 1.2;
const TITLE_STRENGTH = 2.5;
// What a second wording adds: the paper has the concept in both languages, or has its words side by side.
const CONFIRMATION = { translated: 0.15, together: 0.6 };
// A beginner asks how "a computer" does a thing that "people" do. These seldom are the subject.
const AGENTS = { words: /^(?:computers?|machines?|people|コンピューター?|機械|自動|人間)$/, weight: 0.5 };
// Japanese verbs and adjectives end in kana, and seldom name a subject.
const INFLECTED = { ending: /[うくぐすつぶむるいたてえ]$/, weight: 0.6 };
const TERM_WEIGHT = 1.2;
const SUPPORTING_HITS = 6;
const SUPPORT = 0.25;
// A paper with none of the words is listed if the best hits that it is near add up to this much of the first.
const LEAST_NEARNESS = 1.3;
const NEARNESS_SCORE = 0.25;

function wordingsOf({ text, words, entry }) {
  const { synonyms = [], translations = [] } = entry ?? {};
  const parts = words.length > 1 ? words.filter((word) => !isGrammar(word) && !isLoneKanji(word)) : [];
  return [
    { kind: "own", text },
    ...translations.map((text, place) => ({ kind: place ? "alternative" : "translated", text })),
    ...(shortened(text) === text ? [] : [{ kind: "derived", text: shortened(text) }]),
    ...(parts.length === words.length && !hasUnspaced(text) ? [{ kind: "together", text }] : []),
    ...synonyms.map((text) => ({ kind: "synonym", text })),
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
    if (price > left && kept.size > 0) continue;
    left -= price;
    shards.forEach((_, shard) => paid.add(shard));
    kept.add(wording);
  }
  return kept;
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

// `uses` maps each paper that has the concept to its best wording there.
async function weighConcept(concept, wordings, fieldOf) {
  const uses = new Map();
  const strengths = new Map();
  const loaded = await Promise.all(
    wordings.map(({ kind, text }) => (kind === "together" ? quotedClauses(text) : clausesOf(text))),
  );
  wordings.forEach((wording, place) => {
    for (const paper of papersInAll(loaded[place])) {
      const strength = Math.min(...loaded[place].map(({ postings }) => postings.get(paper).strength));
      const value = (TRUST[wording.kind] * strength) / (strength + HALF_STRENGTH);
      const use = uses.get(paper) ?? { value: 0, wording };
      // Wordings come with the query's own first, which is the one to name.
      const confirmation = (CONFIRMATION[wording.kind] ?? 0) * Math.min(use.value, value);
      uses.set(paper, {
        value: Math.max(use.value, value) + confirmation,
        wording: use.wording.kind === "part" ? wording : use.wording,
      });
      if (wording.kind !== "part") strengths.set(paper, Math.max(strengths.get(paper) ?? 0, strength));
    }
  });
  const weight = uses.size && conceptWeight(concept, strengths.size ? strengths : uses, fieldOf);
  return { ...concept, uses, weight };
}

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
  return idf * prominence ** 0.35 * focus ** 0.35 * standingOf(concept);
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

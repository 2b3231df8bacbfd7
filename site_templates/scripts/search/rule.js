// Cuts a query as osusume_gen/search/rule.py cuts the papers. The patterns come from there, in the manifest.

let patterns;

function rule() {
  if (patterns) return patterns;
  const { stemming, plainLetters, joiner } = manifest.rule;
  const unspaced = `[${manifest.rule.unspaced}]`;
  const word = `(?:(?!${unspaced})[\\p{L}\\p{N}])+(?:\\+\\+|#)?`;
  return (patterns = {
    unspaced: new RegExp(unspaced, "u"),
    word: new RegExp(word, "gu"),
    unit: new RegExp(`${unspaced}|${word}`, "gu"),
    run: new RegExp(`(?:${unspaced}|[\\p{L}\\p{N}])+(?:\\+\\+|#)?`, "gu"),
    joined: new RegExp(`([a-z]+)(?:${joiner})([a-z]+)`, "g"),
    notPlain: new RegExp(`[\\u0300-\\u036f${Object.keys(plainLetters).join("")}]`, "gu"),
    stemming: stemming.map(([pattern, replacement]) => [new RegExp(pattern, "g"), replacement]),
  });
}

const fold = (text) =>
  text
    .replaceAll("™", " ")
    .normalize("NFKD")
    .toLowerCase()
    .replace(rule().notPlain, (letter) => manifest.rule.plainLetters[letter] ?? "")
    .normalize("NFC");
const stem = (word) =>
  rule().stemming.reduce((rest, [pattern, replacement]) => rest.replace(pattern, replacement), word);
const hasUnspaced = (text) => rule().unspaced.test(text);
const unitsOf = (text) => (fold(text).match(rule().unit) ?? []).map(stem);
const nameKey = (text) => unitsOf(text).join("");
const runsOf = (text) => fold(text).match(rule().run) ?? [];

// Words, and phrases: runs of letters that have Japanese in them, such as LR構文解析.
function cut(query) {
  const runs = [...new Set(runsOf(query))];
  return {
    words: runs.filter((run) => !hasUnspaced(run)),
    phrases: runs.filter(hasUnspaced).map((run) => run.replace(/[+#]/g, "")),
  };
}

// The pairs that cover a phrase at the least cost, each with its offset. One character stands for itself.
function cover(phrase, costOf) {
  const characters = [...phrase];
  const cheapest = [];
  for (let offset = 0; offset < Math.max(characters.length - 1, 1); offset++) {
    const term = characters.slice(offset, offset + 2).join("");
    const [before = { total: 0, pairs: [] }] = cheapest.slice(-2).sort((a, b) => a.total - b.total);
    const cost = costOf(term);
    cheapest.push({ total: before.total + cost, pairs: [...before.pairs, { term, offset, cost }] });
  }
  return cheapest.at(-1).pairs;
}

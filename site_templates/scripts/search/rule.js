// Cuts a query as osusume_gen/search/rule.py cuts the papers. The patterns come from there, in the manifest.

let patterns;

function rule() {
  if (patterns) return patterns;
  const japanese = `[${manifest.japanese}]`;
  const word = `(?:(?!${japanese})[\\p{L}\\p{N}])+(?:\\+\\+|#)?`;
  return (patterns = {
    japanese: new RegExp(japanese, "u"),
    word: new RegExp(word, "gu"),
    unit: new RegExp(`${japanese}|${word}`, "gu"),
    phrase: new RegExp(`(?:${japanese}|[\\p{L}\\p{N}](?=${japanese})|(?<=${japanese})[\\p{L}\\p{N}])+`, "gu"),
    endings: manifest.endings.map(([ending, replacement]) => [new RegExp(ending), replacement]),
  });
}

const fold = (text) => text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "").normalize("NFC");
const stem = (word) => rule().endings.reduce((rest, [ending, replacement]) => rest.replace(ending, replacement), word);
const isJapanese = (text) => rule().japanese.test(text);
const nameKey = (text) => (fold(text).match(rule().unit) ?? []).map(stem).join("");

// Words, and phrases: runs of Japanese, with the letter on either side that ties them to a word.
function cut(query) {
  const folded = fold(query);
  // Two letters in a row are no indexed pair, so a phrase ends between them.
  const phrases = (folded.match(rule().phrase) ?? []).flatMap((run) =>
    run.replace(rule().word, (letters) => [...letters].join(" ")).split(" "),
  );
  return { words: [...new Set(folded.match(rule().word))], phrases: [...new Set(phrases)] };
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

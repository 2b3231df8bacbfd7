// The query as the papers would spell it.

const SHORTEST_CORRECTED = 5;
// A word of this length may have two slips, and may be a slip even though a paper has it.
const LONG_WORD = 9;
const RARE_PAPERS = 2;
const TIMES_COMMONER = 10;
// Each word costs a download, and a long query is found by its other words.
const MOST_CORRECTED = 6;
const COMPOUND = /[\p{Script=Han}ァ-ヺー]{4,}/gu;

// Insertions, deletions, replacements and swaps of neighbours (the optimal string alignment distance).
function editDistance(a, b) {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + (a[i - 1] !== b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
  }
  return rows[a.length][b.length];
}

async function corrected(word) {
  const papersWith = async (each) => (await loadPostings("words", stem(each))).size;
  const isLong = word.length >= LONG_WORD;
  const papers = await papersWith(word);
  if (papers > (isLong ? RARE_PAPERS : 0)) return word;
  const slips = isLong && papers === 0 ? 2 : 1;
  // The vocabulary has the commonest first, and the sort keeps that order among equals.
  const [nearest] = ((await lookUp("vocabulary", word[0])) ?? [])
    .filter((other) => Math.abs(other.length - word.length) <= slips && stem(other) !== stem(word))
    .map((other) => ({ other, distance: editDistance(word, other) }))
    .filter(({ distance }) => distance <= slips)
    .sort((a, b) => a.distance - b.distance);
  return nearest && (await papersWith(nearest.other)) > papers * TIMES_COMMONER ? nearest.other : word;
}

const loanwordsOf = (compound) => compound.match(/[ァ-ヺー]{4,}/g) ?? [];

// An input method gives a wrong kanji, as in 形態素解折, and a loanword may lose or gain a kana.
// The right term lies beside it in the table of names.
async function correctedCompound(compound) {
  const [shard = []] = await loadShards("names", compound);
  const mayBeSlip = (key) =>
    key.length === compound.length || String(loanwordsOf(key)) !== String(loanwordsOf(compound));
  const isNear = ([key, { term }]) => term && mayBeSlip(key) && editDistance(key, compound) === 1;
  const [near] = shard.find(isNear) ?? [];
  if (!near || (await match(compound)).papers.length > 0) return compound;
  // Two good words make a good compound, even if no paper has it.
  const words = wordsOf(compound);
  if (words.some(isLoneKanji)) return near;
  const parts = await Promise.all(words.map(nameEntry));
  return compound.length < SHORTEST_CORRECTED || parts.every(isKnown) ? compound : near;
}

// サーバー is as often written サーバ. The shorter spelling finds both by itself.
const shortened = (text) => text.replace(/(?<=[ァ-ヺー]{3})ー(?![ァ-ヺ])/g, "");

// A dash is often typed for the long vowel, as in ブロックチェ－ン.
const withLongVowels = (text) => text.replace(/(?<=[ァ-ヺ])[-‐−―](?=[ァ-ヺ])/g, "ー");

async function respelt(query) {
  const text = shortened(withLongVowels(fold(query)));
  const words = cut(text).words.filter(
    (word) => /^[a-z]+$/.test(word) && word.length >= SHORTEST_CORRECTED && !isAsking(word),
  );
  const compounds = text.match(COMPOUND) ?? [];
  if (words.length + compounds.length > MOST_CORRECTED) return text;
  const corrections = new Map(
    await Promise.all([
      ...words.map(async (word) => [word, await corrected(word)]),
      ...compounds.map(async (compound) => [compound, await correctedCompound(compound)]),
    ]),
  );
  const correct = (word) => corrections.get(word) ?? word;
  return text.replace(rule().word, correct).replace(COMPOUND, correct);
}

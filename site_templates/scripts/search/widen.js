// Other queries that may find what the reader meant: a translation, another spelling, separate words.

// Each word costs a download, and a longer query is a title, which is not meant loosely.
const MOST_WORDS = 5;
const GRAMMAR = /^(?:[ぁ-ゖ]{1,3}|a|an|and|by|for|from|in|of|on|the|to|using|with)$/;

function segments(query) {
  const found = new Intl.Segmenter("ja", { granularity: "word" }).segment(fold(query));
  return [...found].filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment);
}

const withoutGrammar = (words) => words.filter((word) => !GRAMMAR.test(word));

// The words with their translations, longest compound first. A word that has none comes as it is.
async function translateWords(words) {
  if (words.length === 0) return [];
  const entries = await Promise.all(
    words.map((_, end) => nameEntry(nameKey(words.slice(0, end + 1).join(" ")))),
  );
  const length = entries.findLastIndex((entry) => entry?.translations) + 1;
  if (length <= 1 && GRAMMAR.test(words[0])) return translateWords(words.slice(1));
  const first = { word: words[0], translations: entries[length - 1]?.translations };
  return [first, ...(await translateWords(words.slice(length || 1)))];
}

// The query in the other language, best first. Names such as BERT pass through; unknown Japanese cannot.
async function translations(query) {
  const whole = (await nameEntry(nameKey(query)))?.translations;
  const words = segments(query);
  if (whole || withoutGrammar(words).length > MOST_WORDS) return whole ?? [];
  const parts = await translateWords(words);
  const unknown = parts.filter((part) => !part.translations);
  if (unknown.length === parts.length || unknown.some(({ word }) => isJapanese(word))) return [];
  const towardsJapanese = !isJapanese(fold(query));
  const translate = ({ word, translations }) =>
    translations && isJapanese(word) !== towardsJapanese ? translations[0] : word;
  return [parts.map(translate).join(" ")];
}

// 機械翻訳の評価 becomes 機械 翻訳 評価.
function separated(query) {
  const words = withoutGrammar(segments(query));
  return isJapanese(words.join("")) && words.length > 1 && words.length <= MOST_WORDS
    ? words.join(" ")
    : null;
}

// サーバー is as often written サーバ. The shorter spelling finds both by itself.
function shortened(query) {
  const short = fold(query).replace(/(?<=[ァ-ヺー]{3})ー(?![ァ-ヺ])/g, "");
  return short === fold(query) ? null : short;
}

// Further groups of matches, each without the papers that an earlier one has.
async function widen(direct, few) {
  const [translation, ...alternatives] = await translations(direct.query);
  const wider = [
    { kind: "respelt", query: shortened(direct.query) },
    { kind: "translated", query: translation, alternatives },
    { kind: "separated", query: direct.papers.length < few && separated(direct.query) },
  ].filter(({ query }) => query);
  const seen = new Set(direct.papers);
  const groups = [];
  for (const group of wider) {
    const found = await match(group.query);
    const papers = found.papers.filter((paper) => !seen.has(paper));
    papers.forEach((paper) => seen.add(paper));
    if (papers.length && !found.completed) groups.push({ ...group, ...found, papers });
  }
  return groups;
}

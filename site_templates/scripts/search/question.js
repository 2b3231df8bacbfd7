// Reads a question, or any other long query, as the concepts that it asks about.

// Grammar, and the words with which one asks. None belongs to a field.
const ASKING = new Set(
  `a about after all also am an and any anyone anything are as at be because been before being best better between
  both but by can could did do does doing done each even for from get gets give go good had has have he help her here
  his how i if in instead into is it its just kind kinds know let like look looking make makes many may me mean means
  might more most much must my need new no not of on one ones only or other our out over own please really s same she
  should show so some someone something such t tell than that the their them then there these they thing things this
  those through to too two up us use used uses using very via want was way ways we well were what when where whether
  which while who whose why will with within without work works would you your
  al approach approaches article articles basics beginner beginners et explain find interested introduction method
  methods paper papers pp read research start studies study stuff technique techniques understand vol
  intro getting making happen happens together whole build create deal dealing different differently handle handled
  handling learn lot lots say says take try trying turn wonder wondering studying curious explained idea ideas
  anybody somebody person actually automatically easily simple simply recommend overview topic stop keep keeps
  keeping finding helping
  何 お願い 参考 技術 工夫 方法 手法 仕方 やり方 仕組み 論文 文献 研究 入門 初心者 基礎 興味 関連 紹介 場合 必要 可能 本当 一体 私 自分 下さい
  教え 教えて 知り 知る 読み 読む 探し 探す 調べ 調べる 使う 使い 使っ 使った 使って 用い 用いた 関する 対する 行う 作る 作り 良い
  本当に に関する に対する 使える 使え 新しい 見つけ 見つける 扱う 扱っ 扱った 事例 出来る 分かる 考え 役立つ 役立て
  欲しい ほしい うまい 上手い しくみ しかた できる でき する した ある あり いる なる なり どう いい こと お ご`.split(
    /\s+/,
  ),
);
const HIRAGANA = /^[ぁ-ゖー]+$/;
const KATAKANA = /^[ァ-ヺー]+$/;
const PARTICLE = /^(?:[ のをがはにとでやも]|って|とは|から|について)$/;
const LONGEST_COMPOUND = 5;
// A longer query is a pasted title or citation. It is told by its rarer words, which are not looked up as names.
const MOST_WORDS = 8;
const RAREST_WORDS = 20;

const isAsking = (word) => ASKING.has(word);
const isGrammar = (word) => isAsking(word) || HIRAGANA.test(word) || /^(?:\d+|[a-z])$/.test(word);
const joinWords = (words) => words.join(words.some(hasUnspaced) ? "" : " ");

// The browser's dictionary breaks a loanword that it does not know into scraps, which are joined again.
function wordsOf(run) {
  if (!hasUnspaced(run)) return [run];
  const words = [];
  for (const { segment } of new Intl.Segmenter("ja", { granularity: "word" }).segment(run)) {
    const pair = [words.at(-1) ?? "", segment];
    const isScrap = pair.every((word) => KATAKANA.test(word)) && pair.some((word) => word.length <= 2);
    words.push(isScrap ? words.pop() + segment : segment);
  }
  return words;
}

const isKnown = (entry) => Boolean(entry?.term || entry?.translations);

// The longest compound that the collection knows and that these words begin with, or else the first word.
async function leadingConcept(words) {
  const lengths = words.slice(0, LONGEST_COMPOUND).map((_, last) => last + 1);
  const entries = await Promise.all(lengths.map((length) => nameEntry(joinWords(words.slice(0, length)))));
  const fewest = isLoneKanji(words[0]) && isLoneKanji(words[1]) ? 2 : 1;
  const length = Math.max(entries.findLastIndex(isKnown) + 1, fewest);
  return { words: words.slice(0, length), entry: entries[length - 1] };
}

const isLoneKanji = (word) => word?.length === 1 && hasUnspaced(word) && !isGrammar(word);

// How many of these words the first concept takes, and the concept, unless they only ask.
async function readConcept(words, before = " ") {
  const [first = " "] = words;
  if (PARTICLE.test(first) || (isGrammar(first) && !hasUnspaced(first))) return { length: 1 };
  // 読み starts 読み推定, and ことわざ is a noun, but a scrap of hiragana starts no compound.
  const compound = /^[ぁ-ゖ]{1,2}$/.test(first) ? { words: [first] } : await leadingConcept(words);
  const { length } = compound.words;
  const text = joinWords(compound.words);
  if (isAsking(text)) return { length };
  const mayInflect = hasUnspaced(first) && (!HIRAGANA.test(first) || PARTICLE.test(before));
  const inflected = mayInflect && length === 1 && !compound.entry?.term && (await leadingInflected(words));
  if (inflected) {
    const { text, length, related } = inflected;
    const concept = { text, words: [text], related, entry: await nameEntry(text) };
    return { length, concept: isAsking(text) ? undefined : concept };
  }
  if (isGrammar(text) && !isKnown(compound.entry)) return { length };
  // A lone kanji is the stem of a verb, or an affix, unless it is a known word before a particle.
  if (isLoneKanji(text) && !PARTICLE.test(words[length] ?? " ")) return { length };
  const related = length > 1 || compound.entry?.term ? undefined : await relatedWords(text);
  if (isLoneKanji(text) && !related && !isKnown(compound.entry)) return { length };
  return { length, concept: { ...compound, text, related } };
}

// Each has its `text` and its `words`. It may have an `entry` in the table of names, and `related` words.
async function conceptsOf(query) {
  const words = runsOf(query).flatMap((run) => [...wordsOf(run), ...(hasUnspaced(run) ? [" "] : [])]);
  const content = words.filter((word) => word !== " " && !isGrammar(word));
  if (content.length > MOST_WORDS) return rarestConcepts(content);
  const concepts = [];
  for (let start = 0; start < words.length;) {
    const end = words.indexOf(" ", start);
    const rest = words.slice(start, end < 0 ? undefined : end);
    const { length, concept } = await readConcept(rest, words[start - 1]);
    start += length;
    if (concept && !concepts.some(({ text }) => text === concept.text)) concepts.push(concept);
  }
  return concepts;
}

function rarestConcepts(words) {
  const cost = (word) => sum(termsOf(cut(word)).all.map((term) => term.cost));
  const distinct = [...new Set(words)].filter((word) => !isLoneKanji(word));
  const kept = distinct.toSorted((a, b) => cost(a) - cost(b) || b.length - a.length).slice(0, RAREST_WORDS);
  return distinct.filter((word) => kept.includes(word)).map((text) => ({ text, words: [text] }));
}

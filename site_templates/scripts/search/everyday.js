// Finds the papers' words for a reader's everyday one, which in Japanese may be inflected.

const LONGEST_INFLECTED = 7;
// The kana that end a verb's or an adjective's stem, and the endings that its dictionary form may have instead.
const INFLECTIONS = [
  ["わいっえお", "う"],
  ["かきいけこ", "く"],
  ["がぎいげご", "ぐ"],
  ["さしせそ", "す"],
  ["たちってと", "つ"],
  ["ばびんべぼ", "ぶ"],
  ["まみんめも", "む"],
  ["らりっれろ", "る"],
  ["くさ", "い"],
];

const relatedWords = (text) => lookUp("related", nameKey(text));

// 間違い is a noun before a particle, and otherwise a form of 間違う.
function dictionaryForms(stem, next) {
  const endings = INFLECTIONS.filter(([kana]) => kana.includes(stem.at(-1)));
  const inflecting = [`${stem}る`, ...endings.map(([, ending]) => stem.slice(0, -1) + ending)];
  return PARTICLE.test(next) ? [stem, ...inflecting] : [...inflecting, stem];
}

// The browser's dictionary cuts 褒めて into 褒, め and て. This gives the longest word that such pieces begin with:
// its dictionary form as `text`, the `length` in pieces that it takes, and its `related` words.
async function leadingInflected(pieces) {
  const run = pieces.join("").slice(0, LONGEST_INFLECTED);
  if (!/.[ぁ-ゖ]/.test(run)) return;
  // Every form has the same start, up to the first kana that may inflect.
  const [start] = run.match(/^[ぁ-ゖ]{1,2}|^[^ぁ-ゖ]+/);
  const known = new Map((await loadShards("related", start, 2)).flat());
  for (let end = run.length; end >= Math.max(pieces[0].length - 1, 2); end--) {
    const stem = run.slice(0, end);
    const forms = /[ぁ-ゖ]$/.test(stem) ? dictionaryForms(stem, run[end] ?? " ") : [];
    const text = forms.find((form) => known.has(form));
    if (!text) continue;
    const length = pieces.findIndex((_, last) => pieces.slice(0, last + 1).join("").length >= end) + 1;
    return { text, length, related: known.get(text) };
  }
}

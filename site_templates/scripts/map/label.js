// The beginning of a title, on lines that end between words. Lengths are in rem, as in styles/map.css.

const LABEL_WIDTH = 6.2;
const LABEL_FONT_SIZE = 0.57;
const LABEL_LINES = 3;

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `100px ${getComputedStyle(document.body).fontFamily}`;
const fitsLabel = (text) => (ruler.measureText(text).width / 100) * LABEL_FONT_SIZE <= LABEL_WIDTH - 0.2;

// The segmenter cuts off particles, endings and suffixes, and cuts up the loanwords that it does not know.
const isWordEnding = (segment, before) =>
  /^(\p{sc=Hiragana}+|\p{sc=Han}|ー.*)$/u.test(segment) || (/^[ァ-ー]{1,3}$/.test(segment) && /[ァ-ー]$/.test(before));

// An opening bracket stays with the word after it, and other marks with the word before.
// So does an ending, as long as the whole fits a line.
function labelWords(title) {
  const words = [];
  for (const { segment, isWordLike } of new Intl.Segmenter("ja", { granularity: "word" }).segment(title)) {
    const last = words.at(-1) ?? "";
    const isEnding = isWordEnding(segment, last) && fitsLabel(`${last}${segment}…`);
    const isMark = !isWordLike && !/^[\p{Ps}\p{Pi}]/u.test(segment);
    const joins = isEnding || isMark || /[\p{Ps}\p{Pi}]$/u.test(last);
    words.push(joins ? (words.pop() ?? "") + segment : segment);
  }
  return words;
}

// A word that is longer than a line has one to itself, and the style cuts it.
function labelLines(title) {
  const words = labelWords(title);
  const lines = [];
  while (words.length > 0 && lines.length < LABEL_LINES) {
    const mark = lines.length === LABEL_LINES - 1 ? "…" : "";
    const lineOf = (count) => words.slice(0, count).join("").trim() + (count < words.length ? mark : "");
    let count = 1;
    while (count < words.length && fitsLabel(lineOf(count + 1))) count++;
    lines.push(element("span", { class: "line" }, lineOf(count)));
    words.splice(0, count);
  }
  return lines;
}

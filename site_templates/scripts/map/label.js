// The beginning of a title, on two lines that end between words. Lengths are in rem, as in styles/map.css.

const LABEL_WIDTH = 6.2;
const LABEL_FONT_SIZE = 0.57;

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `100px ${getComputedStyle(document.body).fontFamily}`;
const fitsLabel = (text) => (ruler.measureText(text).width / 100) * LABEL_FONT_SIZE <= LABEL_WIDTH - 0.2;

function labelLines(title) {
  // Punctuation and spaces stay with the word before them.
  const words = [];
  for (const { segment, isWordLike } of new Intl.Segmenter("ja", { granularity: "word" }).segment(title))
    words.push(isWordLike ? segment : (words.pop() ?? "") + segment);

  // A word that is longer than a line has one to itself, and the style cuts it.
  function takeLine(mark) {
    const lineOf = (count) => words.slice(0, count).join("").trim() + (count < words.length ? mark : "");
    let count = 1;
    while (count < words.length && fitsLabel(lineOf(count + 1))) count++;
    const line = lineOf(count);
    words.splice(0, count);
    return line;
  }
  return [takeLine(""), takeLine("…")].filter(Boolean).map((line) => element("span", { class: "line" }, line));
}

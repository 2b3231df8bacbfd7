// Whether a text is Japanese or English. The steps are those of `language_of` in papers/spelling.py, and the
// build gives the same patterns as LANGUAGE_PATTERNS.

const languageOf = (() => {
  // Python's \w is a letter or digit of any script, and JavaScript's is only ASCII.
  const compiled = (source, flags = "") => new RegExp(source.replaceAll("\\w", "\\p{L}\\p{N}_"), `gu${flags}`);
  const japaneseLetter = compiled(LANGUAGE_PATTERNS.japaneseLetter);
  const japaneseGrammar = compiled(LANGUAGE_PATTERNS.japaneseGrammar);
  const latinWord = compiled(LANGUAGE_PATTERNS.latinWord);
  const englishGrammar = compiled(LANGUAGE_PATTERNS.englishGrammar, "i");
  const quotation = compiled(LANGUAGE_PATTERNS.quotation);
  const count = (pattern, text) => text.match(pattern)?.length ?? 0;

  return (value) => {
    const text = String(value);
    const japanese = count(japaneseLetter, text);
    if (!japanese) return "en";
    const english = count(englishGrammar, text);
    const words = count(latinWord, text);
    if (!english || japanese > 2 * words) return "ja";
    const isOnlyQuoted = !count(japaneseLetter, text.replace(quotation, ""));
    if (isOnlyQuoted || english > count(japaneseGrammar, text)) return "en";
    return japanese >= words || count(japaneseLetter, [...text].slice(-2).join("")) ? "ja" : "en";
  };
})();

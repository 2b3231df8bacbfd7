// Which terms the reader knows. osusume_gen/render/term_data.py writes the list of terms.
// A mark is matched with today's terms each time it is read, so one whose term has left waits for its return.

class Vocabulary {
  #byAddress = new Map();
  #bySpelling = new Map();

  constructor(records) {
    this.terms = records.map((record) => ({ variants: [], earlier: [], ...record }));
    for (const term of this.terms.toReversed()) {
      for (const key of ["prerequisites", "translations"])
        term[key] = (term[key] ?? []).map((place) => this.terms[place]);
      for (const address of [term.address, ...term.earlier]) this.#byAddress.set(siteAddress(address), term);
      for (const text of [term.text, ...term.variants]) this.#bySpelling.set(text.toLowerCase(), term);
    }
  }

  at(address) {
    return this.#byAddress.get(siteAddress(address));
  }

  linkedFrom(links) {
    return [...links].map((link) => this.#byAddress.get(link.href)).filter(Boolean);
  }

  termOf({ address, text, translation }) {
    const spelt = (spelling) => this.#bySpelling.get(spelling?.toLowerCase());
    return this.#byAddress.get(ROOT.href + address) ?? spelt(text) ?? spelt(translation);
  }

  // A mark covers a term and its translations. It goes no further, or loose translations would chain.
  coveredBy(mark) {
    const term = this.termOf(mark);
    return term ? [term, ...term.translations] : [];
  }

  // Calls back with the set of known terms, now and whenever it changes in any tab.
  watch(show) {
    watchList(({ known }) => show(new Set(known.flatMap((mark) => this.coveredBy(mark)))));
  }

  setKnown(term, isKnown) {
    const { address, text, translations } = term;
    const mark = { address, text, translation: translations[0]?.text };
    return changeList(({ known }) => {
      const others = known.filter((each) => !this.coveredBy(each).includes(term));
      return { known: isKnown ? [...others, mark] : others };
    });
  }
}

let vocabularyLoaded;

function withVocabulary(start) {
  vocabularyLoaded ??= loadData("assets/terms/list.js").then((records) => new Vocabulary(records));
  return vocabularyLoaded.then(start, () => warn("terms_failed"));
}

// The terms without those that translate an earlier one.
function countedOnce(terms) {
  const kept = new Set();
  for (const term of terms) if (!term.translations.some((other) => kept.has(other))) kept.add(term);
  return [...kept];
}

// Lists for each language of which a style shows one, or a list for the only language that there is.
function inReadersLanguage(terms, draw) {
  const languages = LANGUAGES.filter((language) => terms.some((term) => term.language === language));
  return languages.map((lang) =>
    element(
      "div",
      { lang, class: languages.length > 1 && "in" },
      draw(terms.filter((term) => term.language === lang)),
    ),
  );
}

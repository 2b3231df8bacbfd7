// The index of terms: the reader's progress, and what to learn next.

const NEXT_TERMS = 12;

function progressAmong(terms, known) {
  const counted = countedOnce(terms);
  return { n: counted.length, known: counted.filter((term) => known.has(term)).length };
}

function learnNext(vocabulary, terms, known) {
  const ready = terms.filter((term) => !known.has(term) && term.prerequisites.every((one) => known.has(one)));
  return termChips(vocabulary, ready.slice(0, NEXT_TERMS), known);
}

function startIndex(vocabulary, panel) {
  const { terms } = vocabulary;
  const next = element("div", { id: "learn-next" });
  const count = element("p", { id: "known-count", role: "status" });
  const bar = element("progress", { "aria-labelledby": count.id });
  const isBilingual = terms.some((term) => term.translations.length > 0);
  fill(
    panel,
    element("h2", {}, say("learn_next")),
    element("p", { class: "help" }, say("learn_next_help")),
    next,
    element("footer", {}, bar, count, isBilingual && element("p", { class: "help" }, say("counted_once"))),
  );
  vocabulary.watch((known) => {
    const unknown = terms.filter((term) => !known.has(term));
    const progress = progressAmong(terms, known);
    Object.assign(bar, { max: progress.n, value: progress.known });
    fill(count, say("terms_progress", progress));
    redraw(
      next,
      inReadersLanguage(unknown, (own) => learnNext(vocabulary, own, known)),
      unknown.length === 0 && element("p", { class: "done" }, say("all_known")),
    );
    panel.hidden = false;
  });
  document.querySelectorAll(".level .words").forEach((list) => addKnownBoxes(vocabulary, list));
}

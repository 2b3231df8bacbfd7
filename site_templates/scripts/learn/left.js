// What is left to learn before a paper.

// The terms in an order of learning: each unknown one comes after its prerequisites.
function withPrerequisites(terms, known) {
  const met = new Set();
  function visit(term) {
    if (met.has(term)) return [];
    met.add(term);
    return [...(known.has(term) ? [] : term.prerequisites.flatMap(visit)), term];
  }
  return terms.flatMap(visit);
}

function leftToLearn(vocabulary, terms, known) {
  const all = withPrerequisites(terms, known);
  const left = all.filter((term) => !known.has(term));
  const learnt = all.filter((term) => known.has(term));
  return [
    left.length > 0
      ? element("p", { class: "help" }, say("left_to_learn", { n: left.length }))
      : element("p", { class: "done" }, say("nothing_left")),
    termChips(vocabulary, left, known),
    learnt.length > 0 && element("p", { class: "help" }, say("known_terms")),
    termChips(vocabulary, learnt, known),
  ];
}

// The page's own list stays, and nothing is loaded, until the reader has marked a term or asks to.
function startLeftToLearn(heading) {
  const lists = [...heading.parentNode.querySelectorAll(".steps")];
  const button = element("button", { id: "choose-known", class: "link", onclick: start }, say("choose_known"));
  const panel = element("div", { id: "left-to-learn" }, button);
  let started;
  function start() {
    started ??= withVocabulary((vocabulary) => {
      const terms = lists.flatMap((list) => vocabulary.linkedFrom(list.querySelectorAll("a")));
      const hadFocus = document.activeElement === button;
      vocabulary.watch((known) => {
        lists.forEach((list) => list.remove());
        redraw(
          panel,
          inReadersLanguage(terms, (own) => leftToLearn(vocabulary, own, known)),
        );
      });
      if (hadFocus) visibleBoxes(panel)[0]?.focus();
    });
  }
  lists.at(-1).after(panel);
  watchList(({ known }) => known.length > 0 && start());
}

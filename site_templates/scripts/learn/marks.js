// The controls that mark a term as known.

function knownBox(vocabulary, term, isKnown) {
  function onchange({ target }) {
    if (!vocabulary.setKnown(term, target.checked)) target.checked = !target.checked;
  }
  return element(
    "label",
    { class: "tick", onclick: firstClickOnly() },
    element("input", { type: "checkbox", checked: isKnown, onchange }),
    element("span", { class: "unseen" }, say("known"), `: ${term.text}`),
  );
}

function termChips(vocabulary, terms, known) {
  const chip = (term) =>
    element(
      "li",
      { class: `level-${term.level}`, lang: term.language },
      knownBox(vocabulary, term, known.has(term)),
      element("a", { href: siteAddress(term.address) }, term.text),
    );
  return terms.length > 0 && element("ul", { class: "words ticked" }, terms.map(chip));
}

// Adds a box to each term of a list that came with the page.
function addKnownBoxes(vocabulary, list) {
  const boxes = [...list.querySelectorAll("a")].flatMap((link) =>
    vocabulary.linkedFrom([link]).map((term) => {
      link.before(knownBox(vocabulary, term, false));
      return [term, link.previousSibling.control];
    }),
  );
  list.className = "words ticked";
  vocabulary.watch((known) => boxes.forEach(([term, box]) => (box.checked = known.has(term))));
}

const visibleBoxes = (parent) => [...parent.querySelectorAll("input")].filter((box) => box.checkVisibility());

// A ticked term may leave its place, so the focus passes to the box that takes that place.
function redraw(parent, ...children) {
  const place = visibleBoxes(parent).indexOf(document.activeElement);
  const boxes = visibleBoxes(fill(parent, ...children));
  if (place >= 0) (boxes[place] ?? boxes.at(-1))?.focus({ preventScroll: true });
}

function startTermPage(vocabulary, heading) {
  const term = vocabulary.at(heading.dataset.address);
  if (!term) return;
  const onclick = firstClickOnly(() => vocabulary.setKnown(term, button.ariaPressed !== "true"));
  const button = element("button", { id: "know", class: "button", onclick }, say("mark_known"));
  heading.append(element("div", { class: "actions" }, button));
  vocabulary.watch((known) => (button.ariaPressed = known.has(term)));
  heading.querySelectorAll("#learn_first ul").forEach((list) => addKnownBoxes(vocabulary, list));
}

// On the reading list's page. The list of terms is loaded only for a reader who has marked some.
// An unticked term stays until the page is left, so that it can be ticked again.
function startKnownTerms(section) {
  const shown = new Set();
  watchList(({ known: marks }) => {
    if (marks.length + shown.size === 0) return;
    withVocabulary((vocabulary) => {
      marks.forEach((mark) => shown.add(vocabulary.termOf(mark)));
      shown.delete(undefined);
      const known = new Set(marks.flatMap((mark) => vocabulary.coveredBy(mark)));
      section.hidden = shown.size === 0;
      redraw(
        section,
        element("h2", {}, say("known_terms")),
        termChips(vocabulary, [...shown], known),
        element("a", { class: "onward", href: siteAddress("terms.html") }, say("learn_next")),
      );
    });
  });
}

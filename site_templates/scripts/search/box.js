// The search box on every page: the first few results as one types, as an ARIA combobox.

const PAPERS_OFFERED = 5;
const TYPING_PAUSE_MS = 80;

// Calls back when typing pauses, and never while an IME is composing. Gives a function that cancels a call.
function onTyped(input, callback) {
  let timer;
  function typed(event) {
    clearTimeout(timer);
    if (!event.isComposing) timer = setTimeout(callback, TYPING_PAUSE_MS);
  }
  input.addEventListener("input", typed);
  input.addEventListener("compositionend", typed);
  return () => clearTimeout(timer);
}

// Safari ends a composition before it reports the key that did so, which then has only this code.
const belongsToIme = (event) => event.isComposing || event.keyCode === 229;

async function paperOffer({ paper, marks }) {
  const record = await loadRecord(paper);
  const titles = titlesOf(record);
  const [lang, title] = firstMatching(titles, marks) ?? titles[0];
  return element(
    "a",
    { href: siteAddress(record.address) },
    element("span", { lang }, highlighted(title, marks), modelMark(record, "title", lang)),
    element("small", {}, record.year && String(record.year)),
  );
}

async function offersFor(query) {
  const { hits, pages, term } = await findPapers(query);
  const papers = await Promise.all(hits.slice(0, PAPERS_OFFERED).map(paperOffer));
  const n = hits.length;
  const known = term ? [term, ...pages] : pages;
  const named = n === 0 && known.length === 0 ? await suggestedTerms(query) : known;
  const all = element(
    "a",
    { href: searchAddress(query), class: "all" },
    element("span", {}, n === 0 ? say("no_results", { query }) : say("n_papers", { n })),
    n > 0 && element("b", {}, say("all_results")),
  );
  return [...named.slice(0, NAMES_OFFERED).map(namedLink), ...papers, all];
}

function startSearchBox(input) {
  const list = element("div", {
    id: "offers",
    role: "listbox",
    "aria-labelledby": "query-label",
    hidden: true,
  });
  let active = -1;

  function activate(place) {
    active = place;
    [...list.children].forEach((option, each) => option.setAttribute("aria-selected", each === place));
    if (place < 0) return input.removeAttribute("aria-activedescendant");
    input.setAttribute("aria-activedescendant", list.children[place].id);
    list.children[place].scrollIntoView({ block: "nearest" });
  }

  function show(isOpen) {
    list.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
    activate(-1);
  }

  async function offer() {
    const query = input.value;
    if (!query.trim()) return show(false);
    const failure = () => [element("a", { href: searchAddress(query) }, say("search_failed"))];
    const options = await withIndex(() => offersFor(query)).catch(failure);
    if (query !== input.value || document.activeElement !== input) return;
    options.forEach((option, place) =>
      Object.assign(option, { id: `offer-${place}`, role: "option", tabIndex: -1 }),
    );
    fill(list, options);
    show(true);
  }

  function steer(event) {
    if (belongsToIme(event)) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    // The box itself is a stop, at -1.
    const stops = list.children.length + 1;
    if (step && list.hidden) offer();
    else if (step) activate(((active + 1 + step + stops) % stops) - 1);
    else if (event.key === "Enter" && active >= 0) list.children[active].click();
    else if (event.key === "Escape" && !list.hidden) show(false);
    else return;
    event.preventDefault();
  }

  input.labels[0].id = "query-label";
  input.setAttribute("role", "combobox");
  input.setAttribute("aria-controls", list.id);
  input.setAttribute("aria-autocomplete", "list");
  input.after(list);
  input.addEventListener("keydown", steer);
  input.addEventListener("blur", () => show(false));
  // Or the box would lose the focus, and close, before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  onTyped(input, offer);
  show(false);
  offer();
}

// The parts of a paper's page that need a script, and so are not in its HTML.

const FOLDED_FROM_PIXELS = 150;

function startPaper(article, listFollowed) {
  const bibtex = article.querySelector("#bibtex pre");
  bibtex.after(copyButton(bibtex));
  const paper = {
    id: article.dataset.id,
    address: article.dataset.address,
    title: article.querySelector("h1").textContent,
    language: article.querySelector("h1").lang,
    year: Number(article.querySelector("time")?.textContent) || undefined,
    bibtex: bibtex.textContent,
  };
  const titles = [paper.title, article.querySelector(".subtitle")?.textContent ?? ""];
  const isThis = (saved) => isSameWork(saved, paper, titles);
  byId("bibtex").before(...listButtons(paper, isThis));
  listFollowed.then(() => refreshSaved(paper, isThis));
}

// A saved paper takes the address and the citation that its page now gives.
function refreshSaved(paper, isThis) {
  const isStale = (saved) =>
    isThis(saved) && ["address", "bibtex", "language"].some((key) => saved[key] !== paper[key]);
  const refreshed = (saved) => (isStale(saved) ? { ...paper, read: saved.read } : saved);
  if (withList(storedPapers)?.some(isStale)) changePapers((papers) => withoutRepeats(papers.map(refreshed)));
}

function listButtons(paper, isThis) {
  let saved;
  const add = (read) => addToList([{ ...paper, read }]);
  const toggleSaved = () => (saved ? removeFromList(saved.id) : add(false));
  const toggleRead = () => (saved ? markRead(saved.id, !saved.read) : add(true));
  const save = element("button", { id: "save", class: "button", onclick: toggleSaved });
  const read = element("button", { id: "read", class: "button", onclick: toggleRead });
  watchList(({ papers }) => {
    saved = papers.find(isThis);
    fill(save, say(saved ? "saved" : "save")).classList.toggle("on", Boolean(saved));
    fill(read, say(saved?.read ? "read" : "mark_read")).classList.toggle("on", Boolean(saved?.read));
  });
  return [save, read];
}

function copyButton(source) {
  async function copy() {
    getSelection().selectAllChildren(source);
    // Only a secure page has the clipboard. Elsewhere the text is left selected.
    if (!navigator.clipboard) return;
    await navigator.clipboard.writeText(source.textContent);
    fill(button, say("copied"));
  }
  const button = element("button", { id: "copy", class: "button", onclick: copy }, say("copy"));
  return button;
}

// To keep pages small, a reason that a list repeats comes in one language. Its first use has both.
function completeReasons(list) {
  const complete = new Map();
  for (const reason of list.querySelectorAll("li > p")) {
    const [one, other] = reason.querySelectorAll("i");
    if (other) for (const version of [one, other]) complete.set(version.outerHTML, [one, other]);
    else
      one?.replaceWith(...(complete.get(one.outerHTML) ?? [one]).map((version) => version.cloneNode(true)));
  }
}

// The abstract in the other language is cut short until it is asked for, so that the lists stay near.
function foldAbstract(abstract) {
  if (abstract.scrollHeight < FOLDED_FROM_PIXELS) return;
  const unfold = () => abstract.classList.remove("folded");
  abstract.classList.add("folded");
  abstract.addEventListener("focusin", unfold);
  abstract.after(element("button", { class: "link unfold", onclick: unfold }, say("whole_abstract")));
}

// A cited work with no record and no DOI would be a dead end.
function offerLookUp(citation) {
  const href = `https://scholar.google.com/scholar?q=${encodeURIComponent(citation.textContent)}`;
  const link = element(
    "a",
    { href, rel: "external", class: "look-up" },
    element("span", { class: "unseen" }, say("look_up")),
  );
  link.title = PHRASES.look_up[interfaceLanguage()];
  citation.after(link);
}

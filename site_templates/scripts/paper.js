// The parts of a paper's page that need a script, and so are not in its HTML.

const FOLDED_FROM_PIXELS = 150;

function startPaper(article, listFollowed) {
  const bibtex = article.querySelector("#bibtex pre");
  bibtex.after(copyButton(bibtex));
  const paper = {
    id: article.dataset.id,
    address: article.dataset.address,
    ...workOf(article.querySelector("h1")),
    year: Number(article.querySelector("time")?.textContent) || undefined,
    bibtex: bibtex.textContent,
  };
  const titles = [...allTitles(paper), article.querySelector(".subtitle")?.textContent ?? ""];
  const isThis = (saved) => isSameWork(saved, paper, titles);
  if (!article.querySelector(".actions .main")) {
    const link = { href: lookUpAddress(paper.title), rel: "external", id: "look-up", class: "button" };
    article.querySelector(".actions").prepend(element("a", link, say("look_up")));
  }
  byId("bibtex").before(...listButtons(paper, isThis));
  listFollowed.then(() => refreshSaved(paper, isThis));
}

// A saved paper takes the address, the titles and the citation that its page now gives.
function refreshSaved(paper, isThis) {
  const differs = (one, other) => JSON.stringify(one) !== JSON.stringify(other);
  const isStale = (saved) =>
    isThis(saved) && Object.keys(paper).some((key) => differs(saved[key], paper[key]));
  const refreshed = (saved) => (isStale(saved) ? { ...paper, read: saved.read } : saved);
  if (withList(storedPapers)?.some(isStale)) changePapers((papers) => withoutRepeats(papers.map(refreshed)));
}

// Once the paper is saved, the first button only says so. Removing has a button of its own, and can be undone.
function listButtons(paper, isThis) {
  let saved;
  const add = (read) => addToList([{ ...paper, read }]);
  const toggleRead = () => (saved ? markRead(saved.id, !saved.read, saved.title) : add(true));
  function removeSaved() {
    const [gone, place] = [saved, storedPapers().findIndex(isThis)];
    const undo = element("button", { class: "link", onclick: () => restoreToList(gone, place) }, say("undo"));
    if (!removeFromList(gone.id, gone.title)) return;
    showToast("status", element("span", {}, say("removed_from_list")), undo);
    save.focus();
  }
  const button = (id, action) => element("button", { id, class: "button", onclick: firstClickOnly(action) });
  const save = button("save", () => saved || add(false));
  const read = button("read", toggleRead);
  const remove = fill(button("remove", removeSaved), say("remove_from_list"));
  watchList(({ papers }) => {
    saved = papers.find(isThis);
    fill(save, say(saved ? "saved" : "save")).classList.toggle("status", Boolean(saved));
    fill(read, say(saved?.read ? "read" : "mark_read")).classList.toggle("on", Boolean(saved?.read));
    remove.hidden = !saved;
  });
  return [save, read, remove];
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

const lookUpAddress = (title) => `https://scholar.google.com/scholar?q=${encodeURIComponent(title)}`;

function lookUpLink(title) {
  return element(
    "a",
    {
      href: lookUpAddress(title),
      rel: "external",
      class: "look-up",
      title: PHRASES.look_up[interfaceLanguage()],
    },
    element("span", { class: "unseen" }, say("look_up")),
  );
}

// A cited work with no record and no DOI would be a dead end.
const offerLookUp = (citation) => citation.after(lookUpLink(citation.textContent));

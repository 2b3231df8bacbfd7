// The parts of a paper's page that need a script, and so are not in its HTML.

function startPaper(article) {
  const bibtex = article.querySelector("#bibtex pre");
  bibtex.after(copyButton(bibtex));
  const paper = {
    id: article.dataset.id,
    address: article.dataset.address,
    title: article.querySelector("h1").textContent,
    year: Number(article.querySelector("time")?.textContent) || undefined,
    bibtex: bibtex.textContent,
  };
  byId("bibtex").before(...listButtons(paper));
}

function listButtons(paper) {
  let saved;
  const toggleSaved = () => (saved ? removeFromList(paper.id) : mergeIntoList([paper]));
  const toggleRead = () => (saved ? markRead(paper.id, !saved.read) : mergeIntoList([{ ...paper, read: true }]));
  const save = element("button", { id: "save", class: "button", onclick: toggleSaved }, say("save"));
  const read = element("button", { id: "read", class: "button", onclick: toggleRead }, say("read"));
  watchList((papers) => {
    saved = papers.find(({ id }) => id === paper.id);
    save.setAttribute("aria-pressed", Boolean(saved));
    read.setAttribute("aria-pressed", Boolean(saved?.read));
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

// A cited work with no record and no DOI would be a dead end.
function offerLookUp(citation) {
  const href = `https://scholar.google.com/scholar?q=${encodeURIComponent(citation.textContent)}`;
  const link = element("a", { href, rel: "external", class: "look-up" }, element("span", { class: "unseen" }, say("look_up")));
  link.title = PHRASES.look_up[interfaceLanguage()];
  citation.after(link);
}

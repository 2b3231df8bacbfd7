// The reading list's own page.

function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function savedEntry(paper) {
  const id = `read-${encodeURIComponent(paper.id)}`;
  const lang = paper.language ?? languageOf(paper.title);
  const onchange = (event) => markRead(paper.id, event.target.checked);
  return element(
    "li",
    { class: paper.read && "is-read" },
    linkOf(paper)
      ? element("a", { href: linkOf(paper), lang, rel: !paper.address && "external" }, paper.title)
      : element("span", {}, element("cite", { lang }, paper.title)),
    element(
      "p",
      { class: "facts" },
      !paper.address && element("b", { class: "badge" }, say("outside")),
      paper.year && element("time", {}, String(paper.year)),
    ),
    element(
      "div",
      { class: "actions" },
      element(
        "label",
        { class: "button" },
        element("input", { id, type: "checkbox", checked: Boolean(paper.read), onchange }),
        say("read"),
      ),
      element("button", { class: "button", onclick: () => removeFromList(paper.id) }, say("remove")),
    ),
  );
}

function showReadingList({ papers, known }) {
  const focused = document.activeElement.id;
  const read = papers.filter((paper) => paper.read).length;
  fill(byId("reading-list"), papers.map(savedEntry)).querySelectorAll("cite").forEach(offerLookUp);
  fill(byId("list-status"), papers.length > 0 && say("progress", { n: papers.length, read }));
  byId("list-empty").hidden = papers.length > 0;
  byId("export-bibtex").disabled = papers.length === 0;
  byId("export-list").disabled = papers.length + known.length === 0;
  if (focused) byId(focused)?.focus();
}

async function importList({ target: input }) {
  const text = await input.files[0].text();
  input.value = "";
  const { papers, known } = withList(() => parseList(text)) ?? {};
  if (papers && mergeIntoList({ papers: papers.map(await followerOf(papers)), known }))
    fill(
      byId("list-status"),
      say("imported", { n: papers.length }),
      known.length > 0 && [" ", say("imported_terms", { n: known.length })],
    );
}

function startReadingList() {
  watchList(showReadingList);
  byId("import-list").addEventListener("change", importList);
  byId("export-list").addEventListener("click", () => {
    download("reading-list.json", "application/json", listText(storedList()));
  });
  byId("export-bibtex").addEventListener("click", () => {
    download(
      "reading-list.bib",
      "application/x-bibtex",
      storedPapers()
        .map((paper) => `${paper.bibtex}\n`)
        .join("\n"),
    );
  });
}

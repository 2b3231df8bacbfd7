// Saves a reading path to the reading list.

function startPath(list) {
  const papers = [...list.children].map((item) => ({ ...JSON.parse(item.dataset.entry), read: false }));
  const status = element("p", { id: "path-status", role: "status" });

  function save() {
    const stored = withList(storedPapers);
    const added = stored && papers.filter((paper) => !stored.some((saved) => isSameWork(saved, paper)));
    if (!added || !addToList(added)) return;
    const before = papers.length - added.length;
    fill(
      status,
      added.length === 0 ? say("saved_none") : say("saved_some", { n: added.length }),
      added.length > 0 && before > 0 && [" ", say("saved_before", { n: before })],
      " ",
      element("a", { href: siteAddress("reading-list.html") }, say("open_list")),
    );
  }

  const phrase = papers.length > 1 ? "save_all" : "save";
  const button = element(
    "button",
    { id: "save-all", class: "button", onclick: firstClickOnly(save) },
    say(phrase),
  );
  list.after(element("div", { class: "actions" }, button, status));
}

// The reading list, with the terms that the reader knows.
// The browser's copy and an exported file have one format, which docs/reading-list.md describes.

const LIST_FORMAT = "osusume-reading-list";
const LIST_VERSION = 2;
const ALIKE_TITLES = 0.5;
const REMOVED_KEPT = 30;

// Its message is the key of a phrase.
class ListError extends Error {}

const hasTexts = (entry, ...keys) => keys.every((key) => typeof entry?.[key] === "string");
const isAbsentOr = (pattern, text) => text === undefined || (typeof text === "string" && pattern.test(text));
const areTexts = (values) => Array.isArray(values) && values.every((value) => typeof value === "string");

// A work from outside the collection has no address, and may have a url.
const isSavedPaper = (paper) =>
  hasTexts(paper, "id", "title", "bibtex") &&
  isAbsentOr(/^papers\/[a-z0-9]+\.html$/, paper.address) &&
  isAbsentOr(/./, paper.writtenIn) &&
  areTexts(allTitles(paper)) &&
  areTexts(paper.modelWritten ?? []) &&
  isAbsentOr(/^https?:\/\//i, paper.url);
const isKnownTerm = (mark) => hasTexts(mark, "address", "text") && isAbsentOr(/./, mark.translation);
const linkOf = (paper) => (paper.address ? siteAddress(paper.address) : paper.url);

function parseList(text) {
  let list;
  try {
    list = JSON.parse(text);
  } catch {
    throw new ListError("not_a_list");
  }
  if (list?.format !== LIST_FORMAT) throw new ListError("not_a_list");
  if (list.version > LIST_VERSION) throw new ListError("newer_list");
  // Version 1 had no known terms.
  const { papers, known = [] } = list;
  const holds = (entries, isValid) => Array.isArray(entries) && entries.every(isValid);
  if (!holds(papers, isSavedPaper) || !holds(known, isKnownTerm)) throw new ListError("not_a_list");
  return { papers, known };
}

const listText = (list) => JSON.stringify({ format: LIST_FORMAT, version: LIST_VERSION, ...list }, null, 1);

function storedList(name = "reading-list") {
  const text = recall(name);
  return text === null ? { papers: [], known: [] } : parseList(text);
}

function storeList(list, name = "reading-list") {
  if (!remember(name, listText(list))) throw new ListError("cannot_store");
}

const storedPapers = () => storedList().papers;
// Newest first. They are stored as a list of their own, so that a removal can be undone from any page.
const removedPapers = () => storedList("removed-papers").papers;

const closeToast = () => document.querySelector(".toast")?.remove();

// It stays until it is closed, or until the list next changes.
function showToast(role, ...content) {
  closeToast();
  const close = element("button", { class: "link", onclick: closeToast }, say("close"));
  document.body.append(element("p", { class: "toast", role }, content, close));
}

const warn = (phrase) => showToast("alert", element("span", {}, say(phrase)));

// Runs an action on the list, and tells the reader if it cannot be done.
function withList(action) {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof ListError)) throw error;
    warn(error.message);
  }
}

// Reads afresh, since another tab may have written. A list that cannot be read is never overwritten.
// The change gives the parts that it replaces.
function changeList(change) {
  return withList(() => {
    const list = storedList();
    storeList({ ...list, ...change(list) });
    closeToast();
    return true;
  });
}

const changePapers = (change) => changeList(({ papers }) => ({ papers: change(papers) }));

// Adds papers and known terms, or marks those that are there. A read mark is never lost to an import.
function mergeIntoList(added) {
  return changeList(({ papers, known }) => ({
    papers: withoutRepeats([...papers, ...added.papers]),
    known: [...new Map([...known, ...added.known].map((mark) => [mark.address, mark])).values()],
  }));
}

// Two sites may give one id to different papers, and so may two builds of a site. Both are then kept.
const isSameEntry = (one, other) => one.id === other.id && isSameWork(one, other);

function withoutRepeats(papers) {
  const [merged, byPaperId] = [[], new Map()];
  for (const paper of papers) {
    const namesakes = byPaperId.get(paper.id) ?? byPaperId.set(paper.id, []).get(paper.id);
    const earlier = namesakes.find((each) => isSameEntry(each, paper));
    const entry = Object.assign(earlier ?? {}, paper, { read: Boolean(paper.read || earlier?.read) });
    if (!earlier) for (const list of [merged, namesakes]) list.push(entry);
  }
  return merged;
}

// The share of their pairs of letters that two texts have in common, from 0 to 1.
function likeness(one, other) {
  const pairs = (text) => new Set([...text.toLowerCase()].map((letter, at, all) => letter + all[at + 1]));
  const [ours, theirs] = [pairs(one), pairs(other)];
  return (2 * [...ours].filter((pair) => theirs.has(pair)).length) / (ours.size + theirs.size || 1);
}

const bibtexField = ({ bibtex = "" }, name) =>
  bibtex.match(new RegExp(`^\\s*${name}\\s*=\\s*\\{(.*)\\}`, "m"))?.[1];
const bylineOf = (paper) => bibtexField(paper, "author") ?? "";
const lettersOf = (title) =>
  title
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

// An id may have passed to another paper since the reader saved it. An outside work may have gained a record.
function isSameWork(saved, paper, titles = allTitles(paper)) {
  if (saved.id !== paper.id)
    return (
      !(saved.address && paper.address) &&
      saved.year === paper.year &&
      titles.some((title) => lettersOf(title) === lettersOf(saved.title))
    );
  return (
    titles.some((title) => likeness(title, saved.title) >= ALIKE_TITLES) ||
    (saved.year === paper.year && likeness(bylineOf(saved), bylineOf(paper)) >= ALIKE_TITLES)
  );
}

// Gives a function from a saved paper to that paper as the site now has it. render/moves/output.py writes
// the data, which is loaded only for these papers. If it cannot be loaded, they stay as they are.
async function followerOf(papers) {
  const [letters, version] = document.querySelector("meta[name=moved-papers]")?.content.split(" ") ?? [""];
  const needed = new Set(papers.map((paper) => paper.address?.["papers/".length]));
  const loading = [...letters]
    .filter((letter) => needed.has(letter))
    .map((letter) => loadScript(`assets/moves/${letter}.js?${version}`));
  const holders = Object.assign({}, ...(await Promise.allSettled(loading)).map(({ value }) => value?.data));
  return (paper) => {
    if (!holders[paper.address]) return paper;
    // Several papers may have had the address in turn. The one that has it now is first, and wins a tie.
    const { id, address, titles, language, year } = holders[paper.address].reduce((best, holder) =>
      fitOf(holder, paper) > fitOf(best, paper) ? holder : best,
    );
    // Other titles may be out of date. The paper's page gives them again.
    const { translations, writtenIn, modelWritten, ...kept } = paper;
    return { ...(titles[0] === paper.title ? paper : kept), id, address, title: titles[0], language, year };
  };
}

function fitOf({ titles, year, names = [] }, saved) {
  const named = names.some((name) => name.split(" ").every((part) => saved.bibtex.includes(part)));
  const titled = Math.max(...titles.map((title) => likeness(title, saved.title)));
  return titled + 0.1 * (year === saved.year) + 0.1 * named;
}

async function followStoredPapers() {
  const follow = await followerOf(withList(storedPapers) ?? []);
  const papers = withList(storedPapers) ?? [];
  if (papers.some((paper) => follow(paper).address !== paper.address))
    changePapers((stored) => withoutRepeats(stored.map(follow)));
}

// A paper that was removed comes back with its read mark.
function addToList(added) {
  return changePapers((papers) => {
    const wasRead = (paper) => removedPapers().some((gone) => gone.read && isSameEntry(gone, paper));
    return withoutRepeats([
      ...papers,
      ...added.map((paper) => ({ ...paper, read: paper.read || wasRead(paper) })),
    ]);
  });
}

// The title is needed only to tell apart papers that share an id.
const isEntry = (paper, id, title) => paper.id === id && paper.title === (title ?? paper.title);

const markRead = (id, read, title) =>
  changePapers((papers) => papers.map((paper) => (isEntry(paper, id, title) ? { ...paper, read } : paper)));

// The paper is put among the removed first, so that it is never in neither list.
function removeFromList(id, title) {
  return changePapers((papers) => {
    const gone = papers.filter((paper) => isEntry(paper, id, title));
    const earlier = removedPapers().filter((paper) => !gone.some((each) => isSameEntry(each, paper)));
    storeList({ papers: [...gone, ...earlier].slice(0, REMOVED_KEPT) }, "removed-papers");
    return papers.filter((paper) => !gone.includes(paper));
  });
}

const restoreToList = (paper, place = Infinity) =>
  changePapers((papers) => withoutRepeats(papers.toSpliced(place, 0, paper)));

const watchList = (show) => watchStored("reading-list", () => withList(() => show(storedList())));

// Counts the unread in the menu, and marks links to papers on the list.
function markListedPapers({ papers }) {
  const unread = papers.filter((paper) => !paper.read).length;
  document.querySelector("header a[href$='reading-list.html']")?.setAttribute("data-count", unread || "");
  const stateOf = (paper) => (paper.read ? "read" : "saved");
  const keysOf = (paper) => (linkOf(paper) ? [linkOf(paper)] : allTitles(paper));
  const states = new Map(papers.flatMap((paper) => keysOf(paper).map((key) => [key, stateOf(paper)])));
  for (const title of document.querySelectorAll("main ol > li > :is(a:not(.look-up), cite)")) {
    title.parentNode.querySelector(".badge.listed")?.remove();
    const state = states.get(title.rel ? title.getAttribute("href") : (title.href ?? title.textContent));
    const last =
      [...title.parentNode.querySelectorAll(":scope > :is(.look-up, .title-badges)")].at(-1) ?? title;
    if (state) last.after(element("small", { class: "badge listed" }, say(state)));
  }
}

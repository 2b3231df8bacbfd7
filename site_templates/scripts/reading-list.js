// The reading list, with the terms that the reader knows.
// The browser's copy and an exported file have one format, which docs/site.md describes.

const LIST_FORMAT = "osusume-reading-list";
const LIST_VERSION = 2;
const ALIKE_TITLES = 0.5;

// Its message is the key of a phrase.
class ListError extends Error {}

const hasTexts = (entry, ...keys) => keys.every((key) => typeof entry?.[key] === "string");
const isAbsentOr = (pattern, text) => text === undefined || (typeof text === "string" && pattern.test(text));

// A work from outside the collection has no address, and may have a url.
const isSavedPaper = (paper) =>
  hasTexts(paper, "id", "title", "bibtex") &&
  isAbsentOr(/^papers\/[a-z0-9]+\.html$/, paper.address) &&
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
  const holds = (entries, isEntry) => Array.isArray(entries) && entries.every(isEntry);
  if (!holds(papers, isSavedPaper) || !holds(known, isKnownTerm)) throw new ListError("not_a_list");
  return { papers, known };
}

const listText = (list) => JSON.stringify({ format: LIST_FORMAT, version: LIST_VERSION, ...list }, null, 1);

function storedList() {
  const text = recall("reading-list");
  return text === null ? { papers: [], known: [] } : parseList(text);
}

const storedPapers = () => storedList().papers;

function warn(phrase) {
  document.querySelector(".toast")?.remove();
  document.body.append(element("p", { class: "toast", role: "alert" }, say(phrase)));
}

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
    if (!remember("reading-list", listText({ ...list, ...change(list) }))) throw new ListError("cannot_store");
    dispatchEvent(new Event("reading-list"));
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

function withoutRepeats(papers) {
  const merged = new Map();
  for (const paper of papers) {
    const earlier = merged.get(paper.id);
    merged.set(paper.id, { ...earlier, ...paper, read: Boolean(paper.read || earlier?.read) });
  }
  return [...merged.values()];
}

// The share of their pairs of letters that two texts have in common, from 0 to 1.
function likeness(one, other) {
  const pairs = (text) => new Set([...text.toLowerCase()].map((letter, at, all) => letter + all[at + 1]));
  const [ours, theirs] = [pairs(one), pairs(other)];
  return (2 * [...ours].filter((pair) => theirs.has(pair)).length) / (ours.size + theirs.size || 1);
}

const bylineOf = (paper) => paper.bibtex.match(/^\s*author\s*=\s*\{(.*)\}/m)?.[1] ?? "";
const lettersOf = (title) => title.normalize("NFKC").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

// An id may have passed to another paper since the reader saved it. An outside work may have gained a record.
function isSameWork(saved, paper, titles = [paper.title]) {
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
    return { ...paper, id, address, title: titles[0], language, year };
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

const addToList = (added) =>
  changePapers((papers) => [...papers.filter(({ id }) => !added.some((paper) => paper.id === id)), ...added]);
const removeFromList = (id) => changePapers((papers) => papers.filter((paper) => paper.id !== id));
const markRead = (id, read) =>
  changePapers((papers) => papers.map((paper) => (paper.id === id ? { ...paper, read } : paper)));

function watchList(show) {
  const refresh = () => withList(() => show(storedList()));
  for (const event of ["reading-list", "storage", "pageshow"]) addEventListener(event, refresh);
  refresh();
}

// Counts the unread in the menu, and marks links to papers on the list.
function markListedPapers({ papers }) {
  const unread = papers.filter((paper) => !paper.read).length;
  document.querySelector("header a[href$='reading-list.html']")?.setAttribute("data-count", unread || "");
  const stateOf = (paper) => (paper.read ? "read" : "saved");
  const states = new Map(papers.map((paper) => [linkOf(paper) ?? paper.title, stateOf(paper)]));
  for (const title of document.querySelectorAll("main ol > li > :is(a:not(.look-up), cite)")) {
    title.parentNode.querySelector(".badge.listed")?.remove();
    const state = states.get(title.rel ? title.getAttribute("href") : (title.href ?? title.textContent));
    const last = title.parentNode.querySelector(".look-up") ?? title;
    if (state) last.after(element("small", { class: "badge listed" }, say(state)));
  }
}

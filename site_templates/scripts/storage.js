// What a reader stores: texts by name. docs/browsers.md says where each browser keeps them.

// Several sites may share an origin, as project pages and files on a disk do.
const storageKey = (name) => `osusume:${ROOT.pathname}:${name}`;

// Gives null where nothing is stored. A browser may forbid storage: the site then works, and remembers nothing.
function recall(name) {
  try {
    return localStorage.getItem(storageKey(name));
  } catch {
    return null;
  }
}

// Says whether the text could be stored.
function remember(name, text) {
  try {
    localStorage.setItem(storageKey(name), text);
  } catch {
    return false;
  }
  dispatchEvent(new Event("stored"));
  return true;
}

// Calls back with the text, now and whenever it changes: on this page, in another tab, while the page
// waited behind Back, or because it arrived late.
function watchStored(name, show) {
  let shown = recall(name);
  function refresh() {
    const text = recall(name);
    if (text !== shown) show((shown = text));
  }
  for (const event of ["stored", "storage", "pageshow"]) addEventListener(event, refresh);
  show(shown);
}

// What a reader stores: texts by name. docs/browsers.md says where each browser keeps them.

// Several sites may share an origin, as project pages and files on a disk do.
const storageKey = (name, folder = ROOT.pathname) => `osusume:${folder}:${name}`;

// On a disk, scripts/disk/ puts its own function here, and shares what is stored among pages and copies.
// That script is written into the page, so that it runs before anything is drawn.
let writeStored = (name, text) => localStorage.setItem(storageKey(name), text);
if (location.protocol === "file:")
  document.write(element("script", { src: siteAddress("assets/disk.js") }).outerHTML);

// Gives null where nothing is stored. A browser may forbid storage: the site then works, and remembers nothing.
function recall(name, folder) {
  try {
    return localStorage.getItem(storageKey(name, folder));
  } catch {
    return null;
  }
}

// Says whether the text could be stored.
function remember(name, text) {
  try {
    writeStored(name, text);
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

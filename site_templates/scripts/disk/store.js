// Where each file has its own storage, every page opens assets/store.xhtml in a hidden frame and uses that file's.
// It holds a list of any length, and tells open tabs of each other's changes.

// What a system adds to the name of a second download, or of a copy.
const COPY_SUFFIX = /( ?\(\d+\)|[ -]\d\d?|( -)? ?(copy|の?コピー))+$/i;

// The rest keeps its escapes, so that the address is the one that the original was opened by.
function withoutCopySuffix(escapedName) {
  try {
    const [suffix] = decodeURIComponent(escapedName).match(COPY_SUFFIX) ?? [""];
    const bytes = escapedName.match(/%..|./g) ?? [];
    return bytes.slice(0, bytes.length - utf8(suffix).length).join("");
  } catch {
    // The name is not in UTF-8.
    return escapedName;
  }
}

// Cookies last only until Firefox is closed, so "site (1)" also uses the store of "site".
// Unzipping may have put the site one level below the folder that was renamed.
function originalFolder() {
  const names = ROOT.href.split("/");
  const original = [...names.slice(0, -3), ...names.slice(-3).map(withoutCopySuffix)].join("/");
  return original === ROOT.href ? undefined : original;
}

// `merge` takes a store's records and gives the page's. The result is a function that starts an exchange.
function openStores(merge) {
  const sends = [openStore(ROOT, merge, (text) => (text === null ? {} : parseLedger(text)?.records))];
  const original = originalFolder();
  if (original) sends.push(openStore(original, merge, recordsForThisSite));
  return () => sends.forEach((send) => send(null));
}

// A store is left alone where `recordsOf` gives undefined for its text.
function openStore(folder, merge, recordsOf) {
  const frame = element("iframe", { src: new URL("assets/store.xhtml", folder), style: "display: none" });
  // A file has no origin that could be named.
  const send = (message) => frame.contentWindow.postMessage(message, "*");
  addEventListener("message", ({ source, data }) => {
    const stored = source === frame.contentWindow && recordsOf(data);
    const records = stored && merge(stored);
    if (records && !isSame(records, stored)) send(ledgerText(records));
  });
  document.documentElement.append(frame);
  return send;
}

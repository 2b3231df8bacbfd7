// Where each file has its own storage, every page opens assets/store.xhtml in a hidden frame and uses that file's.
// It holds a list of any length, and tells open tabs of each other's changes.

// `merge` takes the store's records and gives the page's. The result is a function that starts an exchange.
function openStore(merge) {
  const frame = element("iframe", { src: siteAddress("assets/store.xhtml"), style: "display: none" });
  // A file has no origin that could be named.
  const send = (message) => frame.contentWindow.postMessage(message, "*");
  addEventListener("message", ({ source, data }) => {
    if (source !== frame.contentWindow) return;
    const stored = parseLedger(data);
    if (data !== null && !stored) return;
    const records = merge(stored?.records);
    if (records && !isSame(records, stored?.records)) send(ledgerText(records));
  });
  document.documentElement.append(frame);
  return () => send(null);
}

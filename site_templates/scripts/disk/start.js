// Keeps this page's stored texts in step with the site's other pages and copies on the disk.

// Firefox gives a file no origin. Chromium and WebKit give all files the same.
const IS_STORAGE_PER_FILE = location.origin === "null";

// A folder keeps its own records, whichever site is unzipped over it.
const ownRecords = () => mergeRecords(undatedRecords(), parseLedger(recall("ledger"))?.records);

// Merges every copy that can be read at once, and stores the result. Gives undefined if nothing is stored.
function mergeCopies(arrived) {
  const batches = IS_STORAGE_PER_FILE ? cookieBatches() : [];
  const others = [...recordsOfOtherFolders(), ...batches.map(({ records }) => records)];
  const records = mergeRecords(ownRecords(), ...others, arrived);
  if (Object.keys(records).length === 0) return undefined;
  localStorage.setItem(storageKey("ledger"), ledgerText(records));
  for (const name of Object.keys(records).filter((key) => !isEntryKey(key))) {
    const [held, text] = [valuesOf(name, recall(name)), textOf(name, records)];
    if (held && !isSame(held, valuesOf(name, text))) localStorage.setItem(storageKey(name), text);
  }
  if (IS_STORAGE_PER_FILE) replaceCookies(batches, records);
  return records;
}

// Storage that is forbidden or full is reported when the reader next stores something.
function catchUp(arrived) {
  try {
    return mergeCopies(arrived);
  } catch {
    return undefined;
  } finally {
    dispatchEvent(new Event("stored"));
  }
}

function startSharing() {
  const exchange = IS_STORAGE_PER_FILE ? openStores(catchUp) : () => {};
  const writeText = writeStored;
  writeStored = (name, text) => {
    const [before, after] = [valuesOf(name, recall(name)), valuesOf(name, text)];
    if (!before || !after) return writeText(name, text);
    mergeCopies(changedRecords(before, after, ownRecords()));
    exchange();
  };
  for (const event of ["pageshow", "focus"])
    addEventListener(event, () => {
      catchUp();
      exchange();
    });
  // Two copies never answer each other for ever, since storing the same text again raises no event.
  addEventListener("storage", () => catchUp());
  catchUp();
  // This too fails where storage is forbidden.
  adoptEarlierLists(catchUp).catch(() => {});
}

// A later release's ledger is left as it is.
if (recall("ledger") === null || parseLedger(recall("ledger"))) startSharing();

// A ledger holds records, and says which site they are for. render/disk.py writes SITE.

const LEDGER_VERSION = 1;
// The share of the smaller collection that the larger must hold, and the share of the larger that this must be.
const SHARE_OF_SMALLER = 0.8;
const SHARE_OF_LARGER = 0.2;

const ledgerText = (records) => JSON.stringify({ version: LEDGER_VERSION, site: SITE, records });

// Gives undefined for anything but a ledger of this version.
function parseLedger(text) {
  try {
    const ledger = JSON.parse(text);
    return ledger.version === LEDGER_VERSION ? ledger : undefined;
  } catch {
    return undefined;
  }
}

// A sample holds every hash up to its `limit`, so two samples are compared below the lower limit.
function isThisSite(site) {
  if (site.url && SITE.url) return site.url === SITE.url;
  const limit = Math.min(site.limit, SITE.limit);
  const [ours, theirs] = [SITE, site].map(({ sample }) => sample.filter((hash) => hash <= limit));
  const shared = ours.filter((hash) => theirs.includes(hash)).length;
  return (
    site.name === SITE.name &&
    shared >= SHARE_OF_SMALLER * Math.min(ours.length, theirs.length) &&
    shared >= SHARE_OF_LARGER * Math.max(ours.length, theirs.length, 1)
  );
}

// Gives undefined for another site's ledger.
function recordsForThisSite(text) {
  const ledger = parseLedger(text);
  return ledger && isThisSite(ledger.site) ? ledger.records : undefined;
}

// Firefox gives each file its own storage, but all files the same cookies, which have no host to be sent to.
// They bring the latest records to a page before it is drawn, and to other copies of the site.
// Firefox 153 drops them when it is next started, whatever their age.

const COOKIE_LENGTH = 4000;
// Firefox keeps 180 cookies for all files together. This leaves room for three sites.
const MOST_COOKIES = 48;
const COOKIE_SECONDS = 400 * 24 * 60 * 60;

const utf8 = (text) => new TextEncoder().encode(text);
const toBase64 = (text) => btoa(Array.from(utf8(text), (byte) => String.fromCharCode(byte)).join(""));
const fromBase64 = (text) => new TextDecoder().decode(Uint8Array.from(atob(text), (byte) => byte.charCodeAt()));

function setCookie(name, value, seconds) {
  document.cookie = `${name}=${value};path=/;max-age=${seconds};samesite=strict`;
}

// A ledger is cut into cookies named osusume.BATCH.NUMBER. A batch that lacks a piece is not a ledger.
function cookieBatches() {
  const batches = new Map();
  for (const [, batch, number, piece] of document.cookie.matchAll(/(osusume\.\w+)\.(\d+)=([\w+/=]*)/g)) {
    if (!batches.has(batch)) batches.set(batch, []);
    batches.get(batch)[number] = piece;
  }
  return [...batches]
    .filter(([, pieces]) => !pieces.includes(undefined))
    .map(([batch, pieces]) => ({ batch, pieces, text: fromBase64(pieces.join("")) }))
    .map((found) => ({ ...found, records: recordsForThisSite(found.text) }))
    .filter(({ records }) => records);
}

// The switches and the outline, then the entries that changed last.
function recordsThatFit(records) {
  let room = (MOST_COOKIES * COOKIE_LENGTH * 3) / 4 - utf8(ledgerText({})).length;
  const byNeed = Object.entries(records).sort(
    ([key, [time]], [otherKey, [otherTime]]) => isEntryKey(key) - isEntryKey(otherKey) || otherTime - time,
  );
  return Object.fromEntries(byNeed.filter((record) => (room -= utf8(JSON.stringify(record)).length) >= 0));
}

// A new batch has a new name, so that a page never joins the pieces of two.
function replaceCookies(batches, records) {
  const text = ledgerText(recordsThatFit(records));
  if (batches.length === 1 && batches[0].text === text) return;
  for (const { batch, pieces } of batches) pieces.forEach((_, number) => setCookie(`${batch}.${number}`, "", 0));
  const batch = `osusume.${crypto.getRandomValues(new Uint32Array(1))[0]}`;
  const pieces = toBase64(text).match(new RegExp(`.{1,${COOKIE_LENGTH}}`, "g"));
  pieces.forEach((piece, number) => setCookie(`${batch}.${number}`, piece, COOKIE_SECONDS));
}

// What is stored, as records that can be merged in any order. Each is `key: [time, value]`, and the later wins.
// A switch is one record. A list is one for each entry, and an outline that keeps their order.
// A removed entry stays as null, so that an older copy cannot bring it back.

const LIST_NAMES = ["reading-list", "removed-papers"];
const LIST_PARTS = ["papers", "known"];
// What a folder may hold without a ledger.
const UNDATED_NAMES = ["language", "theme", ...LIST_NAMES];

const isEntryKey = (key) => key.includes("/");
// Two papers may share an id. A known term has only an address.
const keyOfEntry = (name, part, { id, title, address }) =>
  [name, part, part === "papers" ? `${id} ${title}` : address].join("/");
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

// Gives undefined for a list that this release cannot read, which is neither shared nor overwritten.
function valuesOf(name, text) {
  if (text === null) return {};
  if (!LIST_NAMES.includes(name)) return { [name]: text };
  try {
    parseList(text);
  } catch {
    return undefined;
  }
  const outline = JSON.parse(text);
  const values = { [name]: outline };
  for (const part of LIST_PARTS.filter((part) => outline[part])) {
    for (const entry of outline[part]) values[keyOfEntry(name, part, entry)] = entry;
    outline[part] = outline[part].map((entry) => keyOfEntry(name, part, entry));
  }
  return values;
}

// Entries that the outline does not know come last.
function textOf(name, records) {
  const value = records[name]?.[1] ?? null;
  if (!LIST_NAMES.includes(name) || value === null) return value;
  const list = { ...value };
  for (const part of LIST_PARTS) {
    const keys = new Set([...(list[part] ?? []), ...Object.keys(records).sort()]);
    const held = [...keys].filter((key) => key.startsWith(`${name}/${part}/`) && records[key]?.[1]);
    if (list[part] || held.length > 0) list[part] = held.map((key) => records[key][1]);
  }
  return JSON.stringify(list);
}

// A text that was stored without records is older than any change.
function undatedRecords(folder) {
  const values = UNDATED_NAMES.flatMap((name) => Object.entries(valuesOf(name, recall(name, folder)) ?? {}));
  return Object.fromEntries(values.map(([key, value]) => [key, [0, value]]));
}

// Only what differs is dated, and later than all that is known, even if the clock has been put back.
function changedRecords(before, after, records) {
  const time = Object.values(records).reduce((latest, [time]) => Math.max(latest, time + 1), Date.now());
  const keys = Object.keys({ ...before, ...after }).filter((key) => !isSame(before[key], after[key]));
  return Object.fromEntries(keys.map((key) => [key, [time, after[key] ?? null]]));
}

// Of two undated entries, a read one wins. Any other tie is settled by the text, so that all pages agree.
function isLater([time, value], [otherTime, other]) {
  if (time !== otherTime) return time > otherTime;
  if (Boolean(value?.read) !== Boolean(other?.read)) return Boolean(value?.read);
  return JSON.stringify(value) > JSON.stringify(other);
}

function mergeRecords(...copies) {
  const merged = new Map();
  for (const [key, record] of copies.flatMap((records) => Object.entries(records ?? {})))
    if (!merged.has(key) || isLater(record, merged.get(key))) merged.set(key, record);
  return Object.fromEntries([...merged.keys()].sort().map((key) => [key, merged.get(key)]));
}

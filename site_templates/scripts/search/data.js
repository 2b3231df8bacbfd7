// Loads the files that osusume_gen/search/files.py writes, each at most once.

const FIRST_CHARACTER = 35;
const BASE = 46;

let manifest;
let manifestQuery = "";

const loadFile = (name) => loadData(`search/${manifest.version}/${name}.js`);

// The site may have been rebuilt since the browser stored its manifest, so a failure is tried once afresh.
async function withIndex(task, tries = 2) {
  try {
    manifest = await loadData(`search/manifest.js${manifestQuery}`);
    return await task();
  } catch (error) {
    loadedFiles.clear();
    manifestQuery = `?${Date.now()}`;
    if (tries > 1) return withIndex(task, tries - 1);
    throw error;
  }
}

// The reverse of osusume_gen/search/packing.py.
function unpack(text) {
  const numbers = [];
  let number = 0;
  let unit = 1;
  for (let place = 0; place < text.length; place++) {
    const digit = text.charCodeAt(place) - FIRST_CHARACTER;
    number += (digit % BASE) * unit;
    unit *= BASE;
    if (digit < BASE) {
      numbers.push(number);
      number = 0;
      unit = 1;
    }
  }
  return numbers;
}

// Tables are sorted by code point. JavaScript compares UTF-16 units, which puts 𠮷 before 﨑.
const inCodePointOrder = (text) => text.replace(/[\ud800-\udfff]/g, "\uffff$&");

function shardOf(table, key) {
  const sought = inCodePointOrder(key);
  return Math.max(
    manifest.tables[table].firstKeys.findLastIndex((first) => inCodePointOrder(first) <= sought),
    0,
  );
}

function shardSize(table, key) {
  const known = manifest.tables[table];
  return (known.sizes ??= unpack(known.kilobytes))[shardOf(table, key)] ?? 0;
}

// The shard that would hold the key, then those that go on with keys that begin with it.
function loadShards(table, key, most = 1) {
  const keys = manifest.tables[table].firstKeys;
  const numbers = keys.length ? [shardOf(table, key)] : [];
  while (numbers.length < most && keys[numbers.at(-1) + 1]?.startsWith(key)) numbers.push(numbers.at(-1) + 1);
  return Promise.all(numbers.map((number) => loadFile(`${table}-${number}`)));
}

async function lookUp(table, key) {
  const [shard = []] = await loadShards(table, key);
  return shard.find(([name]) => name === key)?.[1];
}

async function loadNumbered(name, number) {
  const size = manifest.inFile[name];
  return (await loadFile(`${name}-${Math.floor(number / size)}`))[number % size];
}

const loadRecord = (paper) => loadNumbered("records", paper);

// For each posting that has offsets, a list of them. An odd number starts a posting's.
function unpackOffsets(text) {
  const lists = [];
  for (const number of unpack(text)) {
    if (number % 2) lists.push([number >> 1]);
    else lists.at(-1).push(lists.at(-1).at(-1) + (number >> 1));
  }
  return lists;
}

// A term's postings: a Map from a paper's number to its weight, its strength (the weight without the idf)
// and its offsets. Those of words are in a file of their own, which the caller may give.
function postingsAt(shard, place, wordOffsets) {
  const { sizes, peaks, idfs, gaps, levels } = (shard.numbers ??= Object.fromEntries(
    ["sizes", "peaks", "idfs", "gaps", "levels"].map((column) => [column, unpack(shard[column])]),
  ));
  const offsets = wordOffsets
    ? unpackOffsets(wordOffsets)
    : (shard.offsetLists ??= unpackOffsets(shard.offsets));
  const hasOffsets = (term) => wordOffsets || [...shard.terms[term]].length === 2;
  let start = 0;
  let nextOffsets = 0;
  for (let term = 0; term < place; start += sizes[term++]) if (hasOffsets(term)) nextOffsets += sizes[term];

  const postings = new Map();
  const isPlaced = hasOffsets(place);
  for (let posting = start, paper = 0; posting < start + sizes[place]; posting++) {
    paper += gaps[posting];
    const units = (levels[posting] / manifest.levels) * peaks[place];
    postings.set(paper, {
      weight: units * manifest.peakUnit,
      strength: units / idfs[place],
      offsets: isPlaced && offsets[nextOffsets++],
    });
  }
  return postings;
}

async function loadPostings(table, term, withWordOffsets = false) {
  const [shard] = await loadShards(table, term);
  const place = shard?.terms.indexOf(term) ?? -1;
  if (place < 0) return new Map();
  return postingsAt(shard, place, withWordOffsets && (await loadFile(`offsets-${shardOf(table, term)}`)));
}

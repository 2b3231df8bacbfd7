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

const shardSize = (table, key) => unpack(manifest.tables[table].kilobytes)[shardOf(table, key)] ?? 0;

// The shard that would hold the key, then those that go on with keys that begin with it.
function loadShards(table, key, most = 1) {
  const keys = manifest.tables[table].firstKeys;
  const numbers = keys.length ? [shardOf(table, key)] : [];
  while (numbers.length < most && keys[numbers.at(-1) + 1]?.startsWith(key)) numbers.push(numbers.at(-1) + 1);
  return Promise.all(numbers.map((number) => loadFile(`${table}-${number}`)));
}

// A term's postings: a Map from a paper's number to its weight and, for a pair, its offsets.
function postingsAt(shard, place) {
  const { sizes, peaks, gaps, levels, offsets } = (shard.numbers ??= Object.fromEntries(
    ["sizes", "peaks", "gaps", "levels", "offsets"].map((column) => [column, unpack(shard[column])]),
  ));
  const hasOffsets = (term) => offsets.length > 0 && [...shard.terms[term]].length === 2;
  let start = 0;
  let next = 0;
  function nextOffsets() {
    const found = [offsets[next++] >> 1];
    while (offsets[next] % 2 === 0) found.push(found.at(-1) + (offsets[next++] >> 1));
    return found;
  }
  for (let term = 0; term < place; start += sizes[term++]) {
    if (hasOffsets(term)) for (let posting = 0; posting < sizes[term]; posting++) nextOffsets();
  }

  const postings = new Map();
  const isPair = hasOffsets(place);
  for (let posting = start, paper = 0; posting < start + sizes[place]; posting++) {
    paper += gaps[posting];
    postings.set(paper, {
      weight: levels[posting] * peaks[place] * manifest.weightUnit,
      offsets: isPair && nextOffsets(),
    });
  }
  return postings;
}

async function loadPostings(table, term) {
  const [shard] = await loadShards(table, term);
  const place = shard?.terms.indexOf(term) ?? -1;
  return place < 0 ? new Map() : postingsAt(shard, place);
}

async function loadRecord(paper) {
  const records = await loadFile(`records-${Math.floor(paper / manifest.recordsInFile)}`);
  return records[paper % manifest.recordsInFile];
}

// What the map shows: a paper and its nearest papers, how alike each two are, and which cites which.

const MAP_NEIGHBOURS = 24;

// The paper itself is first, then its list of similar papers, then the others that are nearest in wording.
// Each gains `references` and `citers`, which are papers of the map, and `mostAlike`, which is one too.
async function neighbourhoodOf(address) {
  const centre = await cardOf(address);
  const numbers = new Set([...centre.similar, ...centre.nearest].map(({ number }) => number));
  const near = (await Promise.all([...numbers].map(cardAt))).filter((card) => card.isRecommendable);
  const papers = [centre, ...near.slice(0, MAP_NEIGHBOURS)];
  const alike = pairLikenesses(papers);
  papers.forEach((paper, place) => {
    const others = papers.filter((other) => other !== paper);
    const likenessTo = (other) => alike[place][papers.indexOf(other)];
    paper.references = others.filter((other) => paper.cites.includes(other.number));
    paper.citers = others.filter((other) => other.cites.includes(paper.number));
    paper.mostAlike = others.sort((one, other) => likenessTo(other) - likenessTo(one))[0];
  });
  return { papers, alike };
}

// A card knows its likeness to its own nearest papers only. Any other pair is no more alike than the last
// of either's list, and is put below that by how few nearest papers the two share.
function pairLikenesses(papers) {
  const lists = papers.map(({ nearest }) => new Map(nearest.map((near) => [near.number, near.likeness])));
  const least = papers.map(({ nearest }) => nearest.at(-1)?.likeness ?? 0);
  function between(one, other) {
    if (one === other) return Infinity;
    const known = Math.max(lists[one].get(papers[other].number) ?? 0, lists[other].get(papers[one].number) ?? 0);
    if (known) return known;
    const shared = [...lists[one].keys()].filter((number) => lists[other].has(number)).length;
    return (Math.min(least[one], least[other]) * (1 + shared / Math.max(lists[one].size, lists[other].size, 1))) / 2;
  }
  return papers.map((_, one) => papers.map((_, other) => between(one, other)));
}

// How years become shades and citations become sizes, each from 0 to 1. The two counts of citations cannot
// be compared, so the sizes follow the one that more of these papers have.
function scalesOf(papers) {
  const years = papers.map((paper) => paper.year).filter(Boolean);
  const [first, last] = [Math.min(...years), Math.max(...years)];
  const having = (count) => papers.filter((paper) => paper[count] > 0).length;
  const count = having("citations") >= having("citedBy") ? "citations" : "citedBy";
  const most = Math.max(...papers.map((paper) => paper[count]));
  const sizesDiffer = papers.some((paper) => paper[count] < most);
  return {
    years: first < last ? [first, last] : undefined,
    hasUndated: years.length > 0 && years.length < papers.length,
    sizePhrase: sizesDiffer && (count === "citations" ? "map_size_outside" : "map_size_within"),
    shade: (paper) => (paper.year && first < last ? (paper.year - first) / (last - first) : 0.5),
    // With 3 added, a single citation does not make a giant.
    size: (paper) => (sizesDiffer ? Math.sqrt(paper[count] / (most + 3)) : 0.2),
  };
}

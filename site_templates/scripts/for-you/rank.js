// What to read after some papers. The reading list and the authors' pages share this; docs/for-you.md measures it.

const CITATION_VOTE = 0.3;
const LEAST_TOTAL_VOTE = 0.05;
const TURN_DISCOUNT = 0.5;

// By number: the papers in its list of similar ones, those nearest in wording, and those that it cites.
function votesOf(card) {
  const votes = new Map();
  const add = (number, vote) => votes.set(number, (votes.get(number) ?? 0) + vote);
  for (const { number, score } of card.similar) add(number, score);
  for (const { number, likeness } of card.nearest) add(number, likeness ** 2);
  for (const number of card.cites) add(number, CITATION_VOTE);
  for (const number of card.removed) votes.delete(number);
  return votes;
}

const totalVote = (ballots) => ballots.reduce((sum, { voter, vote }) => sum + voter.weight * vote, 0);

// The ballots for each paper that has enough of them, by its number.
function candidatesOf(sources) {
  const candidates = new Map();
  for (const source of sources) {
    const voter = { source, weight: 1 };
    for (const [number, vote] of votesOf(source))
      candidates.set(number, [...(candidates.get(number) ?? []), { voter, vote }]);
  }
  for (const source of sources) candidates.delete(source.number);
  return new Map([...candidates].filter(([, ballots]) => totalVote(ballots) >= LEAST_TOTAL_VOTE));
}

// The first wins a tie.
const greatest = (items, valueOf) =>
  items.reduce((best, item) => (valueOf(item) > valueOf(best) ? item : best));

// Gives up to `count` cards, each with the source that voted most for it. `isWanted` may refuse a card.
async function recommend(sources, count, isWanted = () => true) {
  const candidates = candidatesOf(sources);
  // A reader needs only one version of a paper, though a collection may hold its translation or a longer one.
  const titlesOf = (card) => allTitles(card).map(lettersOf);
  const taken = new Set(sources.flatMap(titlesOf));
  const chosen = [];
  while (chosen.length < count && candidates.size > 0) {
    const [number, ballots] = greatest([...candidates], ([, each]) => totalVote(each));
    candidates.delete(number);
    const card = await cardAt(number);
    if (!card.isRecommendable || titlesOf(card).some((title) => taken.has(title)) || !isWanted(card)) continue;
    for (const title of titlesOf(card)) taken.add(title);
    chosen.push({ card, source: greatest(ballots, ({ vote }) => vote).voter.source });
    // Those who have had their way count for less, so a small interest gets its turn beside a large one.
    for (const { voter } of ballots) voter.weight *= TURN_DISCOUNT;
  }
  return chosen;
}

// Marks a query's matches in text as it is written, whatever its width, case and accents.

const SNIPPET_CHARACTERS = { ja: 110, zh: 110, ko: 140, en: 240 };

// The folded text, and a function from a place in it to the place in the original.
function foldWithPlaces(text) {
  const whole = fold(text);
  if (whole.length === text.length && !/[\p{M}ﾞﾟ]/u.test(text))
    return { folded: whole, placeOf: (place) => place };
  let folded = "";
  const places = [];
  for (const { 0: letter, index } of text.matchAll(/[^][\p{M}ﾞﾟ]*/gu)) {
    folded += fold(letter);
    while (places.length < folded.length) places.push(index);
  }
  return { folded, placeOf: (place) => places[place] ?? text.length };
}

// Ordered and apart, as [start, end].
function matchingSpans(text, { stems, phrases, completed }) {
  const { folded, placeOf } = foldWithPlaces(text);
  const hasStem = (word) => stems.includes(stem(word));
  const isWanted = ([word]) => hasStem(word) || (completed && word.startsWith(completed));
  const found = [...folded.matchAll(rule().word)].filter(isWanted);
  found.push(...[...folded.matchAll(rule().joined)].filter(([, head, tail]) => hasStem(head + tail)));
  // A phrase has only letters, so it is safe in a pattern.
  for (const phrase of phrases) found.push(...folded.matchAll(new RegExp([...phrase].join("\\s*"), "gu")));

  const spans = [];
  for (const { 0: letters, index } of found.sort((a, b) => a.index - b.index)) {
    const [start, end] = [placeOf(index), placeOf(index + letters.length)];
    const last = spans.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else spans.push([start, end]);
  }
  return spans;
}

function highlighted(text, marks) {
  const parts = [];
  let done = 0;
  for (const [start, end] of matchingSpans(text, marks)) {
    parts.push(text.slice(done, start), element("mark", {}, text.slice(start, end)));
    done = end;
  }
  return [...parts, text.slice(done)];
}

// The stretch around the first match, cut between words and never within a character.
function snippet(text, language, marks) {
  const length = SNIPPET_CHARACTERS[language] ?? SNIPPET_CHARACTERS.en;
  const [[first] = [0]] = matchingSpans(text, marks);
  const start =
    first < length / 2 ? 0 : Math.max(Math.min(first - Math.round(length / 4), text.length - length), 0);
  const goesOn = start + length < text.length;
  let stretch = text.slice(start, start + length).replace(/^\p{Cs}|\p{Cs}$/gu, "");
  if (start > 0) stretch = `…${stretch.replace(/^[!-~]{0,20} /, "")}`;
  if (goesOn) stretch = `${stretch.replace(/ [!-~]{0,20}$/, "")}…`;
  return highlighted(stretch, marks);
}

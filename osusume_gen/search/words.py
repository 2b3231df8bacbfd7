"""The tokens of scripts that have spaces. The search terms are the words' stems."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np

from osusume_gen.arrays import Ints, starts_of
from osusume_gen.search import _spans, rule
from osusume_gen.search.occurrences import SearchTokens, batch_starts
from osusume_gen.search.stretches import Stretch, stretches

_MOST_IN_VOCABULARY = 20_000
_SHORTEST_IN_VOCABULARY = 4
_GAP = f" {rule.SEPARATOR} "


def word_tokens(passages: Iterable[str]) -> tuple[SearchTokens, dict[str, list[str]]]:
    """Also gives the words that a misspelling may be corrected to, by first letter, commonest first."""
    # Words are numbered as they are met, so that each is stemmed only once. A gap is the empty word.
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    numbered, sizes, lengths = [], [], []
    for stretch in stretches(map(_with_joined_words, passages)):
        starts, ends = find_words(stretch)
        local_numbers, firsts = _spans.number_spans(stretch.code_points, starts, ends)
        spans = zip(starts[firsts].tolist(), ends[firsts].tolist(), strict=True)
        number_of = np.array([numbers[stretch.text[start:end]] for start, end in spans], np.int32)
        numbered.append(number_of.take(local_numbers))
        first_tokens = np.searchsorted(starts, stretch.passage_starts)
        sizes.append(np.diff(first_tokens))
        lengths.append(np.add.reduceat(ends > starts, first_tokens[:-1], dtype=np.int64))

    stems = [*map(rule.stem, numbers)]
    terms = sorted(dict.fromkeys(stems))
    index = dict(zip(terms, count()))
    term_of = np.array([index[stem] for stem in stems], np.int32)
    word_counts = np.zeros(len(numbers), np.int64)
    for part in numbered:
        np.add.at(word_counts, part, 1)
        part[:] = term_of.take(part)
    counts = np.bincount(term_of, word_counts).astype(np.int64)
    tokens = SearchTokens(
        terms=terms,
        counts=counts,
        in_phrases=np.ones(len(terms), np.bool_),
        term_at=np.concatenate(numbered)[:, None],
        passage_starts=starts_of(np.concatenate(sizes)),
        lengths=np.concatenate(lengths),
        batch_starts=batch_starts(counts),
    )
    return tokens, _vocabulary(list(numbers), word_counts)


def find_words(stretch: Stretch) -> tuple[Ints, Ints]:
    """The starts and ends of the words, with an empty span wherever a separator or unspaced text parts two."""
    is_gap = stretch.is_unspaced.copy()
    is_gap[ord(rule.SEPARATOR)] = True
    return _spans.find_words(stretch.code_points, stretch.is_alphanumeric & ~is_gap, is_gap)


def _with_joined_words(passage: str) -> str:
    """Gaps keep the added words, and the next passage, out of this one's phrases."""
    return _GAP.join([passage, *rule.joined_words(passage), ""])


def _vocabulary(words: list[str], counts: Ints) -> dict[str, list[str]]:
    commonest = np.argsort(-counts, kind="stable")[:_MOST_IN_VOCABULARY]
    by_letter = defaultdict(list)
    for number in commonest[counts[commonest] > 1].tolist():
        word = words[number]
        if len(word) >= _SHORTEST_IN_VOCABULARY and word.isascii() and word.isalpha():
            by_letter[word[0]].append(word)
    return by_letter

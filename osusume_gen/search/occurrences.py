"""Where each search term occurs. A passage is one field of one paper; they are numbered paper by paper."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np

from osusume_gen.arrays import Bools, Ints
from osusume_gen.search import rule

# Terms are taken a range at a time, so that the work arrays stay small on any collection.
OCCURRENCES_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Occurrences:
    """Of a range of terms, sorted by term and then by place."""

    terms: list[str]
    term: Ints
    passage: Ints
    offset: Ints | None = None
    """Characters from the paper's start, where a phrase needs it and -1 elsewhere."""


class Words:
    """The stems of every word that is not Japanese."""

    def __init__(self, passages: Sequence[str]) -> None:
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        found, lengths = array("i"), []
        for passage in passages:
            words = rule.words(passage)
            found.extend(map(numbers.__getitem__, words))
            lengths.append(len(words))
        stems = [rule.stem(word) for word in numbers]
        self._terms = sorted(set(stems))
        ranks = {stem: rank for rank, stem in enumerate(self._terms)}
        self._term = np.array([ranks[stem] for stem in stems], np.int32)[np.asarray(found)]
        self.lengths = np.array(lengths, np.int64)

    def __iter__(self) -> Iterator[Occurrences]:
        passages = len(self.lengths)
        passage_at = np.repeat(np.arange(passages, dtype=np.int32), self.lengths)
        for low, high, places in _by_range(self._term):
            keys = np.sort((self._term[places] - low).astype(np.int64) * passages + passage_at[places])
            yield Occurrences(self._terms[low:high], *np.divmod(keys, passages))


class Characters:
    """Each Japanese character, and each pair of neighbours in a run of letters that has one."""

    def __init__(self, passages: Sequence[str], fields: int) -> None:
        texts = [f"{passage}\n" if _has_japanese(passage) else "\n" for passage in passages]
        sizes = np.array([len(text) for text in texts])
        starts = np.cumsum(sizes) - sizes
        self._passage_at = np.repeat(np.arange(len(texts), dtype=np.int32), sizes)
        self._paper_start = np.repeat(starts[::fields], fields)

        codes = np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32)
        present = np.zeros(codes.max() + 1, np.bool_)
        present[codes] = True
        self._alphabet = [chr(code) for code in np.flatnonzero(present)]
        self._letter = (np.cumsum(present, dtype=np.int32) - 1)[codes]

        japanese = np.array([_has_japanese(letter) for letter in self._alphabet])[self._letter]
        in_word = np.array([letter.isalnum() for letter in self._alphabet])[self._letter] | japanese
        self._single = japanese
        self._pair: Bools = in_word & np.roll(in_word, -1) & _runs_with(japanese, in_word)
        self.lengths = np.add.reduceat(self._single.view(np.int8) + self._pair, starts, dtype=np.int64)

    def __iter__(self) -> Iterator[Occurrences]:
        size, endings = len(self._letter), ["", *self._alphabet]
        for _, _, places in _by_range(self._letter):
            singles, pairs = places[self._single[places]], places[self._pair[places]]
            places = np.concatenate([singles, pairs])
            keys = self._letter[places].astype(np.int64) * len(endings)
            keys[len(singles) :] += self._letter[pairs + 1] + 1
            keys, places = np.divmod(np.sort(keys * size + places), size)

            first = firsts(keys)
            heads, tails = np.divmod(keys[first], len(endings))
            spelling = zip(heads.tolist(), tails.tolist(), strict=True)
            terms = [self._alphabet[head] + endings[tail] for head, tail in spelling]
            term, passage = np.cumsum(first) - 1, self._passage_at[places]
            offset = np.where((tails > 0)[term], places - self._paper_start[passage], -1)
            if terms:
                yield Occurrences(terms, term, passage, offset)


def firsts(*columns: Ints) -> Bools:
    """Whether each row differs from the one before it."""
    differs = np.zeros(len(columns[0]), np.bool_)
    differs[:1] = True
    for column in columns:
        differs[1:] |= column[1:] != column[:-1]
    return differs


def _runs_with(wanted: Bools, in_run: Bools) -> Bools:
    """For each place, whether its run has a wanted place."""
    run = np.cumsum(~in_run, dtype=np.int32)
    has_one = np.zeros(run[-1] + 1, np.bool_)
    has_one[run[wanted]] = True
    return has_one[run]


def _has_japanese(text: str) -> bool:
    return not text.isascii() and rule.IS_JAPANESE.search(text) is not None


def _by_range(values: Ints) -> Iterator[tuple[int, int, Ints]]:
    """Ranges of values that occur about equally often, each with the places where they do."""
    counts = np.bincount(values)
    batch = (np.cumsum(counts) - counts) // OCCURRENCES_AT_ONCE
    for low, high in pairwise([*np.flatnonzero(firsts(batch)).tolist(), len(counts)]):
        yield low, high, np.flatnonzero((values >= low) & (values < high))

"""Finds a language's phrases, and every place where each occurs, alone or inside a longer one.

Text is an array of unit numbers, one for each token. The work has three steps:

1. The caller picks the spans of tokens that stand alone, such as `noun_runs` and the authors' keywords.
2. `PhraseTrie` gives one number to all the spans that have the same units. Each number is a phrase.
3. `PhraseTrie.search` finds those phrases everywhere: 言語モデル is also found inside 大規模言語モデル.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from osusume_gen.arrays import Bools, Ints, places_in
from osusume_gen.text import _trie
from osusume_gen.text.forms import Role

LONGEST_PHRASE = 8
"""In tokens."""
UNKNOWN_UNIT = 2**31 - 1
"""Stands for a unit that the phrases' own text does not have."""


class Spans(NamedTuple):
    """Stretches of a text. Both arrays have one value for each stretch."""

    start: Ints
    length: Ints

    def where(self, chosen: Bools) -> "Spans":
        return Spans(self.start.compress(chosen), self.length.compress(chosen))

    def followed_by(self, others: "Spans") -> "Spans":
        return Spans(np.append(self.start, others.start), np.append(self.length, others.length))

    def sort_keys(self) -> Ints:
        """Numbers that put the spans in text order, with the longer first where two start together."""
        return (self.start.astype(np.int64) << 32) - self.length


@dataclass(frozen=True)
class Phrases:
    """The phrases of a text and their occurrences, which are in the order of `Spans.sort_keys`."""

    length: Ints
    """For each phrase, how many tokens it has."""
    start: Ints
    """For each occurrence, its first token."""
    phrase: Ints
    """For each occurrence, its phrase."""
    alone: Bools
    """For each occurrence, whether it is a whole run of nouns or a whole keyword."""

    def __len__(self) -> int:
        return len(self.length)

    @property
    def end(self) -> Ints:
        """For each occurrence, the token after its last."""
        return self.start + self.length.take(self.phrase)

    @property
    def spans(self) -> Spans:
        return Spans(self.start, self.length.take(self.phrase))

    def at(self, spans: Spans) -> Ints:
        """The phrase that covers exactly each of these spans, or -1."""
        return np.append(self.phrase, np.int32(-1))[places_in(self.spans.sort_keys(), spans.sort_keys())]

    def followed_by(self, others: "Phrases") -> "Phrases":
        """Adds other phrases of the same text. These keep their numbers, and the others get the next ones."""
        places = np.searchsorted(self.spans.sort_keys(), others.spans.sort_keys())
        return Phrases(
            np.append(self.length, others.length),
            np.insert(self.start, places, others.start),
            np.insert(self.phrase, places, others.phrase + len(self)),
            np.insert(self.alone, places, others.alone),
        )


def noun_runs(role: Ints) -> Spans:
    """The compound nouns, given each token's `Role`.

    A stretch is a row of tokens that may all be inside a compound. Its compound goes from the first token that
    may open one to the last that may close one.
    """
    stretch = np.cumsum((role & Role.INSIDE) == 0, dtype=np.int32)
    openers, closers = np.flatnonzero(role & Role.FIRST > 0), np.flatnonzero(role & Role.LAST > 0)
    firsts = openers.compress(np.diff(stretch[openers], prepend=-1) != 0)
    lasts = closers.compress(np.diff(stretch[closers], append=-1) != 0)
    end_of_stretch = np.zeros(stretch.max(initial=0) + 1, np.int64)
    end_of_stretch[stretch[lasts]] = lasts + 1
    runs = Spans(firsts, end_of_stretch[stretch[firsts]] - firsts)
    return runs.where(runs.length > 0)


def find_phrases(units: Ints, wholes: Spans) -> Phrases:
    """`wholes` are the spans that stand alone. Each is a phrase, unless it is too long."""
    wholes = wholes.where(wholes.length <= LONGEST_PHRASE)
    return PhraseTrie(units, wholes).search(units, wholes)


class PhraseTrie:
    """A prefix tree of phrases. A node at depth n stands for the first n units of some phrase."""

    def __init__(self, units: Ints, spans: Spans) -> None:
        """Each span of `units` is a phrase. Phrases are numbered by their length, and then by their units."""
        # The tree grows one depth at a time, so that NumPy does the loops. Node 0 is the root.
        edges = [np.zeros(1, np.int64)]
        node_of_span = np.zeros(len(spans.start), np.int64)
        reaching = np.arange(len(spans.start))
        for depth in range(spans.length.max(initial=0)):
            reaching = reaching.compress(spans.length[reaching] > depth)
            # NumPy cannot sort pairs, so an edge is one number: its parent in the high half, its unit in the low.
            keys = node_of_span[reaching] << 32 | units[spans.start[reaching] + depth]
            new_edges, places = np.unique(keys, return_inverse=True)
            node_of_span[reaching] = sum(map(len, edges)) + places
            edges.append(new_edges)
        self._parents, self._units = (half.astype(np.int32) for half in divmod(np.concatenate(edges), 2**32))

        is_phrase = np.bincount(node_of_span, minlength=len(self._units)) > 0
        self._phrase_of_node = np.where(is_phrase, np.cumsum(is_phrase) - 1, -1).astype(np.int32)
        self._lengths = np.repeat(np.arange(len(edges), dtype=np.int32), list(map(len, edges)))[is_phrase]
        self.phrase_of_span: Ints = self._phrase_of_node[node_of_span]

    def search(self, units: Ints, wholes: Spans | None = None) -> Phrases:
        """Every occurrence of the phrases in a text. One stands alone if it is among `wholes`."""
        starts, phrases = _trie.find(self._parents, self._units, self._phrase_of_node, units)
        alone = np.zeros(len(starts), bool)
        if wholes:
            places = places_in(Spans(starts, self._lengths.take(phrases)).sort_keys(), wholes.sort_keys())
            alone[places[places >= 0]] = True
        return Phrases(self._lengths, starts, phrases, alone)

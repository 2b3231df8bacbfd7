"""The occurrences of words, in scripts that have spaces. The search terms are their stems."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from osusume_gen.search import rule
from osusume_gen.search.occurrences import Occurrences, PassageLayout, sort_by_term, term_ranges

_MOST_IN_VOCABULARY = 20_000
_SHORTEST_IN_VOCABULARY = 4


class Words:
    def __init__(self, passages: Sequence[str], fields: int) -> None:
        # Words are numbered as they are met, so that each is stemmed only once.
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        numbered, sizes = array("i"), []
        for passage in passages:
            tokens = [*rule.words_and_gaps(passage), rule.GAP]
            for joined in rule.joined_words(passage):
                tokens += joined, rule.GAP
            numbered.extend(map(numbers.__getitem__, tokens))
            sizes.append(len(tokens))
        self._layout = PassageLayout(np.array(sizes), fields)
        self._words, word_at = list(numbers), np.asarray(numbered)
        self._counts = np.bincount(word_at)

        stems = [rule.stem(word) for word in self._words]
        self._terms = sorted(set(stems))
        term_of = {stem: term for term, stem in enumerate(self._terms)}
        self._term_at = np.array([term_of[stem] for stem in stems], np.int32)[word_at]
        self._is_word = self._term_at != term_of[rule.GAP]
        self.lengths = self._layout.count_by_passage(self._is_word)

    def __iter__(self) -> Iterator[Occurrences]:
        for low, high, positions in term_ranges(self._term_at):
            # The gap is the empty string, so it is term 0. It is left out.
            first, positions = max(low, 1), positions[self._is_word[positions]]
            if first < high:
                term, positions = sort_by_term(self._term_at[positions] - first, positions)
                passage, offset = self._layout.passage_at[positions], self._layout.offsets(positions)
                yield Occurrences(self._terms[first:high], term, passage, offset)

    def vocabulary(self) -> dict[str, list[str]]:
        """The words that a misspelling may be corrected to, by first letter, commonest first."""
        commonest = np.argsort(-self._counts, kind="stable")[:_MOST_IN_VOCABULARY]
        by_letter = defaultdict(list)
        for number in commonest[self._counts[commonest] > 1].tolist():
            word = self._words[number]
            if len(word) >= _SHORTEST_IN_VOCABULARY and word.isascii() and word.isalpha():
                by_letter[word[0]].append(word)
        return by_letter

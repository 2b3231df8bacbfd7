"""Numbers for phrases that come from outside the collection: from a model, the dictionary or the glossary."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from osusume_gen.arrays import Ints, Sparse, entry_rows, tally
from osusume_gen.text import Stream


class PhraseNumbering:
    """One language's phrases: the collection's own, then those that are borrowed."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._own_text = cache(stream.phrase_text)
        self._number: dict[str, int] = {}
        self.own = len(stream.phrases)
        self.borrowed: list[str] = []

    def __len__(self) -> int:
        return self.own + len(self.borrowed)

    def add(self, keys: Sequence[str], spellings: Sequence[str]) -> Ints:
        """Each key's number. It is -1 where the collection lacks the phrase, and it has no spelling to show."""
        numbers = self._stream.find(keys) if keys else np.zeros(0, np.int32)
        missing = np.flatnonzero(numbers < 0).tolist()
        for place in missing:
            if keys[place] not in self._number and spellings[place]:
                self._number[keys[place]] = self.own + len(self.borrowed)
                self.borrowed.append(spellings[place])
        numbers[missing] = [self._number.get(keys[place], -1) for place in missing]
        return numbers

    def text(self, phrase: int) -> str:
        return self._own_text(phrase) if phrase < self.own else self.borrowed[phrase - self.own]


def renumbered(table: Sparse, rows: Ints, columns: Ints, shape: tuple[int, int]) -> Sparse:
    """The table with its rows and columns renumbered, less those that become -1. In a shared cell, the most wins."""
    order = np.argsort(-table.data, kind="stable")
    row, column = rows[entry_rows(table)[order]], columns[table.indices[order]]
    _, first = np.unique(row.astype(np.int64) * (shape[1] + 1) + column + 1, return_index=True)
    first = first[(row[first] >= 0) & (column[first] >= 0)]
    return tally(row[first], column[first], shape, table.data[order][first])

"""Every paper's lists with their reasons, held as arrays and unpacked only when asked for."""

from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from osusume_gen.arrays import Ints, TopK, starts_of
from osusume_gen.explain.shared_terms import SharedTerms
from osusume_gen.rank import ListName


class Reason(NamedTuple):
    kind: str
    """Names the phrase `reason_KIND` of the phrasebook."""
    number: int = 0
    """A count of citations, or a year."""
    field: str = ""


PINNED = Reason("pinned")
"""The maintainer chose the item. Its score is 1, and its `terms` are the maintainer's own reason."""


class Item(NamedTuple):
    work: int
    """A paper's row or, past the last row, a library paper or a cited work, as in `Citations.cites`."""
    score: float
    """The estimated probability that it keeps the list's promise."""
    reason: Reason
    terms: tuple[str, str]
    """The terms that the reason refers to, for a Japanese and for an English reader. Both may be empty."""


_item = partial(tuple.__new__, Item)
"""As `Item._make`, without its Python code."""
_ROWS_AT_ONCE = 50


@dataclass(frozen=True)
class ExplainedList:
    """One list, for every paper."""

    best: TopK
    reasons: tuple[Reason, ...]
    reason_of: Ints
    """For each paper and place, an entry of `reasons`."""
    terms: SharedTerms
    notes: tuple[str, ...]
    """Each names the phrase `note_NAME` of the phrasebook."""
    note_of: Ints
    """For each paper, an entry of `notes`, or -1."""

    def of_first(self, papers: int) -> "ExplainedList":
        return replace(
            self,
            best=self.best.of_rows(np.arange(papers)),
            reason_of=self.reason_of[:papers],
            terms=replace(self.terms, label_of=self.terms.label_of[:papers]),
            note_of=self.note_of[:papers],
        )

    def items(self, row: int) -> list[Item]:
        """For a caller that goes through the papers in order, the next rows are unpacked along with this one."""
        count = _ROWS_AT_ONCE if row in self._read_ahead else 1
        if (items := self._read_ahead.pop(row, None)) is None:
            items, *following = self._unpacked(slice(row, row + count))
            self._read_ahead.clear()
            self._read_ahead.update(enumerate([*following, None], row + 1))
        return items

    @cached_property
    def _read_ahead(self) -> dict[int, list[Item] | None]:
        """The rows that are unpacked and not yet asked for, and None for the row after them."""
        return {}

    def _unpacked(self, rows: slice) -> list[list[Item]]:
        filled = self.best.columns[rows] >= 0
        works, scores = self.best.columns[rows][filled].tolist(), self.best.scores[rows][filled].tolist()
        reasons = map(self.reasons.__getitem__, self.reason_of[rows][filled].tolist())
        items = list(map(_item, zip(works, scores, reasons, self.terms.of(rows, filled), strict=True)))
        return [items[start:end] for start, end in pairwise(starts_of(filled.sum(axis=1)).tolist())]


@dataclass(frozen=True)
class Ranking:
    names: tuple[ListName, ...]
    """The lists that are shown."""
    lists: dict[ListName, ExplainedList]
    """These, and always `similar`."""
    within: ExplainedList | None = None
    """Where there is a library, `similar` without it."""
    removed: dict[int, tuple[int, ...]] = field(default_factory=dict)
    """For a paper, the papers that the maintainer does not want offered as being like it."""

    def of_first(self, papers: int, within: ExplainedList) -> "Ranking":
        return Ranking(self.names, {name: one.of_first(papers) for name, one in self.lists.items()}, within)

    @property
    def similar_within(self) -> TopK:
        """Each paper's similar papers, of the collection alone."""
        return (self.within or self.lists["similar"]).best

    @cached_property
    def filled_names(self) -> tuple[ListName, ...]:
        """The lists that have an item for some paper."""
        return tuple(name for name in self.names if self.lists[name].best.filled.any())

    def sizes(self, name: ListName) -> Ints:
        return self.lists[name].best.sizes

    def items(self, name: ListName, row: int) -> list[Item]:
        return self.lists[name].items(row)

    def note(self, name: ListName, row: int) -> str | None:
        """Why the list is empty, or is not what its name says."""
        explained = self.lists[name]
        return explained.notes[explained.note_of[row]] if explained.note_of[row] >= 0 else None

"""Every paper's lists, held as arrays and put into words only when asked for."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from osusume_gen.arrays import Best, Ints
from osusume_gen.papers import Language
from osusume_gen.recommend.wording import ListName, Wording


class Item(NamedTuple):
    work: int
    """A paper's row or, past the last row, an outside work, as in `Citations.cites`."""
    score: float
    why: Wording
    detail: str
    """The terms that `why` refers to, if any."""

    def reason(self, language: Language) -> str:
        why = self.why.of(language)
        return f"{why}: {self.detail}" if self.detail else why


@dataclass(frozen=True)
class Picks:
    """One list, for every paper."""

    best: Best
    why: Ints
    """For each place, an entry of `wordings`."""
    terms: Ints
    """For each place, two entries of `labels`, or -1."""
    note: Ints
    """For each paper, an entry of `wordings`, or -1."""
    wordings: tuple[Wording, ...]
    labels: tuple[str, ...]

    def items(self, row: int) -> list[Item]:
        wordings, labels = self.wordings, self.labels
        arrays = self.best.columns, self.best.scores, self.why, self.terms
        return [
            Item(
                work,
                score,
                wordings[why],
                "" if first < 0 else labels[first] if second < 0 else f"{labels[first]}, {labels[second]}",
            )
            for work, score, why, (first, second) in zip(
                *[array[row].tolist() for array in arrays], strict=True
            )
            if work >= 0
        ]


@dataclass(frozen=True)
class Ranking:
    lists: dict[ListName, Picks]
    similar: Picks
    """Kept even when its list is not shown, for the authors' pages."""

    @property
    def names(self) -> tuple[ListName, ...]:
        return tuple(self.lists)

    def sizes(self, name: ListName) -> Ints:
        return self.lists[name].best.sizes

    def items(self, name: ListName, row: int) -> list[Item]:
        return self.lists[name].items(row)

    def note(self, name: ListName, row: int) -> Wording | None:
        """Why the list is empty, or is not what its name says."""
        picks = self.lists[name]
        return picks.wordings[picks.note[row]] if picks.note[row] >= 0 else None

    def for_reader_of(self, rows: Iterable[int], count: int) -> list[Item]:
        """The papers nearest to these as a whole, each with its reason from the nearest of them."""
        own = sorted(set(rows))
        totals: dict[int, float] = defaultdict(float)
        nearest: dict[int, Item] = {}
        for row in own:
            for item in self.similar.items(row):
                totals[item.work] += item.score
                if item.work not in nearest or item.score > nearest[item.work].score:
                    nearest[item.work] = item
        works = sorted(totals.keys() - own, key=lambda work: (-totals[work], work))[:count]
        return [Item(work, totals[work], nearest[work].why, nearest[work].detail) for work in works]

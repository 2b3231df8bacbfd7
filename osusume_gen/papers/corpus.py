"""A collection of papers. Row i of every later stage is `papers[i]`."""

from dataclasses import dataclass
from functools import cached_property

from osusume_gen.papers.paper import Paper


@dataclass(frozen=True)
class Credit:
    """What a source asks the site to say of it."""

    text: str
    licence: str | None = None
    url: str | None = None


@dataclass(frozen=True)
class Corpus:
    papers: tuple[Paper, ...]
    credits: tuple[Credit, ...] = ()
    former: tuple[tuple[int, Paper], ...] = ()
    """For each paper that a correction joined or renamed: its row now, and the keys that it was read with."""

    def __len__(self) -> int:
        return len(self.papers)

    @cached_property
    def newest_first(self) -> list[int]:
        """The rows by year, then by venue and id."""
        dates = [(-(paper.year or 0), paper.venue or "", paper.id) for paper in self.papers]
        return sorted(range(len(dates)), key=dates.__getitem__)

    @cached_property
    def row_of(self) -> dict[str, int]:
        return {paper.id: row for row, paper in enumerate(self.papers)}

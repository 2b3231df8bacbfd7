"""Finding the work that a correction names: a paper, a library's paper or a cited work."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec.structs import replace

from osusume_gen.curate.entry import Correction
from osusume_gen.errors import Problem
from osusume_gen.papers import Paper, Reading, Reference, written_language
from osusume_gen.papers.finder import PaperFinder


class WorkFinder:
    """Works are numbered as in the lists. What it cannot find goes into `unmatched`."""

    def __init__(self, own: PaperFinder, reading: Reading, cited: Sequence[Reference]) -> None:
        self.unmatched: list[Problem] = []
        self._own, self._reading, self._cited_works = own, reading, cited
        self._numbers = {paper.id: row for row, paper in enumerate(own.papers)}

    def take_in(self, ranked: Iterable[Paper], keys: Iterable[str]) -> list[Paper]:
        """Numbers the library's `ranked` papers. Returns those that only the keys name, which follow them."""
        for paper in ranked:
            self._numbers[paper.id] = len(self._numbers)
        rows = {self._library.row(key) for key in keys if not self._own.find(key)}
        named = (self._in_library(row) for row in sorted(row for row in rows if row is not None))
        added = [paper for paper in named if paper.id not in self._numbers]
        for paper in added:
            self._numbers[paper.id] = len(self._numbers)
        return added

    def paper(self, key: str, entry: Correction) -> int | None:
        """Only a paper of the collection will do."""
        if (row := self._own.row(key)) is None:
            self.report(entry, self._own.fault(key))
        return row

    def work(self, key: str, entry: Correction) -> int | None:
        """The key must have been given to `take_in`."""
        if self._own.find(key):
            return self.paper(key, entry)
        if (row := self._library.row(key)) is not None:
            return self._numbers[self._in_library(row).id]
        if not self._library.find(key) and (row := self._cited.row(key)) is not None:
            return len(self._numbers) + row
        finders = self._own, self._library, self._cited
        nearest = next((one for one in finders if one.find(key)), None)
        self.report(entry, (nearest or next((one for one in finders if one.near(key)), self._own)).fault(key))
        return None

    def report(self, entry: Correction, cause: str) -> None:
        self.unmatched.append(entry.problem(cause))

    def _in_library(self, row: int) -> Paper:
        """With the id that it has beside the collection."""
        paper = self._library.papers[row]
        return replace(paper, id=self._reading.overlap.ids.get(paper.id, paper.id))

    @cached_property
    def _library(self) -> PaperFinder:
        return PaperFinder(self._reading.library.papers)

    @cached_property
    def _cited(self) -> PaperFinder:
        return PaperFinder(list(map(_as_paper, self._cited_works)))


def _as_paper(cited: Reference) -> Paper:
    """Its id is its title and year, which tells two editions apart."""
    title = cited.shown_title
    language = written_language(title)
    name = f"{title} ({cited.year or 'no year'})"
    return Paper(id=name, title={language: title}, language=language, year=cited.year, doi=cited.doi)

"""Which descriptions of a cited work mean the same one.

As with records, a DOI or a title joins them, and another DOI, title or year tells them apart. A conference paper and
the journal article that grew from it often share their title.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import OSA

from osusume_gen.papers.paper import Paper, Reference, Texts
from osusume_gen.papers.spelling import language_of, spelling_key
from osusume_gen.papers.titles import Likeness, is_slip, plain_title, title_likeness

# Lengths are in Latin letters; any other counts as _WIDE of them.
_WIDE = 2
_DISTINCTIVE = 24  # in a shorter title, one other letter makes another title
_CROWD = 40  # neighbours tried on each side, where many titles begin or end alike
_WHOLE_CITATION = re.compile(r"\d\D+\d")


@dataclass(slots=True, eq=False)
class _Work:
    title: Texts
    year: int | None
    doi: str | None
    row: int | None = None


class Cited(NamedTuple):
    description: Reference
    work: int
    """A paper's row, or a number that follows the rows."""
    citers: list[int]
    """The rows of the papers that mean this work by this description."""


class Works:
    """The papers of a collection, and the other works that they cite."""

    def __init__(self, papers: Sequence[Paper], citers: dict[Reference, list[int]]) -> None:
        """`citers` has the rows of the papers that give each description."""
        self._papers, self._citers = papers, citers
        self._by_doi: dict[str, list[_Work]] = defaultdict(list)
        self._by_title: dict[str, dict[int | None, list[_Work]]] = defaultdict(lambda: defaultdict(list))
        commonest = sorted(citers, key=lambda cited: -len(citers[cited]))
        cited_titles = [cited.title for cited in commonest if cited.title]
        self._key_of = _title_keys(
            [title for paper in papers for title in paper.title.values()] + cited_titles
        )
        cited_keys = {self._key_of[title] for title in cited_titles}
        for row, paper in enumerate(papers):
            work = _Work(paper.title, paper.year, paper.doi and paper.doi.lower(), row)
            for title in paper.title.values():
                self._file(work, title if self._key_of[title] in cited_keys else None)

    def number(self) -> list[Cited]:
        # The fullest and commonest descriptions go first, so that the vaguer ones find a work to join.
        order = sorted(
            self._citers, key=lambda cited: (not cited.doi, not cited.year, -len(self._citers[cited]))
        )
        meant = [(cited, work, rows) for cited in order for work, rows in self._meanings(cited)]
        outside = dict.fromkeys(work for _, work, _ in meant if work.row is None)
        for number, work in enumerate(outside, len(self._papers)):
            work.row = number
        return [Cited(cited, work.row or 0, rows) for cited, work, rows in meant]

    def _meanings(self, cited: Reference) -> Iterator[tuple[_Work, list[int]]]:
        """A paper that cannot be citing the paper described means an earlier version of it."""
        work, rows = self._place(cited, among_papers=True), self._citers[cited]
        if unable := self._unable_to_cite(cited, work):
            for row in sorted(unable):
                yield self._place(cited, among_papers=False), [row]
            rows = [row for row in rows if row not in unable]
        yield work, rows

    def _unable_to_cite(self, cited: Reference, work: _Work) -> set[int]:
        """A paper cites neither itself nor, unless it gives the year, one that came out later."""
        if cited.doi or work.row is None:
            return set()
        rows = self._citers[cited]
        unable = {work.row}.intersection(rows)
        if work.year and not cited.year:
            unable.update(row for row in rows if (self._papers[row].year or work.year) < work.year)
        return unable

    def _place(self, cited: Reference, *, among_papers: bool) -> _Work:
        doi = cited.doi and cited.doi.lower()
        # Where no title could be told, the whole citation stands for one, and cannot be compared.
        title: Texts = (
            {language_of(cited.title): cited.title}
            if cited.title and not _WHOLE_CITATION.search(cited.title)
            else {}
        )
        work = (
            self._with_doi(doi, title)
            or self._with_title(cited, among_papers)
            or _Work(title, cited.year, doi)
        )
        work.doi, work.year = work.doi or doi, work.year or cited.year
        self._file(work, cited.title)
        return work

    def _file(self, work: _Work, title: str | None) -> None:
        shelves = [self._by_doi[work.doi]] if work.doi else []
        shelves += [self._by_title[self._key_of[title]][work.year]] if title else []
        for shelf in shelves:
            if len(shelf) < _CROWD and work not in shelf:
                shelf.append(work)

    def _with_doi(self, doi: str | None, title: Texts) -> _Work | None:
        """Chapters may all bear their book's DOI."""
        holders = self._by_doi.get(doi or "", ())
        found = [work for work in holders if title_likeness(work.title, title) is not Likeness.UNLIKE]
        return _one_of(found)

    def _with_title(self, cited: Reference, among_papers: bool) -> _Work | None:
        if not cited.title:
            return None
        by_year = self._by_title[self._key_of[cited.title]]
        steps: list[list[int | None]] = [[cited.year], [None]] if cited.year else [list(by_year)]
        for years in steps:
            namesakes = (work for year in years for work in by_year.get(year, ()))
            found = [
                work
                for work in namesakes
                if not (cited.doi and work.doi) and (among_papers or work.row is None)
            ]
            if found:
                return _one_of(found if len(found) == 1 else [one for one in found if one.year == cited.year])
        return None


def _one_of(works: Sequence[_Work]) -> _Work | None:
    """A description that fits several papers names none of them, and is a work of its own."""
    return works[0] if len(works) == 1 else next((work for work in works if work.row is None), None)


def _length(key: str) -> int:
    return len(key) if key.isascii() else sum(1 if letter.isascii() else _WIDE for letter in key)


def _title_keys(titles: Sequence[str]) -> dict[str, str]:
    """A key for each title, which its misspellings share. The earliest spelling gives it."""
    plain = {title: plain_title(title) for title in dict.fromkeys(titles)}
    keys = {title: spelling_key(text) for title, text in plain.items()}
    text_of: dict[str, str] = {}
    for title, key in keys.items():
        text_of.setdefault(key, plain[title])
    long_keys = [key for key in text_of if len(key) >= _DISTINCTIVE or _length(key) >= _DISTINCTIVE]
    corrected: dict[str, str] = {}
    for earlier, later in sorted(_near_pairs(long_keys)):
        right, wrong = long_keys[earlier], long_keys[later]
        if right not in corrected and is_slip(text_of[right], text_of[wrong]):
            corrected.setdefault(wrong, right)
    return {title: corrected.get(key, key) for title, key in keys.items()}


def _near_pairs(keys: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Keys one edit apart. An edit leaves one end whole, so they are close when sorted from that end."""
    for ends in keys, [key[::-1] for key in keys]:
        order = sorted(range(len(ends)), key=ends.__getitem__)
        for place, one in enumerate(order):
            half = ends[one][: len(ends[one]) // 2 - 1]
            for other in order[place + 1 : place + _CROWD]:
                if not ends[other].startswith(half):
                    break
                if OSA.distance(keys[one], keys[other], score_cutoff=1) == 1:
                    yield min(one, other), max(one, other)

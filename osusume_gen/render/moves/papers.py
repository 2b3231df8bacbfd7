"""Finds each paper of the earlier site among today's, whatever has become of its id."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property, lru_cache

from msgspec.structs import replace

from osusume_gen.papers import Name, Paper, spelling_key, spellings
from osusume_gen.render.addresses import paper_address
from osusume_gen.render.moves import digests
from osusume_gen.render.moves.digests import digest, is_near, length_of, name_sketch, person_key, sketch
from osusume_gen.render.moves.record import Marks, PaperEntry

AUTHORS = 2
ABSTRACT_OPENING = 160
# Shorter texts, such as 「巻頭言」 or "No abstract.", are shared by unrelated papers.
TELLING_TITLE = 10
TELLING_ABSTRACT = 50
SHORTEST_MENDED_TITLE = 4
MOST_CANDIDATES = 100


def marks_of(paper: Paper) -> Marks:
    return Marks(
        titles=tuple([sketch(key) for key in _title_keys(paper)]),
        authors=tuple([name_sketch(name) for name in _names(paper.authors[:AUTHORS])]),
        short_names=_short_names(paper.authors[:AUTHORS]),
        abstracts=tuple([digest(text[:ABSTRACT_OPENING]) for text in paper.abstract.values()]),
        year=paper.year or 0,
        doi=digest(paper.doi and paper.doi.lower()),
        url=digest(paper.url and paper.url.partition("://")[2].rstrip("/")),
        venue=_field_digest(paper.venue),
        issue=_field_digest(paper.issue),
        pages=_field_digest(paper.pages),
    )


class Successors:
    """Today's row for each paper of the earlier site, or None for one that was removed."""

    def __init__(
        self,
        earlier: Sequence[PaperEntry],
        papers: Sequence[Paper],
        addresses: Sequence[str],
        former: Iterable[tuple[int, Paper]] = (),
    ) -> None:
        """`former` is as in `Corpus`: the maintainer has said what became of those papers."""
        self._earlier, self._papers = earlier, papers
        self.marks = [marks_of(paper) for paper in papers]
        row_at = {address: row for row, address in enumerate(addresses)}
        residents = [row_at.get(entry.address) for entry in earlier]
        stayed = [
            row is not None and self._is_unmoved(entry.marks, row)
            for entry, row in zip(earlier, residents, strict=True)
        ]
        self._settled = {row for row, stays in zip(residents, stayed, strict=True) if stays}
        self.rows = [
            row if stays else self._find(entry.marks, row)
            for entry, row, stays in zip(earlier, residents, stayed, strict=True)
        ]
        corrected = {paper_address(paper.id): (row, paper) for row, paper in former}
        for place, entry in enumerate(earlier):
            if entry.address in corrected:
                row, paper = corrected[entry.address]
                if self.rows[place] is None or _share(entry.marks.titles, marks_of(paper).titles):
                    self.rows[place] = row

    def of(self, places: Iterable[int]) -> list[int]:
        """The rows of those that are still published."""
        return sorted({row for place in places if (row := self.rows[place]) is not None})

    def with_their_text(self, places: Iterable[int]) -> list[int]:
        """The same, without those whose abstract has since been withheld."""
        return self.of(
            place
            for place in places
            if (row := self.rows[place]) is not None
            and len(self.marks[row].abstracts) >= len(self._earlier[place].marks.abstracts)
        )

    def _is_unmoved(self, old: Marks, row: int) -> bool:
        new = self.marks[row]
        return old == new or (
            _share(old.titles, new.titles) and not _conflicts(old, new) and self._has_author(old, row)
        )

    def _find(self, old: Marks, resident: int | None) -> int | None:
        """`resident` is the paper that now has the old one's id."""
        exact = [*((title, old.year) for title in old.titles), *old.titles, *old.abstracts, old.doi]
        found = {row for row in _look_up(self._by_mark, exact) if self._is_same(old, row)}
        if not found:
            ends = [(old.year, *end) for title in old.titles for end in digests.ends_of(title)]
            found = {row for row in _look_up(self._by_end, ends) if self._is_same(old, row)}
        if resident is not None and self._is_revised(old, resident):
            found.add(resident)
        return max(found, key=lambda row: (self._likeness(old, row), row == resident, -row), default=None)

    def _is_same(self, old: Marks, row: int) -> bool:
        new = self.marks[row]
        same_title = _share(old.titles, new.titles)
        has_author, has_abstract = self._has_author(old, row), self._has_abstract(old, row)
        is_telling = any(length_of(title) >= TELLING_TITLE for title in old.titles if title in new.titles)
        if same_title and old.doi and old.doi == new.doi and (has_author or is_telling):
            return True
        conflicts = _conflicts(old, new)
        if row in self._settled:
            # The two had a page each, so this is a merge only if nothing tells them apart.
            return same_title and has_author and not conflicts
        if same_title:
            if is_telling or has_abstract:
                return has_author or not conflicts
            return has_author and not conflicts
        # A venue may be respelt in the same round of mending. Other details tell the parts of a series apart.
        if _conflicts(replace(old, venue=0), new) or not has_author:
            return False
        return has_abstract or (self._has_near_title(old, row) and not _differ(old.abstracts, new.abstracts))

    def _is_revised(self, old: Marks, row: int) -> bool:
        """With the id on its side, a little evidence shows that it is still the same paper."""
        new = self.marks[row]
        return (
            self._has_near_title(old, row)
            or self._has_abstract(old, row)
            or _share(old.titles, new.titles)
            or (bool(old.doi) and old.doi == new.doi and not _conflicts(old, new))
            or (_share(old.authors, new.authors) and not _conflicts(old, new))
        )

    def _likeness(self, old: Marks, row: int) -> int:
        new = self.marks[row]
        agreements = sum(bool(one) and one == other for one, other in _details(old, new))
        return (
            3 * _share(old.titles, new.titles)
            + 2 * self._has_near_title(old, row)
            + 2 * self._has_abstract(old, row)
            + 2 * _share(old.authors, new.authors)
            + agreements
            - _conflicts(old, new)
        )

    def _has_author(self, old: Marks, row: int) -> bool:
        """True also where one of the two names nobody."""
        if not _differ(old.authors, self.marks[row].authors):
            return True
        authors = self._papers[row].authors
        return _share(old.short_names, _short_names(authors)) or any(
            is_near(author, key) for key in map(person_key, _names(authors)) for author in old.authors
        )

    def _has_abstract(self, old: Marks, row: int) -> bool:
        abstracts = zip(self.marks[row].abstracts, self._papers[row].abstract.values(), strict=True)
        return any(mark in old.abstracts and len(text) >= TELLING_ABSTRACT for mark, text in abstracts)

    def _has_near_title(self, old: Marks, row: int) -> bool:
        keys = [key for key in _title_keys(self._papers[row]) if len(key) >= SHORTEST_MENDED_TITLE]
        return any(is_near(title, key) for title in old.titles for key in keys)

    @cached_property
    def _by_mark(self) -> dict[Hashable, list[int]]:
        index = defaultdict[Hashable, list[int]](list)
        for row, marks in enumerate(self.marks):
            dated = ((title, marks.year) for title in marks.titles)
            for key in filter(None, (*dated, *marks.titles, *marks.abstracts, marks.doi)):
                index[key].append(row)
        return index

    @cached_property
    def _by_end(self) -> dict[Hashable, list[int]]:
        index = defaultdict[Hashable, list[int]](list)
        for row, paper in enumerate(self._papers):
            if row not in self._settled:
                for end in {end for key in _title_keys(paper) for end in digests.possible_ends(key)}:
                    index[self.marks[row].year, *end].append(row)
        return index


def _look_up(index: dict[Hashable, list[int]], keys: Iterable[Hashable]) -> set[int]:
    return {row for key in keys for row in index.get(key, [])[:MOST_CANDIDATES]}


def _title_keys(paper: Paper) -> list[str]:
    return [spelling_key(title) for title in paper.title.values()]


def _names(authors: Iterable[Name]) -> list[str]:
    return [name for author in authors for name in spellings(author).values()]


def _short_names(authors: Iterable[Name]) -> tuple[int, ...]:
    return tuple([digests.short_name_digest(author["en"]) for author in authors if "en" in author])


@lru_cache(10_000)
def _field_digest(text: str | None) -> int:
    return digest(text and spelling_key(text))


def _share(one: Sequence[Hashable], other: Sequence[Hashable]) -> bool:
    return any(mark in other for mark in one)


def _differ(one: Sequence[Hashable], other: Sequence[Hashable]) -> bool:
    return bool(one and other) and not _share(one, other)


def _details(old: Marks, new: Marks) -> list[tuple[int, int]]:
    fields = ("year", "doi", "url", "venue", "issue", "pages")
    return [(getattr(old, field), getattr(new, field)) for field in fields]


def _conflicts(old: Marks, new: Marks) -> int:
    return sum(bool(one and other) and one != other for one, other in _details(old, new))

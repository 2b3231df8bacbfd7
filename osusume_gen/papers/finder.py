"""Finding a paper by something that a person knows of it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Self, TypeAlias
from unicodedata import normalize
from urllib.parse import unquote

from osusume_gen.hints import VERY_NEAR, closest
from osusume_gen.papers.corpus import Corpus
from osusume_gen.papers.page_names import page_name
from osusume_gen.papers.paper import Paper
from osusume_gen.papers.spelling import find_doi, in_common_kanji, spelling_key
from osusume_gen.papers.values import quoted

_Index: TypeAlias = dict[str, tuple[int, ...]]

_PAGE = re.compile(r"(?:^|[/\\])([a-z2-7]{10})(?:\.html)?(?:[?#].*)?$")
_ID_SUFFIX = re.compile(r"-[0-9a-f]{12}$")
_SCHEME = re.compile(r"^https?://(?:www\.)?")
_SHORTEST_OPENING = 6
_MOST_NAMED = 3


class PaperFinder:
    """A key is an id, a citation key, a DOI, the address of the paper or of its page, or a title.

    `former` has rows with other states of their papers, as before a correction, whose keys find them too.
    """

    def __init__(self, papers: Sequence[Paper], former: Iterable[tuple[int, Paper]] = ()) -> None:
        self.papers = papers
        self._former = tuple(former)

    @classmethod
    def of(cls, corpus: Corpus) -> Self:
        return cls(corpus.papers, corpus.former)

    def find(self, key: str) -> tuple[int, ...]:
        """The rows that the key names: none, one, or several if it is ambiguous."""
        return next(filter(None, self._matches(key.strip())), ())

    def row(self, key: str) -> int | None:
        """None unless the key names exactly one paper. `fault` then says why."""
        rows = self.find(key)
        return rows[0] if len(rows) == 1 else None

    def fault(self, key: str) -> str:
        """Why the key does not name exactly one paper, and what to write instead."""
        if rows := self.find(key):
            return f"{quoted(key)} matches {len(rows):,} papers; write one of {self.named(rows)}"
        near = self.near(key)
        return f"no paper matches {quoted(key)}" + (f"; did you mean {self.named(near)}?" if near else "")

    def near(self, key: str) -> tuple[int, ...]:
        """The papers that a slightly wrong or shortened key may mean, the likeliest first."""
        folded = _loose(key)
        names = self._loose_names | self._titles
        found = [alike] if (alike := closest(folded, names, VERY_NEAR)) else []
        if len(folded) >= _SHORTEST_OPENING:
            found += (title for title in self._titles if title.startswith(folded))
        return tuple(dict.fromkeys(row for name in found for row in names[name]))[:_MOST_NAMED]

    def key_of(self, row: int) -> str:
        """The friendliest key that names this paper alone."""
        paper = self.papers[row]
        keys = (*paper.citation_keys, paper.doi, paper.own_title, *paper.title.values())
        return next((key for key in keys if key and self.find(key) == (row,)), paper.id)

    def named(self, rows: Sequence[int]) -> str:
        """The first few papers, for a message."""
        return ", ".join(map(self._described, rows[:_MOST_NAMED])) + ", …" * (len(rows) > _MOST_NAMED)

    def _described(self, row: int) -> str:
        paper, key = self.papers[row], self.key_of(row)
        title = None if key in paper.title.values() else quoted(paper.own_title)
        details = ", ".join(str(part) for part in (title, paper.venue, paper.year) if part)
        return f"{key!r} ({details})" if details else repr(key)

    def _matches(self, key: str) -> Iterator[tuple[int, ...] | None]:
        """The surest kinds of key come first. Each index is built only if the search gets that far."""
        yield self._ids.get(key)
        yield self._citation_keys.get(key.removeprefix("@"))
        if doi := find_doi(key):
            yield self._dois.get(doi.lower())
        if "/" in key:
            yield self._addresses.get(_plain_address(key))
        if page := _PAGE.search(key):
            yield self._pages.get(page[1])
        yield self._titles.get(_loose(key))
        yield self._folded_names.get(_folded(key.removeprefix("@")))
        yield self._shared_ids.get(key)

    @cached_property
    def _ids(self) -> _Index:
        return self._index(lambda paper: [paper.id])

    @cached_property
    def _shared_ids(self) -> _Index:
        """As the sources have them. A talk's number gains a suffix once another year's talk has it too."""
        return self._index(lambda paper: [_ID_SUFFIX.sub("", paper.id)])

    @cached_property
    def _citation_keys(self) -> _Index:
        return self._index(lambda paper: paper.citation_keys)

    @cached_property
    def _dois(self) -> _Index:
        return self._index(lambda paper: [(find_doi(paper.doi) or paper.doi).lower()] if paper.doi else [])

    @cached_property
    def _addresses(self) -> _Index:
        return self._index(lambda paper: [_plain_address(paper.url)] if paper.url else [])

    @cached_property
    def _pages(self) -> _Index:
        return self._index(lambda paper: [page_name(paper.id)])

    @cached_property
    def _titles(self) -> _Index:
        return self._index(lambda paper: map(_loose, paper.title.values()))

    @cached_property
    def _folded_names(self) -> _Index:
        return self._index(lambda paper: map(_folded, (paper.id, *paper.citation_keys)))

    @cached_property
    def _loose_names(self) -> _Index:
        return self._index(lambda paper: map(_loose, paper.citation_keys))

    def _index(self, keys_of: Callable[[Paper], Iterable[str]]) -> _Index:
        """A former key counts only where no paper has it now."""
        index: _Index = {}
        for papers in (self._former, enumerate(self.papers)):
            rows = defaultdict[str, dict[int, None]](dict)
            for row, paper in papers:
                for key in keys_of(paper):
                    rows[key][row] = None
            index |= {key: tuple(found) for key, found in rows.items()}
        return index


def _loose(title: str) -> str:
    return spelling_key(in_common_kanji(title))


def _folded(name: str) -> str:
    return normalize("NFKC", name).casefold()


def _plain_address(address: str) -> str:
    return _SCHEME.sub("", unquote(address).lower()).rstrip("/")

"""Every paper by kind, year, session, venue, field and topic, in pages, and the index of those."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import NamedTuple, TypeAlias, TypeVar

from osusume_gen.papers import Paper
from osusume_gen.render.addresses import page_name, topic_listing_address
from osusume_gen.render.pages.catalogue import Catalogue, Work
from osusume_gen.render.pages.kinds import KINDS, kinds_of
from osusume_gen.render.pages.people import Author
from osusume_gen.render.pages.plan import Planned
from osusume_gen.render.wording import Wording, in_both

PAPERS_ON_A_PAGE = 50
AUTHORS = 60
AWARDS_ADDRESS = "browse/awards.html"

Key = TypeVar("Key")
RowsByName: TypeAlias = dict[str | None, list[int]]


@dataclass(frozen=True)
class Shelf:
    label: Wording | None
    """None for a kind, and for the papers that have no year."""
    address: str
    works: list[Work]
    phrase: str | None = None
    """The interface's words for a kind, which stand in for the label."""
    estimated: frozenset[Work] = frozenset()
    """The papers whose kind no source states."""
    programme: str = ""
    """The venue and year of a session."""

    def address_of(self, number: int) -> str:
        return shelf_page_address(self.address, number)

    @property
    def pages(self) -> int:
        return page_count(len(self.works))


@dataclass(frozen=True)
class BrowsePage:
    years: list[Shelf]
    venues: list[Shelf]
    fields: list[Shelf]
    authors: list[Author]
    kinds: list[Shelf]
    sessions: dict[str, list[Shelf]]
    """By programme, newest first."""


class Session(NamedTuple):
    """A programme uses its sessions' names again each year."""

    year: int | None
    venue: str | None
    name: str


@dataclass(frozen=True)
class ShelfPage:
    shelf: Shelf
    number: int
    works: list[Work]
    pager: list[int]
    """The first and last pages, and this one's neighbours."""
    kinds: list[Shelf]
    """All the kinds, on the page of one."""

    @property
    def by_year(self) -> list[tuple[int | None, list[Work]]]:
        return [(year, list(works)) for year, works in groupby(self.works, lambda work: work.year)]


def year_address(year: int | None) -> str:
    return f"browse/year-{year or 'unknown'}.html"


def venue_address(venue: str) -> str:
    return f"browse/venue-{page_name(venue)}.html"


def field_address(field: str) -> str:
    return f"browse/field-{page_name(field)}.html"


def session_address(paper: Paper) -> str:
    return f"browse/session-{page_name(str(paper.year or ''), paper.venue or '', paper.session or '')}.html"


def kind_address(kind: str) -> str:
    return f"browse/kind-{kind}.html"


def shelf_page_address(shelf: str, number: int) -> str:
    return shelf if number == 1 else shelf.replace(".html", f"-{number}.html")


def page_count(papers: int) -> int:
    return math.ceil(papers / PAPERS_ON_A_PAGE)


def shelved_rows(catalogue: Catalogue) -> dict[str, list[int]]:
    """The papers of each shelf but a topic's, by its address."""
    row_of = catalogue.analysis.corpus.row_of
    years, venues, fields = _groups(catalogue)
    return (
        {year_address(year): rows for year, rows in years.items()}
        | {venue_address(venue): rows for venue, rows in venues.items() if venue}
        | {field_address(field): rows for field, rows in fields.items() if field}
        | {
            shelf.address: [row_of[work.paper.id] for work in shelf.works if work.paper]
            for shelf in (*_kind_shelves(catalogue), *_session_shelves(catalogue))
        }
    )


def browse_pages(catalogue: Catalogue) -> Iterator[Planned]:
    years, venues, fields = _groups(catalogue)
    sessions = _session_shelves(catalogue)
    programmes = groupby(sessions, lambda shelf: shelf.programme)
    index = BrowsePage(
        years=[
            Shelf(in_both(str(y)) if y else None, year_address(y), catalogue.works_at(rows))
            for y, rows in years.items()
        ],
        venues=_named_shelves(catalogue, venues, venue_address),
        fields=_named_shelves(catalogue, fields, field_address),
        authors=catalogue.authors[:AUTHORS],
        kinds=_kind_shelves(catalogue),
        sessions={name: list(shelves) for name, shelves in programmes} if len(sessions) > 1 else {},
    )
    topics = [
        Shelf(topic.label, topic_listing_address(topic.public_number), catalogue.by_date(topic.rows))
        for topic in catalogue.subjects.topics
    ]
    yield Planned("browse.html", "browse", partial(copy, index))
    for shelf in (*index.years, *index.venues, *index.fields, *index.kinds, *sessions, *topics):
        kinds = index.kinds if shelf.phrase else []
        for number in range(1, shelf.pages + 1):
            yield Planned(shelf.address_of(number), "shelf", partial(_shelf_page, shelf, number, kinds))


def _groups(catalogue: Catalogue) -> tuple[dict[int | None, list[int]], RowsByName, RowsByName]:
    """By year, venue and field."""
    return (
        _group(catalogue, lambda paper: paper.year or None),
        _group(catalogue, lambda paper: paper.venue),
        _group(catalogue, lambda paper: paper.field) if catalogue.has_fields else {},
    )


def _group(catalogue: Catalogue, key: Callable[[Paper], Key]) -> dict[Key, list[int]]:
    groups = defaultdict(list)
    for row in catalogue.newest_first:
        groups[key(catalogue.papers[row])].append(row)
    return groups


def _named_shelves(catalogue: Catalogue, groups: RowsByName, address: Callable[[str], str]) -> list[Shelf]:
    """Largest first."""
    shelves = [
        Shelf(in_both(name), address(name), catalogue.works_at(rows)) for name, rows in groups.items() if name
    ]
    return sorted(shelves, key=lambda shelf: (-len(shelf.works), shelf.label))


def _kind_shelves(catalogue: Catalogue) -> list[Shelf]:
    """The papers with an award come last."""
    kinds = kinds_of(catalogue.papers, [catalogue.form_of(paper) for paper in catalogue.papers])
    groups = defaultdict(list)
    for row in catalogue.newest_first if kinds else ():
        groups[kinds[row].name].append(row)
    has_reach = "international" in groups or "domestic" in groups
    shelves = [
        Shelf(
            None,
            kind_address(name),
            catalogue.works_at(groups[name]),
            "kind_other_conference" if name == "conference" and has_reach else f"kind_{name}",
            frozenset(catalogue.works[row] for row in groups[name] if kinds[row].is_estimated),
        )
        for name in KINDS
        if name in groups
    ]
    if awarded := [row for row in catalogue.newest_first if catalogue.papers[row].award]:
        shelves.append(Shelf(None, AWARDS_ADDRESS, catalogue.works_at(awarded), "awards"))
    return shelves


def _session_shelves(catalogue: Catalogue) -> list[Shelf]:
    """Sessions are in the order of their names, and papers in that of their pages, then of their ids."""
    papers = catalogue.papers
    groups = _group(
        catalogue, lambda paper: paper.session and Session(paper.year, paper.venue, paper.session)
    )
    sessions = [session for session in groups if isinstance(session, Session)]
    shelves = []
    for session in sorted(sessions, key=lambda one: (-(one.year or 0), one.venue or "", _natural(one.name))):
        rows = sorted(
            groups[session], key=lambda row: _natural(f"{papers[row].pages or ''} {papers[row].id}")
        )
        venue, year = session.venue or "", str(session.year or "")
        programme = venue if year in venue else f"{venue} {year}".strip()
        address = session_address(papers[rows[0]])
        shelves.append(Shelf(in_both(session.name), address, catalogue.works_at(rows), programme=programme))
    return shelves


def _natural(text: str) -> str:
    """A key by which "A2" comes before "A10"."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), text)


def _shelf_page(shelf: Shelf, number: int, kinds: list[Shelf]) -> ShelfPage:
    nearby = {1, shelf.pages, *range(max(number - 2, 1), min(number + 2, shelf.pages) + 1)}
    works = shelf.works[(number - 1) * PAPERS_ON_A_PAGE : number * PAPERS_ON_A_PAGE]
    return ShelfPage(shelf, number, works, sorted(nearby), kinds)

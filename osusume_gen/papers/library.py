"""The papers of link-only sources, and which of them the collection has too."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import asdict

from osusume_gen.errors import Problem
from osusume_gen.papers.bylines import share_an_author
from osusume_gen.papers.grouping import Group
from osusume_gen.papers.identity import address_key, is_other_work
from osusume_gen.papers.paper import Paper
from osusume_gen.papers.record import Record
from osusume_gen.papers.spelling import spelling_key
from osusume_gen.papers.titles import Likeness, plain_title, title_likeness

_CROWD = 200


@dataclass(frozen=True)
class LinkOnlyPapers:
    """It does not depend on the collection, so it stays in the cache while the collection grows."""

    papers: tuple[Paper, ...] = ()
    """Sorted by id."""
    title_keys: tuple[tuple[str, ...], ...] = ()
    """For each paper, the `title_key` of each of its titles."""
    aliases: dict[str, str] = field(default_factory=dict)
    """The paper's id, for each id of a service that gave way to it."""
    given_at: dict[str, str] = field(default_factory=dict)
    """For each id that a record of our own format gave, that record as FILE:LINE."""

    def __len__(self) -> int:
        return len(self.papers)


@dataclass(frozen=True)
class Overlap:
    """How a library lies beside one collection."""

    copies: tuple[int, ...] = ()
    """The library's rows that are papers of the collection. Nothing is taken from them."""
    ids: dict[str, str] = field(default_factory=dict)
    """For an id as the library writes it, the id that it has beside the collection, where they differ."""


def title_key(title: str) -> str:
    return spelling_key(plain_title(title))


def given_places(groups: Sequence[Group]) -> dict[str, str]:
    return {
        record.id: f"{record.file}:{record.line}"
        for group in groups
        for record in group.distinct
        if record.id
    }


def find_overlap(
    library: LinkOnlyPapers, papers: Sequence[Paper], groups: Sequence[Group], aliases: Mapping[str, str]
) -> tuple[Overlap, list[Problem]]:
    """`groups` and `aliases` are the collection's. The problems are ids that were given to two unlike papers."""
    if not library:
        return Overlap(), []
    given = {record.id: record for group in groups for record in group.distinct if record.id}
    namesakes: defaultdict[str, list[Paper]] = defaultdict(list)
    for paper in papers:
        for key in _keys(paper, map(title_key, paper.title.values())):
            namesakes[key].append(paper)
    own_ids, taken = {paper.id for paper in papers}, {paper.id for paper in library.papers}
    ids = {alias: own_id for alias, own_id in aliases.items() if alias not in taken}
    copies, problems = [], []
    for row, (paper, titles) in enumerate(zip(library.papers, library.title_keys, strict=True)):
        met = (own for key in _keys(paper, iter(titles)) for own in namesakes.get(key, ())[:_CROWD])
        if original := next((own for own in met if _is_copy(paper, own)), None):
            copies.append(row)
            ids[paper.id] = original.id
        elif paper.id in own_ids:
            ids[paper.id] = f"{paper.id} (library)"
            if (record := given.get(paper.id)) and paper.id in library.given_at:
                cause = f"the id {paper.id!r} is also that of {library.given_at[paper.id]}, another paper"
                problems.append(Problem(record.file, record.line, cause))
    return Overlap(tuple(copies), ids), problems


def _keys(paper: Paper, titles: Iterator[str]) -> list[str]:
    return [paper.id, *filter(None, [paper.doi and paper.doi.lower(), paper.url]), *titles]


def _is_copy(paper: Paper, own: Paper) -> bool:
    """Merging asks for proof. Here a doubt is enough, since a paper must never be recommended to itself."""
    one, other = Record(**asdict(paper)), Record(**asdict(own))
    titles, authors = title_likeness(one.title, other.title), share_an_author(one.authors, other.authors)
    if one.doi and other.doi and one.doi.lower() == other.doi.lower():
        return titles is not Likeness.UNLIKE or bool(authors and one.pages == other.pages)
    is_identified = one.id == other.id or bool(address_key(one) and address_key(one) == address_key(other))
    if is_identified and titles is Likeness.SAME:
        return True
    # Two tables may each number their own rows, so an id alone joins no Japanese title to an English one.
    if titles is None and not authors and one.year != other.year:
        return False
    one.id = other.id = None
    return authors is not False and not is_other_work(one, other)

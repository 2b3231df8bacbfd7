"""Gathers the records of each paper. The order in which they come never matters."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

import msgspec

from osusume_gen.errors import Problem
from osusume_gen.papers.bylines import share_an_author
from osusume_gen.papers.identity import Ground, address_key, difference, first_number
from osusume_gen.papers.paper import REMARKS, Reference
from osusume_gen.papers.record import Record
from osusume_gen.papers.spelling import spelling_key
from osusume_gen.papers.supplements import FetchedRecord, cited_works, find_owners
from osusume_gen.papers.titles import title_likeness

_CROWD = 40
"""Where more records share a key, as with a DOI pasted down a column, only near copies are compared."""
_OWN_CONTENT = ("abstract", "keywords", "references", "url", "doi", "venue", "pages", "links", "sections")
_UNSAID = dict.fromkeys(("sections", "body_withheld", "is_extracted", *REMARKS), msgspec.UNSET)


@dataclass(eq=False, slots=True)
class Group:
    """The records of one paper."""

    distinct: list[Record]
    """One for each different content."""
    copies: list[Record] = field(default_factory=list)
    grounds: set[Ground] = field(default_factory=set)
    supplements: tuple[Record, ...] = ()
    """Fetched records of this paper. They only fill its gaps, and have no say in which paper it is."""
    cited_works: Mapping[str, str | Reference] | None = None
    """Fetched names for bare references, shared by all groups."""

    @property
    def records(self) -> list[Record]:
        return self.distinct + self.copies


def content(record: Record) -> bytes:
    """What the record says, wherever it stands."""
    return details(record) + (msgspec.json.encode(record.sections) if record.sections else b"")


def details(record: Record) -> bytes:
    """All but its body. Some ids are hashes of this, so a new field must stay out of it."""
    said = msgspec.structs.replace(record, file="", line=None, **_UNSAID)
    return msgspec.json.encode(said, order="deterministic")


def group_records(records: Sequence[Record]) -> tuple[list[Group], list[Problem]]:
    """The problems are those of records whose id is another paper's. They are in no group."""
    fetched = [record for record in records if isinstance(record, FetchedRecord)]
    records, problems = _without_clashes([one for one in records if not isinstance(one, FetchedRecord)])
    groups = _Groups(records)
    groups.join_by_own_id()
    if not all(record.id for record in records):
        titled = [((spelling_key(title), one.year), one) for one in records for title in one.title.values()]
        groups.join(Ground.COPY, titled)
        groups.join(Ground.REVISION, ((one.foreign_id, one) for one in records if one.revised))
        groups.join(Ground.DOI, ((one.doi.lower(), one) for one in records if one.doi))
        source_ids = [(record.id or record.foreign_id, record) for record in records]
        groups.join(Ground.SOURCE_ID, source_ids, _trust_in_source_ids(source_ids))
        groups.join(
            Ground.DESCRIPTION, titled, lambda one, other: bool(share_an_author(one.authors, other.authors))
        )
    return _with_fetched(groups.all(), fetched) if fetched else groups.all(), problems


def _with_fetched(groups: list[Group], fetched: Sequence[FetchedRecord]) -> list[Group]:
    """Details that describe no paper are dropped. A library's work that describes none is a paper of its own."""
    fetched = sorted(fetched, key=lambda record: (record.role != "paper", content(record)))
    whole = [record for record in fetched if record.role != "cited"]
    outside: dict[str | None, Group] = {}
    for record, places in find_owners(whole, [group.distinct for group in groups]):
        for place in places:
            groups[place].supplements += (record,)
        if record.role == "library" and not places:
            if record.foreign_id in outside:
                outside[record.foreign_id].supplements += (record,)
            else:
                outside[record.foreign_id] = Group([record])
    names = cited_works(fetched)
    for group in groups:
        group.cited_works = names
    return [*groups, *outside.values()]


def _without_clashes(records: Sequence[Record]) -> tuple[list[Record], list[Problem]]:
    """Unlike records with one id of our own format can be neither one paper nor two."""
    earlier: defaultdict[str, list[Record]] = defaultdict(list)
    kept, problems = [], []
    for record in records:
        namesakes = earlier[record.id] if record.id else []
        for first in namesakes[:_CROWD]:
            if what := difference(first, record, Ground.ID):
                cause = f"the id {record.id!r} is also that of {first.file}:{first.line}, which has {what}"
                problems.append(Problem(record.file, record.line, cause))
                break
        else:
            namesakes.append(record)
            kept.append(record)
    return kept, problems


def _trust_in_source_ids(keyed: Iterable[tuple[Hashable, Record]]) -> Callable[[Record, Record], bool]:
    """Two tables that give one id to different papers number their own rows.

    Between those, an id is no ground for joining a Japanese title to an English one.
    """
    clashing = {
        frozenset((one.file, other.file))
        for block in _blocks(keyed)
        for one, other in combinations(block, 2)
        if difference(one, other, Ground.SOURCE_ID)
    }
    return lambda one, other: (
        title_likeness(one.title, other.title) is not None
        or bool(share_an_author(one.authors, other.authors))
        or frozenset((one.file, other.file)) not in clashing
    )


class _Groups:
    def __init__(self, records: Sequence[Record]) -> None:
        self._records = records
        self._group_of: dict[int, Group] = {}
        self._copies: set[int] = set()

    def all(self) -> list[Group]:
        return list(
            dict.fromkeys(self._group_of.get(id(record)) or Group([record]) for record in self._records)
        )

    def join_by_own_id(self) -> None:
        """Nothing tells these apart, or they would have been refused."""
        firsts: dict[str, Record] = {}
        for record in self._records:
            if record.id and (first := firsts.setdefault(record.id, record)) is not record:
                self._absorb(self._group(first), self._group(record), Ground.ID)

    def join(
        self,
        ground: Ground,
        keyed: Iterable[tuple[Hashable, Record]],
        is_joined: Callable[[Record, Record], bool] = lambda one, other: True,
    ) -> None:
        """Joins the records that share a key, unless any two of their groups' records are told apart."""
        for block in _blocks((key, record) for key, record in keyed if id(record) not in self._copies):
            distinct = self._without_copies(block)
            if ground is Ground.COPY:
                continue
            # The fullest come first, so that a bare record meets all the papers that it might be.
            for place, record in enumerate(distinct):
                earlier = (other for other in distinct[:place] if is_joined(other, record))
                self._join_to(self._group(record), dict.fromkeys(map(self._group, earlier)), ground)

    def _join_to(self, own: Group, others: Iterable[Group], ground: Ground) -> None:
        fitting = [other for other in others if other is not own and _agree(own, other, ground)]
        if not all(_agree(one, other, ground) for one, other in combinations(fitting, 2)):
            # It might be either of two papers, so nothing that only it says may be put on one of them.
            fitting = [other for other in fitting if _adds_nothing(own, other)][:1]
        for other in fitting:
            self._absorb(own, other, ground)

    def _without_copies(self, block: Sequence[Record]) -> list[Record]:
        firsts: dict[bytes, Record] = {}
        for record in block:
            first = firsts.setdefault(content(record), record)
            if first is not record and id(record) not in self._copies:
                group = self._group(first)
                self._absorb(group, self._group(record), Ground.COPY)
                group.distinct = [other for other in group.distinct if other is not record]
                group.copies.append(record)
                self._copies.add(id(record))
        return list(firsts.values())

    def _absorb(self, group: Group, other: Group, ground: Ground) -> None:
        if other is not group:
            group.distinct += other.distinct
            group.copies += other.copies
            group.grounds |= other.grounds | {ground}
            self._group_of.update(dict.fromkeys(map(id, other.records), group))

    def _group(self, record: Record) -> Group:
        return self._group_of.get(id(record)) or self._group_of.setdefault(id(record), Group([record]))


def _agree(group: Group, other: Group, ground: Ground) -> bool:
    return not any(
        difference(one, second, ground)
        for one in group.distinct[:_CROWD]
        for second in other.distinct[:_CROWD]
    )


def _adds_nothing(group: Group, other: Group) -> bool:
    def filled(records: Iterable[Record]) -> set[str]:
        return {name for record in records for name in _OWN_CONTENT if getattr(record, name)}

    return filled(group.distinct) <= filled(other.distinct)


def _blocks(keyed: Iterable[tuple[Hashable, Record]]) -> Iterator[list[Record]]:
    """The records that share each key, in an order that depends on their content alone."""
    firsts: dict[Hashable, Record] = {}
    sharing = defaultdict(list)
    for key, record in keyed:
        if key and firsts.setdefault(key, record) is not record:
            sharing[key].append(record)
    for key in sorted(sharing, key=repr):
        block = sorted([firsts[key], *sharing[key]], key=_fullest_first)
        near_copies = defaultdict(list)
        for record in block:
            near_copies[len(block) > _CROWD and _outline(record)].append(record)
        yield from near_copies.values()


def _fullest_first(record: Record) -> tuple[bool, int, bytes]:
    return not record.id, -sum(bool(getattr(record, name)) for name in _OWN_CONTENT), content(record)


def _outline(record: Record) -> Hashable:
    title = spelling_key(record.title.get("en") or next(iter(record.title.values())))
    place = record.year, record.venue, record.issue, first_number(record.pages), address_key(record)
    return title, place, record.doi, repr(record.authors[:1])

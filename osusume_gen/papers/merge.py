"""From each paper's records to the paper, with an id of its own."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from hashlib import blake2b
from operator import attrgetter

from msgspec.structs import replace

from osusume_gen.papers.combine import combine, with_remarks
from osusume_gen.papers.grouping import Group, content, details
from osusume_gen.papers.identity import Ground
from osusume_gen.papers.paper import Paper, Reference
from osusume_gen.papers.record import Record
from osusume_gen.papers.spelling import name_key, spelling_key
from osusume_gen.papers.supplements import filled, named

_PAPER_FIELDS = attrgetter(*Paper.__struct_fields__)


@dataclass(frozen=True)
class Merge:
    """Several records that became one paper."""

    id: str | None
    """None for a training-only or link-only paper, of which a report says nothing."""
    records: tuple[str, ...]
    """Each as FILE:LINE."""
    grounds: tuple[str, ...]


def merge(groups: Sequence[Group]) -> tuple[tuple[Paper, ...], list[Merge]]:
    """The papers sorted by id, and how those with several records came about."""
    return merge_with_aliases(groups)[:2]


def merge_with_aliases(groups: Sequence[Group]) -> tuple[tuple[Paper, ...], list[Merge], dict[str, str]]:
    """Also gives the new id for each foreign id that has gone, which papers merged apart from these may cite."""
    papers, renamed = merged_papers(groups)
    merges = [_merge(group, paper.id) for group, paper in zip(groups, papers, strict=True) if group.grounds]
    aliases = {old: new for (file, old), new in sorted(renamed.items()) if not file}
    return tuple(sorted(papers, key=attrgetter("id"))), sorted(merges, key=attrgetter("id")), aliases


def merged_papers(groups: Sequence[Group]) -> tuple[list[Paper], dict[tuple[str, str], str]]:
    """Each group's paper, and the new ids as `_renamed` gives them."""
    combined = [combine(group.distinct) if len(group.distinct) > 1 else group.distinct[0] for group in groups]
    combined = [with_remarks(record, group.records) for record, group in zip(combined, groups, strict=True)]
    ids = _unique_ids(combined)
    renamed = _renamed(groups, ids)
    taken = set(ids)
    papers = [
        _with_named_references(
            as_paper(reduce(filled, group.supplements, record), own_id, renamed), group, taken
        )
        for group, record, own_id in zip(groups, combined, ids, strict=True)
    ]
    return papers, renamed


def in_reading_order(records: Iterable[Record]) -> list[Record]:
    return sorted(records, key=lambda record: (record.file, record.line or 0))


def _merge(group: Group, own_id: str) -> Merge:
    places = (f"{one.file}:{one.line}" if one.line else one.file for one in in_reading_order(group.records))
    return Merge(own_id, tuple(places), tuple(ground.value for ground in Ground if ground in group.grounds))


def _unique_ids(records: Sequence[Record]) -> list[str]:
    """Where the ids of several papers come out the same, those that were not given get a suffix.

    It hashes as little as tells them apart, so that mending an abstract renames nothing.
    """
    plain = ids = [record.id or _derived_id(record) for record in records]
    marks: list[Callable[[Record], bytes]] = [_description, _place, details, content]
    for mark in marks:
        uses = Counter(ids)
        if len(uses) == len(ids):
            break
        ids = [
            own_id if record.id or uses[own_id] == 1 else f"{stem}-{_digest(mark(record))}"
            for record, stem, own_id in zip(records, plain, ids, strict=True)
        ]
    return ids


def _derived_id(record: Record) -> str:
    """A service's id gives way to the DOI, so that adding or dropping a harvest does not rename pages."""
    doi = None if record.doi_is_from_id else record.doi
    if record.foreign_id and not (doi and ":" in record.foreign_id):
        return record.foreign_id
    return doi.lower() if doi else _digest(_description(record))


def _description(record: Record) -> bytes:
    title = record.title.get("ja") or record.title.get("en") or record.title[min(record.title)]
    author = record.authors[0] if record.authors else {}
    name = author.get("ja") or author.get("en", "")
    return f"{spelling_key(title)}|{record.year}|{name_key(name)}".encode()


def _place(record: Record) -> bytes:
    details = record.venue, record.volume, record.issue, record.pages, record.url, record.doi
    return _description(record) + repr(details).encode()


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=6).hexdigest()


def _renamed(groups: Sequence[Group], ids: Sequence[str]) -> dict[tuple[str, str], str]:
    """The new id for each foreign id that has gone: as seen from its own file, and ("") from any."""
    taken = set(ids)
    targets = defaultdict(set)
    for group, new in zip(groups, ids, strict=True):
        for record in group.records:
            if record.foreign_id and record.foreign_id != new:
                targets[record.file, record.foreign_id].add(new)
                if record.foreign_id not in taken:
                    targets["", record.foreign_id].add(new)
    return {old: min(new) for old, new in targets.items() if len(new) == 1}


def _followed(record: Record, renamed: dict[tuple[str, str], str]) -> tuple[str | Reference, ...]:
    def follow(cited: str) -> str:
        return renamed.get((record.file, cited)) or renamed.get(("", cited), cited)

    return tuple(follow(cited) if isinstance(cited, str) else cited for cited in record.references)


def as_paper(record: Record, own_id: str, renamed: dict[tuple[str, str], str] | None = None) -> Paper:
    fields = dict(zip(Paper.__struct_fields__, _PAPER_FIELDS(record), strict=True))
    fields.update(id=own_id, language=record.written_in)
    if renamed:
        fields["references"] = _followed(record, renamed)
    return Paper(**fields)


def _with_named_references(paper: Paper, group: Group, ids: set[str]) -> Paper:
    if not (group.cited_works and paper.references):
        return paper
    references = (cited if cited in ids else named(cited, group.cited_works) for cited in paper.references)
    return replace(paper, references=tuple(dict.fromkeys(references)))

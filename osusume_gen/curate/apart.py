"""Parting records that were merged into one paper."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

from osusume_gen.curate.record_entries import Apart
from osusume_gen.errors import Problem
from osusume_gen.papers.finder import PaperFinder
from osusume_gen.papers.grouping import Group, content
from osusume_gen.papers.merge import as_paper, merged_papers
from osusume_gen.papers.record import Record
from osusume_gen.papers.values import quoted


class _CannotPartError(Exception):
    """The message is the cause."""


def keep_apart(groups: Sequence[Group], entries: Iterable[Apart]) -> tuple[list[Group], list[Problem]]:
    papers = merged_papers(groups)[0]
    records = [(number, record) for number, group in enumerate(groups) for record in group.records]
    alone = [
        as_paper(record, record.id or record.foreign_id or papers[number].id) for number, record in records
    ]
    of_records = PaperFinder(alone)
    of_papers = PaperFinder(
        papers, [(number, paper) for (number, _), paper in zip(records, alone, strict=True)]
    )

    def named(key: str) -> tuple[int, set[int]]:
        """The group, and the records in it by their `id`."""
        if (number := of_papers.row(key)) is None:
            raise _CannotPartError(of_papers.fault(key))
        return number, {id(records[row][1]) for row in of_records.find(key)}

    parts = [[group.records] for group in groups]
    problems = []
    for entry in entries:
        try:
            if entry.paper:
                number, _ = named(entry.paper)
                if len(groups[number].distinct) == 1:
                    raise _CannotPartError(f"{quoted(entry.paper)} has no different records to keep apart")
                parts[number] = _checked(_by_content(groups[number].records))
            chosen = defaultdict(list)
            for number, own in map(named, entry.papers or ()):
                chosen[number].append(own)
            for number, sets in chosen.items():
                parts[number] = _checked([new for old in parts[number] for new in _by_keys(old, sets)])
        except _CannotPartError as error:
            problems.append(entry.problem(str(error)))
    return list(chain.from_iterable(map(_regrouped, groups, parts))), problems


def _by_content(records: Iterable[Record]) -> list[list[Record]]:
    alike = defaultdict(list)
    for record in records:
        alike[content(record)].append(record)
    return [alike[key] for key in sorted(alike)]


def _by_keys(records: list[Record], chosen: Sequence[set[int]]) -> list[list[Record]]:
    """The records that no key names stay with the first."""
    if not all(chosen) or len(set().union(*chosen)) < sum(map(len, chosen)):
        if len(chosen) == 1:
            return [records]
        raise _CannotPartError(
            'these keys do not tell the records apart; write paper = "KEY" to part them all'
        )
    parts = defaultdict(list)
    for record in records:
        parts[next((place for place, own in enumerate(chosen) if id(record) in own), 0)].append(record)
    return list(parts.values())


def _checked(parts: list[list[Record]]) -> list[list[Record]]:
    """Each paper needs an id of its own, which is given or else comes from its content."""
    marks = [{record.id or content(record) for record in part} for part in parts]
    if len(set().union(*marks)) < sum(map(len, marks)):
        raise _CannotPartError(
            "the records have one id, or are the same in every field; mend one in its file"
        )
    return parts


def _regrouped(group: Group, parts: Sequence[list[Record]]) -> list[Group]:
    if len(parts) == 1:
        return [group]
    groups = []
    for part in parts:
        alike = _by_content(part)
        dois = {record.doi.lower() for record in part if record.doi}
        groups.append(
            Group(
                distinct=[first for first, *_ in alike],
                copies=[copy for _, *copies in alike for copy in copies],
                grounds=group.grounds if len(part) > 1 else set(),
                supplements=tuple(one for one in group.supplements if (one.doi or "").lower() in dois),
                cited_works=group.cited_works,
            )
        )
    return groups

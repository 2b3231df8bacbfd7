"""Bodies that come apart from their papers, and those that are of no use."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from osusume_gen.errors import Problem
from osusume_gen.papers.document import Findings
from osusume_gen.papers.paper import Paper
from osusume_gen.papers.record import BodyRecord, Record
from osusume_gen.papers.withholding import withhold_body


def drop_private_bodies(found: Findings) -> None:
    """Only a published paper's body is learnt from, so no other is kept for a later stage to show."""
    if found.source.is_private and any(record.sections for record in found.records):
        found.notes[found.file, "bodies, which are not read from a training-only or link-only source"] = None
        for record in found.records:
            record.sections = ()


def attach_bodies(
    papers: tuple[Paper, ...],
    found: Sequence[Findings],
    aliases: Mapping[str, str],
    unpublished: Iterable[Paper],
) -> tuple[tuple[Paper, ...], list[Problem]]:
    """Gives each record with only a body to the paper that it names. Ids are final by now, derived ones too."""
    bodies = [one for each in found for one in each.records if isinstance(one, BodyRecord) and one.sections]
    if not bodies:
        return papers, []
    rows = _rows_by_name(papers)
    private = _rows_by_name(unpublished)
    given: dict[int, Record] = {}
    problems = []
    for body in sorted(bodies, key=lambda body: (body.file, body.line or 0)):
        names = [*filter(None, [body.id, aliases.get(body.id or ""), body.doi and body.doi.lower()])]
        owners = next((rows[name] for name in names if name in rows), [])
        what = f"the id {body.id!r}" if body.id else f"the DOI {body.doi!r}"
        cause = None
        if len(owners) > 1:
            cause = f"this body has no title, and several papers have {what}; give it its paper's id"
        elif not owners and private.keys().isdisjoint(names):
            cause = f"this body has no title, and no paper has {what}; name the file of its paper too"
        elif not owners or (papers[owners[0]].abstract_withheld and not body.rights_held):
            withhold_body(body)
        elif (first := given.setdefault(owners[0], body)).sections != body.sections:
            cause = f"the paper with {what} has another body at {first.file}:{first.line}"
        if cause:
            problems.append(Problem(body.file, body.line, cause))
    attached = (
        replace(paper, sections=given[row].sections) if row in given else paper
        for row, paper in enumerate(papers)
    )
    return tuple(attached), problems


def _rows_by_name(papers: Iterable[Paper]) -> dict[str, list[int]]:
    """By id, and else by DOI in lower case."""
    by_id, by_doi = {}, defaultdict(list)
    for row, paper in enumerate(papers):
        by_id[paper.id] = [row]
        if paper.doi:
            by_doi[paper.doi.lower()].append(row)
    return dict(by_doi) | by_id

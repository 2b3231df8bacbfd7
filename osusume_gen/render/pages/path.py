"""A reading path, as the pages of terms, topics and courses show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from osusume_gen.guide import Step
from osusume_gen.guide.paths import Commentary, Part
from osusume_gen.papers import Paper, spelling_key
from osusume_gen.render.addresses import page_name
from osusume_gen.render.bibtex import bibtex
from osusume_gen.render.pages.catalogue import Catalogue, Work
from osusume_gen.render.wording import Wording, in_both_if_any

FEWEST_STEPS = 3
"""Fewer works are listed, but are not called a path unless the maintainer wrote it."""


class Stop(NamedTuple):
    work: Work
    part: Part
    list_entry: str
    """The work as the reading list stores it, in JSON."""


@dataclass(frozen=True)
class Readings:
    stops: list[Stop]
    is_path: bool
    notes: Sequence[Wording | None] = ()
    """Where the maintainer wrote the path, one for each stop."""
    introduction: Wording | None = None


def is_path(steps: Sequence[Step]) -> bool:
    return len(steps) >= FEWEST_STEPS or any(step.part == "chosen" for step in steps)


def readings(catalogue: Catalogue, steps: Sequence[Step], commentary: Commentary | None = None) -> Readings:
    stops = [Stop(catalogue.works[work], part, _list_entry(catalogue, work)) for work, part in steps]
    if commentary is None:
        return Readings(stops, is_path(steps))
    notes = list(map(in_both_if_any, commentary.notes))
    return Readings(stops, is_path(steps), notes, in_both_if_any(commentary.introduction))


def _list_entry(catalogue: Catalogue, number: int) -> str:
    work = catalogue.works[number]
    paper = work.paper or _record_of_cited(catalogue, number)
    entry = {
        "id": paper.id,
        "address" if work.has_page else "url": work.address,
        **work.list_titles,
        "year": work.year,
        "bibtex": bibtex(paper, catalogue.form_of(paper)),
    }
    return msgspec.json.encode({key: value for key, value in entry.items() if value}).decode()


def _record_of_cited(catalogue: Catalogue, number: int) -> Paper:
    """A cited work has no id, so it gets one that depends only on its title and year."""
    work, analysis = catalogue.works[number], catalogue.analysis
    reference = analysis.citations.outside[number - len(analysis.corpus) - len(analysis.library)]
    return Paper(
        id=f"cited:{page_name(spelling_key(work.title), str(work.year))}",
        title={work.language: work.title},
        language=work.language,
        year=work.year,
        doi=reference.doi,
    )

"""A reading path, as the pages of terms and topics show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from osusume_gen.guide import Step
from osusume_gen.guide.paths import Part
from osusume_gen.papers import Paper, spelling_key
from osusume_gen.render.addresses import page_name
from osusume_gen.render.bibtex import bibtex
from osusume_gen.render.pages.catalogue import Catalogue, Work

FEWEST_STEPS = 3
"""Fewer works are listed, but are not called a path."""


class Stop(NamedTuple):
    work: Work
    part: Part
    list_entry: str
    """The work as the reading list stores it, in JSON."""


@dataclass(frozen=True)
class Readings:
    stops: list[Stop]
    is_path: bool


def readings(catalogue: Catalogue, steps: Sequence[Step]) -> Readings:
    stops = [Stop(catalogue.works[work], part, _list_entry(catalogue, work)) for work, part in steps]
    return Readings(stops, len(stops) >= FEWEST_STEPS)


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

"""What the records state of each paper, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import Bools, Ints, numbered
from osusume_gen.papers import LANGUAGES, Corpus, Paper
from osusume_gen.signals.genres import is_front_matter, is_retracted, is_survey


@dataclass(frozen=True)
class Metadata:
    years: Ints
    """Each paper's year, or 0 where it has none."""
    languages: Ints
    """The place in LANGUAGES of the language that each is written in, or -1 for a third."""
    fields: Ints
    """Each paper's place in `field_names`, or -1."""
    field_names: tuple[str, ...]
    """Empty unless most papers state a field, and there are several."""
    venues: Ints
    citations: Ints
    """The counts from outside the collection."""
    has_abstract: Bools
    is_survey: Bools
    is_tutorial: Bools
    is_retracted: Bools
    is_recommendable: Bools
    own: int
    """How many of the papers are the collection's. Any after those are a library's, and get no lists."""

    def __len__(self) -> int:
        return len(self.years)


def stated_fields(papers: Sequence[Paper]) -> dict[str, str]:
    """Each field's name by its key. Empty unless most papers state a field, and there are several."""
    stated = [paper.field for paper in papers if paper.field]
    names = {field.casefold(): field for field in stated}
    return names if len(names) > 1 and 2 * len(stated) > len(papers) else {}


def read_metadata(corpus: Corpus, own: int | None = None) -> Metadata:
    papers, own = corpus.papers, own or len(corpus)
    names = stated_fields(papers[:own])
    for paper in papers[own:] if names else ():
        if paper.field:
            names.setdefault(paper.field.casefold(), paper.field)
    field_of = {key: place for place, key in enumerate(names)}
    language_of: dict[str, int] = {language: place for place, language in enumerate(LANGUAGES)}
    retracted = np.array(list(map(is_retracted, papers)))
    return Metadata(
        years=np.array([paper.year or 0 for paper in papers], np.int32),
        languages=np.array([language_of.get(paper.language, -1) for paper in papers], np.int32),
        fields=np.array([field_of.get((paper.field or "").casefold(), -1) for paper in papers], np.int32),
        field_names=tuple(names.values()),
        venues=numbered([paper.venue for paper in papers])[1],
        citations=np.array([paper.citations or 0 for paper in papers], np.int32),
        has_abstract=np.array([bool(paper.abstract) for paper in papers]),
        is_survey=np.array(list(map(is_survey, papers))),
        is_tutorial=np.array([(paper.type or "").lower() == "tutorial" for paper in papers]),
        is_retracted=retracted,
        is_recommendable=~retracted & ~np.array(list(map(is_front_matter, papers))),
        own=own,
    )

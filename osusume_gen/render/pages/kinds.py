"""The kinds by which a lab lists its papers: journals, international and domestic conferences, theses, talks."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from osusume_gen.papers import Paper, language_of
from osusume_gen.papers.paper_types import THESES, read_type
from osusume_gen.render.publication import stated_category

KINDS = (
    "journal", "international", "domestic", "conference", "book", "thesis", "talk", "report", "preprint", "other",
)  # fmt: skip
_KIND_OF_FORM: dict[str | None, str] = {
    "article": "journal",
    "conference paper": "conference",
    "book": "book",
    "chapter": "book",
    "report": "report",
    "preprint": "preprint",
    **dict.fromkeys(THESES, "thesis"),
}
_LARGEST_SHARE = 0.95


class Kind(NamedTuple):
    name: str
    is_estimated: bool = False


def kinds_of(papers: Sequence[Paper], forms: Sequence[str | None]) -> list[Kind]:
    """Each paper's kind, or nothing where kinds do not divide the collection."""
    kinds = list(map(_kind, papers, forms))
    reaches = [
        _reach(paper) if kind.name == "conference" else kind.name
        for paper, kind in zip(papers, kinds, strict=True)
    ]
    # Without conferences of both sorts, the language says nothing: a lab abroad writes for its own in English.
    if {"international", "domestic"} <= set(reaches):
        kinds = [
            kind if kind.name == reach else Kind(reach, True)
            for kind, reach in zip(kinds, reaches, strict=True)
        ]
    counts = Counter(kind.name for kind in kinds)
    is_mostly_known = counts.pop("other", 0) * 2 <= len(papers)
    divides = len(counts) > 1 and max(counts.values()) <= _LARGEST_SHARE * counts.total()
    return kinds if is_mostly_known and divides else []


def _kind(paper: Paper, form: str | None) -> Kind:
    if category := stated_category(paper):
        return Kind(category)
    if name := _KIND_OF_FORM.get(form):
        return Kind(name, form != read_type(paper.type or ""))
    return Kind("other")


def _reach(paper: Paper) -> str:
    """An estimate, made only where the paper's language and its venue's agree."""
    if paper.venue and "国際" not in paper.venue and language_of(paper.venue) == paper.language:
        return "domestic" if paper.language == "ja" else "international"
    return "conference"

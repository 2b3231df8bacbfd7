"""The form in which a paper was published, which decides how it is cited."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from osusume_gen.papers import Paper
from osusume_gen.papers.categories import read_category
from osusume_gen.papers.paper_types import THESES, read_type
from osusume_gen.papers.venues import names_arxiv

_IN_A_VENUE = ("article", "conference paper", "chapter")
_FORMS = (*_IN_A_VENUE, *THESES, "book", "report", "preprint", "dataset", "grant", "unpublished")
_FORM_OF_CATEGORY: dict[str | None, str] = {
    "journal": "article",
    "international": "conference paper",
    "domestic": "conference paper",
}
_MEETING = re.compile(
    r"\b(?:proceedings|proc|conference|workshop|symposium|congress|meeting)\b|大会|予稿集|講演論文集|シンポジウム",
    re.IGNORECASE,
)
_JOURNAL = re.compile(r"\b(?:journal|transactions)\b|学会誌|論文誌|雑誌|紀要", re.IGNORECASE)


def stated_category(paper: Paper) -> str | None:
    by_venue = "preprint" if paper.venue and names_arxiv(paper.venue) else None
    return read_category(paper.category) or by_venue or read_category(paper.type)


def publication_form(paper: Paper, of_venue: str | None = None) -> str | None:
    """The type, if it names a form. "survey" does not, so then the venue may tell. None where nothing does."""
    kind = read_type(paper.type or "")
    if kind in _FORMS:
        return kind
    if form := _FORM_OF_CATEGORY.get(stated_category(paper)):
        return form
    if not paper.venue:
        return None
    if paper.volume and paper.issue:
        return "article"
    return _form_named_by(paper.venue) or (of_venue if kind else None)


@lru_cache(4096)
def _form_named_by(venue: str) -> str | None:
    if _JOURNAL.search(venue):
        return "article"
    return "conference paper" if _MEETING.search(venue) else None


def forms_of_venues(papers: Iterable[Paper]) -> dict[str, str]:
    """For each venue whose papers agree on one."""
    forms = defaultdict(set)
    for paper in papers:
        if paper.venue and paper.type and (kind := read_type(paper.type)) in _IN_A_VENUE:
            forms[paper.venue].add(str(kind))
    return {venue: min(kinds) for venue, kinds in forms.items() if len(kinds) == 1}

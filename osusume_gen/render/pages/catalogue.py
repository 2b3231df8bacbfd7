"""What many pages share: how each paper, term, author and topic is named and linked."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, TypedDict

import numpy as np

from osusume_gen.analysis import Analysis, OutsidePaper
from osusume_gen.arrays import Ints, row_of
from osusume_gen.errors import OsusumeError
from osusume_gen.papers import (
    LANGUAGES,
    Language,
    LanguageCode,
    Paper,
    Reference,
    spellings,
)
from osusume_gen.render.addresses import doi_link, original_link, paper_address, term_address
from osusume_gen.render.charts.trend import Timeline
from osusume_gen.render.pages.people import authors_of
from osusume_gen.render.pages.subjects import TopicCatalogue
from osusume_gen.render.publication import forms_of_venues, publication_form
from osusume_gen.render.wording import Wording, in_both
from osusume_gen.terms.spellings import TermsBySpelling

AUTHORS_IN_A_ROW = 5
AUTHORS_IN_FULL = 30
_CACHED_LINKS = 100_000


class Passage(NamedTuple):
    text: str
    language: LanguageCode
    model_written: bool


class ListTitles(TypedDict, total=False):
    """A work's titles, under the keys of the reading list. docs/reading-list.md describes them."""

    title: str
    language: LanguageCode
    translations: dict[Language, str]
    writtenIn: LanguageCode
    modelWritten: list[LanguageCode]


@dataclass(frozen=True, eq=False, slots=True)
class Work:
    """A paper, a library's paper, or a cited work with no record, as lists show it."""

    title: str
    language: LanguageCode
    year: int | None
    address: str | None
    """The address of its page. A work outside the collection has a web address, or none."""
    paper: Paper | None = None
    is_survey: bool = False
    is_retracted: bool = False
    has_page: bool = True

    @property
    def other_title(self) -> Passage | None:
        if self.paper is None:
            return None
        others = (pair for pair in self.paper.title.items() if pair[1] != self.title)
        return next(
            (Passage(text, code, self.paper.is_model_written("title", code)) for code, text in others), None
        )

    @property
    def list_titles(self) -> ListTitles:
        """What a script needs to show the title in the interface's language."""
        found, paper = ListTitles(title=self.title, language=self.language), self.paper
        if paper is None:
            return found
        titles = paper.title
        if others := {code: titles[code] for code in LANGUAGES if titles.get(code, self.title) != self.title}:
            found["translations"] = others
        if paper.language != self.language:
            found["writtenIn"] = paper.language
        if paper.model_written and (
            marked := [code for code in titles if paper.is_model_written("title", code)]
        ):
            found["modelWritten"] = marked
        return found

    @property
    def byline(self) -> Wording | None:
        return self._byline(AUTHORS_IN_A_ROW)

    @property
    def full_byline(self) -> Wording | None:
        """A publication list names everyone, since the head of a lab often comes last."""
        return self._byline(AUTHORS_IN_FULL)

    def _byline(self, most: int) -> Wording | None:
        if self.paper is None or not self.paper.authors:
            return None
        names = [in_both(spellings(author)) for author in self.paper.authors[:most]]
        more = ", …" if len(self.paper.authors) > most or self.paper.more_authors else ""
        return Wording(*(", ".join(spellings) + more for spellings in zip(*names, strict=True)))


@dataclass(frozen=True, eq=False, slots=True)
class TermLink:
    text: str
    language: Language
    address: str
    level: int
    rows: Ints
    """The papers that use it."""


class Catalogue:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.papers = papers = analysis.corpus.papers
        self.paper_addresses = [paper_address(paper.id) for paper in papers]
        self.works = [
            *map(
                _own_work,
                papers,
                self.paper_addresses,
                analysis.metadata.is_survey.tolist(),
                analysis.metadata.is_retracted.tolist(),
            )
        ]
        _refuse_shared_address(self.works)
        self.works += map(_library_work, analysis.library)
        self.works += map(_outside_work, analysis.citations.outside, analysis.cited_languages)
        self.cited_by = analysis.citations.cites[:, : len(papers)].T.tocsr()

        self.newest_first = analysis.corpus.newest_first
        self._age: Ints = np.argsort(self.newest_first)
        self.timeline = Timeline(np.array([paper.year or 0 for paper in papers]))

        self.people = authors_of(analysis.people)
        # Those who have a page, most papers first.
        self.authors = sorted((a for a in self.people if a.address), key=lambda a: (-len(a.rows), a.key))

        by_term = analysis.terms.usage.T.tocsr()
        self.terms = [
            TermLink(t.text, t.language, term_address(t.language, t.key), t.level, row_of(by_term, number)[0])
            for number, t in enumerate(analysis.terms.basic)
        ]
        self._term_finder = TermsBySpelling(analysis.terms.basic)
        self._links: dict[str, TermLink | str] = {}
        self.subjects = TopicCatalogue(analysis)
        self.has_fields = len({paper.field for paper in papers} - {None}) > 1
        self._forms = forms_of_venues(papers)

    def form_of(self, paper: Paper) -> str | None:
        """The form of publication. Where the paper does not tell it, the others of its venue may."""
        return publication_form(paper, self._forms.get(paper.venue or ""))

    def by_date(self, rows: Ints) -> list[Work]:
        """The papers at these rows, newest first."""
        return self.works_at(rows[self._age[rows].argsort()].tolist())

    def works_at(self, numbers: Iterable[int]) -> list[Work]:
        return [self.works[number] for number in numbers]

    def linked(self, words: Iterable[str]) -> list[TermLink | str]:
        """Each word as it is spelt, and as a link to its page where it has one."""
        return [self._links.get(word) or self._new_link(word) for word in words]

    def _new_link(self, word: str) -> TermLink | str:
        if len(self._links) > _CACHED_LINKS:
            self._links.clear()
        number = self._term_finder.find(word)
        link = self._links[word] = word if number is None else replace(self.terms[number], text=word)
        return link


def _own_work(paper: Paper, address: str, is_survey: bool, is_retracted: bool) -> Work:
    return Work(paper.own_title, paper.title_language, paper.year, address, paper, is_survey, is_retracted)


def _library_work(outside: OutsidePaper) -> Work:
    paper = outside.paper
    kinds = outside.is_survey, outside.is_retracted
    return Work(
        paper.own_title, paper.title_language, paper.year, original_link(paper), paper, *kinds, has_page=False
    )


def _outside_work(reference: Reference, language: LanguageCode) -> Work:
    return Work(reference.shown_title, language, reference.year, doi_link(reference.doi), has_page=False)


def _refuse_shared_address(works: Iterable[Work]) -> None:
    owners: dict[str | None, Work] = {}
    for work in works:
        if (owner := owners.setdefault(work.address, work)) is not work:
            raise OsusumeError(f'"{owner.title}" and "{work.title}" would share a page: change the id of one')

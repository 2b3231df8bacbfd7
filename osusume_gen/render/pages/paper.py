"""A paper's page, and the page that holds its citations when they are many."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np
from msgspec import Struct

from osusume_gen.arrays import row_of
from osusume_gen.explain import Item
from osusume_gen.papers import (
    LANGUAGES,
    Language,
    LanguageCode,
    Paper,
    language_of,
    spellings,
)
from osusume_gen.rank import ListName
from osusume_gen.render.addresses import doi_link, original_link
from osusume_gen.render.bibtex import bibtex
from osusume_gen.render.citation import Label, Link, citation_tags, link_buttons, page_range, type_label
from osusume_gen.render.pages.browse import session_address, venue_address, year_address
from osusume_gen.render.pages.catalogue import Catalogue, TermLink, Work
from osusume_gen.render.pages.plan import Planned
from osusume_gen.render.pages.subjects import Topic
from osusume_gen.render.wording import Wording, in_both

CITATIONS_SHOWN = 10
SUMMARY_CHARACTERS = {"ja": 80, "en": 160}
MARKED_IN_PLACE = ("title", "abstract", "keywords")

Words: TypeAlias = dict[Language, list[TermLink | str]]


class Text(NamedTuple):
    """The abstract and the keywords in one language."""

    language: LanguageCode
    pieces: list[tuple[str, str | None]]
    """Stretches of the abstract, each with the address of the term that it is, if it is one."""
    abstract_is_model_written: bool
    keywords: list[TermLink | str]
    keywords_are_model_written: bool


class Recommendations(NamedTuple):
    name: ListName
    items: list[Item]
    note: str | None


class CitationLists(Struct, frozen=True):
    work: Work
    references: list[Work]
    cited_by: list[Work]


class PaperPage(Struct, frozen=True):
    paper: Paper
    work: Work
    summary: str
    citation_tags: list[tuple[str, str | int]]
    title_is_model_written: bool
    also_model_written: list[str]
    authors: list[tuple[Wording, str | None]]
    year_address: str
    venue_address: str | None
    pages: str
    type: Label | None
    links: list[Link]
    session_address: str | None
    source: str | None
    doi_link: str | None
    texts: list[Text]
    is_analysed: bool
    """Whether it has any Japanese or English text."""
    learn_first: dict[Language, dict[int, list[TermLink]]]
    """The terms to learn before reading, by language and then by level."""
    targets: Words
    methods: Words
    estimated_keywords: Words
    difficulty: int
    """It runs from 1, the easiest, to 3."""
    topics: list[Topic]
    lists: list[Recommendations]
    has_similar: bool
    """Without similar papers there is no neighbourhood to map."""
    citations: CitationLists
    citations_shown: int
    bibtex: str


def paper_pages(catalogue: Catalogue) -> Iterator[Planned]:
    most = np.maximum(np.diff(catalogue.analysis.citations.cites.indptr), np.diff(catalogue.cited_by.indptr))
    for row, address in enumerate(catalogue.paper_addresses):
        yield Planned(address, "paper", partial(_paper_page, catalogue, row))
        if most[row] > CITATIONS_SHOWN:
            yield Planned(
                address.replace("papers/", "citations/"),
                "citations",
                partial(_citations, catalogue, row),
                False,
            )


def _paper_page(catalogue: Catalogue, row: int) -> PaperPage:
    paper, work = catalogue.papers[row], catalogue.works[row]
    guide, ranking = catalogue.analysis.guide, catalogue.analysis.ranking
    languages = dict.fromkeys([paper.language, *paper.abstract, *paper.keywords])

    def words(of: Callable[[int, Language], list[str]]) -> Words:
        return {language: catalogue.linked(found) for language in LANGUAGES if (found := of(row, language))}

    topics, shares = row_of(catalogue.subjects.by_paper, row)
    authors = zip(paper.authors, catalogue.analysis.people.bylines[row], strict=True)
    form = catalogue.form_of(paper)
    lists = [
        Recommendations(name, ranking.items(name, row), ranking.note(name, row))
        for name in ranking.filled_names
    ]
    return PaperPage(
        paper=paper,
        work=work,
        summary=_summary(paper),
        citation_tags=citation_tags(paper, form),
        title_is_model_written=paper.is_model_written("title", work.language),
        also_model_written=[field for field in paper.model_written if not field.startswith(MARKED_IN_PLACE)],
        authors=[
            (in_both(spellings(name)), catalogue.people[person].address if person >= 0 else None)
            for name, person in authors
        ],
        year_address=year_address(paper.year),
        venue_address=venue_address(paper.venue) if paper.venue else None,
        pages=page_range(paper),
        type=type_label(paper),
        links=link_buttons(paper),
        session_address=session_address(paper) if paper.session else None,
        source=original_link(paper),
        doi_link=doi_link(paper.doi),
        texts=[
            _text(catalogue, row, each)
            for each in languages
            if each in paper.abstract or each in paper.keywords
        ],
        is_analysed=bool(guide.has_text[row]),
        learn_first={each: steps for each in LANGUAGES if (steps := _steps(catalogue, row, each))},
        targets=words(guide.targets),
        methods=words(guide.methods),
        estimated_keywords=words(guide.keywords),
        difficulty=min(int(guide.difficulty[row] * 3), 2) + 1,
        topics=[
            catalogue.subjects.topics[topic] for topic in topics[(-shares).argsort(kind="stable")].tolist()
        ],
        lists=lists,
        has_similar=any(each.items for each in lists if each.name == "similar"),
        citations=_citations(catalogue, row),
        citations_shown=CITATIONS_SHOWN,
        bibtex=bibtex(paper, form),
    )


def _summary(paper: Paper) -> str:
    text = paper.abstract.get(paper.language) or next(iter(paper.abstract.values()), paper.own_title)
    length = SUMMARY_CHARACTERS[language_of(text[:100])]
    return text if len(text) <= length else f"{text[:length]}…"


def _steps(catalogue: Catalogue, row: int, language: Language) -> dict[int, list[TermLink]]:
    steps: dict[int, list[TermLink]] = {}
    for number in catalogue.analysis.guide.learn_first(row, language):
        steps.setdefault(catalogue.terms[number].level, []).append(catalogue.terms[number])
    return steps


def _text(catalogue: Catalogue, row: int, language: LanguageCode) -> Text:
    paper = catalogue.papers[row]
    return Text(
        language,
        _pieces(catalogue, row, language) if language in paper.abstract else [],
        paper.is_model_written("abstract", language),
        catalogue.linked(paper.keywords.get(language, ())),
        paper.is_model_written("keywords", language),
    )


def _pieces(catalogue: Catalogue, row: int, language: LanguageCode) -> list[tuple[str, str | None]]:
    """A term is linked where it first occurs."""
    text, pieces, done, linked = catalogue.papers[row].abstract[language], [], 0, set()
    for start, end, term in catalogue.analysis.terms.mentions(row, language) if language in LANGUAGES else ():
        if term not in linked:
            linked.add(term)
            pieces += [(text[done:start], None), (text[start:end], catalogue.terms[term].address)]
            done = end
    return [*pieces, (text[done:], None)]


def _citations(catalogue: Catalogue, row: int) -> CitationLists:
    references = catalogue.works_at(row_of(catalogue.analysis.citations.cites, row)[0].tolist())
    return CitationLists(
        catalogue.works[row],
        sorted(references, key=lambda work: (not work.has_page, -(work.year or 0), work.title)),
        catalogue.by_date(row_of(catalogue.cited_by, row)[0]),
    )

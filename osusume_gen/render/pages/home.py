"""The home page, and the pages at the root that need little of the analysis."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from osusume_gen.papers import LANGUAGES, Credit, Language
from osusume_gen.render.pages.catalogue import Catalogue, TermLink, Work
from osusume_gen.render.pages.course import CourseLink, course_links
from osusume_gen.render.pages.plan import Planned
from osusume_gen.render.pages.subjects import Topic
from osusume_gen.render.pages.topic import TopicMap, topic_map

FIRST_TERMS = 24
TOPICS = 32
TOPICS_ON_A_PHONE = 12
NEWEST_PAPERS = 8


@dataclass(frozen=True)
class Credits:
    sources: tuple[Credit, ...]
    model_written: int
    """The number of papers that have text by a model."""


@dataclass(frozen=True)
class HomePage:
    papers: int
    terms: int
    topics: int
    years: list[int]
    """The first and the last, or the only one, or none."""
    courses: list[CourseLink]
    first_terms: dict[Language, list[TermLink]]
    topic_map: TopicMap
    largest_topics: list[Topic]
    """They take the place of the map on a narrow screen."""
    newest: list[Work]
    credits: Credits


def home_pages(catalogue: Catalogue) -> Iterator[Planned]:
    yield Planned("index.html", "home", partial(_home_page, catalogue))
    yield Planned("credits.html", "credits", partial(_credits, catalogue))
    yield Planned("search.html", "search", indexed=False)
    yield Planned("reading-list.html", "reading-list", indexed=False)


def _home_page(catalogue: Catalogue) -> HomePage:
    years = sorted(paper.year for paper in catalogue.papers if paper.year)
    easiest = sorted(catalogue.terms, key=lambda term: term.level)
    return HomePage(
        papers=len(catalogue.papers),
        terms=len(catalogue.terms),
        topics=len(catalogue.subjects.topics),
        years=sorted({*years[:1], *years[-1:]}),
        courses=course_links(catalogue),
        first_terms={
            language: terms
            for language in LANGUAGES
            if (terms := [term for term in easiest if term.language == language][:FIRST_TERMS])
        },
        topic_map=topic_map(catalogue, TOPICS),
        largest_topics=catalogue.subjects.largest(TOPICS_ON_A_PHONE),
        newest=catalogue.works_at(catalogue.newest_first[:NEWEST_PAPERS]),
        credits=_credits(catalogue),
    )


def _credits(catalogue: Catalogue) -> Credits:
    sources = (*catalogue.analysis.corpus.credits, *catalogue.analysis.guide.credits)
    return Credits(sources, sum(bool(p.model_written) for p in catalogue.papers))

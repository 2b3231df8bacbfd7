"""A page for each person who is on two or more papers."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from osusume_gen.explain import Item
from osusume_gen.papers import spelling_key
from osusume_gen.people import LARGEST_TEAM
from osusume_gen.render.pages.catalogue import Catalogue, Work
from osusume_gen.render.pages.people import Author
from osusume_gen.render.pages.plan import Planned
from osusume_gen.render.pages.subjects import Topic

RECOMMENDATIONS = 10
COAUTHORS = 12
TOPICS = 4


@dataclass(frozen=True)
class NearName:
    author: Author
    work: Work
    """Their latest paper. It tells namesakes apart, and is linked for one who has no page."""


@dataclass(frozen=True)
class AuthorPage:
    author: Author
    other_spellings: list[str]
    near_names: list[NearName]
    works: list[Work]
    years: list[int]
    """The first and the last, or the only one, or none."""
    recommended: list[Item]
    coauthors: list[Author]
    topics: list[Topic]


def author_pages(catalogue: Catalogue) -> Iterator[Planned]:
    for author in catalogue.authors:
        assert author.address is not None
        yield Planned(author.address, "author", partial(_author_page, catalogue, author))


def _author_page(catalogue: Catalogue, author: Author) -> AuthorPage:
    rows = author.rows[::-1]
    works = catalogue.works_at(rows)
    years = [work.year for work in works if work.year]
    teams = (catalogue.analysis.people.bylines[row] for row in rows)
    together = Counter(
        catalogue.people[one] for team in teams if len(team) <= LARGEST_TEAM for one in team if one >= 0
    )
    del together[author]
    topics = Counter(catalogue.subjects.by_paper[rows].indices.tolist())
    near = (catalogue.people[number] for number in author.near)
    return AuthorPage(
        author=author,
        other_spellings=_unlike_spellings(author),
        near_names=[NearName(other, catalogue.works[other.rows[-1]]) for other in near],
        works=works,
        years=sorted({*years[:1], *years[-1:]}),
        recommended=catalogue.analysis.ranking.for_reader_of(rows, RECOMMENDATIONS),
        coauthors=[other for other, _ in together.most_common() if other.address][:COAUTHORS],
        topics=[catalogue.subjects.topics[topic] for topic, _ in topics.most_common(TOPICS)],
    )


def _unlike_spellings(author: Author) -> list[str]:
    """Those that differ from the shown names, and from one another, by more than case and punctuation."""
    spellings: dict[str, str] = {}
    for spelling in author.spellings:
        spellings.setdefault(spelling_key(spelling), spelling)
    return [spelling for spelling in spellings.values() if spelling not in author.names.values()]

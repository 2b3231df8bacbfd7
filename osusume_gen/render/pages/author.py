"""A page for each person who is on two or more papers."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from osusume_gen.arrays import row_of
from osusume_gen.papers import spelling_key
from osusume_gen.people import LARGEST_TEAM
from osusume_gen.render.pages.catalogue import Catalogue, Work
from osusume_gen.render.pages.people import Author
from osusume_gen.render.pages.plan import Planned
from osusume_gen.render.pages.subjects import Topic

COAUTHORS_SHOWN = 12
"""The others are folded away."""
TOPICS = 4


@dataclass(frozen=True)
class NearName:
    author: Author
    work: Work
    """Their latest paper. It tells namesakes apart, and is linked for one who has no page."""


@dataclass(frozen=True)
class Coauthor:
    author: Author
    joint_papers: int
    address: str
    """Of their page or, where they have none, of the joint paper."""


@dataclass(frozen=True)
class AuthorPage:
    author: Author
    other_spellings: list[str]
    near_names: list[NearName]
    works: list[Work]
    years: list[int]
    """The first and the last, or the only one, or none."""
    coauthors: list[Coauthor]
    """Most joint papers first."""
    large_teams: int
    """How many of the papers have too many authors for these to count as co-authors."""
    topics: list[Topic]
    coauthors_shown: int = COAUTHORS_SHOWN
    largest_team: int = LARGEST_TEAM


def author_pages(catalogue: Catalogue) -> Iterator[Planned]:
    for author in catalogue.authors:
        assert author.address is not None
        yield Planned(author.address, "author", partial(_author_page, catalogue, author))


def _author_page(catalogue: Catalogue, author: Author) -> AuthorPage:
    rows = author.rows[::-1]
    works = catalogue.works_at(rows)
    years = [work.year for work in works if work.year]
    bylines = catalogue.analysis.people.bylines
    teams = [bylines[row] for row in rows if len(bylines[row]) <= LARGEST_TEAM]
    topics = Counter(topic for row in rows for topic in row_of(catalogue.subjects.by_paper, row)[0].tolist())
    near = (catalogue.people[number] for number in author.near)
    return AuthorPage(
        author=author,
        other_spellings=_unlike_spellings(author),
        near_names=[NearName(other, catalogue.works[other.rows[-1]]) for other in near],
        works=works,
        years=sorted({*years[:1], *years[-1:]}),
        coauthors=_coauthors(catalogue, author, teams),
        large_teams=len(rows) - len(teams),
        topics=[catalogue.subjects.topics[topic] for topic, _ in topics.most_common(TOPICS)],
    )


def _coauthors(catalogue: Catalogue, author: Author, teams: Iterable[Iterable[int]]) -> list[Coauthor]:
    together = Counter(catalogue.people[one] for team in teams for one in dict.fromkeys(team) if one >= 0)
    del together[author]
    return [
        Coauthor(other, count, other.address or catalogue.paper_addresses[other.rows[0]])
        for other, count in together.most_common()
    ]


def _unlike_spellings(author: Author) -> list[str]:
    """Those that differ from the shown names, and from one another, by more than case and punctuation."""
    spellings: dict[str, str] = {}
    for spelling in author.spellings:
        spellings.setdefault(spelling_key(spelling), spelling)
    return [spelling for spelling in spellings.values() if spelling not in author.names.values()]

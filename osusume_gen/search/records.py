"""What a result shows of a paper."""

from collections.abc import Sequence

from msgspec import Struct

from osusume_gen.papers import Language, LanguageCode, Paper, Texts, spellings

ABSTRACT_CHARACTERS = 1500
AUTHORS = 6


class ResultRecord(Struct, omit_defaults=True):
    id: str
    address: str
    language: LanguageCode
    title: Texts
    abstract: Texts = {}
    keywords: Texts = {}
    authors: tuple[dict[Language, str], ...] = ()
    more_authors: bool = False
    year: int | None = None
    venue: str | None = None
    model_written: tuple[str, ...] = ()
    retracted: bool = False
    similar: Sequence[int] = ()
    """The numbers of its nearest papers, which a question's best hits vouch for."""


def record(paper: Paper, address: str, similar: Sequence[int], is_retracted: bool) -> ResultRecord:
    return ResultRecord(
        id=paper.id,
        address=address,
        language=paper.language,
        title=paper.title,
        abstract={language: text[:ABSTRACT_CHARACTERS] for language, text in paper.abstract.items()},
        keywords={language: ", ".join(keywords) for language, keywords in paper.keywords.items()},
        authors=tuple(map(spellings, paper.authors[:AUTHORS])),
        more_authors=len(paper.authors) > AUTHORS or paper.more_authors,
        year=paper.year,
        venue=paper.venue,
        model_written=paper.model_written,
        retracted=is_retracted,
        similar=similar,
    )

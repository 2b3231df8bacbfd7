"""One record from several of the same paper, with every field that any of them has."""

from collections.abc import Iterable, Sequence

from osusume_gen.papers.bylines import joined_byline
from osusume_gen.papers.grouping import content, details
from osusume_gen.papers.paper import LanguageCode, Texts
from osusume_gen.papers.paper_types import THESES
from osusume_gen.papers.record import Record, in_language_order
from osusume_gen.papers.spelling import language_of, spelling_key

_SINGLE = (
    "id", "foreign_id", "language", "year", "venue", "volume", "issue", "pages", "publisher", "field", "url",
    "doi", "type",
)  # fmt: skip


def combine(records: Iterable[Record]) -> Record:
    """Where they disagree, a record with our own id wins, then the later revision, then the fuller.

    One that was extracted from a PDF comes last.
    """
    ranked = sorted(records, key=_precedence, reverse=True)
    authors = joined_byline([record.authors for record in ranked])
    combined = Record(
        title=_first_texts([record.title for record in ranked]),
        abstract=_first_texts([record.abstract for record in ranked]),
        keywords=_all_keywords(ranked),
        authors=authors,
        more_authors=any(record.more_authors and len(record.authors) == len(authors) for record in ranked),
        links=_first_texts([record.links for record in ranked]),
        references=tuple(dict.fromkeys(cited for record in ranked for cited in record.references)),
        citations=max((record.citations for record in ranked if record.citations is not None), default=None),
        sections=next(filter(None, (record.sections for record in ranked)), ()),
        model_written=tuple(dict.fromkeys(name for record in ranked for name in record.model_written)),
        abstract_withheld=any(record.abstract_withheld for record in ranked),
        doi_is_from_id=all(record.doi_is_from_id for record in ranked if record.doi),
        file=ranked[0].file,
    )
    for name in _SINGLE:
        setattr(combined, name, next(filter(None, (getattr(record, name) for record in ranked)), None))
    if combined.type in THESES:
        combined.type = next((record.type for record in ranked if record.type in THESES[1:]), combined.type)
    venues = (record.venue for record in ranked if record.venue)
    combined.venue = next(
        (name for name in venues if language_of(name) == combined.written_in), combined.venue
    )
    return combined


def _precedence(record: Record) -> tuple[bool, bool, str, int, bytes]:
    return bool(record.id), not record.is_extracted, record.revised, len(details(record)), content(record)


def _first_texts(choices: Sequence[Texts]) -> Texts:
    found = {key: text for texts in reversed(choices) for key, text in texts.items()}
    return {key: found[key] for key in in_language_order(found)}


def _all_keywords(records: Sequence[Record]) -> dict[LanguageCode, tuple[str, ...]]:
    keywords = {}
    for language in in_language_order(language for record in records for language in record.keywords):
        words: dict[str, str] = {}
        for record in records:
            for word in record.keywords.get(language, ()):
                words.setdefault(spelling_key(word), word)
        keywords[language] = tuple(words.values())
    return keywords

"""One record from several of the same paper, with every field that any of them has."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

from msgspec.structs import fields, replace

from osusume_gen.papers.bylines import joined_byline
from osusume_gen.papers.grouping import content, details
from osusume_gen.papers.paper import REMARKS, LanguageCode, PaperFields, Texts
from osusume_gen.papers.paper_types import THESES
from osusume_gen.papers.record import Record, in_language_order
from osusume_gen.papers.spelling import language_of, spelling_key

_SINGLE = [
    "foreign_id",
    *(field.name for field in fields(PaperFields) if field.type in (str | None, int | None)),
]
"""The fields that hold one value, which comes from the first record that has one."""
_remarks = attrgetter(*REMARKS)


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
        if getattr(combined, name) is None:
            setattr(combined, name, _first(ranked, name))
    if combined.type in THESES:
        combined.type = next((record.type for record in ranked if record.type in THESES[1:]), combined.type)
    venues = (record.venue for record in ranked if record.venue)
    combined.venue = next(
        (name for name in venues if language_of(name) == combined.written_in), combined.venue
    )
    return combined


def with_remarks(combined: Record, records: Sequence[Record]) -> Record:
    """Records that differ only in their remarks count as copies, so these are gathered from all of them."""
    if len(records) < 2 or not any(any(_remarks(record)) for record in records):
        return combined
    ranked = sorted(records, key=lambda record: (_precedence(record), repr(_remarks(record))), reverse=True)
    return replace(
        combined,
        citation_keys=tuple(sorted({key for record in ranked for key in record.citation_keys})),
        session=_first(ranked, "session"),
        award=_first(ranked, "award"),
        category=_first(ranked, "category"),
        files=_first_texts([record.files for record in ranked]),
        extra=_first_texts([record.extra for record in ranked]),
    )


def _first(records: Sequence[Record], name: str) -> Any:
    return next(filter(None, (getattr(record, name) for record in records)), None)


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

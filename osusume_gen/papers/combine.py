"""One record from several of the same paper, with every field that any of them has."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import msgspec

from osusume_gen.papers.paper import LANGUAGES, Language
from osusume_gen.papers.record import Record
from osusume_gen.papers.spelling import language_of, name_key, spelling_key

_Texts: TypeAlias = dict[Language, str]

_SINGLE = ("id", "foreign_id", "language", "year", "venue", "field", "url", "doi", "type")
_OPENING = 40  # letters by which a restricted abstract is known in another file


def content(record: Record) -> bytes:
    """What the record says, wherever it stands."""
    return msgspec.json.encode(msgspec.structs.replace(record, file="", line=None), order="deterministic")


def combine(records: Iterable[Record]) -> Record:
    """Where they disagree, a record with our own id wins, then the later revision, then the fuller."""
    ranked = sorted(records, key=_precedence, reverse=True)
    restricted = [spelling_key(text)[:_OPENING] for each in ranked for text in each.restricted.values()]
    abstracts = [_unrestricted(record, restricted) for record in ranked]
    combined = Record(
        title=_first_texts([record.title for record in ranked]),
        abstract=_first_texts(abstracts),
        keywords=_all_keywords(ranked),
        authors=_all_authors([record.authors for record in ranked]),
        references=tuple(dict.fromkeys(cited for record in ranked for cited in record.references)),
        citations=max((record.citations for record in ranked if record.citations is not None), default=None),
        model_written=tuple(dict.fromkeys(name for record in ranked for name in record.model_written)),
        file=ranked[0].file,
    )
    for name in _SINGLE:
        setattr(combined, name, next(filter(None, (getattr(record, name) for record in ranked)), None))
    venues = (record.venue for record in ranked if record.venue)
    combined.venue = next(
        (name for name in venues if language_of(name) == combined.written_in), combined.venue
    )
    return combined


def _precedence(record: Record) -> tuple[bool, str, int, bytes]:
    said = content(record)
    return bool(record.id), record.revised, len(said), said


def _unrestricted(record: Record, openings: Sequence[str]) -> _Texts:
    """An abstract that one source forbids is left out even where another repeats it unflagged."""
    if record.rights_held or not openings:
        return record.abstract
    keys = {language: spelling_key(text) for language, text in record.abstract.items()}
    return {
        language: text
        for language, text in record.abstract.items()
        if not any(opening in keys[language] for opening in openings)
    }


def _first_texts(choices: Sequence[_Texts]) -> _Texts:
    found = {language: text for texts in reversed(choices) for language, text in texts.items()}
    return {language: found[language] for language in LANGUAGES if language in found}


def _all_keywords(records: Sequence[Record]) -> dict[Language, tuple[str, ...]]:
    keywords = {}
    for language in LANGUAGES:
        words: dict[str, str] = {}
        for record in records:
            for word in record.keywords.get(language, ()):
                words.setdefault(spelling_key(word), word)
        if words:
            keywords[language] = tuple(words.values())
    return keywords


def _all_authors(bylines: Sequence[tuple[_Texts, ...]]) -> tuple[_Texts, ...]:
    authors, *others = sorted(map(list, bylines), key=len, reverse=True)
    for byline in others:
        places = {name_key(name): place for place, author in enumerate(authors) for name in author.values()}
        in_step = len(byline) == len(authors)
        for own_place, author in enumerate(byline):
            known = [places[key] for key in map(name_key, author.values()) if key in places]
            if known or (in_step and not author.keys() & authors[own_place].keys()):
                place = known[0] if known else own_place
                authors[place] = _first_texts([authors[place], author])
            elif _is_new(author, authors):
                authors.append(author)
    return tuple(authors)


def _is_new(author: _Texts, authors: Sequence[_Texts]) -> bool:
    """Whether nobody listed can be this person, under an initial or in the other script."""
    for other in authors:
        languages = author.keys() & other.keys()
        if not languages or any(_name_parts(author[one]) & _name_parts(other[one]) for one in languages):
            return False
    return True


def _name_parts(name: str) -> set[str]:
    return {part for part in name_key(name).split() if len(part) > 1}

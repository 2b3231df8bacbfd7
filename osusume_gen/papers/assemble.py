"""The cleaning that all foreign formats share: a reader finds the values, and this makes the record."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from osusume_gen.papers.markup import tidy, without_markup
from osusume_gen.papers.paper import LANGUAGES, Language, Reference
from osusume_gen.papers.record import BadRecordError, Record
from osusume_gen.papers.spelling import language_of
from osusume_gen.papers.values import read_language, read_type, read_year, split_keywords

Tagged: TypeAlias = tuple[str | None, str]
"""A value after its language tag, if it has one."""

_READING_TAG = re.compile("-(?:kana|latn|hira|hrkt)", re.IGNORECASE)
_KATAKANA = re.compile(r"[ァ-ヿ\s]+")
_SENTENCE = 12  # words


def untagged(texts: Iterable[str | None]) -> list[Tagged]:
    return [(None, text) for text in texts if text]


@dataclass(kw_only=True)
class Draft:
    """Values as a file gives them. Where there are several of a kind, the best comes first."""

    titles: Sequence[Tagged]
    subtitles: Sequence[Tagged] = ()
    abstracts: Sequence[Tagged] = ()
    restricted: Sequence[Tagged] = ()
    """Abstracts that are flagged as not for reuse."""
    keywords: Sequence[Tagged] = ()
    authors: Iterable[Sequence[Tagged]] = ()
    """Each person's names, in reading order already."""
    venues: Sequence[Tagged] = ()
    language: str | None = None
    date: str | None = None
    id: str | None = None
    doi: str | None = None
    url: str | None = None
    type: str | None = None
    field: str | None = None
    references: Iterable[str | Reference | None] = ()
    citations: int | None = None

    def record(self, clean: Callable[[str], str] = without_markup) -> Record:
        """A format whose parser has dealt with the markup passes `tidy`, so that "<b>" in its text stays."""
        title = _by_language(self.titles, clean)
        if not title:
            raise BadRecordError("the record has no title")
        for language, subtitle in _by_language(self.subtitles, clean).items():
            main = language if language in title else next(iter(title))
            title[main] = _with_subtitle(title[main], subtitle)
        record = Record(
            title=title,
            abstract=_by_language(self.abstracts, clean),
            restricted=_by_language(self.restricted, clean),
            keywords=_keywords(self.keywords, clean),
            authors=tuple(filter(None, (_person(names, clean) for names in self.authors))),
            language=read_language(self.language) if self.language else None,
            year=read_year(self.date) if self.date else None,
            foreign_id=tidy(self.id or "") or None,
            doi=tidy(self.doi or "") or None,
            url=tidy(self.url or "") or None,
            type=read_type(self.type) if self.type else None,
            field=clean(self.field or "") or None,
            references=tuple(dict.fromkeys(filter(None, self.references))),
            citations=self.citations,
        )
        venues = _by_language(self.venues, clean)
        record.venue = venues.get(record.written_in) or next(iter(venues.values()), None)
        return record


def _usable(values: Sequence[Tagged], clean: Callable[[str], str]) -> list[tuple[Language | None, str]]:
    """Readings and third languages are used only where there is nothing else."""
    main, others = [], []
    for tag, written in values:
        if text := clean(written):
            language = read_language(tag) if tag else None
            if tag and (not language or (language == "ja" and _READING_TAG.search(tag))):
                others.append((None, text))
            else:
                main.append((language, text))
    return main or [*others]


def _by_language(values: Sequence[Tagged], clean: Callable[[str], str]) -> dict[Language, str]:
    """The first text in each language. The tag says which, unless it is taken or plainly wrong."""
    if not values:
        return {}
    usable = _usable(values, clean)
    if len(usable) > 1:
        usable.sort(key=lambda value: (not value[0], not value[0] and bool(_KATAKANA.fullmatch(value[1]))))
    found: dict[Language, str] = {}
    for language, text in usable:
        script = language_of(text)
        trusted = language == "ja" and language not in found and text.count(" ") < _SENTENCE
        found.setdefault("ja" if trusted else script, text)
    return {language: found[language] for language in LANGUAGES if language in found}


def _with_subtitle(title: str, subtitle: str) -> str:
    if subtitle in title:
        return title
    if not subtitle[0].isalnum() or title[-1] in ":：?？!！":
        return f"{title} {subtitle}"
    return f"{title}{'：' if language_of(title) == 'ja' else ': '}{subtitle}"


def _keywords(values: Sequence[Tagged], clean: Callable[[str], str]) -> dict[Language, tuple[str, ...]]:
    usable = _usable(values, clean)
    tags = [language for language, _ in usable]
    found: dict[Language, dict[str, None]] = {"ja": {}, "en": {}}
    for language, text in usable:
        for word in split_keywords(text, one_of_many=len(tags) > 2 or tags.count(language) > 1):
            found["ja" if language == "ja" else language_of(word)][word] = None
    return {language: tuple(words) for language, words in found.items() if words}


def _person(names: Sequence[Tagged], clean: Callable[[str], str]) -> dict[Language, str]:
    """By script alone: a foreign author of a Japanese paper has a name tagged "ja" in Latin letters."""
    if len(names) == 1:
        name = clean(names[0][1])
        return {language_of(name): name} if name else {}
    found = {language_of(name): name for _, name in reversed(_usable(names, clean))}
    return {language: found[language] for language in LANGUAGES if language in found}

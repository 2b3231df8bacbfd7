"""Sorts the values of a record by language, from their tags and their text."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias, TypeVar

from osusume_gen.papers.language_codes import language_code
from osusume_gen.papers.paper import LANGUAGES, LanguageCode, Texts
from osusume_gen.papers.record import Record
from osusume_gen.papers.spelling import HIRAGANA, language_of
from osusume_gen.papers.third_languages import expected_language, is_english, third_language, written_language
from osusume_gen.papers.values import split_keywords

__all__ = [
    "Tagged",
    "keywords_by_language",
    "language_code",
    "plain_texts",
    "settle_languages",
    "texts_by_language",
    "untagged",
    "usable_values",
]

Tagged: TypeAlias = tuple[str | None, str]
"""A value after its language tag, if it has one."""
Value = TypeVar("Value")

_READING_TAG = re.compile(r"-(?:kana|hira|hrkt)|^(?:ja|jpn|zh|ko|ru)\w*-latn", re.IGNORECASE)
_KATAKANA = re.compile(r"[ァ-ヿ\s]+")
_HIRAGANA = re.compile(f"[{HIRAGANA}]")
_SENTENCE = 12  # words


def untagged(texts: Iterable[str | None]) -> list[Tagged]:
    return [(None, text) for text in texts if text]


def plain_texts(text: str) -> Texts:
    """A string with no tag, under the language that it is in."""
    return {written_language(text): text}


def usable_values(values: Sequence[Tagged], clean: Callable[[str], str]) -> list[Tagged]:
    """For names: readings and third languages are used only where there is nothing else."""
    coded = _coded(values, clean)
    return [value for value in coded if value[0] in (None, *LANGUAGES)] or [(None, text) for _, text in coded]


def texts_by_language(values: Sequence[Tagged], clean: Callable[[str], str]) -> Texts:
    """The first text in each language. The tag says which, unless it is taken or plainly wrong."""
    if not values:
        return {}
    coded = _coded(values, clean)
    if len(coded) > 1:
        coded.sort(key=lambda value: (not value[0], not value[0] and bool(_KATAKANA.fullmatch(value[1]))))
    found: Texts = {}
    for code, text in coded:
        if _is_third(code, text):
            language = code
        elif not (language := third_language(text)):
            trusted = code == "ja" and code not in found and text.count(" ") < _SENTENCE
            language = "ja" if trusted else language_of(text)
        found.setdefault(str(language), text)
    return _in_order(found)


def keywords_by_language(
    values: Sequence[Tagged], clean: Callable[[str], str]
) -> dict[LanguageCode, tuple[str, ...]]:
    coded = _coded(values, clean)
    codes = [code for code, _ in coded]
    found: dict[LanguageCode, dict[str, None]] = {}
    for code, text in coded:
        for word in split_keywords(text, one_of_many=len(codes) > 2 or codes.count(code) > 1):
            language = code if code == "ja" or _is_third(code, word) else third_language(word)
            found.setdefault(language or language_of(word), {})[word] = None
    return _in_order({language: tuple(words) for language, words in found.items()})


def settle_languages(record: Record) -> None:
    """Moves a title or keyword that was too short to tell to the third language of the rest of its record.

    A reader calls this last, on a record whose languages it has chosen. Keys that a user wrote must stay.
    """
    if not (expected := expected_language(record)):
        return
    for texts in (record.title, record.abstract, record.restricted):
        for language in LANGUAGES:
            if (
                language in texts
                and expected not in texts
                and third_language(texts[language], expected) == expected
            ):
                texts[expected] = texts.pop(language)
    found: dict[LanguageCode, list[str]] = {}
    for code, words in record.keywords.items():
        for word in words:
            moves = code in LANGUAGES and third_language(word, expected) == expected
            found.setdefault(expected if moves else code, []).append(word)
    record.keywords = _in_order({language: tuple(dict.fromkeys(words)) for language, words in found.items()})
    record.title, record.abstract = _in_order(record.title), _in_order(record.abstract)


def _coded(values: Sequence[Tagged], clean: Callable[[str], str]) -> list[Tagged]:
    """Cleaned, with codes for tags. Readings are used only where there is nothing else."""
    main: list[Tagged] = []
    readings: list[Tagged] = []
    for tag, written in values:
        if text := clean(written):
            if tag and _READING_TAG.search(tag):
                readings.append((None, text))
            else:
                main.append((language_code(tag) if tag else None, text))
    return main or readings


def _is_third(code: LanguageCode | None, text: str) -> bool:
    """Whether a tag names a third language, and the text does not plainly belie it."""
    if code is None or code in LANGUAGES:
        return False
    if language_of(text) == "ja":
        return 10 * len(_HIRAGANA.findall(text)) < len(text)
    return not is_english(text) and not (code in ("zh", "ko", "ru") and text.isascii())


def _in_order(values: dict[LanguageCode, Value]) -> dict[LanguageCode, Value]:
    if len(values) < 2:
        return values
    return {
        code: values[code] for code in sorted(values, key=lambda code: (code != "ja", code != "en", code))
    }

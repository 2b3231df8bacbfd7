"""Whether a name in Latin letters can be the reading of one in kanji, by Sudachi's dictionary."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from rapidfuzz.distance import Levenshtein

from osusume_gen.papers.romanisation import is_romaji, plain_words, standard_romaji
from osusume_gen.papers.spelling import ANY_KANJI, HIRAGANA, KANJI, KATAKANA, in_common_kanji

if TYPE_CHECKING:
    from sudachipy import Dictionary

_JAPANESE_WORD = re.compile(f"[{KANJI}{HIRAGANA}{KATAKANA}]+")
_LONGEST_PART = 4
_SHORTEST_WITH_A_SLIP = 6


@cache
def core_dictionary() -> "Dictionary":
    from sudachipy import Dictionary

    return Dictionary()


@lru_cache(maxsize=2**14)
def is_reading_of(latin: str, japanese: str) -> bool | None:
    """One part that agrees is enough, as family names change and given names have many readings.

    None where the family name is not in the dictionary, or may be Chinese or Korean.
    """
    parts = _JAPANESE_WORD.findall(in_common_kanji(japanese))
    if not any(map(ANY_KANJI.search, parts)):
        return None
    families = parts[:1]
    if len(parts) == 1:
        families = [parts[0][:length] for length in range(1, _LONGEST_PART + 1)]
        parts = families + [parts[0][-length:] for length in range(1, _LONGEST_PART + 1)]
    words = [standard_romaji(word) for word in plain_words(latin.replace("'", "")) if len(word) > 1]
    sounds = {sound for part in parts for sound in _entries(part)[0]}
    # A slip is allowed for such pairs as Yamasaki and Yamazaki.
    if any(
        Levenshtein.distance(word, sound) <= (len(word) >= _SHORTEST_WITH_A_SLIP)
        for word in words
        for sound in sounds
    ):
        return True
    family = max((part for part in families if _entries(part)[1]), key=len, default="")
    may_be_foreign = len(family) == 1 and not (is_romaji(latin) and min(map(len, words), default=0) > 3)
    return None if not family or not words or may_be_foreign else False


@lru_cache(maxsize=2**14)
def _entries(word: str) -> tuple[frozenset[str], bool]:
    """The word's readings in standard romaji, and whether it is a family name."""
    entries = list(core_dictionary().lookup(word))
    sounds = frozenset(_in_romaji(entry.reading_form()) for entry in entries)
    return sounds, any("姓" in entry.part_of_speech() for entry in entries)


def _in_romaji(katakana: str) -> str:
    """Unicode names each kana by its Kunrei spelling, as in KATAKANA LETTER SMALL YA."""
    names = (unicodedata.name(kana, "").lower().partition(" letter ")[2] for kana in katakana)
    spelt = re.sub("small tu(.)", r"\1\1", "".join(names))
    return standard_romaji(re.sub(".small ", "", spelt))

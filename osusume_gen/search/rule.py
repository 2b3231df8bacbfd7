"""How text is cut for search. `scripts/search/rule.js` cuts a query the same way, from `patterns()`.

Japanese has no spaces and no dictionary runs in a browser, so it is indexed by characters and pairs of
characters. Everything else is indexed by lightly stemmed words.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise
from string import ascii_lowercase

from osusume_gen.papers.spelling import JAPANESE, VARIANT_KANJI

# Japanese, with the marks that stand inside its words (ー, ゝ, 〇) and without the middle dot.
# Korean, whose words carry their particles, and Thai, which has no spaces, are searched the same way.
UNSPACED = f"{JAPANESE}〇ゝ-ゟー-ヿ가-힣ก-๎"

# British spellings become American: summarise, colour, centre, dialogue, defence, haemoglobin, oestrogen.
RESPELLING = (
    (r"(?<=[a-z]{3}[iy])s(?=(?:e[drs]?|ers|ing|ations?|ational|able)$)", "z"),
    (r"(?<=[a-z]{3}o)u(?=r(?:s|ed|ing|al|able|ites?|hoods?)?$)", ""),
    (r"(?<=[a-z]{2}[bt])re(?=s?$)", "er"),
    (r"(?<=[a-z]{2}og)ue(?=s?$)|(?<=[chknp])a(?=e[dmos][a-z])|^o(?=e[ds][a-z]{3})|(?<=^f)o(?=et)", ""),
    (r"(?<=defen|offen|licen)c(?=es?$)", "s"),
)
INFLECTIONS = (
    (r"(?<=[a-z]{2})ie[sd]$", "y"),
    (r"(?<=[a-z]{2}[a-hj-rtv-z])s$", ""),
    (r"(?<=[a-z]{2}([bdgmnpt]))\1(?:ing|ed)$|(?<=[a-z]{3}el)l(?:ing|ed)$|(?<=[a-z]{4})(?:ing|ed|e)$", ""),
)
# Applied in turn. Porter's stemmers differ between Python and JavaScript, and join "organ" to "organization".
STEMMING = RESPELLING + INFLECTIONS
PLAIN_LETTERS = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", **VARIANT_KANJI}
# A hyphen or an apostrophe within a word, which is as often left out: pre-training, Shin'ichi.
_HYPHENS, _APOSTROPHES = "-‐", "'’"
JOINER = f"[{_HYPHENS}](?=[a-z])|[{_APOSTROPHES}](?=[a-z]{{3}})"
SEPARATOR = "|"
"""Parts the texts of one field, such as two keywords, so that no phrase runs across them."""
WORD = rf"[^\W_{UNSPACED}]+(?:\+\+|#)?"
"""`_spans.find_words` finds the same words in whole passages."""

_RESPELLING = [(re.compile(pattern), replacement) for pattern, replacement in RESPELLING]
_INFLECTIONS = [(re.compile(pattern), replacement) for pattern, replacement in INFLECTIONS]
# Only a word that has one of these can match a pattern for British spellings, and few have.
_MAY_BE_BRITISH = re.compile("[iy]s[aei]|our|[bt]re|ogue|[ao]e|ence")
# The next two patterns start with a plain set of characters, since `re` skips quickly to one of those.
_JOINER = re.compile(f"[{_HYPHENS}{_APOSTROPHES}](?<=(?={JOINER}).)")
# Ordinary kana and kanji come through folding as they were, and composing them again is slow.
_NOT_ORDINARY = f"[^{SEPARATOR}ぁ-ゖァ-・、。\u4e00-\u9fff]"
_CHANGEABLE = re.compile(f"({_NOT_ORDINARY}{_NOT_ORDINARY}*)")
_UNIT = re.compile(rf"[{UNSPACED}]|{WORD}")
_NOT_PLAIN = re.compile(f"[\u0300-\u036f{''.join(PLAIN_LETTERS)}]")
_SPACE_BY_UNSPACED = re.compile(rf"\s(?:(?<=[{UNSPACED}]\s)\s*|(?<!\s\s)\s*(?=[{UNSPACED}]))")
_UNSPACED = re.compile(f"[{UNSPACED}]")


def patterns() -> dict[str, object]:
    """All that the browser needs to follow the rule."""
    return {"unspaced": UNSPACED, "stemming": STEMMING, "plainLetters": PLAIN_LETTERS, "joiner": JOINER}


def fold(text: str) -> str:
    """Without differences of width, case, accent and the form of a kanji."""
    if text.isascii():
        return text.lower()
    parts = _CHANGEABLE.split(text)
    parts[1::2] = map(_decomposed, parts[1::2])
    return unicodedata.normalize("NFC", _NOT_PLAIN.sub(_plain_letter, "".join(parts)))


@lru_cache(1024)
def _decomposed(text: str) -> str:
    return unicodedata.normalize("NFKD", text.replace("™", " ")).lower()


def _plain_letter(found: re.Match[str]) -> str:
    return PLAIN_LETTERS.get(found[0], "")


def has_unspaced(text: str) -> bool:
    return not text.isascii() and _UNSPACED.search(text) is not None


def close_up(text: str) -> str:
    """Without spaces beside Japanese, which come from names and line breaks and which nobody types."""
    return _SPACE_BY_UNSPACED.sub("", text) if has_unspaced(text) else text


def joined_words(folded: str) -> list[str]:
    """Each two words that a JOINER joins, written as one."""
    return [
        head + after.removesuffix(after.lstrip(ascii_lowercase))
        for before, after in pairwise(_JOINER.split(folded))
        if (head := before.removeprefix(before.rstrip(ascii_lowercase)))
    ]


@lru_cache(100_000)
def stem(word: str) -> str:
    """The word after each of STEMMING. Patterns that cannot match it are not tried."""
    if _MAY_BE_BRITISH.search(word):
        for pattern, replacement in _RESPELLING:
            word = pattern.sub(replacement, word)
    if word.endswith(("s", "e", "ed", "ing")):
        for pattern, replacement in _INFLECTIONS:
            word = pattern.sub(replacement, word)
    return word


def units(text: str) -> list[str]:
    """Stems and unspaced characters, in order. Joined, they are the key that a name is looked up by."""
    if text.isascii() and text.isalnum():
        return [stem(text.lower())]
    return [*map(stem, _UNIT.findall(fold(text)))]

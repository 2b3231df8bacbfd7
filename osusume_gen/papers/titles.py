"""How alike two titles are."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from itertools import islice
from unicodedata import normalize

from rapidfuzz.distance import OSA
from rapidfuzz.fuzz import ratio, token_sort_ratio

from osusume_gen.papers.paper import Texts
from osusume_gen.papers.spelling import HIRAGANA, spelling_key

_WORD = re.compile(r"\d+|[a-z]+|[\w+#]")
_NUMERAL = re.compile(r"\d+|[ivx]+|[a-z+#]|[一二三四五六七八九十上中下前後続]")

_LANGUAGE_REMARK = re.compile(
    r"(?:[(\[] ?|[,.] )(?:written )?in japanese(?: with english \w+)?\W*$|\((?:和文|日本語)\)\W*$"
)
_TITLE_BREAK = re.compile(r"[:?!.;(\[~〜。―—–─]| -|- |(?<=[^ -~])[ -]")
_GRAMMAR = re.compile(rf"に関する|[{HIRAGANA}於]+|\b(?:on|of|for|in|to|and|with|by|towards?)\b|\W")
_REWORDED_PERCENT = 92
_RELATED_PERCENT = 85
_MOST_BREAKS = 20
_GENERIC_WORDS = 2
_GENERIC_CHARACTERS = 5


class Likeness(IntEnum):
    UNLIKE = 0
    RELATED = 1
    """A word is changed or added, as in a revised title, or in the next chapter's."""
    NEAR = 2
    """Apart from a slip or a subtitle."""
    SAME = 3


def plain_title(title: str) -> str:
    """Without what citing authors add or drop at will."""
    text = normalize("NFKC", title).casefold()
    if "japanese" in text or not text.isascii():
        text = _LANGUAGE_REMARK.sub("", text).replace("ー", "")
    return f" {text}".replace(" a ", " ").replace(" an ", " ").replace(" the ", " ").strip() or title


def title_likeness(one: Texts, other: Texts) -> Likeness | None:
    """That of the closest pair in one language. None where they have no language in common."""
    return max((_likeness(one[code], other[code]) for code in one.keys() & other.keys()), default=None)


def is_reworded(one: Texts, other: Texts) -> bool:
    """Whether two titles have the same words, whatever their order and the grammar between them."""
    pairs = ((plain_title(one[code]), plain_title(other[code])) for code in one.keys() & other.keys())
    return any(
        not _differ_in_a_number(*pair)
        and token_sort_ratio(*(_GRAMMAR.sub(" ", title) for title in pair)) >= _REWORDED_PERCENT
        for pair in pairs
    )


def is_generic(titles: Texts) -> bool:
    """Whether many papers may bear this title, as with "Editorial" and 「巻頭言」."""
    return any(
        len(title.split()) <= _GENERIC_WORDS if title.isascii() else len(title) <= _GENERIC_CHARACTERS
        for title in titles.values()
    )


def _likeness(one: str, other: str) -> Likeness:
    texts = plain_title(one), plain_title(other)
    shorter, longer = sorted(map(spelling_key, texts), key=len)
    if shorter == longer:
        return Likeness.SAME
    if _differ_in_a_number(*texts) or (shorter not in longer and ratio(shorter, longer) < _RELATED_PERCENT):
        return Likeness.UNLIKE
    has_slip = OSA.distance(shorter, longer, score_cutoff=1) == 1 and is_slip(*texts)
    is_near = has_slip or _is_part_of(*texts) or _is_part_of(*texts[::-1])
    return Likeness.NEAR if is_near else Likeness.RELATED


def _differ_in_a_number(*titles: str) -> bool:
    """The parts of a series differ in a number alone."""
    numerals, other_numerals = (set(filter(_NUMERAL.fullmatch, _WORD.findall(title))) for title in titles)
    return bool(numerals - other_numerals and other_numerals - numerals)


def _is_part_of(part: str, title: str) -> bool:
    """Whether it is the title without its subtitle or its label, or cut short with an ellipsis."""
    key = spelling_key(part)
    if part.endswith("...") and spelling_key(title).startswith(key):
        return True
    return any(
        key in (spelling_key(title[: mark.start()]), spelling_key(title[mark.end() :]))
        for mark in islice(_TITLE_BREAK.finditer(title), _MOST_BREAKS)
    )


def is_slip(one: str, other: str) -> bool:
    """Whether the one letter in which two titles differ is a mistake, and not a number or another word."""
    words, other_words = Counter(_WORD.findall(one)), Counter(_WORD.findall(other))
    changed = [*(words - other_words), *(other_words - words)]
    if any(map(_NUMERAL.fullmatch, changed)):
        return False
    if all(word.isascii() for word in changed):
        return max(map(len, changed), default=5) >= 5 and not _opposites(changed)
    # One kanji more or less, or in another's place, often makes another word: 日英 and 日中, 線形 and 非線形.
    return not any("一" <= word <= "鿿" for word in changed)


def _opposites(words: Sequence[str]) -> bool:
    """Such as "symmetric" and "asymmetric", "micro" and "macro", or "BERT" and "mBERT"."""
    return len(words) == 2 and (
        words[0][0] != words[1][0] or {word[:5] for word in words} == {"micro", "macro"}
    )

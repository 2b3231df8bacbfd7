"""Names in Latin letters: their comparable form, and how two of them differ."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from sys import intern

from msgspec import Struct

from osusume_gen.papers import Name
from osusume_gen.papers.names import name_parts
from osusume_gen.papers.romanisation import folded_romaji, is_romaji_word, plain_letters

_WORD_BREAK = re.compile(r"[\s,]+|\.(?![-‐‑–])")
_TWO_PLAIN_WORDS = re.compile("[A-Z][a-z]+ [A-Z][a-z]+")
_HYPHEN = re.compile("[-‐‑–]")
_RUN_OF_INITIALS = re.compile(r"[A-Z]{2}|[B-DF-HJ-NP-TV-Z]{3}")
_LONG_FIRST_O = re.compile(r"\bo(?:o|h(?![aiueo]))", re.IGNORECASE)
# One syllable of Chinese, Korean or Vietnamese, in the usual romanisations.
_SYLLABLE = re.compile(
    r"(?:[zcstkpn]h|t[sz]|hs|ng|tr(?=an$|uong|inh)|[b-df-hj-np-tw-z])?[yw]?"
    r"(?:a[eiou]?|e[eiou]?|i(?:ao|eu|[aeou])?|o[aiou]?|u(?:ai|[aeio])?)(?:ng|nh|n)?"
    r"|choe|kim|lim|[pb]ark|[yjs]im|shim|nam|[lt]am|pham|baek|kwak|kwok|ahn|[ko]?oh|goh|suh|ng|nguyen|ryu|rhee|vu|vo|yip"
)
_TWO_SYLLABLES = re.compile(f"(?:{_SYLLABLE.pattern}){{1,2}}")
_SHORTEST_NICKNAME = 3


class LatinName(Struct, frozen=True, cache_hash=True, gc=False):
    """Words are without case, accents or hyphens. A name with no given name is only ever equal to itself."""

    key: str
    """Equal for spellings that differ only in case, accents, spaces and punctuation."""
    family: str
    given: tuple[str, ...] = ()
    initials: str = ""
    """The initials of the given names. A hyphenated name has one for each part."""
    suffix: str = ""
    sorted_words: str = ""
    """The same in either order. Romaji is as written here, and in one standard form in the other fields."""
    sorted_sounds: str = ""
    is_east_asian: bool = False
    """Chinese, Korean and Vietnamese family names are few, so unrelated people have like names."""
    is_romaji: bool = False
    has_long_first_o: bool = False
    """大野 (Ohno) and 小野 (Ono) are different names, though both may be written Ono."""

    @property
    def is_abbreviated(self) -> bool:
        return bool(self.given) and len(self.given[0]) == 1 and max(map(len, self.given)) == 1

    @property
    def fullness(self) -> tuple[int, int]:
        """The number of given names that are written out, and then of their letters."""
        lengths = list(map(len, self.given))
        return len(lengths) - lengths.count(1), sum(lengths) + len(self.suffix)


class Difference(IntEnum):
    """How two names that may be one person's differ, from the least doubtful to the most."""

    NONE = 0
    ROMAJI = 1
    """They are spellings of one Japanese name, as Taro Ito, Ito Taro and Tarou Itoh are."""
    MIDDLE_NAME = 2
    """One has no middle name, or only its initial."""
    DOUBTFUL = 3
    """Initials, a nickname, a suffix, or another order of a name that is not Japanese."""


def latin_name(name: Name) -> LatinName:
    spelling = name["en"]
    if "family" not in name and "body" not in name and _TWO_PLAIN_WORDS.fullmatch(spelling):
        # Most names are like this, and need none of the slower care below.
        first, family = map(intern, spelling.lower().split())
        return _from_words(spelling, first + family, family, (first,), first[0], "")
    key = plain_letters(spelling)
    parts = name_parts(name)
    written = list(filter(plain_letters, _WORD_BREAK.split(f"{parts.given} {parts.particle} {parts.family}")))
    if name.get("body") or len(written) < 2:
        return LatinName(key, key, sorted_words=key, sorted_sounds=key)
    if _initials_in(written[-1], spelling) and not _initials_in(written[0], spelling):
        # "Manning C. D."
        at = next(at for at, word in enumerate(written) if _initials_in(word, spelling))
        written = written[at:] + written[:at]
    family = plain_letters(written.pop())
    written = [piece for word in written for piece in _initials_in(word, spelling) or [word]]
    initials = "".join(plain_letters(piece)[:1] for word in written for piece in _HYPHEN.split(word))
    return _from_words(
        spelling, key, family, tuple(map(plain_letters, written)), initials, plain_letters(parts.suffix)
    )


def _from_words(
    spelling: str, key: str, family: str, given: tuple[str, ...], initials: str, suffix: str
) -> LatinName:
    # "Matsumoto Yu" and "Kouichiro Doi" are Japanese, though they end in one syllable.
    is_east_asian = _is_syllable(family) and not (is_romaji_word(family) and _is_japanese_word(given[0]))
    if is_east_asian:
        # "Yan Gao" is not "Yang Ao". "Wei Ming" is one given name, not Wei with a middle name.
        key = f"{key} {family}"
        if len(given) > 1 and all(len(word) > 1 and _is_syllable(word) for word in given):
            given = ("".join(given),)
    words = sounds = " ".join(sorted((family, *given)))
    is_romaji = long_o = False
    if not is_east_asian and is_romaji_word(family):
        is_romaji = len(given) == 1 and len(given[0]) > 1 and is_romaji_word(given[0])
        long_o = is_romaji and bool(_LONG_FIRST_O.search(spelling))
        family, given = folded_romaji(family), tuple(map(folded_romaji, given))
        sounds = " ".join(sorted((family, *given)))
    return LatinName(key, family, given, initials, suffix, words, sounds, is_east_asian, is_romaji, long_o)


def difference(one: LatinName, other: LatinName) -> Difference | None:
    """None where the two cannot be one person's name."""
    if one.key == other.key:
        return Difference.NONE
    if not (one.given and other.given) or (one.suffix and other.suffix and one.suffix != other.suffix):
        return None
    same_words = one.sorted_words == other.sorted_words or one.sorted_sounds == other.sorted_sounds
    if same_words and not (one.is_abbreviated or other.is_abbreviated):
        same_sound = one.has_long_first_o == other.has_long_first_o and one.suffix == other.suffix
        is_japanese = one.is_romaji and other.is_romaji
        return Difference.ROMAJI if is_japanese and same_sound else Difference.DOUBTFUL
    if one.family != other.family:
        return Difference.DOUBTFUL if _is_turned(one, other) or _is_turned(other, one) else None
    if one.is_abbreviated or other.is_abbreviated:
        fits = one.initials[0] == other.initials[0] and _align(one.initials[1:], other.initials[1:])
        return Difference.DOUBTFUL if fits else None
    first, other_first = one.given[0], other.given[0]
    if first == other_first and len(first) > 1:
        if not _align(one.given[1:], other.given[1:]):
            return None
        return Difference.MIDDLE_NAME if one.suffix == other.suffix else Difference.DOUBTFUL
    shortens = _abbreviates(first, other_first) or (
        _is_nickname(first, other_first) and not one.is_east_asian
    )
    if shortens and _align(one.given[1:], other.given[1:]) and not _goes_by_another_name(one, other):
        return Difference.DOUBTFUL
    # "J. Ross Quinlan" is also "Ross Quinlan".
    longer, shorter = (one, other) if len(one.given) > len(other.given) else (other, one)
    return Difference.DOUBTFUL if len(longer.given[0]) == 1 and longer.given[1:] == shorter.given else None


@lru_cache(maxsize=2**17)
def _is_syllable(word: str) -> bool:
    return bool(_SYLLABLE.fullmatch(word))


def _is_japanese_word(word: str) -> bool:
    """Romaji that does not also read as a Chinese or Korean given name, of one syllable or two."""
    return is_romaji_word(word) and not _TWO_SYLLABLES.fullmatch(word)


def _goes_by_another_name(one: LatinName, other: LatinName) -> bool:
    """Whether they are like "R. Andrew Roe" and "Ross Roe"."""
    shorter, longer = sorted((one.given, other.given), key=len)
    return len(shorter) == 1 and len(longer[0]) == 1


def _is_turned(short: LatinName, full: LatinName) -> bool:
    """Whether they are like "T. Yamada" and "Yamada Taro"."""
    return full.is_romaji and full.given == (short.family,) and short.given == (full.family[0],)


def _align(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether the fewer middle names are among the more, in order, in full or as initials."""
    fewer, more = (one, iter(other)) if len(one) < len(other) else (other, iter(one))
    return all(any(_abbreviates(word, candidate) for candidate in more) for word in fewer)


def _abbreviates(one: str, other: str) -> bool:
    return one in (other, other[0]) or other == one[0]


def _is_nickname(one: str, other: str) -> bool:
    """Chris for Christopher. A shorter ending (Paul, Paula) or Japanese (Ken, Kentaro) makes another name."""
    short, long = sorted((one, other), key=len)
    return (
        long.startswith(short)
        and _SHORTEST_NICKNAME <= len(short) <= len(long) - 3
        and not is_romaji_word(long)
    )


def _initials_in(word: str, spelling: str) -> list[str]:
    """The letters of "C", "J.-P" or "CD". "LI" and "WU" are family names in capitals."""
    if len(word) == 1:
        return [word] if word.lower() != word.upper() else []
    if not word.isupper():
        return []
    pieces = _HYPHEN.split(word.replace(".", ""))
    if all(len(piece) == 1 for piece in pieces):
        return pieces
    is_run = _RUN_OF_INITIALS.fullmatch(word) and not _is_syllable(word.lower()) and not spelling.isupper()
    return list(word) if is_run else []

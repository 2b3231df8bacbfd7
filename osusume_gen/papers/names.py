"""One author's name as the record wants it: 「姓 名」 or "Given Family", and its parts."""

import re
from functools import lru_cache
from typing import NamedTuple

from osusume_gen.papers.paper import Name
from osusume_gen.papers.romanisation import is_romaji
from osusume_gen.papers.spelling import language_of

GENERATION = re.compile(r"(?:Jr|Sr|II|III|IV|2nd|3rd)\.?")
INITIALS = re.compile(r"(?:[A-ZÀ-ÖØ-ÞČŁŠŽ]\.?[ -]?){1,4}")
LEGAL_FORM = re.compile(r"(?:Inc|Ltd|LLC|Co|Corp|GmbH)\.?")
_PARTICLE = re.compile(
    r"v[ao]n|vom|zur?|de[rnli]?|dell[ae]|degli|d[aiou]|d[aoe]s|l[aeo]s?|te[nr]?|op|het|a[fvl]|el|bin|binti|ibn|ben"
)
_BODY = re.compile(
    r"\b(?:Inc|Ltd|LLC|Corp|GmbH|University|Institutes?|Society|Ministry|Department|Organi[sz]ation|Consortium"
    r"|Committee|Commission|Association|Agency|Administration|Collaboration|Collaborators|Investigators|Group"
    r"|Team|Foundation|Laborator(?:y|ies)|Corporation|Academy|Government|Nations)\b|\bCo\."
    r"|\S (?:of|for|and|on|the|&) \S"
    r"|学会|委員会|研究[所会室班科]|協会|協議会|審議会|機構|財団|法人|会社|編集部|事務局|図書館|内閣府"
    r"|センター$|グループ|チーム|プロジェクト|^\S{2,}(?:大学|[省庁局])$"
)
# These are family names too, so they mark a body only in a long name without initials.
_BODY_IF_LONG = re.compile(
    r"\b(?:Council|Cent(?:er|re)|Office|Board|Bureau|Project|Network|College|School)\b"
)
_SHORT_NAMES = re.compile(r"[LJQNYS]I|[WXYLHSDGFZQ]U|[HYG]E|[HKLJ]O|[MH]A|NG|OH|AN|AI")
_PLAIN_NAME = re.compile("([A-Z][a-z]+)(,)? (?![JS]r$)([A-Z][a-z]+)")
_HANGUL = re.compile("[가-힣]")
_ASIDES = re.compile(
    r"[,，(（] ?\d{4}-(?:\d{4})?[)）.]?$"  # a catalogue's years of birth and death
    r"| ?[(（\[](?:[\d, -]+X?|[^()（）]{1,40}(?:[大研社院所]|大学|高専|学部|研究科))[)）\]]$"  # an id, an employer
    r"|[*＊∗⋆★†‡§¶✉○〇◯◎●◊◇◆♢△▲☆]\d?|\^(?:\([^()]{1,9}\)|\w)?|[⁰¹²³⁴-⁹⁽⁾˒]|, ?null$|[ 　]著$"
)
_NO_INITIALS = ("Jr", "Sr", "III", "2nd", "3rd")  # "II" and "IV" may be
_EDITOR = re.compile(r"^([^,]+,[^,]+), (?:Ed|Comp)\.?$")  # ERIC's mark; in "Roe, Ed" it is a name
_AFFILIATION_NUMBER = re.compile(r"(?<=[^\W\d_]{2}| [^\W\d_])\d(?:,\d)*[)）]?(?=,|$)")


class NameParts(NamedTuple):
    """A part that the name lacks is empty. A body, or a name that cannot be parted, is all `family`."""

    family: str
    given: str = ""
    particle: str = ""
    suffix: str = ""


def name_parts(name: Name) -> NameParts:
    """The parts of the Latin spelling, else of the Japanese one: as stated, or as the spelling suggests."""
    if "family" in name:
        return NameParts(
            name["family"], name.get("given", ""), name.get("particle", ""), name.get("suffix", "")
        )
    spelling = name.get("en") or name.get("ja", "")
    return NameParts(spelling) if name.get("body") else _default_parts(spelling)


def read_name(text: str, *, initials_last: bool = True) -> Name:
    """From "Family, Given", "FAMILY Given", "Family G." or a name that is in order already.

    Without `initials_last`, "Sriram K" stays in its order, as many people in India write their names.
    """
    if (plain := _PLAIN_NAME.fullmatch(text)) and not is_body(text):
        # Most names are like this, and need none of the slower care below.
        return {"en": f"{plain[3]} {plain[1]}" if plain[2] else text}
    text = " ".join(_ASIDES.sub("", _EDITOR.sub(r"\1", text)).split())
    # EndNote marks a body by a last comma, and doubles the commas within it.
    is_marked = text.endswith(",") and language_of(text) == "en" and text.count(",") != 2
    parts = comma_parts(text)
    if not parts:
        return {}
    if len(parts) == 2 and " " not in parts[0] and _BODY.match(parts[0]) and not INITIALS.fullmatch(parts[1]):
        return body_name(f"{parts[1]} {parts[0]}")  # "Organization, World Health"
    if is_body(text) or (is_marked and (" " in parts[0] or ",," in text) and not GENERATION.search(text)):
        return body_name(text.replace(",,", ",").rstrip(", "))
    parts = comma_parts(_AFFILIATION_NUMBER.sub("", text))
    suffix = next(filter(GENERATION.fullmatch, parts[1:]), "")
    if suffix:
        parts.remove(suffix)
    if len(parts) == 1:
        return _without_comma(parts[0], suffix, initials_last)
    if all(map(INITIALS.fullmatch, parts[2:])):
        return join_name(NameParts(parts[0], " ".join(parts[1:]), suffix=suffix))
    return _spelt(text)


def join_name(parts: NameParts) -> Name:
    """The parts are kept only where the spelling alone would be parted otherwise."""
    spelling = f"{parts.given} {parts.family}"
    plain = _PLAIN_NAME.fullmatch(spelling)
    if plain and not (plain[2] or parts.particle or parts.suffix or is_body(spelling)):
        return {"en": spelling}
    family, given, particle, suffix = (" ".join(_ASIDES.sub("", part).split()) for part in parts)
    family = f"{particle} {family}".strip()
    rest, _, last = family.rpartition(" ")
    if rest and not suffix and GENERATION.fullmatch(last):
        family, suffix = rest.rstrip(","), last
    if not family or not given:
        return _spelt(f"{family or given} {suffix}".strip())
    if language_of(family + given) == "ja":
        return {"ja": f"{family} {given} {suffix}".strip()}
    name: Name = {
        "en": f"{family} {given}" if _HANGUL.match(family) else f"{given} {family} {suffix}".strip()
    }
    words = given.split()
    while len(words) > 1 and _PARTICLE.fullmatch(words[-1]):  # "Beethoven, Ludwig van"
        family = f"{words.pop()} {family}"
    if len(words) > 1 and not suffix and words[-1].rstrip(".") in _NO_INITIALS:  # "King, Martin Jr."
        return join_name(NameParts(family, " ".join(words[:-1]), suffix=words[-1]))
    particle, family = _split_particle(family)
    stated = NameParts(family, " ".join(words), particle, suffix)
    if stated != _default_parts(name["en"]):
        name["family"], name["given"] = stated.family, stated.given
        if particle:
            name["particle"] = particle
        if suffix:
            name["suffix"] = suffix
    return name


def body_name(text: str) -> Name:
    return {**_spelt(text), "body": True} if text else {}


@lru_cache(maxsize=64)  # A name is asked about several times in a row.
def is_body(text: str) -> bool:
    """Whether the words are those of an organisation's name."""
    return bool(
        _BODY.search(text) or (text.count(" ") > 1 and "." not in text and _BODY_IF_LONG.search(text))
    )


def is_particle(word: str) -> bool:
    return bool(_PARTICLE.fullmatch(word))


def comma_parts(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.replace("，", ",").split(","))))


def family_and_initials(text: str, *, surely: bool = True) -> tuple[str, str] | None:
    """The halves of "Varga I." or "Griffin DK". Those of "Wei LI" only if they need not be sure."""
    if text[-1:].islower():
        return None
    words = text.split()
    count = next((at for at, word in enumerate(words) if INITIALS.fullmatch(word)), 0)
    family, initials = " ".join(words[:count]), " ".join(words[count:])
    if not family or not INITIALS.fullmatch(initials) or GENERATION.fullmatch(initials):
        return None
    if surely and (_is_word(initials) or _SHORT_NAMES.fullmatch(initials)):
        return None
    return family, initials


def _without_comma(text: str, suffix: str, initials_last: bool) -> Name:
    if initials_last and language_of(text) == "en":
        rest, _, last = text.rpartition(" ")
        if GENERATION.fullmatch(last) and family_and_initials(rest):
            text, suffix = rest, last
        if halves := family_and_initials(text):
            return join_name(NameParts(*halves, suffix=suffix))
    family, _, given = text.partition(" ")
    if family.isupper() and given.istitle() and " " not in given and is_romaji(given) and _is_word(family):
        return join_name(NameParts(family, given, suffix=suffix))
    return _spelt(f"{text} {suffix}".strip())


def _spelt(text: str) -> Name:
    """By script alone: a foreign author of a Japanese paper has a name tagged "ja" in Latin letters."""
    if not text:
        return {}
    return {"ja": text} if language_of(text) == "ja" else {"en": text}


@lru_cache(maxsize=2**16)
def _default_parts(spelling: str) -> NameParts:
    words = spelling.replace(",", " ").split()
    if len(words) < 2 or is_body(spelling):
        return NameParts(spelling)
    if language_of(spelling) == "ja" or _HANGUL.match(spelling):
        return NameParts(words[0], " ".join(words[1:]))
    if len(words) == 2 and "," not in spelling and not is_particle(words[0]):
        # Most names are like this, and need none of the slower care below.
        return NameParts(words[1], words[0])
    suffix = words.pop() if len(words) > 2 and GENERATION.fullmatch(words[-1]) else ""
    before, comma, _ = spelling.partition(",")
    if comma and 0 < (count := len(before.split())) < len(words):  # a paper record is not put in order
        words, start = words[count:] + words[:count], len(words) - count
    else:
        start = next((at for at, word in enumerate(words[:-1]) if is_particle(word)), len(words) - 1)
    particle, family = _split_particle(" ".join(words[start:]))
    return NameParts(family, " ".join(words[:start]), particle, suffix)


def _split_particle(family: str) -> tuple[str, str]:
    """Only a particle in lower case is one: "Van Durme" is filed under V, and "van Noord" under N."""
    words = family.split()
    count = next((at for at, word in enumerate(words[:-1]) if not word.islower()), len(words) - 1)
    return " ".join(words[:count]), " ".join(words[count:])


def _is_word(capitals: str) -> bool:
    """As against initials."""
    return capitals.isalpha() and len(capitals) > 2 and any(vowel in capitals for vowel in "AIUEO")

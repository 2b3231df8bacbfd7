"""Lists of authors: parting them into names, pairing two scripts, and noticing "et al."."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from osusume_gen.papers.details import find_orcid
from osusume_gen.papers.name_readings import is_reading_of
from osusume_gen.papers.names import (
    GENERATION,
    INITIALS,
    LEGAL_FORM,
    NameParts,
    body_name,
    comma_parts,
    family_and_initials,
    is_body,
    is_particle,
    join_name,
    read_name,
)
from osusume_gen.papers.paper import Name
from osusume_gen.papers.romanisation import is_romaji
from osusume_gen.papers.spelling import ANY_KANJI, HIRAGANA, KANJI, language_of, name_key

OTHERS = "others"
_OTHERS = re.compile(
    r"(?:^|[,;]? |,)(?:and |& )?(?:et\.? ?al\.?|others)$|(?:^|[ 　、，,])(?:ほか|他)(?:\d+名)?$|ほか$", re.I
)
_NOBODY = re.compile(
    r"\[?no authors? (?:name available|listed)\]?|\[?anonymous\]?,?|null|n/a|[\W_]*", re.IGNORECASE
)
# The commonest kind of cell needs no care: "Ada Roe; Poe, Ben".
_PLAIN_LIST = re.compile("(?:[A-Z][a-z]+,? [A-Z][a-z]+; )+[A-Z][a-z]+,? (?!Al$|Others$)[A-Z][a-z]+")
_READING_TAG = re.compile("-(?:kana|hira|hrkt)", re.IGNORECASE)
_READING = re.compile(rf"[{HIRAGANA}アイウエオ-ンャュョ]+[,， 　]+[{HIRAGANA}アイウエオ-ンャュョ]+")
_OUTSIDE_BRACKETS = r"(?![^()（）]{0,40}[)）])"
_LIST_MARK = re.compile(rf"[;；、|｜/／\n]{_OUTSIDE_BRACKETS}")
_AND = re.compile(
    rf"(?:(?:^|,? )(?:and|&) |(?<=[{KANJI}{HIRAGANA}]) ?[・･] ?(?=[{KANJI}])){_OUTSIDE_BRACKETS}"
)
# KAKEN writes "姓 名 university, faculty, post (researcher number)".
_WITH_POST = re.compile(r"^(\S+ \S+) [^\n,]+, [^\n]+\(\d{8}\)$", re.MULTILINE)
_AFTER_INITIALS = re.compile(r",? (?:Jr|Sr|II|III|2nd|3rd|et al)\.?$|[*†‡]+$")
_LONG_FAMILY_NAME = re.compile("勅使[河川]原|小比類巻|武者小路|長[宗曽]我部|大豆生田|[一二]番[ケヶ]瀬")
# Double family names and double given names are mostly Spanish or Portuguese.
_IBERIAN_FAMILY_NAME = re.compile(
    r"\w{3,}[eé]z|Garc[ií]a|D[ií]az|Ruiz|Moreno|Muñoz|Romero|Torres|Navarro|Castro|Ortiz|Flores|Silva|Santos"
    r"|Oliveira|Souza|Pereira|Ferreira|Costa|Rodrigues|Almeida|Vargas|Morales|Ramos|Reyes|Ortega"
)
_SECOND_GIVEN_NAME = re.compile(
    r"Mar[ií]a|Marie|Jos[eé]|Lu[ií]s|Luisa|Carlos|Manuel|Antonio|Ant[oó]nio|Isabel|Carmen|Elena|Teresa|Paula"
    r"|Miguel|Javier|Pablo|Pedro|Ignacio|Ann|Anne|Jane|Beth|Louise|Elizabeth"
)


class WrittenName(NamedTuple):
    """One spelling of an author, as a file gives it: whole in `text`, or in parts."""

    text: str = ""
    parts: NameParts | None = None
    body: bool = False
    tag: str | None = None
    """The language tag."""
    orcid: str | None = None

    @property
    def whole(self) -> str:
        return ", ".join(filter(None, self.parts)) if self.parts else self.text


Author: TypeAlias = Sequence[WrittenName]
"""One author's spellings, the best first."""


def read_byline(authors: Iterable[Author], clean: Callable[[str], str]) -> tuple[tuple[Name, ...], bool]:
    """The names, and whether the list says that there are more."""
    written = [tuple(author) for author in authors if author]
    initials_last = _have_initials_last(author[0].text for author in written if not author[0].body)
    found = [_read_author(author, clean, initials_last) for author in written]
    return tuple(name.copy() for name, _ in found if name), any(more for _, more in found)


def split_names(text: str, *, family_first: bool | None = None) -> list[str]:
    """The names in one cell, then `OTHERS` if it ends in "et al.".

    A comma may part two people, or one person's family and given names. `family_first` settles a doubt.
    """
    if _PLAIN_LIST.fullmatch(text):
        return text.split("; ")
    text, more = _OTHERS.subn("", _WITH_POST.sub(r"\1", text).strip("[] "))
    pieces = [piece.strip(" 　,，") for piece in _LIST_MARK.split(text)]
    commas_are_within = len(pieces) > 1 and (";" in text or "；" in text)
    names = []
    for piece in filter(None, pieces):
        people = list(filter(None, _AND.split(piece)))
        first = next(iter(comma_parts(people[0])), "") if people else ""
        if is_body(first) or (is_body(piece) and "," not in piece and " " not in first):
            names.append(piece)
        else:
            names += [
                name
                for each in people
                for name in ([each] if commas_are_within else _at_commas(each, family_first))
            ]
    return _with_initials_last(names) + [OTHERS] * more


def names_in_field(text: str) -> list[WrittenName]:
    """A field that is meant for one name, in which people also put several."""
    if text.isascii() and ";" not in text and text.count(",") < 2:
        return [WrittenName(text)]
    parts = comma_parts(text)
    is_list = (
        "、" in text
        or (";" in text and "&" not in text)
        or (len(parts) > 1 and language_of(text) == "ja" and not re.search(r"\d{4}-", text))
        or (len(parts) > 2 and all(" " in part for part in parts) and not text.endswith(","))
    )
    return list(map(WrittenName, split_names(text) if is_list else [text]))


def writes_family_first(cells: Iterable[str]) -> bool | None:
    """How a column writes its names, by the cells that leave no doubt. None if there are none."""
    votes = 0
    for cell in cells:
        parts = comma_parts(cell)
        if len(parts) > 1 and language_of(cell) == "en":
            if ";" in cell or " " not in parts[0] or " " not in parts[1]:
                votes += 1
            elif len(parts) > 2:
                votes -= 1
    return votes > 0 if votes else None


def side_by_side(*bylines: Sequence[WrittenName]) -> list[Author]:
    """Each person's names, from lists of the same people in two scripts. Other lists follow one another."""
    if len(bylines) == 1:
        return [(name,) for name in bylines[0]]
    others: list[Author] = [(name,) for names in bylines for name in names if _is_others(name)]
    lists = [kept for names in bylines if (kept := [name for name in names if not _is_others(name)])]
    if len(lists) != 2 or len({language_of("".join(name.whole for name in names)) for names in lists}) == 1:
        # Two authors in one list may share a name, but a later list only repeats the name.
        people: list[Author] = []
        for names in lists:
            known = {name_key(person[0].whole) for person in people}
            people += [(name,) for name in names if not known or name_key(name.whole) not in known]
        return people + others
    if len(lists[0]) == len(lists[1]):
        return [*zip(*lists, strict=True), *others]
    # Which name goes with which is unknown, and a wrong pair is worse than none.
    return [*((name,) for name in max(lists, key=len)), *others]


def gather_spellings(names: Sequence[WrittenName]) -> list[Author]:
    """Repositories list each author in kanji, in kana and in Latin letters, as if these were three people."""
    if all(name.whole.isascii() for name in names):
        return [(name,) for name in names]
    kanji = [name for name in names if ANY_KANJI.search(name.whole) and not _is_others(name)]
    readings = [name for name in names if _READING.fullmatch(name.whole)]
    if readings and len(readings) == len(kanji):
        names = [name for name in names if name not in readings]
    japanese = [name for name in names if language_of(name.whole) == "ja" and not _is_others(name)]
    latin = [name for name in names if name not in japanese and not _is_others(name)] if japanese else []
    if latin and len(japanese) == len(latin) and _are_the_same_people(japanese, latin):
        return [*zip(japanese, latin, strict=True), *((name,) for name in names if _is_others(name))]
    return [(name,) for name in names]


def _are_the_same_people(japanese: Sequence[WrittenName], latin: Sequence[WrittenName]) -> bool:
    """Co-authors may also write their names in different scripts, so the readings must not speak against it."""
    verdicts = [is_reading_of(one.whole, other.whole) for one, other in zip(latin, japanese, strict=True)]
    if verdicts.count(True) > verdicts.count(False):
        return True
    return False not in verdicts and len(latin) <= 2 * sum(is_romaji(name.whole) for name in latin)


@lru_cache(maxsize=2**16)
def _read_author(
    author: tuple[WrittenName, ...], clean: Callable[[str], str], initials_last: bool
) -> tuple[Name, bool]:
    found: Name = {}
    more = False
    for written in [each for each in author if not _READING_TAG.search(each.tag or "")] or author:
        name, has_others = _read_spelling(written, clean, initials_last)
        more |= has_others
        if "ja" in name and "ja" not in found:
            found = name | found
        elif "en" in name and ("en" not in found or found == {"en": name["en"]}):
            found |= name  # a later spelling may only add the parts of the same name
    if found and (orcid := next(filter(None, (find_orcid(each.orcid or "") for each in author)), None)):
        found["orcid"] = orcid
    return found, more


def _read_spelling(
    written: WrittenName, clean: Callable[[str], str], initials_last: bool
) -> tuple[Name, bool]:
    if written.parts and written.parts.family and written.parts.given and not _is_others(written):
        name = join_name(NameParts(*map(clean, written.parts)))
        return body_name(name.get("en") or name.get("ja", "")) if written.body else name, False
    if written.parts and not written.body and not re.search("[,，]", written.whole):
        text, more = _OTHERS.subn("", clean(written.whole))
        return body_name(text) if is_body(text) else join_name(NameParts(text)), bool(more)
    text, more = _OTHERS.subn("", clean(written.whole))
    if _NOBODY.fullmatch(text):
        return {}, bool(more)
    return body_name(text) if written.body else read_name(text, initials_last=initials_last), bool(more)


def _is_others(name: WrittenName) -> bool:
    return bool(_OTHERS.fullmatch(name.whole.replace(",", "")) or name.whole == "al., et")


def _at_commas(text: str, family_first: bool | None) -> list[str]:
    parts: list[str] = []
    for part in filter(
        None, map(str.strip, re.split(rf"[,，](?!\d[)）]?(?:[,，]|$)){_OUTSIDE_BRACKETS}", text))
    ):
        if parts and (GENERATION.fullmatch(part) or LEGAL_FORM.fullmatch(part)):
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    if len(parts) < 2:
        return [text]
    if len(parts) % 2 or _are_whole_names(parts, family_first):
        return parts
    return [f"{family}, {given}" for family, given in zip(parts[::2], parts[1::2], strict=True)]


def _are_whole_names(parts: Sequence[str], family_first: bool | None) -> bool:
    if language_of("".join(parts)) == "ja":
        return all("・" in part for part in parts) or any(
            _is_whole_japanese_name(part, may_be_given=bool(at % 2)) for at, part in enumerate(parts)
        )
    if not all(" " in part and not INITIALS.fullmatch(part) for part in parts):
        return False
    if len(parts) > 2 or family_and_initials(parts[0], surely=False):
        return True
    family, given = parts[0].split(), parts[1].split()
    if is_particle(family[0]) or re.fullmatch(r"(?:[A-Z]\.-?)+", given[-1]):
        return False
    if family_first is not None:
        return not family_first
    return not (_IBERIAN_FAMILY_NAME.fullmatch(family[0]) or _SECOND_GIVEN_NAME.fullmatch(given[-1]))


def _is_whole_japanese_name(part: str, *, may_be_given: bool) -> bool:
    kanji = len(ANY_KANJI.findall(part))
    if not kanji or _LONG_FAMILY_NAME.fullmatch(part):
        return False
    return len(part.split()) > 1 or kanji > 3 or len(part) > 3 + may_be_given


def _have_initials_last(names: Iterable[str]) -> bool:
    """Whether that is the style of the whole list, and not one author's way to write a name."""
    return all(
        family_and_initials(_AFTER_INITIALS.sub("", name), surely=False)
        or is_body(name)
        or _OTHERS.fullmatch(name)
        for name in names
    )


def _with_initials_last(names: list[str]) -> list[str]:
    """In "Griffin DK, Smith JAB." the first name shows how to read the second."""
    if len(names) < 2 or not _have_initials_last(names):
        return names
    if not any("," not in name and family_and_initials(name) for name in names):
        return names
    if re.search(r"[A-Z]\.$", names[-1]) and not any("." in name for name in names[:-1]):
        names = [*names[:-1], names[-1][:-1]]  # the full stop ends the list, and is no initial's
    halves = (
        None if "," in name or is_body(name) else family_and_initials(name, surely=False) for name in names
    )
    return [", ".join(pair) if pair else name for pair, name in zip(halves, names, strict=True)]

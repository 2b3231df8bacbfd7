"""What a query may be the name of: a term, an author, or a word that has translations."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from osusume_gen.papers import Language
from osusume_gen.search import rule

PAGES_FOR_A_KEY = 6
MOST_SYNONYMS = 3
_MIDDLE_INITIALS = re.compile(r"(?<=\w\w)(?: (?:[A-Z]\.){1,3}| [A-Z])+(?= \w\w)")


class SuggestedPage(Struct, frozen=True, array_like=True):
    """A term's or an author's page, as the search box offers it."""

    address: str
    label: str
    language: Language
    papers: int
    number: int
    """Its place among the terms or the authors, which tells the file that has more about it."""


class NameEntry(Struct, omit_defaults=True):
    term: SuggestedPage | None = None
    """The term that has the key as a spelling."""
    compounds: list[SuggestedPage] = []
    """The terms that end with the key."""
    authors: list[SuggestedPage] = []
    translations: Sequence[str] = ()
    synonyms: Sequence[str] = ()


def name_table(
    terms: Iterable[tuple[SuggestedPage, Sequence[str]]],
    authors: Iterable[tuple[SuggestedPage, Sequence[str]]],
    translations: Iterable[Mapping[str, Sequence[str]]],
) -> dict[str, NameEntry]:
    """Each page comes with its spellings. Earlier pages and translations win where keys are crowded."""
    table: defaultdict[str, NameEntry] = defaultdict(NameEntry)
    for page, spellings in terms:
        for spelling in spellings:
            entry = table[_key(spelling)]
            entry.term = entry.term or page
            entry.synonyms = entry.synonyms or _others(spelling, spellings)
        for key in {key for spelling in spellings for key in _tails(spelling)}:
            if len(table[key].compounds) < PAGES_FOR_A_KEY:
                table[key].compounds.append(page)
    for page, spellings in authors:
        for key in {*map(_key, {form for name in spellings for form in _typed_forms(name)})}:
            table[key].authors.append(page)
    for words in translations:
        for word, others in words.items():
            entry = table[_key(word)]
            entry.translations = entry.translations or others
    table.pop("", None)
    return table


def related_table(related: Mapping[str, Sequence[str]]) -> dict[str, Sequence[str]]:
    """Of the words that share a key, such as "talk" and "talking", the shortest gives its related words."""
    return {key: related[word] for word in sorted(related, key=len, reverse=True) if (key := _key(word))}


def name_forms(name: str) -> list[str]:
    """As written, and with its last part first."""
    head, _, last = name.rpartition(" ")
    return list(dict.fromkeys([name, f"{last} {head}".strip()]))


def _key(text: str) -> str:
    return "".join(rule.units(text))


def _others(spelling: str, spellings: Iterable[str]) -> list[str]:
    """The term's other spellings, without those that contain this one, since a search finds them anyway."""
    return [other for other in spellings if _key(spelling) not in _key(other)][:MOST_SYNONYMS]


def _typed_forms(name: str) -> Iterator[str]:
    """People seldom type an author's middle initials, and citations cut given names to initials."""
    yield from name_forms(name)
    yield from name_forms(_MIDDLE_INITIALS.sub("", name))
    *given, family = name.split() or [""]
    if given and not rule.has_unspaced(name):
        initials = [part[0] for part in re.findall(r"\w+", " ".join(given))]
        for kept in (initials, initials[:1]):
            yield from name_forms(" ".join([*kept, family]))


def _tails(term: str) -> list[str]:
    """Keys by which 解析 finds 形態素解析, and "translation" finds "machine translation"."""
    units = rule.units(term)
    tails = ("".join(units[start:]) for start in range(1, len(units)))
    return [tail for tail in tails if len(tail) > 1]

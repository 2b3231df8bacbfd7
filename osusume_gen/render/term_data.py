"""The data about terms that pages load on demand. `scripts/learn/` reads it."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

import msgspec

from osusume_gen.papers import Language
from osusume_gen.render.pages import Catalogue
from osusume_gen.render.pages.meaning import SourcedMeaning, meanings_of
from osusume_gen.search import data_script

FOLDER = "assets/terms"


class _Term(msgspec.Struct, omit_defaults=True):
    """Other terms are given by their places in the list."""

    address: str
    text: str
    language: Language
    level: int
    variants: tuple[str, ...] = ()
    earlier: tuple[str, ...] = ()
    """The addresses that now lead to it."""
    prerequisites: tuple[int, ...] = ()
    translations: tuple[int, ...] = ()
    """Its own translation comes first."""


def write_term_data(catalogue: Catalogue, redirects: Mapping[str, str], folder: Path) -> None:
    """One file lists the terms. The meanings are in a file for each first letter of their pages' names."""
    meanings: dict[str, dict[str, object]] = {}
    for number, term in enumerate(catalogue.terms):
        shard = meanings.setdefault(f"meanings-{PurePosixPath(term.address).name[0]}", {})
        if found := meanings_of(catalogue, number):
            shard[term.address] = {"term": term.text, "meanings": [*map(_meaning, found)]}
    (folder / FOLDER).mkdir(exist_ok=True)
    for name, value in {"list": _terms(catalogue, redirects), **meanings}.items():
        (folder / FOLDER / f"{name}.js").write_bytes(data_script(value))


def _meaning(sourced: SourcedMeaning) -> dict[str, object]:
    meaning = sourced.meaning
    # Over an abstract there is room only for an address's host. The term's page has the link.
    source = "".join(link.split("/")[2] if link else text for text, link in sourced.source)
    return {
        "text": meaning.text,
        "language": meaning.language,
        "origin": meaning.origin,
        "source": source,
        "quoted": sourced.quoted and sourced.quoted.list_titles,
        "modelWritten": meaning.model_written,
    }


def _terms(catalogue: Catalogue, redirects: Mapping[str, str]) -> list[_Term]:
    analysis, translations = catalogue.analysis, _translations(catalogue)
    earlier = defaultdict(list)
    for old, new in sorted(redirects.items()):
        earlier[new].append(old)
    return [
        _Term(
            link.address,
            term.text,
            term.language,
            term.level,
            term.variants,
            tuple(earlier[link.address]),
            analysis.prerequisites.of_terms[number],
            tuple(dict.fromkeys(translations[number])),
        )
        for number, (link, term) in enumerate(zip(catalogue.terms, analysis.terms.basic, strict=True))
    ]


def _translations(catalogue: Catalogue) -> list[list[int]]:
    """Each term's translation, and the terms that translate to it. A name such as BERT is its own."""
    analysis = catalogue.analysis
    number_of = {(term.language, term.key): number for number, term in enumerate(analysis.terms.basic)}
    pairs = [
        (number, counterpart.term)
        for number, counterpart in enumerate(analysis.guide.counterparts)
        if counterpart and counterpart.term is not None
    ]
    pairs += [
        (number, number_of["en", key])
        for (language, key), number in number_of.items()
        if language == "ja" and ("en", key) in number_of
    ]
    found: list[list[int]] = [[] for _ in catalogue.terms]
    for number, other in (*pairs, *(pair[::-1] for pair in pairs)):
        found[number].append(other)
    return found

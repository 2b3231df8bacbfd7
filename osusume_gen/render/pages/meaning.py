"""A term's meanings with their sources, as its page and the abstracts show them."""

from collections.abc import Iterable
from dataclasses import dataclass

from osusume_gen.guide import Meaning
from osusume_gen.papers import spelling_key
from osusume_gen.render.addresses import split_at_links
from osusume_gen.render.pages.catalogue import Catalogue, Work


@dataclass(frozen=True)
class SourcedMeaning:
    meaning: Meaning
    source: list[tuple[str, str | None]]
    """Stretches of the source's text, each with its link if it is a web address."""
    quoted: Work | None


def meanings_of(catalogue: Catalogue, term: int) -> list[SourcedMeaning]:
    return [
        SourcedMeaning(
            meaning,
            # The page's own mark already says this much.
            [] if spelling_key(meaning.source) == "modelwritten" else split_at_links(meaning.source),
            None if meaning.row is None else catalogue.works[meaning.row],
        )
        for meaning in catalogue.analysis.meanings.of_terms[term]
    ]


def repeats_a_meaning(sentence: str, meanings: Iterable[Meaning]) -> bool:
    """A quotation may have lost its opening words or its citation marks, so either may hold the other."""
    letters = spelling_key(sentence)
    # A dictionary's gloss is a word or two, which any sentence may hold.
    texts = (spelling_key(meaning.text) for meaning in meanings if meaning.origin != "dictionary")
    return any(text in letters or letters in text for text in texts)

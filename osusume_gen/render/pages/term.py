"""A page for each basic term, and the index of them by level."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from osusume_gen.papers import LANGUAGES, Language
from osusume_gen.render.charts.network import Network, network
from osusume_gen.render.charts.trend import Bars
from osusume_gen.render.pages.catalogue import Catalogue, TermLink, Work
from osusume_gen.render.pages.meaning import SourcedMeaning, meanings_of, repeats_a_meaning
from osusume_gen.render.pages.path import Readings, readings
from osusume_gen.render.pages.plan import Planned

LEVELS = (1, 2, 3, 4)
RELATED_TERMS = 12


class Quotation(NamedTuple):
    before: str
    term: str
    after: str
    work: Work
    model_written: bool


@dataclass(frozen=True)
class TermPage:
    term: TermLink
    meanings: list[SourcedMeaning]
    """At most one in each language."""
    variants: tuple[str, ...]
    counterparts: list[TermLink | str]
    """Its translation, or nothing. It is a list so that the template can treat it like the other words."""
    learn_first: list[TermLink]
    examples: list[Quotation]
    counts: Bars | None
    shares: Bars | None
    compounds: list[TermLink | str]
    related: list[TermLink]
    network: Network
    readings: Readings


def term_pages(catalogue: Catalogue) -> Iterator[Planned]:
    yield Planned("terms.html", "terms", partial(terms_by_level, catalogue))
    for number, term in enumerate(catalogue.terms):
        yield Planned(term.address, "term", partial(_term_page, catalogue, number))


def terms_by_level(catalogue: Catalogue) -> dict[int, dict[Language, list[TermLink]]]:
    """The basic terms by level and language. A level or a language that has no terms is left out."""

    def of(level: int, language: Language) -> list[TermLink]:
        return [term for term in catalogue.terms if (term.level, term.language) == (level, language)]

    levels = {level: {each: terms for each in LANGUAGES if (terms := of(level, each))} for level in LEVELS}
    return {level: terms for level, terms in levels.items() if terms}


def _term_page(catalogue: Catalogue, number: int) -> TermPage:
    analysis, basic = catalogue.analysis, catalogue.analysis.terms.basic
    term, link = basic[number], catalogue.terms[number]
    related = term.related[:RELATED_TERMS]
    # Only the closest ties are drawn, or nearly every pair would be joined.
    ties = {
        (min(place, related.index(other)), max(place, related.index(other)))
        for place, neighbour in enumerate(related)
        for other in basic[neighbour].related[:2]
        if other in related
    }
    return TermPage(
        term=link,
        meanings=meanings_of(catalogue, number),
        variants=tuple(variant for variant in term.variants if variant != term.text),
        counterparts=_counterparts(catalogue, number),
        learn_first=[catalogue.terms[other] for other in analysis.prerequisites.of_terms[number]],
        examples=[
            Quotation(
                example.sentence[: example.start],
                example.sentence[example.start : example.end],
                example.sentence[example.end :],
                catalogue.works[example.row],
                catalogue.papers[example.row].is_model_written("abstract", term.language),
            )
            for example in term.examples
            if not repeats_a_meaning(example.sentence, analysis.meanings.of_terms[number])
        ],
        counts=catalogue.timeline.counts(link.rows),
        shares=catalogue.timeline.shares(link.rows),
        compounds=catalogue.linked(term.compounds),
        related=[catalogue.terms[other] for other in related],
        network=network(term.text, [basic[other].text for other in related], ties),
        readings=readings(
            catalogue, analysis.paths.of_terms[number], analysis.paths.commentaries.get(number)
        ),
    )


def _counterparts(catalogue: Catalogue, number: int) -> list[TermLink | str]:
    counterpart = catalogue.analysis.guide.counterparts[number]
    if counterpart is None:
        return []
    if counterpart.term is None:
        return [counterpart.text]
    # The other page may be named by an abbreviation, which is no translation.
    return [replace(catalogue.terms[counterpart.term], text=counterpart.text)]

"""The two tables of Uchiyama et al.: how well each measure finds a field's basic terms, and how it orders them."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from osusume_gen.arrays import Floats, Ints
from osusume_gen.config import Settings
from osusume_gen.papers import LANGUAGES, Corpus, Language, language_of, spelling_key
from osusume_gen.pipeline import study_terms
from osusume_gen.run import Run
from osusume_gen.terms import Attributes, count_attributes
from osusume_gen.text import Stream

CUTOFFS = (100, 300, 500)
_MEASURES: dict[str, Callable[[Attributes], Floats | Ints]] = {
    "FL": lambda counted: counted.left,
    "FR": lambda counted: counted.right,
    "f": lambda counted: counted.alone,
    "n": lambda counted: counted.total,
    "t": lambda counted: counted.nested,
    "c": lambda counted: counted.compounds,
    "length": lambda counted: counted.length * (counted.total > 0),
    "C-Value": Attributes.c_value,
    "MC-Value": Attributes.mc_value,
    "FLR": Attributes.flr,
}


@dataclass(frozen=True)
class TermScore:
    language: Language
    measure: str
    field: str
    """A field or a kind of section. "all" is the three fields together, and "body" all the sections."""
    f: dict[int, float]
    """The F-measure of the first so many terms."""
    mean_ranks: dict[int, float | None]
    """For each level, among its terms in the first 500."""


def score_terms(corpus: Corpus, gold: dict[str, int], settings: Settings, run: Run) -> Iterator[TermScore]:
    """For the language of most of the gold terms. Japanese lists hold Latin abbreviations too."""
    language = max(LANGUAGES, key=list(map(language_of, gold)).count)
    levels = {spelling_key(term): level for term, level in gold.items()}
    text, terms = study_terms(corpus, settings, run)
    tokens, bodies = text.tokens, text.bodies
    chosen = [term.text for term in terms.basic if term.language == language]
    yield _score(language, "essentiality", "all", chosen, levels)
    yield from _field_scores(tokens[language], "all", levels)
    if len(bodies.tokens[language].phrases):
        yield from _field_scores(bodies.tokens[language], "body", levels)


def _field_scores(stream: Stream, whole: str, levels: dict[str, int]) -> Iterator[TermScore]:
    """For each field, and then for all together, under the name `whole`."""
    for field in (*stream.fields, None):
        attributes = count_attributes(stream, field)
        for name, measure in _MEASURES.items():
            yield _score(stream.language, name, field or whole, _ranked(stream, measure(attributes)), levels)


def _ranked(stream: Stream, values: Floats | Ints) -> list[str]:
    best = np.argsort(-values, kind="stable")[: 2 * max(CUTOFFS)]
    return [stream.phrase_text(phrase) for phrase in best[values[best] > 0]]


def _score(
    language: Language, measure: str, field: str, ranked: list[str], levels: dict[str, int]
) -> TermScore:
    keys = list(dict.fromkeys(map(spelling_key, ranked)))[: max(CUTOFFS)]
    ranks = defaultdict(list)
    for rank, key in enumerate(keys, 1):
        if key in levels:
            ranks[levels[key]].append(rank)
    f = {cutoff: 2 * len(levels.keys() & keys[:cutoff]) / (cutoff + len(levels)) for cutoff in CUTOFFS}
    mean_ranks = {
        level: fmean(ranks[level]) if ranks[level] else None for level in sorted(set(levels.values()))
    }
    return TermScore(language, measure, field, f, mean_ranks)

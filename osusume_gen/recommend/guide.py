"""What a page tells a beginner about a paper or a term, besides the lists."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from osusume_gen.arrays import (
    Best,
    Bools,
    Floats,
    Sparse,
    best_entries,
    column_counts,
    numbered,
    rerank,
    saturated,
    scale_columns,
    tally,
)
from osusume_gen.lexicon import CONFIDENT
from osusume_gen.papers import LANGUAGES, OTHER_LANGUAGE, Language
from osusume_gen.recommend.context import Context
from osusume_gen.recommend.features import FIELD_WEIGHTS
from osusume_gen.recommend.keywords import estimate_keywords
from osusume_gen.recommend.roles import METHOD, TARGET
from osusume_gen.recommend.subjects import distinct_phrases, phrase_uses

_ROLES_SHOWN = 3
_TERMS_TO_LEARN = 10
_PAPERS_A_TERM = 30
_LEAST_ABOUT = 0.55
_FEWEST_READINGS = 5


class Counterpart(NamedTuple):
    """A term's word in the other language, and that word's own number if it is a basic term too."""

    text: str
    term: int | None


@dataclass(frozen=True)
class Labels:
    """A few phrases for each paper, best first."""

    best: Best
    texts: tuple[str, ...]

    def of(self, row: int) -> list[str]:
        # Sudachi may cut one spelling in two ways, which makes two phrases of it.
        return [self.texts[place] for place in dict.fromkeys(self.best.row(row))]


@dataclass(frozen=True)
class Profiles:
    """Each paper, in one language."""

    keywords: Labels
    targets: Labels
    methods: Labels
    terms: Best


@dataclass(frozen=True)
class Guide:
    profiles: dict[Language, Profiles]
    difficulty: Floats
    """For each paper, from 0 to 1: the share of papers that are easier."""
    is_survey: Bools
    readings: Best
    counterparts: tuple[Counterpart | None, ...]
    """For each basic term."""

    def keywords(self, row: int, language: Language) -> list[str]:
        return self.profiles[language].keywords.of(row)

    def targets(self, row: int, language: Language) -> list[str]:
        return self.profiles[language].targets.of(row)

    def methods(self, row: int, language: Language) -> list[str]:
        return self.profiles[language].methods.of(row)

    def learn_first(self, row: int, language: Language) -> list[int]:
        """The basic terms that a paper leans on most, by level."""
        return self.profiles[language].terms.row(row)

    def reading_order(self, term: int) -> list[int]:
        """The papers that are most about a term, easiest first."""
        return self.readings.row(term)


def make_guide(context: Context) -> Guide:
    about = {language: _basic_subjects(context, language) for language in LANGUAGES}
    profiles = {language: _profiles(context, language, about[language]) for language in LANGUAGES}
    most_about = best_entries((about["ja"] + about["en"]).T.tocsr(), _PAPERS_A_TERM)
    # Else an easy paper that mentions the term in passing would come first.
    central = most_about.scores >= _LEAST_ABOUT * most_about.scores[:, :1]
    rows = most_about.where(central | (np.arange(_PAPERS_A_TERM) < _FEWEST_READINGS)).columns
    readings = rerank(rows, 1 - context.difficulty[rows], _PAPERS_A_TERM)
    counterparts = tuple(one for language in LANGUAGES for one in _counterparts(context, language))
    return Guide(profiles, context.difficulty, context.is_survey, readings, counterparts)


def _spellings(context: Context, language: Language) -> Sparse:
    """Phrases by the basic terms that they spell."""
    terms = context.known.terms
    spelt = np.flatnonzero(terms.term_of[language] >= 0)
    return tally(spelt, terms.term_of[language][spelt], (len(terms.term_of[language]), len(terms.basic)))


def _basic_subjects(context: Context, language: Language) -> Sparse:
    """Papers by basic terms: from 0 to 1, how much the paper is about the term."""
    return saturated(
        phrase_uses(context.known.tokens[language], FIELD_WEIGHTS) @ _spellings(context, language), 4
    )


def _profiles(context: Context, language: Language, about: Sparse) -> Profiles:
    stream = context.known.tokens[language]

    def labels(best: Best) -> Labels:
        used, places = np.unique(best.columns[best.filled], return_inverse=True)
        texts, text_of = numbered(
            [context.known.translations.text(stream, phrase) for phrase in used.tolist()]
        )
        columns = best.columns.copy()
        columns[best.filled] = text_of[places]
        return Labels(Best(columns, best.scores), tuple(texts))

    def playing(side: float) -> Labels:
        return labels(
            distinct_phrases(
                context.subjects(lambda found: found.playing(side))[language],
                context.marks[language],
                _ROLES_SHOWN,
            )
        )

    terms = best_entries(
        scale_columns(about, np.log(2 + context.size / (1 + column_counts(about)))), _TERMS_TO_LEARN
    ).columns
    levels = np.array([*(term.level for term in context.known.terms.basic), 0])
    by_level = rerank(terms, 5.0 - levels[terms], _TERMS_TO_LEARN)
    keywords = labels(estimate_keywords(context, language))
    return Profiles(keywords, playing(TARGET), playing(METHOD), by_level)


def _counterparts(context: Context, language: Language) -> list[Counterpart | None]:
    known, other = context.known, OTHER_LANGUAGE[language]
    term_of = known.terms.term_of[other]
    choices = known.translations.phrases[language].matrix(
        len(term_of) + len(known.translations.borrowed[other])
    )
    spellings = _spellings(context, language).T.tocsr()
    best = best_entries(spellings @ choices, 1)
    found: list[Counterpart | None] = []
    for term, phrase, confidence in zip(
        known.terms.basic, best.columns[:, 0], best.scores[:, 0], strict=True
    ):
        if term.language != language:
            continue
        if confidence < CONFIDENT:
            found.append(None)
        elif phrase < len(term_of) and term_of[phrase] >= 0:
            found.append(Counterpart(known.terms.basic[term_of[phrase]].text, int(term_of[phrase])))
        else:
            found.append(Counterpart(known.translations.text(known.tokens[other], phrase), None))
    return found

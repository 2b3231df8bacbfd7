"""The stage that gathers each paper's keywords, roles and terms, and each term's translation."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from osusume_gen.arrays import (
    Bools,
    Floats,
    Sparse,
    TopK,
    best_entries,
    column_counts,
    numbered,
    rerank,
    saturated,
    scale_columns,
    shared_columns,
    tally,
    values_in_cells,
    with_values,
)
from osusume_gen.guide.difficulty import difficulty
from osusume_gen.guide.uses import uses_of_names
from osusume_gen.lexicon import CERTAIN, CONFIDENT, Translations
from osusume_gen.papers import LANGUAGES, OTHER_LANGUAGE, Credit, Language, language_of
from osusume_gen.signals import CLEAR_ROLE, FIELD_WEIGHTS, Concepts, Metadata, Subjects
from osusume_gen.terms import Terms
from osusume_gen.text import Tokens

_ROLES_SHOWN = 3
_TERMS_TO_LEARN = 10


class Counterpart(NamedTuple):
    """A term's word in the other language, and that word's own number if it is a basic term too."""

    text: str
    term: int | None
    phrase: int
    """The word's phrase in the other language, numbered as in `Translations.text`."""


@dataclass(frozen=True)
class RankedPhrases:
    """A few phrases for each paper, best first."""

    best: TopK
    texts: tuple[str, ...]

    def of(self, row: int) -> list[str]:
        # Sudachi may cut one spelling in two ways, which makes two phrases of it.
        return [self.texts[place] for place in dict.fromkeys(self.best.row(row))]


@dataclass(frozen=True)
class Profiles:
    """What is estimated of each paper in one language: its keywords, problems, techniques and terms to learn."""

    keywords: RankedPhrases
    targets: RankedPhrases
    methods: RankedPhrases
    terms: TopK


@dataclass(frozen=True)
class StudyAids:
    profiles: dict[Language, Profiles]
    difficulty: Floats
    """For each paper, from 0 to 1: the share of papers that are easier."""
    has_text: Bools
    """Whether each paper has any Japanese or English words."""
    counterparts: tuple[Counterpart | None, ...]
    """The translation of each basic term, or None where none is confident."""
    credits: tuple[Credit, ...]
    """The credit for the dictionary that the translations come from, if one was used."""

    def keywords(self, row: int, language: Language) -> list[str]:
        return self.profiles[language].keywords.of(row)

    def targets(self, row: int, language: Language) -> list[str]:
        return self.profiles[language].targets.of(row)

    def methods(self, row: int, language: Language) -> list[str]:
        return self.profiles[language].methods.of(row)

    def learn_first(self, row: int, language: Language) -> list[int]:
        """The basic terms that a paper leans on most, by level."""
        return self.profiles[language].terms.row(row)


def make_guide(
    tokens: Tokens,
    translations: Translations,
    terms: Terms,
    metadata: Metadata,
    concepts: Concepts,
    subjects: Subjects,
    keywords: dict[Language, TopK],
) -> StudyAids:
    about = {language: _basic_subjects(tokens, terms, language) for language in LANGUAGES}
    profiles = {}
    for language in LANGUAGES:
        roles = (
            _playing(role, subjects, concepts, language) for role in (subjects.problems, subjects.techniques)
        )
        text_of = cache(partial(translations.text, tokens[language]))
        chosen, targets, methods = (_labels(best, text_of) for best in (keywords[language], *roles))
        profiles[language] = Profiles(chosen, targets, methods, _terms_to_learn(about[language], terms))
    words = sum(
        np.bincount(tokens[one].row[tokens[one].word >= 0], minlength=len(tokens)) for one in LANGUAGES
    )
    return StudyAids(
        profiles=profiles,
        difficulty=difficulty(tokens, terms, metadata.is_survey),
        has_text=np.asarray(words) > 0,
        counterparts=tuple(
            one for language in LANGUAGES for one in _counterparts(tokens, translations, terms, language)
        ),
        credits=translations.credits,
    )


def _spellings(terms: Terms, language: Language) -> Sparse:
    """Phrases by the basic terms that they spell."""
    spelt = np.flatnonzero(terms.term_of[language] >= 0)
    return tally(spelt, terms.term_of[language][spelt], (len(terms.term_of[language]), len(terms.basic)))


def _basic_subjects(tokens: Tokens, terms: Terms, language: Language) -> Sparse:
    """Papers by basic terms: from 0 to 1, how much the paper is about the term."""
    return saturated(uses_of_names(tokens[language], _spellings(terms, language), FIELD_WEIGHTS), 4)


def _playing(role: Sparse, subjects: Subjects, concepts: Concepts, language: Language) -> TopK:
    """Each paper's phrases that clearly have the role, and have it more than the other. No two overlap."""
    rival = subjects.techniques if role is subjects.problems else subjects.problems
    clear = with_values(
        role, role.data * (role.data >= np.maximum(CLEAR_ROLE, values_in_cells(rival, role) + 1e-6))
    )
    clear = Sparse(clear.multiply(subjects.by_language[language].sign()))
    itself = np.arange(clear.shape[0], dtype=np.int32)[:, None]
    found = shared_columns(clear, clear, concepts.marks, itself, _ROLES_SHOWN)[0][:, 0]
    return TopK(np.append(concepts.phrase[language], np.int32(-1))[found], (found >= 0).astype(np.float32))


def _labels(phrases: TopK, text_of: Callable[[int], str]) -> RankedPhrases:
    used, places = np.unique(phrases.columns[phrases.filled], return_inverse=True)
    texts, text = numbered(list(map(text_of, used.tolist())))
    columns = phrases.columns.copy()
    columns[phrases.filled] = text[places]
    return RankedPhrases(TopK(columns, phrases.scores), tuple(texts))


def _terms_to_learn(about: Sparse, terms: Terms) -> TopK:
    idf = np.log(2 + about.shape[0] / (1 + column_counts(about)))
    chosen = best_entries(scale_columns(about, idf), _TERMS_TO_LEARN).columns
    levels = np.array([*(term.level for term in terms.basic), 0])
    return rerank(chosen, 5.0 - levels[chosen], _TERMS_TO_LEARN)


def _counterparts(
    tokens: Tokens, translations: Translations, terms: Terms, language: Language
) -> list[Counterpart | None]:
    """The glossary's translation of each term, else its own spelling's, else a variant's. Latin text has none."""
    stream, other = tokens[language], OTHER_LANGUAGE[language]
    choices, term_of = translations.phrases[language], terms.term_of[other]
    best: dict[int, tuple[bool, bool, float, Counterpart]] = {}
    for phrase in np.flatnonzero(
        (terms.term_of[language] >= 0) & (choices.scores[:, 0] >= CONFIDENT)
    ).tolist():
        term, choice = int(terms.term_of[language][phrase]), int(choices.columns[phrase, 0])
        spelling, text = stream.phrase_text(phrase), translations.text(tokens[other], choice)
        confidence = float(choices.scores[phrase, 0])
        if confidence < CERTAIN and (language_of(spelling) != language or language_of(text) != other):
            continue
        is_basic = choice < len(term_of) and term_of[choice] >= 0
        found = confidence >= CERTAIN, spelling == terms.basic[term].text, confidence
        if term not in best or found > best[term][:3]:
            best[term] = (*found, Counterpart(text, int(term_of[choice]) if is_basic else None, choice))
    return [
        best[number][3] if number in best else None
        for number, term in enumerate(terms.basic)
        if term.language == language
    ]

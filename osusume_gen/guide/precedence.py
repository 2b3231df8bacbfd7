"""The pairs of terms of which one may have to be learnt first, and the evidence for each as named columns."""

from dataclasses import dataclass
from typing import get_args

import numpy as np

from osusume_gen.arrays import Bools, Floats, Ints, column_counts, numbered, row_of
from osusume_gen.guide.meanings import Meanings
from osusume_gen.guide.term_clues import Clue, in_definitions, in_names, is_general
from osusume_gen.guide.term_meetings import Cooccurrences
from osusume_gen.guide.term_names import TermNames
from osusume_gen.lexicon import Translations
from osusume_gen.papers import LANGUAGES, Corpus
from osusume_gen.terms import Terms
from osusume_gen.text import TextSettings, Tokens
from osusume_gen.text.everyday import everyday_frequencies
from osusume_gen.text.forms import bare

_RARE, _COMMON = 3.0, 4.5
"""Frequencies in everyday text, on the scale of `Stream.everyday`."""
_SUREST = 4.0
"""Termhood, as log odds, is clipped to within this of zero."""


@dataclass(frozen=True)
class TermPairs:
    later: Ints
    earlier: Ints
    columns: dict[str, Floats]
    """The evidence by name. Like `later` and `earlier`, each array has a value for every pair of terms."""

    @property
    def by_evidence(self) -> dict[str, Bools]:
        """The pairs of each model, by the strongest kind of evidence that they have."""
        is_part = self.columns["part"] > 0
        defines = self.columns["in glossary"] + self.columns["in paper"] > 0
        return {"part": is_part, "definition": defines & ~is_part, "usage": ~defines & ~is_part}


def pair_terms(
    corpus: Corpus,
    tokens: Tokens,
    terms: Terms,
    translations: Translations,
    meanings: Meanings,
    settings: TextSettings,
) -> TermPairs:
    names, meetings = TermNames(tokens, terms, translations, settings), Cooccurrences(tokens, terms)
    leaders = _leaders(terms, names)
    clues = _candidates(terms, names, meanings, meetings, leaders)
    later, earlier = np.array(list(clues), np.int32).reshape(-1, 2).T
    share, dates = column_counts(terms.usage) / len(corpus), _dates(corpus, terms)
    is_short = np.array([len(term.text) <= 2 for term in terms.basic], bool)
    is_name = np.array([term.text.isascii() and not term.text.islower() for term in terms.basic], bool)
    traits: dict[str, Floats | Ints | Bools] = {
        "level": np.array([term.level for term in terms.basic]),
        "share": share,
        "alone": meetings.alone,
        "titled": meetings.titled,
        "everyday word": np.maximum(_everyday(terms) - _RARE, 0),
        "common words": np.maximum(_rarest_word(tokens, terms, names) - _COMMON, 0),
        "termhood": _termhood(terms),
        "japanese": np.array([not term.text.isascii() for term in terms.basic]),
        # Most Japanese words have two characters, and those that are everywhere, as 教育 is, need no learning.
        "short and everywhere": is_short * share,
        "general": np.array([is_general(words) for words in names.main]),
        "name": is_name,
    }
    columns = {
        **{name: np.array([name in found for found in clues.values()]) for name in get_args(Clue)},
        **{name: values[earlier] for name, values in traits.items()},
        **meetings.columns(later, earlier),
        "backwards": np.array([bool(clues.get((other, term))) for term, other in clues]),
        "leads its head": leaders[later] == earlier,
        "older": dates[later] - dates[earlier],
        "for a name": is_name[later],
        "for a whole term": meetings.alone[later],
    }
    return TermPairs(later, earlier, {name: values.astype(np.float32) for name, values in columns.items()})


def _candidates(
    terms: Terms, names: TermNames, meanings: Meanings, meetings: Cooccurrences, leaders: Ints
) -> dict[tuple[int, int], set[Clue]]:
    """The clues for each pair of a term and one that may come before it, which is never its synonym or its compound."""
    pairs: dict[tuple[int, int], set[Clue]] = {}
    for number, term in enumerate(terms.basic):
        by_usage = *meetings.companions.row(number), *row_of(meetings.kinds, number)[0], leaders[number]
        found: dict[int, set[Clue]] = {int(other): set() for other in by_usage}
        for other, clue in (
            *in_names(names, number, term.language),
            *in_definitions(names, term.language, meanings.of_terms[number]),
        ):
            found.setdefault(other, set()).add(clue)
        synonyms = names.synonyms(number)
        pairs |= {(number, other): clues for other, clues in found.items() if other not in synonyms}
    return {
        (term, other): clues
        for (term, other), clues in pairs.items()
        if "same thing" not in clues and not pairs.get((other, term), set()) & {"part", "same thing"}
    }


def _leaders(terms: Terms, names: TermNames) -> Ints:
    """For each term, the most essential one with the same head, which often names their kind: 機械学習 for 転移学習."""
    _, head = numbered(
        [
            number if is_general(words[-1:]) else (term.language, words[-1].unit)
            for number, (term, words) in enumerate(zip(terms.basic, names.main, strict=True))
        ]
    )
    return np.asarray(np.unique(head, return_index=True)[1][head])


def _dates(corpus: Corpus, terms: Terms) -> Floats:
    """For each term, how late its papers are among those with a year, from -0.5 to 0.5. Few papers give about 0."""
    years = np.array([paper.year or 0 for paper in corpus.papers])
    ordered = np.sort(years[years > 0])
    middle = (np.searchsorted(ordered, years) + np.searchsorted(ordered, years, "right")) / 2
    lateness = np.where(years > 0, middle / max(len(ordered), 1) - 0.5, 0)
    return np.asarray(terms.usage.sign().T @ lateness / (column_counts(terms.usage) + 2))


def _termhood(terms: Terms) -> Floats:
    """For each term, the log odds of its likeliest spelling."""
    odds = np.full(len(terms.basic), -_SUREST)
    for language in LANGUAGES:
        term_of = terms.term_of[language]
        np.maximum.at(odds, term_of[term_of >= 0], terms.termhood[language][term_of >= 0])
    return np.asarray(np.minimum(odds, _SUREST))


def _everyday(terms: Terms) -> Floats:
    """For each term, how common it is in everyday text as one whole word."""
    frequencies = []
    for language in LANGUAGES:
        texts = [bare(term.text).lower() for term in terms.basic if term.language == language]
        frequencies.append(everyday_frequencies(language, texts))
    return np.concatenate(frequencies)


def _rarest_word(tokens: Tokens, terms: Terms, names: TermNames) -> Floats:
    """For each term, how common its rarest word is in everyday text."""
    frequency = {
        one: dict(zip(tokens[one].words, tokens[one].everyday.tolist(), strict=True)) for one in LANGUAGES
    }
    return np.array(
        [
            min((frequency[term.language].get(word.word, 0) for word in words if word.word), default=0)
            for term, words in zip(terms.basic, names.main, strict=True)
        ]
    )

"""The pairs of terms of which one may have to be learnt first, and the evidence for each as named columns."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from osusume_gen.arrays import (
    Floats,
    Ints,
    Sparse,
    best_entries,
    column_counts,
    entry_rows,
    tally,
    unit_rows,
    values_in_rows,
    with_values,
)
from osusume_gen.guide.meanings import Meanings
from osusume_gen.guide.term_names import Found, TermNames, Words
from osusume_gen.lexicon import Translations
from osusume_gen.papers import LANGUAGES, Corpus
from osusume_gen.terms import Terms
from osusume_gen.text import Stream, TextSettings, Tokens
from osusume_gen.text.common_words import ACADEMIC_WORDS, GENERAL_WORDS

Clue: TypeAlias = tuple[int, str]
"""An earlier term, and a column that holds for it."""

_CLUES = (
    "head", "modifier", "inner", "translated head", "translated modifier", "derived", "translated derived",
    "inside a longer part", "across another part", "rest is general", "in glossary", "in paper", "in dictionary",
    "genus",
)  # fmt: skip
_COMPANIONS = 4
_PROFILE = 30


@dataclass(frozen=True)
class TermPairs:
    later: Ints
    earlier: Ints
    columns: dict[str, Floats]
    """Each has a value for every pair."""


def pair_terms(
    corpus: Corpus,
    tokens: Tokens,
    terms: Terms,
    translations: Translations,
    meanings: Meanings,
    settings: TextSettings,
) -> TermPairs:
    names, usage = TermNames(tokens, terms, translations, settings), _Usage(tokens, terms)
    clues: defaultdict[tuple[int, int], set[str]] = defaultdict(set)
    for term in range(len(terms.basic)):
        companions = ((other, "") for other in usage.companions.row(term))
        synonyms = names.synonyms(term)
        for other, clue in (
            *_parts(names, terms, term),
            *_defining(names, terms, meanings, term),
            *companions,
        ):
            if other not in synonyms:
                clues[term, other].add(clue)
    later, earlier = np.array(list(clues), np.int32).reshape(-1, 2).T
    columns = {name: np.array([name in found for found in clues.values()], bool) for name in _CLUES}
    columns["reversed"] = np.array([any(clues.get((other, term), ())) for term, other in clues])
    heads = np.array([names.of_terms[term][0].words[-1].unit for term in range(len(terms.basic))])
    columns["same head"] = (heads[later] == heads[earlier]) & ~columns["head"]
    columns |= usage.columns(later, earlier)
    for name, values in _traits(corpus, tokens, terms, names).items():
        columns[f"earlier {name}"], columns[f"later {name}"] = values[earlier], values[later]
    return TermPairs(later, earlier, {name: values.astype(np.float32) for name, values in columns.items()})


def _parts(names: TermNames, terms: Terms, term: int) -> Iterator[Clue]:
    language = terms.basic[term].language
    for words, is_translation in names.of_terms[term]:
        parts = [one for one in names.whole_in(words, language) if one.end - one.start < len(words)]
        for part in parts:
            is_head = part.end == len(words)
            if is_translation or part.is_translation:
                yield part.term, "translated head" if is_head else "translated modifier"
            else:
                yield part.term, "head" if is_head else "inner" if part.start else "modifier"
                if _is_general(words[: part.start] + words[part.end :]):
                    yield part.term, "rest is general"
                if any(
                    one.start < part.start < one.end < part.end or part.start < one.start < part.end < one.end
                    for one in parts
                ):
                    yield part.term, "across another part"
            if _is_covered(part, parts):
                yield part.term, "inside a longer part"
        whole = {part.term for part in parts}
        for part in names.derived_in(words, language):
            if part.term not in whole:
                yield part.term, "translated derived" if is_translation or part.is_translation else "derived"
                if _is_covered(part, parts):
                    yield part.term, "inside a longer part"


def _defining(names: TermNames, terms: Terms, meanings: Meanings, term: int) -> Iterator[Clue]:
    for meaning in meanings.of_terms[term]:
        words = names.cut(meaning.text)
        found = list(names.whole_in(words, terms.basic[term].language))
        for one in found:
            if not _is_covered(one, found):
                yield one.term, f"in {meaning.origin}"


def _is_covered(one: Found, others: list[Found]) -> bool:
    return any(
        other.start <= one.start and one.end <= other.end and other.end - other.start > one.end - one.start
        for other in others
    )


def _is_general(words: Words) -> bool:
    return all(not word.word or word.unit in ACADEMIC_WORDS or word.unit in GENERAL_WORDS for word in words)


class _Usage:
    """Where the terms meet. A term inside a longer basic term is no use of its own."""

    def __init__(self, tokens: Tokens, terms: Terms) -> None:
        count = len(terms.basic)
        uses = [_uses(tokens[language], terms.term_of[language], count) for language in LANGUAGES]
        self._by_paper, self._by_sentence = (Sparse(sum(one)) for one in zip(*uses, strict=True))
        self._papers = self._by_paper.diagonal()
        self._sentences = self._by_sentence.diagonal()
        together = self._by_paper
        term, other = entry_rows(together), together.indices
        # Less the meetings that chance would bring, and half a paper, as one meeting says little.
        chance = self._papers[term] * self._papers[other] / len(tokens)
        surplus = np.maximum(together.data - chance - 0.5, 0) * (term != other)
        self._share = with_values(together, surplus / (self._papers[term] + 1))
        is_wider = self._papers[other] > self._papers[term]
        self.companions = best_entries(
            with_values(together, surplus * is_wider * (together.data > 1)), _COMPANIONS
        )
        closeness = with_values(
            together,
            (surplus + (term == other) * together.data / 2)
            / np.sqrt(self._papers[term] * self._papers[other]),
        )
        self._profiles = unit_rows(best_entries(closeness, _PROFILE).matrix(count))

    def columns(self, later: Ints, earlier: Ints) -> dict[str, Floats]:
        return {
            "subsumes": values_in_rows(self._share, later, earlier),
            "subsumed": values_in_rows(self._share, earlier, later),
            "in its sentences": values_in_rows(self._by_sentence, later, earlier)
            / (self._sentences[later] + 2),
            "same company": self._profiles[later].multiply(self._profiles[earlier]).sum(axis=1),
        }


def _uses(stream: Stream, term_of: Ints, count: int) -> tuple[Sparse, Sparse]:
    """Terms by terms: in how many papers they meet, and in how many sentences."""
    phrases = stream.phrases
    found = np.flatnonzero(term_of[phrases.phrase] >= 0)
    end = phrases.end[found]
    found = found[end > np.append(0, np.maximum.accumulate(end))[:-1]]
    start, term = phrases.start[found], term_of[phrases.phrase[found]]

    def meetings(places: Ints) -> Sparse:
        present = tally(places, term, (int(places.max(initial=0)) + 1, count)).sign()
        return (present.T @ present).tocsr()

    return meetings(stream.row[start]), meetings(stream.sentence[start])


def _traits(corpus: Corpus, tokens: Tokens, terms: Terms, names: TermNames) -> dict[str, Floats]:
    count = len(terms.basic)
    main = [spellings[0].words for spellings in names.of_terms]
    present = terms.usage.sign()
    papers = np.maximum(column_counts(present), 1)
    years = np.array([paper.year or 0 for paper in corpus.papers])
    ordered = np.sort(years[years > 0])
    dates = (np.searchsorted(ordered, years) + np.searchsorted(ordered, years, "right")) / max(
        2 * len(ordered), 1
    ) - 0.5
    alone, uses, everyday, odds = np.zeros((4, count))
    for language in LANGUAGES:
        stream, term_of = tokens[language], terms.term_of[language]
        term = term_of[stream.phrases.phrase]
        uses += np.bincount(term[term >= 0], minlength=count)
        alone += np.bincount(term[(term >= 0) & stream.phrases.alone], minlength=count)
        frequency = dict(zip(stream.words, stream.everyday.tolist(), strict=True))
        for number, one in enumerate(terms.basic):
            if one.language == language:
                everyday[number] = min(
                    (frequency.get(word.word, 2.0) for word in main[number] if word.word), default=2.0
                )
        best = np.full(count, -9.0)
        np.maximum.at(best, term_of[term_of >= 0], terms.termhood[language][term_of >= 0])
        odds += best + 9
    is_one_word = np.array([len(words) == 1 for words in main])
    return {
        "papers": np.log(papers),
        "share": papers / len(corpus),
        "date": (present.T @ (dates * (years > 0))) / (papers + 2),
        "alone": (alone + 1) / (uses + 2),
        "repeats": np.log((uses + 2) / (papers + 1)),
        "one word": is_one_word,
        "everyday word": is_one_word * np.maximum(everyday - 3, 0),
        "everyday": everyday,
        "general": np.array([_is_general(words) for words in main]),
        "general head": np.array([_is_general(words[-1:]) for words in main]),
        "name": np.array([term.text.isascii() and not term.text.islower() for term in terms.basic]),
        "level": np.array([term.level for term in terms.basic]),
        "termhood": odds - 9,
        "english": np.array([term.language == "en" for term in terms.basic]),
    }

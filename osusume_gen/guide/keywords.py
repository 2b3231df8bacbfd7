"""Estimates each paper's keywords in one language, from text in either.

The papers whose authors gave keywords train the weights, with their own keywords left out of every count.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from osusume_gen.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    TopK,
    best_entries,
    column_counts,
    product,
    rerank,
    saturated,
    scale_columns,
    scale_rows,
    sparse_dots,
    union,
    values_at,
    with_values,
)
from osusume_gen.guide.uses import phrase_uses
from osusume_gen.lexicon import Translations
from osusume_gen.papers import LANGUAGES, OTHER_LANGUAGE, Language
from osusume_gen.parallel import batches, thread_map
from osusume_gen.signals import FIELD_WEIGHTS, PhraseRoles
from osusume_gen.text import ABSTRACT, TITLE, Stream, Tokens
from osusume_gen.weights import Weights, fit, log_odds

KEYWORDS = 10
_TEXT_WEIGHTS = {field: weight for field, weight in FIELD_WEIGHTS.items() if field != "keywords"}
_CANDIDATES = 30
_VOTERS = 30
_OPENING = 0.25
"""The first quarter of an abstract, which names the subject."""
_UNSEEN = 0.03
"""What a count is taken to be where it is zero, so that it has a logarithm."""
_LEAST_PROBABILITY = 0.01
_MOST_QUERIES = 2000
_PRIOR_STRENGTH = 30.0
_ROWS_A_BATCH = 5000


def estimate_keywords(
    tokens: Tokens,
    translations: Translations,
    roles: dict[Language, PhraseRoles],
    neighbours: TopK,
    prior: Weights,
    *,
    jobs: int = 1,
) -> dict[Language, TopK]:
    """Phrases, numbered as in `Translations.text`, with the probability that the authors would choose each."""
    counts = count_uses(tokens)

    def estimate(language: Language) -> TopK:
        if not len(tokens[language].phrases) + len(translations.borrowed[language]):
            return TopK.empty(len(tokens), 1)
        table = KeywordTable(tokens, counts, language, translations, roles[language], neighbours)
        weights = fit(*table.training_table(), prior, _PRIOR_STRENGTH) if table.given.nnz else prior
        return table.best(weights, jobs)

    return {language: estimate(language) for language in LANGUAGES}


class UseCounts(NamedTuple):
    """What the text in one language says, which the keywords of both languages draw on."""

    keywords: Sparse
    """Papers by phrases, as are `in_text`, `in_title` and `in_opening`."""
    in_text: Sparse
    in_title: Sparse
    in_opening: Sparse
    text_words: Sparse
    """Papers by words, as is `title_words`."""
    title_words: Sparse

    @staticmethod
    def of(stream: Stream) -> "UseCounts":
        start = stream.phrases.start
        field, words = stream.field[start], {name: stream.bag(name) for name in _TEXT_WEIGHTS}
        return UseCounts(
            stream.keyword_bag(),
            phrase_uses(stream, _TEXT_WEIGHTS),
            phrase_uses(stream, {"title": 1}, field == TITLE),
            stream.phrase_bag(only=(field == ABSTRACT) & (stream.places()[start] < _OPENING)),
            Sparse(sum(weight * words[name] for name, weight in _TEXT_WEIGHTS.items())),
            words["title"],
        )


def count_uses(tokens: Tokens) -> dict[Language, UseCounts]:
    return {language: UseCounts.of(tokens[language]) for language in LANGUAGES}


class KeywordTable:
    """Finds each paper's candidate keywords in one language, and the columns that the keyword model weighs."""

    def __init__(
        self,
        tokens: Tokens,
        counts: Mapping[Language, UseCounts],
        language: Language,
        translations: Translations,
        roles: PhraseRoles,
        neighbours: TopK,
    ) -> None:
        stream, source = tokens[language], OTHER_LANGUAGE[language]
        papers, width = len(tokens), len(stream.phrases) + len(translations.borrowed[language])
        translation = translations.phrases[source].matrix(width)
        own, other = counts[language], counts[source]

        def uses(as_written: Sparse, translated: Sparse) -> Sparse:
            """Papers by phrases: the count of each phrase, plus that of the phrases that translate to it."""
            return _resized(as_written, papers, width) + translated

        self.given = _resized(own.keywords, papers, width)
        exact = translation.astype(np.float64)
        self._in_text = saturated(uses(own.in_text, other.in_text @ exact), 2)
        self._in_title = uses(own.in_title, other.in_title @ exact)
        self._in_opening = uses(own.in_opening, product(other.in_opening, translation))
        self._stated = self.given.maximum(product(other.keywords, translation))
        self._has_keywords = stream.has("keywords")
        self._chosen, self._used = column_counts(self.given), self._has_keywords @ self._in_text
        self._specific = np.pad(roles.specific, (0, width - len(stream.phrases)), constant_values=0.5)
        near = neighbours.first(_VOTERS)
        voters = near.matrix(papers, near.scores**4)
        self._voters = scale_rows(voters, 1 / (voters @ self._has_keywords + 1e-5))
        words = _resized(stream.phrase_words, width, len(stream.words))
        self._is_one_word = np.diff(words.indptr) == 1
        self._word_shares = scale_rows(words, 1 / np.maximum(words.sum(axis=1), 1))
        used_words = saturated(own.text_words + product(other.text_words, translations.words[source]), 1)
        self._word_gains = with_values(used_words, np.log1p(used_words.data / _UNSEEN))
        self._title_words = saturated(
            own.title_words + product(other.title_words, translations.words[source]), 0.5
        )

    def training_table(self) -> tuple[dict[str, Floats], Bools]:
        rows = np.flatnonzero(self._has_keywords)
        rows = rows[:: -(-len(rows) // _MOST_QUERIES)]
        phrases = self._candidates(rows)
        columns, is_given = self._columns(rows, phrases), values_at(self.given[rows], phrases) > 0
        return {name: values[phrases >= 0] for name, values in columns.items()}, is_given[phrases >= 0]

    def best(self, weights: Weights, jobs: int) -> TopK:
        def best_of(batch: slice) -> TopK:
            rows = np.arange(batch.start, batch.stop)
            phrases = union(self._candidates(rows), best_entries(self._stated[batch], KEYWORDS).columns)
            probability = expit(log_odds(weights, self._columns(rows, phrases)))
            # The authors' own keyword is certain, and its translation is as likely as the lexicon says.
            probability += (1 - probability) * values_at(self._stated[batch], phrases) * 0.99
            return rerank(phrases, probability * (probability >= _LEAST_PROBABILITY), KEYWORDS)

        return TopK.stacked(thread_map(best_of, batches(self.given.shape[0], _ROWS_A_BATCH), jobs))

    def _candidates(self, rows: Ints) -> Ints:
        habit = (self._chosen + self._specific) / (self._used + 2)
        by_text = best_entries(scale_columns(self._in_text[rows], habit), _CANDIDATES).columns
        return union(by_text, best_entries(self._voters[rows] @ self.given, _CANDIDATES).columns)

    def _columns(self, rows: Ints, phrases: Ints) -> dict[str, Floats]:
        in_text, has_keywords = values_at(self._in_text[rows], phrases), self._has_keywords[rows, None]
        chosen = self._chosen[phrases] - values_at(self.given[rows], phrases)
        used = self._used[phrases] - in_text * has_keywords
        votes = values_at(self._voters[rows] @ self.given, phrases)
        columns = {
            "in the text": np.log(in_text + _UNSEEN),
            "in the title": np.minimum(values_at(self._in_title[rows], phrases), 1),
            "in the opening": np.minimum(values_at(self._in_opening[rows], phrases), 1),
            "its words in the title": sparse_dots(self._title_words[rows], self._word_shares, phrases),
            "its words in the text": sparse_dots(self._word_gains[rows], self._word_shares, phrases),
            "authors' habit": np.log(
                (chosen + self._specific[phrases] / 2 + _UNSEEN) / (np.maximum(used, 0) + 2)
            ),
            "times chosen": np.log1p(chosen),
            "never chosen": chosen == 0,
            "neighbours' votes": np.log(votes + _UNSEEN),
            "no votes": votes == 0,
            "specific": self._specific[phrases],
            "one word": self._is_one_word[phrases],
        }
        return {name: np.asarray(values, np.float32) for name, values in columns.items()}


def _resized(matrix: Sparse, rows: int, columns: int) -> Sparse:
    """It shares the matrix's values."""
    starts = np.pad(matrix.indptr, (0, rows - matrix.shape[0]), "edge")
    return Sparse((matrix.data, matrix.indices, starts), shape=(rows, columns))

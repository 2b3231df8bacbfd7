"""Estimates each paper's keywords in one language, from text in either.

The papers whose authors gave keywords train the weights, with their own keywords left out of every count.
"""

from collections.abc import Callable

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
    rerank,
    saturated,
    scale_columns,
    scale_rows,
    sparse_dots,
    union,
    values_at,
    with_values,
)
from osusume_gen.lexicon import Translations
from osusume_gen.papers import LANGUAGES, OTHER_LANGUAGE, Language
from osusume_gen.parallel import batches, thread_map
from osusume_gen.signals import FIELD_WEIGHTS, PhraseRoles
from osusume_gen.text import FieldWeights, Stream, Tokens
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
    found = {}
    for language in LANGUAGES:
        if not len(tokens[language].phrases) + len(translations.borrowed[language]):
            found[language] = TopK.empty(len(tokens), 1)
            continue
        table = KeywordTable(tokens, language, translations, roles[language], neighbours)
        weights = fit(*table.training_table(), prior, _PRIOR_STRENGTH) if table.given.nnz else prior
        found[language] = table.best(weights, jobs)
    return found


def phrase_uses(stream: Stream, weights: FieldWeights) -> Sparse:
    """Papers by phrases, with a weight for each field. A use inside a longer compound counts half."""
    return (stream.phrase_bag(weights) + stream.phrase_bag(weights, stream.phrases.alone)) / 2


class KeywordTable:
    """Finds each paper's candidate keywords in one language, and the columns that the keyword model weighs."""

    def __init__(
        self,
        tokens: Tokens,
        language: Language,
        translations: Translations,
        roles: PhraseRoles,
        neighbours: TopK,
    ) -> None:
        stream, source = tokens[language], OTHER_LANGUAGE[language]
        papers, width = len(tokens), len(stream.phrases) + len(translations.borrowed[language])
        translation = translations.phrases[source].matrix(width)

        def uses(count: Callable[[Stream], Sparse]) -> Sparse:
            """Papers by phrases: the count of each phrase, plus that of the phrases that translate to it."""
            return _resized(count(stream), papers, width) + count(tokens[source]) @ translation

        def word_uses(own: Stream) -> Sparse:
            return Sparse(sum(weight * own.bag(field) for field, weight in _TEXT_WEIGHTS.items()))

        self.given = _resized(stream.keyword_bag(), papers, width)
        self._in_text = saturated(uses(lambda own: phrase_uses(own, _TEXT_WEIGHTS)), 2)
        self._in_title = uses(lambda own: phrase_uses(own, {"title": 1}))
        self._in_opening = uses(
            lambda own: own.phrase_bag({"abstract": 1}, own.places()[own.phrases.start] < _OPENING)
        )
        self._stated = self.given.maximum(tokens[source].keyword_bag() @ translation)
        self._has_keywords = stream.has("keywords")
        self._chosen, self._used = column_counts(self.given), self._has_keywords @ self._in_text
        self._specific = np.pad(roles.specific, (0, width - len(stream.phrases)), constant_values=0.5)
        near = neighbours.first(_VOTERS)
        voters = near.matrix(papers, near.scores**4)
        self._voters = scale_rows(voters, 1 / (voters @ self._has_keywords + 1e-5))
        words = _resized(stream.phrase_words, width, len(stream.words))
        self._is_one_word = np.diff(words.indptr) == 1
        self._word_shares = scale_rows(words, 1 / np.maximum(words.sum(axis=1), 1))
        used_words = saturated(word_uses(stream) + word_uses(tokens[source]) @ translations.words[source], 1)
        self._word_gains = with_values(used_words, np.log1p(used_words.data / _UNSEEN))
        self._title_words = saturated(
            stream.bag("title") + tokens[source].bag("title") @ translations.words[source], 0.5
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
    larger = matrix.copy()
    larger.resize((rows, columns))
    return larger

"""What the topic stage learns. The fields' names are part of the saved model's format."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from osusume_gen.arrays import Floats, Ints, Sparse, row_of
from osusume_gen.papers import Language
from osusume_gen.text import Field

# The weight of a word's frequency in a topic against its lift (Sievert and Shirley 2014).
_RELEVANCE = 0.6


@dataclass(frozen=True)
class LanguageTopics:
    words: tuple[str, ...]
    labels: tuple[str, ...]
    counts: dict[Field, Sparse]
    """Topics by words: the tokens that each topic holds."""
    beta: dict[Field, float]

    def used_in(self, field: Field) -> Ints:
        """The field's vocabulary, as places in `words`."""
        return np.unique(self.counts[field].indices)

    def phi(self, field: Field) -> Floats:
        weights: Floats = self.counts[field][:, self.used_in(field)].toarray() + np.float32(self.beta[field])
        weights /= weights.sum(axis=1, keepdims=True)
        return weights

    @cached_property
    def relevance(self) -> Sparse:
        """Topics by words, over all fields: high for a word that is common in the topic and rare elsewhere."""
        pooled = Sparse(sum(self.counts.values()))
        scores = pooled.data / pooled.sum(axis=0)[pooled.indices] ** (1 - _RELEVANCE)
        return Sparse((scores, pooled.indices, pooled.indptr), shape=pooled.shape)


@dataclass(frozen=True)
class TopicModel:
    theta: Floats
    """Papers by topics. Rows sum to 1."""
    alpha: Floats
    languages: dict[Language, LanguageTopics]
    sampled_tokens: int
    """The tokens that a sweep visits."""

    @property
    def count(self) -> int:
        return len(self.alpha)

    def vocabulary(self, language: Language, field: Field) -> tuple[str, ...]:
        own = self.languages[language]
        return tuple(own.words[word] for word in own.used_in(field).tolist())

    def phi(self, language: Language, field: Field) -> Floats:
        """Topics by the field's vocabulary. Rows sum to 1."""
        return self.languages[language].phi(field)

    def top_words(self, topic: int, language: Language, count: int) -> list[str]:
        """Labels, best first; fewer, or none, where the topic has little text in the language."""
        own = self.languages[language]
        words, scores = row_of(own.relevance, topic)
        return [own.labels[word] for word in words[np.lexsort((words, -scores))[:count]].tolist()]

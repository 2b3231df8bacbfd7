"""What the topic stage learns. The fields' names are part of the saved model's format."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import vstack

from osusume_gen.arrays import Floats, Sparse, row_of, tally
from osusume_gen.papers import LANGUAGES, Language
from osusume_gen.text import Field
from osusume_gen.topics.bags import BAGS

# A word names a topic by its count there, over its count in all topics raised to this power.
_COMMONNESS_PENALTY = 0.4


@dataclass(frozen=True)
class FieldTopics:
    """The topics as they show in one field of one language."""

    language: Language
    field: Field
    words: tuple[str, ...]
    labels: tuple[str, ...]
    """Empty for a word that is not to be shown."""
    counts: Sparse
    """How many tokens of each word have each topic, with shape (words, topics)."""
    beta: float


@dataclass(frozen=True)
class TopicModel:
    theta: Floats
    """Each paper's mixture, with shape (papers, topics). Rows sum to 1, and hold no zero."""
    alpha: Floats
    fields: tuple[FieldTopics, ...]
    """In the order of BAGS."""
    sampled_tokens: int
    """The tokens that a sweep visits."""

    @property
    def count(self) -> int:
        return len(self.alpha)

    def field(self, language: Language, field: Field) -> FieldTopics:
        return self.fields[BAGS.index((language, field))]

    def vocabulary(self, language: Language, field: Field) -> tuple[str, ...]:
        return self.field(language, field).words

    def phi(self, language: Language, field: Field) -> Floats:
        """Each topic's word distribution, with shape (topics, the field's words). Rows sum to 1."""
        own = self.field(language, field)
        weights: Floats = own.counts.T.astype(np.float32).toarray(order="C")
        weights += own.beta
        weights /= weights.sum(axis=1, keepdims=True)
        return weights

    def top_words(self, topic: int, language: Language, count: int) -> list[str]:
        """The labels of the topic's best words. There are fewer where the topic has little text in the language."""
        labels, relevance = self._relevance[language]
        words, scores = row_of(relevance, topic)
        return [labels[word] for word in words[np.lexsort((words, -scores))[:count]].tolist()]

    @cached_property
    def _relevance(self) -> dict[Language, tuple[list[str], Sparse]]:
        return {
            language: _pool([own for own in self.fields if own.language == language])
            for language in LANGUAGES
        }


def _pool(fields: list[FieldTopics]) -> tuple[list[str], Sparse]:
    """The fields' distinct labels, and a row of scores over them for each topic.

    A label scores high where it is common in the topic and rare elsewhere.
    """
    labels = [label for own in fields for label in own.labels]
    number = {label: place for place, label in enumerate(dict.fromkeys(labels))}
    cells = vstack([own.counts for own in fields], format="coo")
    columns = np.array([number[label] for label in labels], np.int32)[cells.row]
    scores = tally(cells.col, columns, (cells.shape[1], len(number)), cells.data)
    scores.data /= scores.sum(axis=0)[scores.indices] ** _COMMONNESS_PENALTY
    scores.data[scores.indices == number.get("", -1)] = 0
    scores.eliminate_zeros()
    return list(number), scores

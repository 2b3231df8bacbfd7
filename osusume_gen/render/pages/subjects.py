"""The topics as the site presents them: with their labels, words and terms, and arranged by likeness."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from osusume_gen.analysis import Analysis
from osusume_gen.arrays import Floats, Ints, Sparse, row_of
from osusume_gen.papers import LANGUAGES, Language
from osusume_gen.render.addresses import topic_address
from osusume_gen.render.charts.treemap import arrange
from osusume_gen.render.wording import Wording, in_both

WORDS = 15
JOINERS: dict[Language, str] = {"ja": "・", "en": ", "}


@dataclass(frozen=True, eq=False)
class Topic:
    number: int
    """Its place in the model."""
    public_number: int
    """As the site shows it. It stays with the subject when the model is trained again."""
    label: Wording
    names: dict[Language, list[str]]
    """What its papers are about, the best first. The label joins them."""
    words: dict[Language, list[str]]
    family: int
    rows: Ints
    shares: Floats
    """For each paper in `rows`, the share of it that is on this topic."""

    @property
    def address(self) -> str:
        return topic_address(self.public_number)


class TopicCatalogue:
    def __init__(self, analysis: Analysis) -> None:
        self.by_paper: Sparse = analysis.named_topics.members
        self._by_topic = self.by_paper.T.tocsr()
        self._term_weights = _term_weights(self._by_topic, analysis.terms.usage)
        self.distances = _distances(self._term_weights)
        self._order, families = arrange(self.distances)
        self.topics = [
            self._topic(analysis, number, family) for number, family in enumerate(families.tolist())
        ]

    def renumber(self, public_numbers: Sequence[int]) -> None:
        pairs = zip(self.topics, public_numbers, strict=True)
        self.topics = [replace(topic, public_number=number) for topic, number in pairs]

    def largest(self, most: int | None) -> list[Topic]:
        """Those with the most papers, or all, in an order in which like topics are neighbours."""
        kept = set(sorted(self.topics, key=lambda topic: -len(topic.rows))[:most])
        return [self.topics[number] for number in self._order if self.topics[number] in kept]

    def terms_of(self, topic: int) -> list[int]:
        """The numbers of the topic's basic terms, with the most characteristic first."""
        terms, weights = row_of(self._term_weights, topic)
        return [int(term) for term in terms[np.argsort(-weights, kind="stable")]]

    def _topic(self, analysis: Analysis, number: int, family: int) -> Topic:
        rows, shares = row_of(self._by_topic, number)
        words = {each: top for each in LANGUAGES if (top := analysis.topics.top_words(number, each, WORDS))}
        names = {each: texts for each in LANGUAGES if (texts := analysis.named_topics.texts(number, each))}
        labels = {language: JOINERS[language].join(texts) for language, texts in names.items()}
        label = in_both(labels or f"#{number + 1}")
        return Topic(number, number + 1, label, names, words, family, rows, shares)


def _term_weights(by_topic: Sparse, usage: Sparse) -> Sparse:
    """A matrix of topics by basic terms. A weight is the term's use in the topic times the share of its use there."""
    use = (by_topic @ (usage > 0)).tocsr()
    use.data **= 2
    use.data /= np.bincount(usage.indices, minlength=usage.shape[1])[use.indices]
    use.sort_indices()
    return use


def _distances(weights: Sparse) -> Floats:
    # Sparse products do not go through BLAS, whose rounding may follow the number of threads.
    roots = weights.sqrt()
    products = (roots @ roots.T).toarray()
    lengths = np.sqrt(np.maximum(products.diagonal(), 1e-12))
    distances: Floats = np.sqrt(np.maximum(2 - 2 * products / np.outer(lengths, lengths), 0))
    return distances

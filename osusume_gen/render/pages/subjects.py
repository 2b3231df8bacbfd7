"""The topics as the site presents them: named, with their papers and terms, and arranged by likeness."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from osusume_gen.arrays import Floats, Ints, Sparse, row_of
from osusume_gen.papers import LANGUAGES, Language
from osusume_gen.recommend import Wording
from osusume_gen.render.charts.treemap import arrange
from osusume_gen.render.wording import in_both
from osusume_gen.topics import TopicModel

# A paper belongs to its main topic, and to any other that makes up this much of it.
MEMBER_SHARE = 0.2
WORDS = 15
WORDS_IN_A_LABEL = 3
JOINERS: dict[Language, str] = {"ja": "・", "en": ", "}


@dataclass(frozen=True, eq=False)
class Topic:
    number: int
    address: str
    label: Wording
    words: dict[Language, list[str]]
    family: int
    rows: Ints
    shares: Floats
    """Of each of `rows`."""


class Subjects:
    def __init__(self, model: TopicModel, usage: Sparse) -> None:
        theta = model.theta
        self.main: Ints = theta.argmax(axis=1)
        belongs = theta >= MEMBER_SHARE
        belongs[np.arange(len(theta)), self.main] = True
        self.by_paper = csr_array((theta[belongs], np.nonzero(belongs)), shape=theta.shape, dtype=np.float64)
        by_topic = self.by_paper.T.tocsr()
        self.shares: Floats = theta.mean(axis=0, dtype=np.float64)
        self.term_weights = _term_weights(by_topic, usage)
        self.distances = _distances(self.term_weights)
        self.order, families = arrange(self.distances)
        self.topics = [
            _topic(model, number, int(families[number]), by_topic) for number in range(model.count)
        ]


def _topic(model: TopicModel, number: int, family: int, by_topic: Sparse) -> Topic:
    words = {language: top for language in LANGUAGES if (top := model.top_words(number, language, WORDS))}
    labels = {language: JOINERS[language].join(top[:WORDS_IN_A_LABEL]) for language, top in words.items()}
    label = in_both(labels or f"#{number + 1}")
    return Topic(number, f"topics/{number + 1}.html", label, words, family, *row_of(by_topic, number))


def _term_weights(by_topic: Sparse, usage: Sparse) -> Sparse:
    """Topics by basic terms: a term's use in the topic, times the share of its use that falls there."""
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

"""The bilingual topic model: word distributions for each language and field, and one mixture a paper."""

from osusume_gen.topics.distances import cosine_distance, euclidean_distance, kl_divergence
from osusume_gen.topics.folding import fold_in
from osusume_gen.topics.model import TopicModel
from osusume_gen.topics.settings import TopicSettings
from osusume_gen.topics.training import train_topics

__all__ = [
    "TopicModel",
    "TopicSettings",
    "cosine_distance",
    "euclidean_distance",
    "fold_in",
    "kl_divergence",
    "train_topics",
]

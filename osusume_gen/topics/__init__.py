"""The bilingual topic model: word distributions for each language and field, and one mixture a paper."""

from osusume_gen.topics.distances import DISTANCES, DistanceName
from osusume_gen.topics.folding import fold_in
from osusume_gen.topics.model import TopicModel
from osusume_gen.topics.settings import TopicSettings
from osusume_gen.topics.training import train_topics

__all__ = [
    "DISTANCES",
    "DistanceName",
    "TopicModel",
    "TopicSettings",
    "fold_in",
    "train_topics",
]

"""What the first stages learn, for the later ones to share."""

from dataclasses import dataclass

from osusume_gen.arrays import TopK
from osusume_gen.lexicon import Translations
from osusume_gen.model import Model
from osusume_gen.papers import Citations, Corpus
from osusume_gen.people import People
from osusume_gen.signals import Embedding, Features, Space
from osusume_gen.terms import Terms
from osusume_gen.text import Bodies, Tokens
from osusume_gen.topics import TopicModel


@dataclass(frozen=True)
class TextAnalysis:
    """What is learnt from the collection before any list is ranked."""

    corpus: Corpus
    model: Model
    tokens: Tokens
    bodies: Bodies
    topics: TopicModel
    translations: Translations
    people: People
    terms: Terms
    citations: Citations
    features: Features
    embedding: Embedding
    space: Space
    neighbours: TopK
    as_read: Corpus | None = None
    """The collection before its records were corrected, if they were."""

"""What can be known of a paper and of a pair of papers. Each signal is a stage, and none of them ranks."""

from osusume_gen.signals.carrying import carry_embedding
from osusume_gen.signals.citations import estimate_citations
from osusume_gen.signals.concepts import Concepts, pair_phrases
from osusume_gen.signals.embedding import Embedding, learn_embedding
from osusume_gen.signals.features import FIELD_WEIGHTS, Features, choose_features
from osusume_gen.signals.metadata import Metadata, read_metadata
from osusume_gen.signals.phrase_roles import PhraseRoles, estimate_roles
from osusume_gen.signals.signals import Signals
from osusume_gen.signals.space import Space, blend, find_neighbours, place_papers
from osusume_gen.signals.standing import find_standing
from osusume_gen.signals.subjects import CLEAR_ROLE, Subjects, find_subjects
from osusume_gen.signals.views import cited_titles, make_views, place_cited_titles

__all__ = [
    "CLEAR_ROLE",
    "FIELD_WEIGHTS",
    "Concepts",
    "Embedding",
    "Features",
    "Metadata",
    "PhraseRoles",
    "Signals",
    "Space",
    "Subjects",
    "blend",
    "carry_embedding",
    "choose_features",
    "cited_titles",
    "estimate_citations",
    "estimate_roles",
    "find_neighbours",
    "find_standing",
    "find_subjects",
    "learn_embedding",
    "make_views",
    "pair_phrases",
    "place_cited_titles",
    "place_papers",
    "read_metadata",
]

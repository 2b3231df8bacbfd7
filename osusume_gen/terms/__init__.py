"""The basic terms of a field: those without which a beginner cannot read on."""

from osusume_gen.terms.attributes import Attributes, count_attributes
from osusume_gen.terms.mentions import Example, Mention
from osusume_gen.terms.settings import TermSettings
from osusume_gen.terms.terms import Term, Terms, rank_terms

__all__ = [
    "Attributes",
    "Example",
    "Mention",
    "Term",
    "TermSettings",
    "Terms",
    "count_attributes",
    "rank_terms",
]

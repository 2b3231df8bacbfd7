"""The basic terms of a field: those without which a beginner cannot read on."""

from osusume_gen.terms.attributes import Attributes, count_attributes
from osusume_gen.terms.mentions import Example, Mention
from osusume_gen.terms.settings import TermSettings
from osusume_gen.terms.termhood import Termhood, measure_termhood
from osusume_gen.terms.terms import NamedPhrases, Term, Terms, rank_terms

__all__ = [
    "Attributes",
    "Example",
    "Mention",
    "NamedPhrases",
    "Term",
    "TermSettings",
    "Termhood",
    "Terms",
    "count_attributes",
    "measure_termhood",
    "rank_terms",
]

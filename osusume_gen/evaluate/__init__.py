"""Measures how well the analysis works on a collection, from what the collection itself knows."""

from osusume_gen.evaluate.gold_terms import read_gold_terms
from osusume_gen.evaluate.scores import Score, score_lists
from osusume_gen.evaluate.term_tables import CUTOFFS, TermScore, score_terms

__all__ = ["CUTOFFS", "Score", "TermScore", "read_gold_terms", "score_lists", "score_terms"]

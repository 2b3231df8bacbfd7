"""From papers to their analysis, one cached stage at a time."""

from osusume_gen.pipeline.learning import train
from osusume_gen.pipeline.stages import analyse, find_signals, study
from osusume_gen.pipeline.studied import TextAnalysis
from osusume_gen.pipeline.terms import find_terms

__all__ = ["TextAnalysis", "analyse", "find_signals", "find_terms", "study", "train"]

"""From papers to their analysis, one cached stage at a time."""

from osusume_gen.pipeline.learning import train
from osusume_gen.pipeline.stages import analyse, find_signals
from osusume_gen.pipeline.studying import TextAnalysis, study
from osusume_gen.pipeline.terms import study_terms

__all__ = ["TextAnalysis", "analyse", "find_signals", "study", "study_terms", "train"]

"""The stage that finds what the terms mean."""

from osusume_gen.config import Settings
from osusume_gen.guide import Meanings, find_meanings
from osusume_gen.pipeline.studied import Study
from osusume_gen.run import Run


def define_terms(studied: Study, settings: Settings, run: Run) -> Meanings:
    texts = studied.corpus, studied.tokens, studied.bodies
    return run.stage("meanings", find_meanings, *texts, studied.terms, studied.translations)

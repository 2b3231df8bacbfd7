"""The stage that puts the terms in an order of learning."""

from osusume_gen.config import Settings
from osusume_gen.guide import Meanings, Prerequisites, find_prerequisites
from osusume_gen.pipeline.studied import TextAnalysis
from osusume_gen.run import Run


def order_terms(studied: TextAnalysis, meanings: Meanings, settings: Settings, run: Run) -> Prerequisites:
    texts = studied.corpus, studied.tokens
    return run.stage(
        "prerequisites",
        find_prerequisites,
        *texts,
        studied.terms,
        studied.translations,
        meanings,
        settings.text,
    )

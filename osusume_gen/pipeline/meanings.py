"""The stages that find what the terms mean."""

from osusume_gen.config import Settings
from osusume_gen.guide import Meanings, find_meanings, glossary_meanings, quote_definitions
from osusume_gen.pipeline.learning import glossary_entries
from osusume_gen.pipeline.studied import Study
from osusume_gen.run import Run


def define_terms(studied: Study, settings: Settings, run: Run) -> Meanings:
    terms = studied.terms
    given = run.stage("glossary", glossary_meanings, glossary_entries(settings), terms, settings.text)
    quoted = run.stage("definitions", quote_definitions, studied.corpus, terms, settings.text)
    return find_meanings(terms, given, quoted)

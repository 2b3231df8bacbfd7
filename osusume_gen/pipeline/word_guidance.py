"""The stages that help a beginner with the field's words. They need no paper's neighbours, so they can run early."""

from typing import NamedTuple

from osusume_gen.config import Settings
from osusume_gen.guide import Meanings, Prerequisites, find_prerequisites
from osusume_gen.lexicon import Dictionary, RelatedWords
from osusume_gen.papers import Credit
from osusume_gen.pipeline.meanings import define_terms
from osusume_gen.pipeline.query_words import search_dictionary
from osusume_gen.pipeline.vocabulary import Vocabulary
from osusume_gen.run import Run


class WordGuidance(NamedTuple):
    meanings: Meanings
    prerequisites: Prerequisites
    dictionary: Dictionary
    related_words: RelatedWords
    credits: tuple[Credit, ...]
    """For `dictionary` and `related_words`."""


def find_word_guidance(words: Vocabulary, settings: Settings, run: Run) -> WordGuidance:
    meanings = define_terms(words, settings, run)
    prerequisites = order_terms(words, meanings, settings, run)
    for_search = search_dictionary(words.tokens, words.translations, settings, run)
    return WordGuidance(meanings, prerequisites, *for_search)


def order_terms(words: Vocabulary, meanings: Meanings, settings: Settings, run: Run) -> Prerequisites:
    texts = words.corpus, words.tokens, words.terms, words.translations
    return run.stage("prerequisites", find_prerequisites, *texts, meanings, settings.text)

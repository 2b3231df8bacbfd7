"""The stages that find what the terms mean."""

from osusume_gen.config import Settings
from osusume_gen.guide import (
    Meanings,
    dictionary_meanings,
    find_meanings,
    glossary_meanings,
    quote_definitions,
    shared_meanings,
)
from osusume_gen.lexicon import Translations
from osusume_gen.papers import Corpus
from osusume_gen.pipeline.learning import dictionary_contents, glossary_entries
from osusume_gen.pipeline.vocabulary import Vocabulary
from osusume_gen.run import Run
from osusume_gen.storage.memo import Memo
from osusume_gen.terms import Terms
from osusume_gen.text import Bodies, TextSettings, Tokens


def define_terms(words: Vocabulary, settings: Settings, run: Run) -> Meanings:
    """Each source is a stage of its own, so that an edit to the glossary does not search the papers again."""
    terms, translations = words.terms, words.translations
    given = run.stage("glossary", glossary_meanings, glossary_entries(settings), terms, settings.text)

    def quote(corpus: Corpus, bodies: Bodies, terms: Terms, text: TextSettings) -> Meanings:
        memo = Memo(run.cache, f"{run.prefix}definitions searches", "") if run.cache else None
        return quote_definitions(corpus, bodies, terms, text, memo)

    quoted = run.stage("definitions", quote, words.corpus, words.bodies, terms, settings.text)
    dictionary = settings.dictionary, dictionary_contents(settings, run)
    glossed = run.stage("glosses", _gloss, words.tokens, terms, translations, *dictionary)
    return find_meanings(terms, given, quoted, shared_meanings(quoted, terms, translations), glossed)


def _gloss(
    tokens: Tokens, terms: Terms, translations: Translations, dictionary: str | bool, contents: str
) -> Meanings:
    return dictionary_meanings(tokens, terms, translations, dictionary)

"""The stage that finds the basic terms."""

from osusume_gen.config import Settings
from osusume_gen.lexicon.technical import technical_words
from osusume_gen.papers import LANGUAGES, Corpus
from osusume_gen.people import People
from osusume_gen.run import Run
from osusume_gen.terms import Terms, TermSettings, rank_terms
from osusume_gen.text import Bodies, Tokens
from osusume_gen.weights import Models, default_weights

_MODELS = ("keyword habit", "termhood", "termhood in bodies", "essentiality")


def find_terms(
    corpus: Corpus, people: People, tokens: Tokens, bodies: Bodies, settings: Settings, run: Run
) -> Terms:
    models = {name: default_weights()[name] for name in _MODELS}
    texts = corpus, people, tokens, bodies
    return run.stage("terms", _rank, *texts, settings.dictionary is not False, models, settings.terms)


def _rank(
    corpus: Corpus,
    people: People,
    tokens: Tokens,
    bodies: Bodies,
    has_dictionary: bool,
    models: Models,
    settings: TermSettings,
) -> Terms:
    """The dictionary is read within the stage, so that a cached build does not open it."""
    technical = {
        language: technical_words(language) if has_dictionary and tokens[language].words else frozenset()
        for language in LANGUAGES
    }
    return rank_terms(corpus, people, tokens, bodies, technical, models, settings)

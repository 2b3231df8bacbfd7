"""The stages that find the basic terms. Only the second reads `[terms]`, and the ranking needs only the first."""

from osusume_gen.config import Settings
from osusume_gen.lexicon.technical import technical_words
from osusume_gen.papers import LANGUAGES, Corpus, Language
from osusume_gen.people import People
from osusume_gen.pipeline.learning import last_look_ups
from osusume_gen.pipeline.texts import Text, name_phrases, prepare_text
from osusume_gen.run import Run
from osusume_gen.terms import NamedPhrases, Termhood, Terms, measure_termhood, rank_terms
from osusume_gen.text import Bodies, Tokens
from osusume_gen.weights import Models, default_weights

_MODELS = ("keyword habit", "termhood", "termhood in bodies", "essentiality")


def study_terms(corpus: Corpus, settings: Settings, run: Run) -> tuple[Text, Terms]:
    """The basic terms, without the rest of the analysis."""
    text, named = name_phrases(prepare_text(corpus, settings, run), settings, run)
    return text, find_terms(text, find_termhood(text, settings, run), named, settings, run)


def find_termhood(text: Text, settings: Settings, run: Run) -> dict[Language, Termhood]:
    models = {name: default_weights()[name] for name in _MODELS}
    has_dictionary = settings.dictionary is not False

    def measure(
        people: People, tokens: Tokens, bodies: Bodies, has_dictionary: bool, models: Models
    ) -> dict[Language, Termhood]:
        """The dictionary is read within the stage, so that a cached build does not open it."""
        found = {}
        for language in LANGUAGES:
            memo = last_look_ups(f"{language} termhood", "", run)
            technical = (
                technical_words(language, memo) if has_dictionary and tokens[language].words else frozenset()
            )
            found[language] = measure_termhood(people, tokens[language], bodies, technical, models)
        return found

    return run.stage("termhood", measure, text.people(), text.tokens, text.bodies, has_dictionary, models)


def find_terms(
    text: Text, termhood: dict[Language, Termhood], named: NamedPhrases, settings: Settings, run: Run
) -> Terms:
    texts, weights = (text.corpus, text.people(), text.tokens), default_weights()["essentiality"]
    return run.stage("terms", rank_terms, *texts, termhood, named, weights, settings.terms)

"""The stage that lets a Japanese query find English papers."""

from osusume_gen.config import Settings
from osusume_gen.lexicon import CREDIT, Dictionary, Translations, translate_query_words
from osusume_gen.papers import Credit
from osusume_gen.pipeline.learning import dictionary_contents
from osusume_gen.run import Run
from osusume_gen.text import Tokens


def search_dictionary(
    tokens: Tokens, translations: Translations, settings: Settings, run: Run
) -> tuple[Dictionary, tuple[Credit, ...]]:
    """The collection's own translations, then those of common words; and the credit that these need."""
    contents = dictionary_contents(settings, run)
    common = run.stage("query words", _translate, tokens, settings.dictionary, contents)
    own = translations.dictionary
    japanese = own["ja"] | {word: english for word, english in common.items() if word not in own["ja"]}
    return {"ja": japanese, "en": own["en"]}, (CREDIT,) if common else ()


def _translate(tokens: Tokens, dictionary: str | bool, contents: str) -> dict[str, tuple[str, ...]]:
    return translate_query_words(tokens, dictionary)

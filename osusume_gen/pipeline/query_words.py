"""The stage that lets a reader's own words find papers that use others."""

from osusume_gen.config import Settings
from osusume_gen.lexicon import CREDIT, Dictionary, QueryWords, RelatedWords, Translations, find_query_words
from osusume_gen.papers import Credit
from osusume_gen.pipeline.learning import dictionary_contents, last_look_ups
from osusume_gen.run import Run
from osusume_gen.text import Tokens


def search_dictionary(
    tokens: Tokens, translations: Translations, settings: Settings, run: Run
) -> tuple[Dictionary, RelatedWords, tuple[Credit, ...]]:
    """The collection's own translations, then those of common words; related words; and the credit for these."""

    def work(tokens: Tokens, dictionary: str | bool, contents: str) -> QueryWords:
        memos = (last_look_ups(stage, contents, run) for stage in ("query words", "translations"))
        return find_query_words(tokens, dictionary, list(filter(None, memos)))

    common = run.stage("query words", work, tokens, settings.dictionary, dictionary_contents(settings, run))
    own = translations.dictionary
    added = {word: english for word, english in common.translations.items() if word not in own["ja"]}
    credits = (CREDIT,) if common.translations or common.related else ()
    return {"ja": own["ja"] | added, "en": own["en"]}, common.related, credits

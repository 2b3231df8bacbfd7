"""The stages that prepare a collection's text. Cutting text may start processes, so they run before any thread."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from osusume_gen.config import Settings
from osusume_gen.errors import OsusumeError
from osusume_gen.papers import LANGUAGES, Corpus
from osusume_gen.people import People, identify_people
from osusume_gen.pipeline.tokenizing import tokenized, tokenized_bodies
from osusume_gen.run import Run
from osusume_gen.terms import NamedPhrases
from osusume_gen.text import Bodies, Tokens, with_names
from osusume_gen.text.phrases import LONGEST_PHRASE


@dataclass(frozen=True)
class Text:
    """One version of a collection: as it was read, or as the maintainer has revised it."""

    corpus: Corpus
    tokens: Tokens
    bodies: Bodies
    people: Callable[[], People]
    """They are found at the first call, which can wait until other stages keep the other cores busy."""


def prepare_text(corpus: Corpus, settings: Settings, run: Run, version: str = "") -> Text:
    tokens = tokenized(corpus, settings.text, run, version)
    bodies = tokenized_bodies(corpus, tokens, settings.text, run, version)
    return Text(corpus, tokens, bodies, cache(lambda: run.stage(f"{version}people", identify_people, corpus)))


def name_phrases(text: Text, settings: Settings, run: Run) -> tuple[Text, NamedPhrases]:
    """Finds the phrase of each name in `[terms]`. The text is the same object unless it must gain a phrase."""
    tokens, needed = with_names(text.tokens, settings.terms.names, settings.text), settings.terms.needed
    if unknown := [name for name in needed if name not in tokens.ja.named | tokens.en.named]:
        limit = f"a term has at most {LONGEST_PHRASE} words"
        raise OsusumeError(f"the settings name terms that no paper uses: {', '.join(unknown)} ({limit})")
    named = {language: tokens[language].named for language in LANGUAGES}
    known = {
        language: {
            name: phrase for name, phrase in found.items() if phrase < len(text.tokens[language].phrases)
        }
        for language, found in named.items()
    }
    if all(name in known[one] for one in LANGUAGES for name in needed if name in named[one]):
        return text, known
    # Without the names, the tokens stay the same through edits that add no other phrase.
    tokens = Tokens(replace(tokens.ja, named={}), replace(tokens.en, named={}))
    bodies = tokenized_bodies(text.corpus, tokens, settings.text, run, "named ")
    return replace(text, tokens=tokens, bodies=bodies), named

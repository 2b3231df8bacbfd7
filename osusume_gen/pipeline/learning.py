"""The stages that learn what a saved model holds, and the stage that applies its lexicon."""

from pathlib import Path

from osusume_gen.config import Settings
from osusume_gen.lexicon import (
    Glossary,
    Lexicon,
    Translations,
    apply_lexicon,
    learn_lexicon,
    pin_translations,
)
from osusume_gen.model import Model
from osusume_gen.papers import Corpus, Reading
from osusume_gen.papers.glossary import GlossaryEntry, read_glossary
from osusume_gen.pipeline.tokenizing import tokenized
from osusume_gen.run import Run
from osusume_gen.storage.fingerprint import digest_of_files
from osusume_gen.storage.memo import Memo
from osusume_gen.text import Tokens
from osusume_gen.topics import TopicModel, TopicSettings, train_topics


def train(reading: Reading, settings: Settings, run: Run) -> Model:
    everything = Corpus(reading.corpus.papers + reading.training)
    tokens = tokenized(everything, settings.text, run.part("training"))
    with run.alongside(learn_topics, tokens, settings, run) as topics:
        lexicon = run.stage("lexicon", learn_lexicon, tokens, len(reading.corpus), jobs=run.jobs)
    return Model(topics(), lexicon)


def learn_topics(tokens: Tokens, settings: Settings, run: Run) -> TopicModel:
    def work(tokens: Tokens, topics: TopicSettings, seed: int) -> TopicModel:
        return train_topics(tokens, topics, seed=seed, jobs=run.jobs, has_idle_cores=run.has_idle_cores)

    return run.stage("topics", work, tokens, settings.topics, settings.seed)


def glossary_entries(settings: Settings) -> tuple[GlossaryEntry, ...]:
    return read_glossary(Path(settings.glossary)) if settings.glossary else ()


def dictionary_contents(settings: Settings, run: Run) -> str:
    """An argument for the stages that read the dictionary, so that the cache's key follows what its file holds."""
    file = settings.dictionary
    return digest_of_files([Path(file)]) if run.cache and isinstance(file, str) else ""


def last_look_ups(stage: str, contents: str, run: Run) -> Memo | None:
    """Where a stage keeps what the dictionary with these contents told it."""
    return Memo(run.cache, f"{run.prefix}{stage} look-ups", contents) if run.cache else None


def translate(lexicon: Lexicon, tokens: Tokens, settings: Settings, run: Run) -> Translations:
    """The estimate, in which the glossary has no part."""

    def work(lexicon: Lexicon, tokens: Tokens, dictionary: str | bool, contents: str) -> Translations:
        memo = last_look_ups("translations", contents, run)
        return apply_lexicon(lexicon, tokens, dictionary, jobs=run.jobs, memo=memo)

    return run.stage(
        "translations", work, lexicon, tokens, settings.dictionary, dictionary_contents(settings, run)
    )


def with_glossary(
    name: str, translations: Translations, tokens: Tokens, glossary: Glossary, run: Run
) -> Translations:
    return run.stage(name, pin_translations, translations, tokens, glossary) if glossary else translations

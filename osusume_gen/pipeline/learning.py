"""The stages that learn what a saved model holds, and the stage that applies its lexicon."""

from pathlib import Path

from osusume_gen.config import Settings
from osusume_gen.lexicon import Glossary, Lexicon, Translations, apply_lexicon, key_glossary, learn_lexicon
from osusume_gen.model import Model
from osusume_gen.papers import Corpus, Reading
from osusume_gen.papers.glossary import GlossaryEntry, read_glossary
from osusume_gen.run import Run
from osusume_gen.storage.fingerprint import digest_of_files
from osusume_gen.text import Tokens, tokenize
from osusume_gen.topics import train_topics


def train(reading: Reading, settings: Settings, run: Run) -> Model:
    everything = Corpus(reading.corpus.papers + reading.training)
    tokens = run.stage("training text", tokenize, everything, settings.text, jobs=run.jobs)
    return learn(tokens, len(reading.corpus), settings, run)


def learn(tokens: Tokens, published: int, settings: Settings, run: Run) -> Model:
    topics = run.stage("topics", train_topics, tokens, settings.topics, seed=settings.seed, jobs=run.jobs)
    return Model(topics, run.stage("lexicon", learn_lexicon, tokens, published, jobs=run.jobs))


def glossary_entries(settings: Settings) -> tuple[GlossaryEntry, ...]:
    return read_glossary(Path(settings.glossary)) if settings.glossary else ()


def dictionary_contents(settings: Settings, run: Run) -> str:
    """An argument for the stages that read the dictionary, so that the cache's key follows what its file holds."""
    file = settings.dictionary
    return digest_of_files([Path(file)]) if run.cache and isinstance(file, str) else ""


def translate(model: Model, tokens: Tokens, settings: Settings, run: Run) -> Translations:
    file, contents = settings.dictionary, dictionary_contents(settings, run)
    glossary = key_glossary(glossary_entries(settings), settings.text)
    return run.stage("translations", _apply, model.lexicon, tokens, file, glossary, contents, jobs=run.jobs)


def _apply(
    lexicon: Lexicon, tokens: Tokens, dictionary: str | bool, glossary: Glossary, contents: str, *, jobs: int
) -> Translations:
    return apply_lexicon(lexicon, tokens, dictionary, glossary, jobs=jobs)

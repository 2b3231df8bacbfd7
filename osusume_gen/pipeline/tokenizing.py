"""The stages that tokenize. Where one is not in the cache, it still cuts only the papers that it has not met."""

from osusume_gen.papers import Corpus
from osusume_gen.run import Run
from osusume_gen.storage.memo import Memo
from osusume_gen.text import Bodies, TextSettings, Tokens, tokenize, tokenize_bodies


def tokenized(corpus: Corpus, settings: TextSettings, run: Run, version: str = "") -> Tokens:
    """Versions of one collection, such as "revised ", are stages of their own that share their cuts."""

    def work(corpus: Corpus, settings: TextSettings) -> Tokens:
        return tokenize(corpus, settings, jobs=run.jobs, memo=_last_cuts("text", run))

    return run.stage(f"{version}text", work, corpus, settings)


def tokenized_bodies(
    corpus: Corpus, tokens: Tokens, settings: TextSettings, run: Run, version: str = ""
) -> Bodies:
    def work(corpus: Corpus, tokens: Tokens, settings: TextSettings) -> Bodies:
        return tokenize_bodies(corpus, tokens, settings, jobs=run.jobs, memo=_last_cuts("bodies", run))

    return run.stage(f"{version}bodies", work, corpus, tokens, settings)


def _last_cuts(stage: str, run: Run) -> Memo | None:
    """Each part of a run has its own, so that training-only text never meets the published papers' text."""
    return Memo(run.cache, f"{run.prefix}{stage} cuts", run.dictionary) if run.cache else None

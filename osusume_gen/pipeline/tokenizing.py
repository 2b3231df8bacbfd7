"""The stages that tokenize. Where one is not in the cache, it still cuts only the papers that it has not met."""

from osusume_gen.papers import Corpus
from osusume_gen.run import Run
from osusume_gen.text import Bodies, TextSettings, Tokens, tokenize, tokenize_bodies
from osusume_gen.text.cut_cache import CutCache


def tokenized(corpus: Corpus, settings: TextSettings, run: Run, version: str = "") -> Tokens:
    """Versions of one collection, such as "revised ", are stages of their own that share their cuts."""

    def work(corpus: Corpus, settings: TextSettings) -> Tokens:
        return tokenize(corpus, settings, jobs=run.jobs, cache=_cut_cache("text", run))

    return run.stage(f"{version}text", work, corpus, settings)


def tokenized_bodies(
    corpus: Corpus, tokens: Tokens, settings: TextSettings, run: Run, version: str = ""
) -> Bodies:
    def work(corpus: Corpus, tokens: Tokens, settings: TextSettings) -> Bodies:
        return tokenize_bodies(corpus, tokens, settings, jobs=run.jobs, cache=_cut_cache("bodies", run))

    return run.stage(f"{version}bodies", work, corpus, tokens, settings)


def _cut_cache(stage: str, run: Run) -> CutCache | None:
    """Each part of a run has its own, so that training-only text never meets the published papers' text."""
    return CutCache(run.cache, f"{run.prefix}{stage} cuts", run.dictionary) if run.cache else None

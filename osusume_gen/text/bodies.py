"""The papers' bodies as tokens, with the kinds of section as their fields."""

from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import Ints
from osusume_gen.papers import LANGUAGES, Corpus, Language
from osusume_gen.text.tokens import TextSettings, Tokens, tokenize


@dataclass(frozen=True)
class Bodies:
    tokens: Tokens
    """Row i is paper i, as everywhere. A paper with no body has no tokens."""
    phrase_of: dict[Language, Ints]
    """For each phrase of the bodies, the same phrase of the titles, abstracts and keywords, or -1."""


def tokenize_bodies(corpus: Corpus, tokens: Tokens, settings: TextSettings, *, jobs: int = 1) -> Bodies:
    from msgspec.structs import replace

    blank = Corpus(tuple(replace(paper, title={}, abstract={}, keywords={}) for paper in corpus.papers))
    own = tokenize(blank, settings, jobs=jobs)
    return Bodies(own, {language: np.zeros(0, np.int32) for language in LANGUAGES})

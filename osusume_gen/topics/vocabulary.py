"""Which words the topics are made of."""

import numpy as np

from osusume_gen.arrays import Bools, Ints, Sparse
from osusume_gen.text import FIELDS, Stream
from osusume_gen.text.common_words import ENGLISH_FILLERS

# In a smaller collection, the words of a single paper are needed to name the topics.
_PAPERS_TO_DROP_LONE_WORDS = 200


def choose_words(stream: Stream) -> list[tuple[Ints, Sparse]]:
    """For each field, its vocabulary as places in `stream.words`, and the papers' counts of those words."""
    bags = [stream.bag(field) for field in FIELDS]
    kept = ~_is_academic(stream)
    if stream.papers >= _PAPERS_TO_DROP_LONE_WORDS:
        kept &= np.bincount(Sparse(sum(bags)).indices, minlength=len(kept)) > 1
    vocabularies = [np.flatnonzero(kept & (bag.sum(axis=0) > 0)) for bag in bags]
    return [(words, bag[:, words]) for words, bag in zip(vocabularies, bags, strict=True)]


def _is_academic(stream: Stream) -> Bools:
    """Such words as "paper" and 提案 would make topics with no subject. A stem goes by most of its uses."""
    counted = stream.word >= 0
    stock = stream.is_academic | stream.is_unit(*ENGLISH_FILLERS)
    uses = np.bincount(stream.word[counted], minlength=len(stream.words))
    academic = np.bincount(stream.word[counted & stock], minlength=len(uses))
    return 2 * academic > uses

"""How much each paper uses each phrase or name. A use inside a longer compound counts half."""

import numpy as np

from osusume_gen.arrays import Bools, Ints, Sparse, tally
from osusume_gen.text import FieldWeights, Stream


def phrase_uses(stream: Stream, weights: FieldWeights, only: Bools | Ints | slice = slice(None)) -> Sparse:
    """Papers by phrases, with a weight for each field. `only` picks the occurrences that count."""
    phrases = stream.phrases
    start = phrases.start[only]
    weight = stream.weights_at(start, weights) * (np.float32(0.5) + np.float32(0.5) * phrases.alone[only])
    return tally(stream.row[start], phrases.phrase[only], (stream.papers, len(phrases)), weight)


def uses_of_names(stream: Stream, spellings: Sparse, weights: FieldWeights) -> Sparse:
    """Papers by names, where `spellings` is phrases by names."""
    spelt = np.flatnonzero((np.diff(spellings.indptr) > 0).take(stream.phrases.phrase))
    return Sparse(phrase_uses(stream, weights, spelt) @ spellings)

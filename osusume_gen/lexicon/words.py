"""Word translations: IBM Model 1 (Brown et al. 1993) in both directions, trained to agree (Liang et al. 2006)."""

from collections.abc import Sequence
from itertools import islice, repeat

import numpy as np

from osusume_gen.arrays import Floats, Ints, Sparse, scale_columns, scale_rows, tally, totals, with_values
from osusume_gen.lexicon.parallel_text import AlignedTokens, find_links
from osusume_gen.text import Tokens

_ROUNDS = 6
_UNTRANSLATED = 0.01
"""The weight of explaining a token by no token of the other language."""
_SAME_SPELLING_COUNT = 3.0
_LEAST_COUNT = 0.05
_CHANCE_COUNT = 0.6
_HOPELESS = 0.002


def align_words(tokens: Tokens, mates: tuple[Ints, Ints] | None = None) -> Sparse:
    """Japanese words by English words: how often one translated the other."""
    links, width = find_links(tokens, mates), max(len(tokens.en.words), 1)
    pairs, pair = np.unique(
        tokens.ja.word[links.ja].astype(np.int64) * width + tokens.en.word[links.en], return_inverse=True
    )
    ja, en = np.divmod(pairs, width)
    spelt_alike = _SAME_SPELLING_COUNT * (numbers_in(tokens.en.words, tokens.ja.words)[ja] == en)
    counts = totals(pair, links.closeness, len(pairs))
    for _ in range(_ROUNDS):
        forward = _posterior(_conditional(counts + spelt_alike, ja)[pair] * links.closeness, links.en)
        backward = _posterior(_conditional(counts + spelt_alike, en)[pair] * links.closeness, links.ja)
        agreed = np.sqrt(forward * backward)
        counts = totals(pair, agreed, len(pairs))
        alive = np.flatnonzero(agreed > _HOPELESS)
        links, pair = AlignedTokens(links.ja[alive], links.en[alive], links.closeness[alive]), pair[alive]
    kept = counts >= _LEAST_COUNT
    return tally(ja[kept], en[kept], (len(tokens.ja.words), len(tokens.en.words)), counts[kept])


def attested(counts: Sparse) -> Sparse:
    """From 0 to 1, how surely each pair of aligned words translate each other.

    One meeting proves nothing, since a rare word is aligned with whatever is left over in its sentence.
    """
    spare = with_values(counts, np.maximum(counts.data - _CHANCE_COUNT, 0))
    forward = scale_rows(spare, 1 / (counts.sum(axis=1) + 1.5))
    backward = scale_columns(spare, 1 / (counts.sum(axis=0) + 1.5))
    strength = Sparse(forward.maximum(backward))
    return with_values(strength, np.minimum(1, 2.5 * strength.data))


def numbers_in(vocabulary: Sequence[str], words: Sequence[str]) -> Ints:
    """Each word's place in the vocabulary, or -1."""
    number = dict(zip(vocabulary, range(len(vocabulary)), strict=True))
    return np.fromiter(map(number.get, words, repeat(-1)), np.int32, len(words))


def grouped(keys: Sequence[str], key: Ints, values: Sequence[str], value: Ints) -> dict[str, tuple[str, ...]]:
    """Each key that `key` names, with the values that `value` names beside it. `key` is ascending."""
    named, counts = np.unique(key, return_counts=True)
    texts = map(values.__getitem__, value.tolist())
    return {
        keys[one]: tuple(islice(texts, count))
        for one, count in zip(named.tolist(), counts.tolist(), strict=True)
    }


def _conditional(counts: Floats, given: Ints) -> Floats:
    # The added count keeps a rare word from claiming all the words around it (Moore 2004).
    return np.asarray(counts / (totals(given, counts)[given] + 0.5), np.float32)


def _posterior(weights: Floats, explained: Ints) -> Floats:
    sums = (totals(explained, weights) + _UNTRANSLATED).astype(np.float32)
    return np.asarray(weights / sums[explained])

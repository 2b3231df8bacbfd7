"""Cuts tokens into blocks that can be sampled side by side. The cuts follow from the data alone."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from osusume_gen.arrays import Ints, starts_of
from osusume_gen.topics._gibbs import STRANDS

# From these numbers of tokens on, a sweep has work for 2, 4 and 8 threads.
_TOKENS_FOR_MORE_PARTS = (50_000, 2_000_000, 16_000_000)
# With fewer tokens there is one strand, and so no lag in the topic totals.
_TOKENS_FOR_STRANDS = 10_000


@dataclass(frozen=True)
class Blocks:
    order: Ints
    """The tokens' places, block by block."""
    rounds: list[list[Ints]]
    """The blocks of a round share no paper and no word. Each is given by its strands' edges in `order`."""


def cut_blocks(papers: Ints, words: Ints) -> Blocks:
    """The tokens must be sorted by word, and stay so within a block."""
    parts = 2 ** sum(len(words) >= size for size in _TOKENS_FOR_MORE_PARTS)
    strands = STRANDS if len(words) >= _TOKENS_FOR_STRANDS else 1
    block = _paper_parts(papers, parts)[papers] * np.uint8(parts) + _word_parts(words, parts)[words]
    order = np.argsort(block, kind="stable").astype(np.int32)
    edges = starts_of(np.bincount(block, minlength=parts**2))
    cuts = [start + _strand_edges(words[order[start:end]], strands) for start, end in pairwise(edges)]
    rounds = [
        [cuts[part * parts + (part + shift) % parts] for part in range(parts)] for shift in range(parts)
    ]
    return Blocks(order, rounds)


def _paper_parts(papers: Ints, parts: int) -> Ints:
    """Runs of papers with about as many tokens each."""
    lengths = np.bincount(papers)
    return (starts_of(lengths)[:-1] * parts // max(len(papers), 1)).astype(np.uint8)


def _word_parts(words: Ints, parts: int) -> Ints:
    """Words are dealt by frequency, back and forth, so that each part gets a like share of any text."""
    frequency = np.bincount(words)
    part = np.empty(len(frequency), np.uint8)
    part[np.argsort(-frequency, kind="stable")] = np.resize(np.r_[:parts, parts - 1 : -1 : -1], len(part))
    return part


def _strand_edges(words: Ints, strands: int) -> Ints:
    edges = np.full(STRANDS + 1, len(words), np.int64)
    if len(words):
        edges[:strands] = np.searchsorted(words, words[np.arange(strands) * len(words) // strands])
    return edges

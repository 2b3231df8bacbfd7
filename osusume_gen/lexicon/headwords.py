"""The dictionary's headwords, each with its short English glosses and a weight for each gloss."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from osusume_gen.arrays import Floats, Ints, numbered, spread, starts_of, totals
from osusume_gen.lexicon.entries import Entries
from osusume_gen.lexicon.jmdict import look_up
from osusume_gen.storage.memo import Memo

LEAST_SEARCHED_WEIGHT = 0.5
"""Search uses a gloss of this weight although no paper confirms it. It admits the first few of the first senses."""
_LONGEST_GLOSS = 4
"""In words."""
_SENSE_DECAY = 0.35
_GLOSS_DECAY = 0.2
_RARE_ENTRY_WEIGHT = 0.4
_NEW_SHARE_TO_SAVE = 0.01
"""Fewer new words than this are sooner looked up again than saved with all the others."""
_ASIDE = re.compile(r"\((?:[^()]++|\([^()]*\))*\)|\{[^{}]*\}")
_PLAIN_GLOSS = re.compile(r"(?:to be |to |an? |the )?([^\W_][\w' -]*)")


@dataclass(frozen=True)
class Headwords:
    """Words and their glosses. `gloss` and `weight` hold those of one word after those of another."""

    words: list[str]
    clarity: Floats
    """For each word, the share of its main sense among all its senses."""
    gloss_counts: Ints
    """For each word, how many glosses it has."""
    gloss: Ints
    """Places in `texts`, in the dictionary's order."""
    weight: Floats
    """It is 1 for the first gloss of the first sense, and less for later ones."""
    texts: list[str]

    @property
    def owner(self) -> Ints:
        """The word of each value of `gloss`."""
        return np.repeat(np.arange(len(self.words)), self.gloss_counts)

    def take(self, rows: Ints) -> "Headwords":
        """Only these words, with their glosses numbered in order of appearance."""
        counts = self.gloss_counts[rows]
        places = spread(starts_of(self.gloss_counts)[:-1][rows], counts)
        first, gloss = _first_uses(self.gloss[places])
        words = np.array(self.words, object)[rows].tolist()
        texts = np.array(self.texts, object)[self.gloss[places[first]]].tolist()
        return Headwords(words, self.clarity[rows], counts, gloss, self.weight[places], texts)

    def joined(self, other: "Headwords") -> "Headwords":
        texts, number = numbered(other.texts, self.texts)
        return Headwords(
            self.words + other.words,
            np.append(self.clarity, other.clarity),
            np.append(self.gloss_counts, other.gloss_counts),
            np.append(self.gloss, number[other.gloss]),
            np.append(self.weight, other.weight),
            texts,
        )


@dataclass(frozen=True)
class _KnownWords:
    asked: list[str]
    found: Headwords


def find_headwords(words: set[str], dictionary: str | bool, memos: Sequence[Memo] = ()) -> Headwords:
    """Those of the words that the dictionary has, sorted.

    `dictionary` is a file of JMdict, or whether to use the installed one. The first of `memos` keeps the answer,
    so that these words are not looked up again. While it is empty, another stage's memo may know some of them.
    """
    if not dictionary or not words:
        return _weighed(Entries.of([]))
    known = next(filter(None, (memo.load(_KnownWords) for memo in memos)), None)
    new = words.difference(known.asked) if known else words
    found = _look_up(new, dictionary)
    found = known.found.joined(found) if known else found
    rows = [row for row, word in enumerate(found.words) if word in words]
    found = found.take(np.array(sorted(rows, key=found.words.__getitem__), np.int64))
    if memos and len(new) > _NEW_SHARE_TO_SAVE * len(words):
        memos[0].save(_KnownWords(list(words), found))
    return found


def _look_up(words: Set[str], dictionary: str | bool) -> Headwords:
    file = Path(dictionary) if isinstance(dictionary, str) else None
    return _weighed(look_up(words, file) if words else Entries.of([]))


def _weighed(entries: Entries) -> Headwords:
    words, word = numbered(entries.headwords)
    is_rare = (totals(word, entries.is_common) > 0)[word] & ~entries.is_common
    weight = np.repeat(np.where(is_rare, _RARE_ENTRY_WEIGHT, 1), entries.sense_counts)
    weight /= 1 + _SENSE_DECAY * _ranks(entries.sense_counts)
    word = np.repeat(word, entries.sense_counts)
    squares = totals(word, weight**2, len(words))
    clarity = _highest(word, weight**2, len(words)) / np.where(squares > 0, squares, 1)

    weight = np.repeat(weight, entries.gloss_counts) / (1 + _GLOSS_DECAY * _ranks(entries.gloss_counts))
    word = np.repeat(word, entries.gloss_counts).astype(np.int64)
    texts, gloss = numbered(list(map(plain_gloss, entries.glosses)), [""])
    kept = np.flatnonzero(gloss > 0)
    kept = kept[np.argsort(word[kept], kind="stable")]
    # A gloss that several senses have keeps its first place and its highest weight.
    first, pair = _first_uses(word[kept] * len(texts) + gloss[kept])
    counts = np.bincount(word[kept[first]], minlength=len(words))
    return Headwords(
        words, clarity, counts, gloss[kept[first]], _highest(pair, weight[kept], len(first)), texts
    )


def _ranks(counts: Ints) -> Ints:
    """Each item's place in its group, for groups of these sizes."""
    return spread(np.zeros_like(counts), counts)


def _highest(groups: Ints, weights: Floats, size: int) -> Floats:
    highest = np.zeros(size)
    np.maximum.at(highest, groups, weights)
    return highest


def _first_uses(values: Ints) -> tuple[Ints, Ints]:
    """Where each distinct value first stands, in order, and each value's number among them."""
    _, first, number = np.unique(values, return_index=True, return_inverse=True)
    return np.sort(first), np.argsort(np.argsort(first))[number]


def plain_gloss(gloss: str) -> str:
    """Without its asides. An explanation or an ending, such as "-ness", is no translation, and gives ""."""
    if gloss.isalpha():  # Half of all glosses are one word.
        return gloss
    words = _ASIDE.sub(" ", gloss).split()
    found = len(words) <= _LONGEST_GLOSS and _PLAIN_GLOSS.fullmatch(" ".join(words))
    return found[1] if found and not found[1].endswith("-") else ""

"""Joins the spellings of one term: with and without a space or hyphen, and abbreviations."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse.csgraph import connected_components

from osusume_gen.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    best_in_groups,
    column_counts,
    entry_rows,
    spread,
    tally,
)
from osusume_gen.papers.spelling import HIRAGANA
from osusume_gen.text import Stream
from osusume_gen.text.forms import JOINING_MARKS

_ABBREVIATION = re.compile(r"[A-Za-z]?[A-Z][a-z]{0,2}[A-Z][A-Za-z]{0,5}")
# An abbreviation names the page only when it has all but replaced its long form, as BERT has.
_ABBREVIATION_WEIGHT = 0.1
_MISSPELLING_WEIGHT = 0.1
_UNHEARD_OF = 2.5
_FEW_USES = 3
_HIRAGANA = re.compile(f"[{HIRAGANA}]")
_JOINTS = re.compile(f"[{re.escape(''.join(JOINING_MARKS))}]")


def compact(key: str) -> str:
    return key.replace(" ", "")


@dataclass(frozen=True)
class Variants:
    main: Ints
    """For each phrase, the one that stands for all its spellings."""
    by_letters: dict[str, int]
    """The phrases that can name a term, by their letters alone."""

    def pooled(self, counts: Sparse) -> Sparse:
        """Papers by phrases, with each phrase's counts moved to its main spelling."""
        return tally(entry_rows(counts), self.main[counts.indices], counts.shape, counts.data)

    def spelt_as(self, texts: Iterable[str]) -> Ints:
        """The main spellings of those texts that the collection has."""
        return self.main[[self.by_letters[key] for key in map(_letters, texts) if key in self.by_letters]]

    def including(self, stream: Stream, phrases: Sequence[int]) -> "Variants":
        """The maintainer may name phrases that were too rare to compare. Each joins any that has its letters."""
        if not phrases:
            return self
        main, by_letters = self.main.copy(), self.by_letters.copy()
        for phrase, spelling in _spellings(stream, np.unique(phrases)):
            main[main == main[phrase]] = main[by_letters.setdefault(_letters(spelling), phrase)]
        return Variants(main, by_letters)

    def joining(self, groups: Sequence[Sequence[int]]) -> "Variants":
        """With the maintainer's groups of phrases joined too, each under its first."""
        if not groups:
            return self
        weight = (self.main == np.arange(len(self.main))).astype(np.float64)
        weight[[group[0] for group in groups]] = 2
        pairs = [*enumerate(self.main.tolist()), *((group[0], one) for group in groups for one in group)]
        return replace(self, main=_heaviest_of_kin(pairs, weight))


def find_variants(stream: Stream) -> Variants:
    df, abbreviations = column_counts(stream.phrase_bag()), _abbreviations(stream)
    # Every phrase that can name a term is compared, as two with the same letters would share an address.
    eligible = (df > 1) | (column_counts(stream.keyword_bag()) > 0)
    eligible[[*abbreviations, *abbreviations.values()]] = True
    by_letters: dict[str, int] = {}
    pairs = [
        (phrase, first)
        for phrase, spelling in _spellings(stream, np.flatnonzero(eligible))
        if (first := by_letters.setdefault(_letters(spelling), phrase)) != phrase
    ]
    weight = df.astype(np.float64)
    weight[has_stray_space(stream)] *= _MISSPELLING_WEIGHT
    weight[list(abbreviations)] *= _ABBREVIATION_WEIGHT
    return Variants(_heaviest_of_kin([*pairs, *abbreviations.items()], weight), by_letters)


def _heaviest_of_kin(pairs: Sequence[tuple[int, int]], weight: Floats) -> Ints:
    """For each phrase, the heaviest of all that the pairs lead to from it."""
    left, right = np.array(pairs, np.int32).reshape(-1, 2).T
    _, group = connected_components(tally(left, right, (len(weight), len(weight))), directed=False)
    return np.asarray(best_in_groups(group, weight, 1)[group])


def _letters(spelling: str) -> str:
    """The spelling without case, spaces, hyphens or a final ー: a dictionary has サーバー where a key has サーバ."""
    letters = spelling.lower().replace(" ", "")
    return (letters if letters.isalpha() else _JOINTS.sub("", letters)).removesuffix("ー")


def has_stray_space(stream: Stream) -> Bools:
    """Which phrases have two words that neither everyday text nor the rest of the collection has: "pitcha ccent"."""
    if stream.language != "en":
        return np.zeros(len(stream.phrases), bool)
    is_unknown = (stream.everyday < _UNHEARD_OF) & (stream.word_counts <= _FEW_USES)
    return np.asarray(stream.phrase_words @ is_unknown.astype(np.float32) > 1)


def _spellings(stream: Stream, phrases: Ints) -> Iterator[tuple[int, str]]:
    yield from zip(phrases.tolist(), stream.phrase_keys(phrases), strict=True)
    # Sudachi cuts 埋め込み as a noun in one place and as two verbs in another, which gives it two keys.
    is_inflected = stream.by_unit(lambda unit: bool(_HIRAGANA.search(unit)), np.bool_)
    for phrase in phrases[stream.phrase_sums(is_inflected)[phrases] > 0].tolist():
        yield phrase, stream.phrase_text(phrase)


def _abbreviations(stream: Stream) -> dict[int, int]:
    """From "long form (LF)". An abbreviation with several meanings stays apart."""
    phrases = stream.phrases
    uses: dict[int, list[Ints]] = defaultdict(list)
    for short, before in _bracketed(stream):
        uses[short].append(before)
    found = {}
    for short, befores in uses.items():
        if not _ABBREVIATION.fullmatch(letters := stream.phrase_text(short)):
            continue
        before = np.concatenate(befores)
        times = Counter(phrases.phrase[before].tolist())
        times_alone = Counter(phrases.phrase[before[phrases.alone[before]]].tolist())
        usual = [long for long, count in times.items() if count > 0.6 * len(befores)]
        usual.sort(key=lambda long: -phrases.length[long])
        for long, key in zip(usual, stream.phrase_keys(np.array(usual, np.int32)), strict=True):
            # Japanese has no initials to check, so the pair must be a habit. Where the long forms differ,
            # their common ending is not the meaning: CCN is a kind of ネットワーク.
            is_habit = times_alone[long] > 1 and len(key) > 3
            if _spells(letters.removesuffix("s").lower(), key) if key.isascii() else is_habit:
                found[short] = long
                break
    return found


def _bracketed(stream: Stream) -> Iterable[tuple[int, Ints]]:
    """Each single word in brackets, with the occurrences of phrases that end just before it."""
    phrases, end = stream.phrases, stream.phrases.end
    opens = stream.is_unit("(")
    inside = np.flatnonzero(opens[phrases.start - 1] & (end == phrases.start + 1) & stream.is_unit(")")[end])
    before = np.flatnonzero(opens[end])
    before = before[np.argsort(end[before], kind="stable")]
    first, last = (
        np.searchsorted(end[before], phrases.start[inside] - 1, side) for side in ("left", "right")
    )
    groups = np.split(before[spread(first, last - first)], np.cumsum(last - first))
    return zip(phrases.phrase[inside].tolist(), groups, strict=False)


def _spells(letters: str, key: str) -> bool:
    """Whether the letters occur in order, from the first word's first to one of the last word."""
    rest = iter(key[1:])
    in_order = key[0] == letters[0] and all(letter in rest for letter in letters[1:])
    return in_order and " " in key and letters[-1] in key.rpartition(" ")[2]

"""Matches the words and phrases of two versions of one collection, such as before and after a correction."""

from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import Ints, numbered, spread
from osusume_gen.papers import LANGUAGES, Language
from osusume_gen.text.phrases import LONGEST_PHRASE
from osusume_gen.text.stream import Stream
from osusume_gen.text.tokens import Tokens


@dataclass(frozen=True)
class Renumbering:
    """For each word and each phrase of the old stream, its number in the new one, or -1 if it is gone."""

    words: Ints
    phrases: Ints


def match_tokens(old: Tokens, new: Tokens) -> dict[Language, Renumbering]:
    return {language: _match(old[language], new[language]) for language in LANGUAGES}


def _match(old: Stream, new: Stream) -> Renumbering:
    if old is new:
        return Renumbering(*(np.arange(len(each), dtype=np.int32) for each in (old.words, old.phrases)))
    words = numbered([*new.words, *old.words])[1][len(new.words) :]
    units = numbered([*new.units, *old.units])[1][len(new.units) :]
    _, in_old, in_new = np.intersect1d(
        _unit_rows(old, units[old.unit]), _unit_rows(new, new.unit), assume_unique=True, return_indices=True
    )
    phrases = np.full(len(old.phrases), -1, np.int32)
    phrases[in_old] = in_new
    return Renumbering(np.where(words < len(new.words), words, -1).astype(np.int32), phrases)


def _unit_rows(stream: Stream, unit: Ints) -> Ints:
    """One value for each phrase that holds all its units, so that phrases can be sorted and compared whole."""
    lengths = stream.phrases.length
    rows = np.full((len(lengths), LONGEST_PHRASE), -1, np.int32)
    rows[np.arange(LONGEST_PHRASE) < lengths[:, None]] = unit[spread(stream.spelt_at, lengths)]
    return rows.view(f"V{rows.itemsize * LONGEST_PHRASE}").ravel()

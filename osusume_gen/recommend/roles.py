"""Tells what a paper works on (its target) from what it works with (its method).

Titles and abstracts mark a few words' roles: 「Xを用いたY」, "Y using X", "X for Y". A word keeps the role that it
has in the whole collection, so it is known where no cue occurs too.
"""

from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import Bools, Floats, Ints
from osusume_gen.papers import Language
from osusume_gen.text import ABSTRACT, TITLE, Stream

METHOD, TARGET = 1.0, -1.0


@dataclass(frozen=True)
class Cue:
    patterns: str
    """Separated by commas. Each is the units of one or two tokens."""
    before: float = 0
    """The role of the words before it in a title, and `after` likewise."""
    after: float = 0
    near_before: float = 0
    """The role of the phrase just before it in an abstract, and `near_after` likewise."""
    near_after: float = 0


_CUES: dict[Language, list[Cue]] = {
    "ja": [
        Cue(
            "を 用いる, を 使う, を 利用, を 使用, を 活用, を 応用, を 適用, を 導入, に 基づく",
            METHOD,
            TARGET,
            METHOD,
        ),
        Cue("に よる, に 因る, を 考慮", METHOD, TARGET, METHOD / 2),
        Cue("の ため, の 為, を 対象, に 向ける, に 向け, を 目的, を 目指す", TARGET, METHOD / 2, TARGET),
        Cue("に おく, に 於く, に 対する, へ の, に 関する", TARGET, 0, TARGET / 2),
    ],
    "en": [
        Cue("using, via, based on, by mean", TARGET, METHOD, 0, METHOD),
        Cue("with, through, by", TARGET, METHOD),
        Cue("for, approach to, applied to, application to", METHOD, TARGET, METHOD / 2, TARGET / 2),
        Cue("in, toward, towards", 0, TARGET / 2),
        Cue(
            "we use, employ, apply, applying, leverage, leveraging, utilize, adopt, we train", 0, 0, 0, METHOD
        ),
        Cue("task of, problem of, focus on, address, we study", 0, 0, 0, TARGET),
    ],
}
_REACH = 5
_PRIOR_USES = 20
_STRONGEST = 1.5
_PLACE_WEIGHT = 0.5
_OPENING_WEIGHT = 0.15


@dataclass(frozen=True)
class Roles:
    """Each leans to METHOD where positive, and to TARGET where negative."""

    words: Floats
    phrases: Floats
    tokens: Floats
    """By the cues and the place of this one use."""


def learn_roles(stream: Stream) -> Roles:
    cued, by_place = _marked_roles(stream), _sentence_roles(stream)
    marked = cued + _OPENING_WEIGHT * np.minimum(by_place, 0)
    content = stream.word >= 0
    words = _usual_roles(stream.word[content], marked[content], len(stream.words))
    from_words = stream.phrase_words @ words / np.maximum(stream.phrase_words.sum(axis=1), 1)
    own = _usual_roles(stream.phrases.phrase, marked[stream.phrases.start], len(stream.phrases))
    phrases = np.where(stream.phrases.length > 1, own + from_words / 2, from_words)
    return Roles(words, np.clip(phrases, -_STRONGEST, _STRONGEST), cued + _PLACE_WEIGHT * by_place)


def _marked_roles(stream: Stream) -> Floats:
    """For each token, from -1 (target) to 1 (method): what its own sentence says."""
    sides = np.zeros((2, len(stream.word)), np.float32)
    is_cue = np.zeros(len(stream.word), bool)
    for cue in _CUES[stream.language]:
        at = np.flatnonzero(_matches(stream, cue.patterns) & ~is_cue)
        in_title = stream.field[at] == TITLE
        sides[0, at] = np.where(in_title, cue.before, cue.near_before)
        sides[1, at] = np.where(in_title, cue.after, cue.near_after)
        is_cue[at] = sides[:, at].any(axis=0)
    cues = np.flatnonzero(is_cue)
    if not len(cues):
        return np.zeros(len(is_cue), np.float32)
    passed = np.cumsum(is_cue)
    following, preceding = cues[np.minimum(passed, len(cues) - 1)], cues[np.maximum(passed - 1, 0)]
    roles = sides[0, following] * _reaches(stream, following, -1) + sides[1, preceding] * _reaches(
        stream, preceding, 1
    )
    return np.asarray(np.clip(roles, -1, 1))


def _sentence_roles(stream: Stream) -> Floats:
    """For each token: an abstract opens with its problem, and comes to its method in the middle."""
    place = stream.places()
    roles = np.interp(place, [0, 0.15, 0.45, 0.65, 0.85], [TARGET, TARGET, METHOD, METHOD, 0])
    return np.where(stream.field == ABSTRACT, roles, 0).astype(np.float32)


def _usual_roles(kinds: Ints, marked: Floats, count: int) -> Floats:
    """For each word or phrase, the log ratio of how often it is marked as a method and as a target."""

    def marks(side: float) -> Floats:
        strength = np.maximum(side * marked, 0)
        return np.bincount(kinds, strength, count) * len(kinds) / max(strength.sum(), 1) + _PRIOR_USES

    return np.clip(np.log(marks(METHOD) / marks(TARGET)), -_STRONGEST, _STRONGEST)


def _matches(stream: Stream, patterns: str) -> Bools:
    number = {unit: place for place, unit in enumerate(stream.units) if unit in patterns}
    found = np.zeros(len(stream.unit), bool)
    for first, *rest in map(str.split, patterns.split(",")):
        at = np.flatnonzero(stream.unit == number.get(first, -1))
        for unit in rest:
            at = at[stream.unit[at + 1] == number.get(unit, -1)]
        found[at] = True
    return found


def _reaches(stream: Stream, cue: Ints, side: int) -> Bools:
    distance = (np.arange(len(cue)) - cue) * side
    near = (distance > 0) & ((stream.field == TITLE) | (distance <= _REACH))
    return np.asarray(near & (stream.sentence[cue] == stream.sentence))

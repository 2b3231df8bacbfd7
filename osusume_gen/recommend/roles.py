"""Tells what a paper works on (its target) from what it works with (its method).

Titles and abstracts mark a few words' roles: 「Xを用いたY」, "Y using X", "X for Y". A word keeps the role that it
has in the whole collection, so it is known where no cue occurs too.
"""

from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import Bools, Floats, Ints
from osusume_gen.papers import Language
from osusume_gen.text import ABSTRACT, FIELDS, TITLE, Stream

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
        Cue("の ため, の 為, を 対象, に 向ける, を 目的, を 目指す", TARGET, METHOD / 2, TARGET),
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
_OPENING = 0.3
_PRIOR = 3.0
W = {"usual": 3.0, "marked": 1.0, "place": 1.0}


@dataclass(frozen=True)
class Roles:
    """Log odds of method against target."""

    of_words: Floats
    """For each token that is a content word."""
    of_phrases: Floats
    """For each occurrence of a phrase."""

    def of(self, occurrences: Bools) -> Floats:
        """The words, then these occurrences."""
        return np.concatenate([self.of_words, self.of_phrases[occurrences]])


def learn_roles(stream: Stream) -> Roles:
    marked, by_place = _marked_roles(stream), _sentence_roles(stream)
    here = W["marked"] * marked + W["place"] * by_place
    tokens, start = np.flatnonzero(stream.word >= 0), stream.phrases.start
    words = _usual_roles(stream.word[tokens], marked[tokens], by_place[tokens], np.zeros(len(stream.words)))
    from_words = stream.phrase_words @ words / np.maximum(stream.phrase_words.sum(axis=1), 1)
    phrases = _usual_roles(stream.phrases.phrase, marked[start], by_place[start], from_words)
    return Roles(
        W["usual"] * words[stream.word[tokens]] + here[tokens],
        W["usual"] * phrases[stream.phrases.phrase] + here[start],
    )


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
        return sides[0]
    passed = np.cumsum(is_cue)
    following, preceding = cues[np.minimum(passed, len(cues) - 1)], cues[np.maximum(passed - 1, 0)]
    roles = sides[0, following] * _reaches(stream, following, -1) + sides[1, preceding] * _reaches(
        stream, preceding, 1
    )
    return np.asarray(np.clip(roles, -1, 1))


def _sentence_roles(stream: Stream) -> Floats:
    """For each token: an abstract opens with its problem, and comes to its method in the middle."""
    segment = stream.row * len(FIELDS) + stream.field
    place = (np.arange(len(segment)) - stream.offsets[segment]) / np.diff(stream.offsets)[segment]
    roles = np.interp(place, [0, 0.15, 0.45, 0.7, 1], [TARGET, TARGET, METHOD, METHOD, 0])
    return np.where(stream.field == ABSTRACT, roles, 0).astype(np.float32)


def _usual_roles(kinds: Ints, marked: Floats, by_place: Floats, prior: Floats) -> Floats:
    """For each word or phrase, the mean role of its uses. A cue says more than a place does."""
    weight = np.bincount(kinds, np.abs(marked) + _OPENING * np.abs(by_place), len(prior))
    total = np.bincount(kinds, marked + _OPENING * by_place, len(prior))
    return np.asarray((total + _PRIOR * prior) / (weight + _PRIOR), np.float32)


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

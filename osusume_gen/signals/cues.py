"""What a sentence says of the words in it: that the paper works with them, works on them, or only mentions them.

Titles and abstracts mark a few: 「Xを用いたY」, "Y using X", "X for Y", "outperforms X".
"""

from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import Bools, Floats, Ints, spread
from osusume_gen.papers import Language
from osusume_gen.text import ABSTRACT, TITLE, Role, Stream

METHOD, TARGET = 1.0, -1.0


@dataclass(frozen=True)
class Cue:
    patterns: str
    """The patterns are separated by commas. Each is the units of one or two tokens, separated by a space."""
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
# The rest of a sentence with one of these is about other people's work.
_OTHERS_WORK: dict[Language, str] = {
    "ja": "従来, 既存, 先行, これ まで, 此れ まで, ベースライン, 比べる, 上回る, と 比較, 近年",
    "en": "outperform, outperforming, outperformed, than, baseline, unlike, previous, prior work, existing,"
    " traditional, conventional, compared, instead of, without, surpass, recently",
}


def marked_roles(stream: Stream) -> Floats:
    """For each token, the role that its own sentence gives it, from -1 (target) to 1 (method).

    A cue marks the tokens on each side of it, as far as the next cue or the end of the sentence. Outside a title
    it reaches only a few tokens.
    """
    at, before, after = _find_cues(stream)
    reach = np.where(stream.field[at] == TITLE, len(stream.word), _REACH)
    sentence_start, sentence_end = _sentence_bounds(stream, at)
    start = np.max([sentence_start, at - reach, np.append(0, at)[:-1]], axis=0)
    end = np.min([sentence_end, at + 1 + reach, np.append(at, len(stream.word))[1:]], axis=0)
    roles = np.zeros(len(stream.word), np.float32)
    roles[spread(start, at - start)] = np.repeat(before, at - start)
    roles[spread(at + 1, end - at - 1)] += np.repeat(after, end - at - 1)
    return np.clip(roles, -1, 1, out=roles)


def _find_cues(stream: Stream) -> tuple[Ints, Floats, Floats]:
    """The token of each cue, in order, and the roles that it gives to the words before it and after it."""
    cues = _CUES[stream.language]
    found = _find_patterns(stream, *(cue.patterns for cue in cues))
    at, kind = np.concatenate(found), np.repeat(np.arange(len(cues)), list(map(len, found)))
    in_title = np.array([(cue.before, cue.after) for cue in cues], np.float32)
    elsewhere = np.array([(cue.near_before, cue.near_after) for cue in cues], np.float32)
    sides = np.where(stream.field[at, None] == TITLE, in_title[kind], elsewhere[kind])
    marks = sides.any(axis=1)
    # Where two cues start at one token, the one that is listed first holds.
    at, first = np.unique(at[marks], return_index=True)
    return at, sides[marks][first, 0], sides[marks][first, 1]


def _sentence_bounds(stream: Stream, tokens: Ints) -> tuple[Ints, Ints]:
    """Where each token's sentence starts, and where the next one does."""
    sentences = stream.sentence[tokens]
    return np.searchsorted(stream.sentence, sentences), np.searchsorted(stream.sentence, sentences, "right")


def is_others_work(stream: Stream) -> Bools:
    """Which tokens stand in a sentence about a baseline or earlier work.

    English names the other work after the cue. Japanese may name it on either side.
    """
    cues, compared = (
        at[stream.field[at] == ABSTRACT]
        for at in _find_patterns(stream, _OTHERS_WORK[stream.language], "より")
    )
    sentence_start, end = _sentence_bounds(stream, cues)
    start = cues if stream.language == "en" else sentence_start
    is_others = np.zeros(len(stream.word), bool)
    is_others[spread(start, end - start)] = True
    # A bare より follows the thing compared, and says nothing of the rest of its sentence.
    before = compared - 1
    while len(before := before[stream.role[before] & Role.INSIDE > 0]):
        is_others[before] = True
        before = before - 1
    return is_others


def matches(stream: Stream, patterns: str) -> Bools:
    """For each token, whether one of the patterns starts there. They are written as in `Cue.patterns`."""
    found = np.zeros(len(stream.unit), bool)
    found[_find_patterns(stream, patterns)[0]] = True
    return found


def _find_patterns(stream: Stream, *groups: str) -> list[Ints]:
    """For each group of patterns, the tokens at which one starts, in no order. The stream is read only once."""
    parsed = [[pattern.split() for pattern in group.split(",")] for group in groups]
    wanted = {unit for patterns in parsed for pattern in patterns for unit in pattern}
    number = {unit: place for place, unit in enumerate(stream.units) if unit in wanted}
    firsts = {pattern[0] for patterns in parsed for pattern in patterns}
    opens = np.zeros(len(stream.units), bool)
    opens[[number[first] for first in firsts if first in number]] = True
    places = np.flatnonzero(opens[stream.unit])
    units = stream.unit[places]
    first_places = {first: places[np.flatnonzero(units == number.get(first, -1))] for first in firsts}

    def starts(first: str, *rest: str) -> Ints:
        at = first_places[first]
        for distance, unit in enumerate(rest, 1):
            at = at[stream.unit[at + distance] == number.get(unit, -1)]
        return at

    return [np.concatenate([starts(*pattern) for pattern in patterns]) for patterns in parsed]

"""Phrases that never get a page, however often they are used: fragments, labels and codes."""

import re

import numpy as np

from osusume_gen.arrays import Bools, Floats, Ints, best_entries, tally
from osusume_gen.terms.attributes import Attributes
from osusume_gen.text import Role, Stream
from osusume_gen.text.common_words import DETERMINERS
from osusume_gen.text.forms import JOINING_MARKS

_MARKS_WITHIN_TERMS = (*JOINING_MARKS, "/", "&", "'", "’", "+", "*", "–")
_BEFORE_A_LABEL = ("[", "【", "〔", "<", "〈", "《", "(")
_AFTER_A_LABEL = ("]", "】", "〕", ">", "〉", "》", ")", ":", "—", "―", "-", "–")
_PART_OF_A_CODE = re.compile(r"[a-z](\.\d+)*")
_LINKING_WORDS = ("of", "the")


def is_no_term(stream: Stream, attributes: Attributes, is_vouched_for: Bools) -> Bools:
    """A phrase that authors or the dictionary vouch for is no fragment: 自然言語 is seldom seen without 処理."""
    uses = np.bincount(stream.phrases.phrase, minlength=len(stream.phrases))
    is_fragment = _is_fragment(stream, attributes, uses) & ~is_vouched_for
    return np.asarray(
        stream.is_stock_phrase
        | is_fragment
        | _is_no_noun(stream, uses)
        | _is_label(stream, uses)
        | _is_code(stream)
    )


def _is_fragment(stream: Stream, attributes: Attributes, uses: Ints) -> Bools:
    """Nearly always beside one and the same word, as "support vector" is, or mostly so and seldom alone.

    The word may be one "of" away, as "Internet" is from "Things".
    """
    phrases = stream.phrases
    # By the word's habit, as one use of a noun may be taken for a verb.
    in_compounds = np.bincount(
        stream.word.compress(stream.role & Role.INSIDE > 0) + 1, minlength=len(stream.words) + 1
    )
    is_nominal = np.append(2 * in_compounds[1:] > stream.word_counts, False)
    is_joint = stream.is_unit(*_LINKING_WORDS) | (stream.role == Role.INSIDE) & (stream.word < 0)
    commonest: Floats = np.zeros(len(phrases), np.float32)
    for beside, step in (phrases.start - 1, -1), (phrases.end, 1):
        neighbour = stream.word[beside + step * is_joint.take(beside)]
        by_noun = np.flatnonzero(is_nominal.take(neighbour))
        times = tally(phrases.phrase[by_noun], neighbour[by_noun], stream.phrase_words.shape)
        commonest = np.maximum(commonest, best_entries(times, 1).scores[:, 0])
    seldom_alone = attributes.alone < 0.15 * uses
    return np.asarray((commonest > 0.9 * uses + 0.2) | (commonest > 0.7 * uses) & seldom_alone)


def _is_no_noun(stream: Stream, uses: Ints) -> Bools:
    """Single words that only seem to be nouns: a suffix such as 詞, an adjective, or "for extracting terms"."""
    phrases = stream.phrases
    before, after = phrases.start - 1, phrases.end
    is_inside = stream.role & Role.INSIDE > 0

    def mostly(evidence: Bools, share: float) -> Bools:
        return np.asarray(_count(stream, evidence) > share * uses)

    found = mostly(is_inside[before] | stream.is_unit(*JOINING_MARKS)[before], 0.92)
    if stream.language == "en":
        has_object = is_inside[after] | stream.is_unit(*DETERMINERS)[after]
        is_gerund = stream.by_unit(lambda unit: unit.endswith("ing"), np.bool_)[phrases.start]
        is_free = ~is_inside[before] & ~stream.is_unit(*DETERMINERS)[before]
        is_common = np.array([*map(str.islower, stream.labels), True])[stream.word[stream.spelt_at]]
        found |= mostly(is_gerund & is_free & has_object, 0.6) | mostly(is_inside[after], 0.9) & is_common
    return np.asarray(found & (phrases.length == 1))


def _is_label(stream: Stream, uses: Ints) -> Bools:
    """Mostly at the start of a sentence and cut off from it, as ［招待講演］, "Index Terms—" and "Objective:" are.

    A system's name before its title's colon is used in the text too.
    """
    phrases = stream.phrases
    before = phrases.start - 1 - stream.is_unit(*_BEFORE_A_LABEL)[phrases.start - 1]
    is_label = (stream.role[before] == Role.ENDS_SENTENCE) & stream.is_unit(*_AFTER_A_LABEL)[phrases.end]
    is_label &= stream.role[phrases.end] == Role.NONE
    return np.asarray(_count(stream, is_label) > 0.7 * uses + 0.5)


def _count(stream: Stream, evidence: Bools) -> Ints:
    """For each phrase, how many of its occurrences have the evidence."""
    return np.bincount(stream.phrases.phrase.compress(evidence), minlength=len(stream.phrases))


def _is_code(stream: Stream) -> Bools:
    """Keywords that are no words: a class such as "H.5.2", or one with a label or a gloss in it."""
    is_mark = stream.by_unit(lambda unit: bool(unit.strip()) and not any(map(str.isalnum, unit)), np.bool_)
    is_word = stream.by_unit(lambda unit: not _PART_OF_A_CODE.fullmatch(unit), np.bool_) & (stream.word >= 0)
    is_point = stream.is_unit(".") & np.roll(stream.by_unit(str.isdigit, np.bool_), -1)
    return np.asarray(
        (stream.phrase_sums(is_mark & ~is_point & ~stream.is_unit(*_MARKS_WITHIN_TERMS)) > 0)
        | is_mark[stream.spelt_at]
        | (stream.phrase_sums(is_word) == 0)
    )

"""Scores the English phrases that may translate each Japanese one, by their words and by where they are used."""

import numpy as np

from osusume_gen.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    best_in_groups,
    column_counts,
    tally,
    totals,
)
from osusume_gen.lexicon._pairs import short_by_long_dots
from osusume_gen.lexicon.composition import Composer
from osusume_gen.lexicon.compounds import cooccurrence_support
from osusume_gen.lexicon.confidence import LEARNT_WEIGHT, SYNONYM_SHARE
from osusume_gen.lexicon.evidence import TranslationEvidence, gather_evidence
from osusume_gen.lexicon.glosses import Glosses, Slots
from osusume_gen.lexicon.word_translations import WordTranslations
from osusume_gen.text import Stream, Tokens

_LEAST_SCORE = 0.08
"""`gather_evidence` leaves out the pairs that cannot reach it."""
_PRIOR_PAPERS = 2.0
"""How many parallel papers the dictionary's word is worth."""
_ABBREVIATION_WEIGHT = 0.3
_OUTWEIGHED = 0.5
_ENGLISH_AGENT = ("zer", "ser", "ter", "tor", "ier", "ger")
_JAPANESE_AGENT = ("器", "者", "機", "子", "系", "タ", "ザ", "サ", "ダ", "ラ", "ー", "システム")
_SOME_AGREEMENT = 0.04
_LEAST_ALONE_SHARE = 0.2
_FULL_AGREEMENT = 0.75


def score_phrases(
    tokens: Tokens,
    slots: Slots,
    words: WordTranslations,
    glosses: Glosses,
    listed: Sparse,
    learnt: Sparse,
    jobs: int,
) -> tuple[Sparse, Sparse]:
    """Japanese phrases by English ones: from 0 to 1, how surely they mean the same; and which pairs are literal.

    `listed` has the weights of the dictionary's glosses, and `learnt` the confidence of the lexicon's pairs. Their
    rows and columns past the collection's own phrases are borrowed.
    """
    if not len(tokens.ja.phrases):
        return listed, listed
    composer = Composer(tokens, slots, words, glosses)
    found = gather_evidence(tokens, composer, words.pairing, glosses, (listed, learnt), jobs)
    is_used = found.used >= 0
    agreement = np.maximum(found.gloss**0.3, 0.95 * found.composed)
    # Two lists may be in different orders, so one paper's word needs some support from the words.
    is_paired = (found.as_keywords > 1) | (found.as_keywords > 0) & (found.composed > _SOME_AGREEMENT) & (
        found.is_compound | (found.composed > 0.3)
    )
    agreement = np.maximum(agreement, is_paired * (found.as_keywords + 1) / (found.as_keywords + 2))
    # A gloss that is no phrase of the collection, such as "syntactic", may be in its text all the same.
    papers = found.papers * is_used
    rate = (papers * found.together + _PRIOR_PAPERS * _expected(tokens, found)) / (papers + _PRIOR_PAPERS)
    rate += (1 - rate) * is_paired * found.as_keywords / (found.as_keywords + 4)
    scores = np.sqrt(rate) * (agreement + (1 - agreement) * cooccurrence_support(found.together, found.rarer))
    saved = found.saved * (found.together == 0) * LEARNT_WEIGHT
    scores = np.maximum(scores * _wording(tokens, found), saved)
    scores *= np.where(_is_abbreviated(tokens, found.phrases, found.used), _ABBREVIATION_WEIGHT, 1)

    is_borne_out = (agreement >= 0.5) & (found.together >= 0.2) & (found.rarer >= 2)
    scores *= np.where(
        ~is_used & np.isin(found.phrases, found.phrases[is_borne_out], kind="table"), _OUTWEIGHED, 1
    )
    scores *= np.where(_is_fragment(tokens.en, composer.sizes[found.phrases], found, scores), _OUTWEIGHED, 1)
    is_literal = found.is_compound & (found.composed >= _FULL_AGREEMENT)
    is_literal |= is_used & (found.gloss > 0) & (found.clarity > 0.6)
    is_literal |= is_borne_out & (
        found.is_compound | (found.gloss > 0) | (composer.lengths[found.phrases] > 1)
    )
    kept = np.flatnonzero(scores >= _LEAST_SCORE)
    cells = found.phrases[kept], found.candidates[kept], listed.shape
    return tally(*cells, _below_certain(scores[kept])), tally(*cells, is_literal[kept].astype(np.float32))


def _below_certain(scores: Floats) -> Floats:
    """Squeezes high scores under 1 and keeps their order, since only the glossary is certain."""
    return np.asarray(np.minimum(scores, 0.72 + 0.2 * scores))


def _expected(tokens: Tokens, found: TranslationEvidence) -> Floats:
    """How often the English would stand for the Japanese, judged with no parallel text."""
    expected = np.maximum(0.22 * found.gloss * found.clarity**2, 0.2 * found.is_compound * found.composed)
    expected *= 1 + 0.8 * found.usage / (found.usage + 3)
    # An English phrase that is far commoner than the Japanese one mostly means something else.
    japanese = np.bincount(tokens.ja.phrases.phrase)[found.phrases] / max(len(tokens.ja.phrases.phrase), 1)
    english = np.maximum(found.usage - 1, 0) / max(len(tokens.en.phrases.phrase), 1)
    expected *= np.minimum(1, np.sqrt(6 * japanese / (english + 1e-12)))
    trust = np.where(found.is_compound | (found.gloss > 0), 0.8, 0.2)
    return np.asarray(expected + (1 - expected) * trust * found.near)


def _wording(tokens: Tokens, found: TranslationEvidence) -> Floats:
    """A factor near 1, for how well each candidate would serve as the name of the Japanese phrase."""
    english = tokens.en
    keywords, titles, papers = (
        np.append(column_counts(bag), 0).astype(np.float32)
        for bag in (
            english.keyword_bag(),
            english.phrase_bag({"title": 1}, english.phrases.alone),
            english.phrase_bag(),
        )
    )
    familiarity = (
        0.88 + 0.15 * keywords / (keywords + 4) + 0.1 * titles / (titles + 4) + 0.08 * papers / (papers + 2)
    )
    ja_alone = alone_shares(tokens.ja).astype(np.float32)[found.phrases]
    en_alone = np.append(alone_shares(english), 1).astype(np.float32)[found.used]
    unlisted = np.minimum(1, 2 * np.minimum(ja_alone / en_alone, en_alone / ja_alone)) ** 0.35
    # A word that only modifies others, as 対訳 does, means something else by itself: "bilinguals".
    unlisted *= np.minimum(1, np.minimum(2 * ja_alone, en_alone) / _LEAST_ALONE_SHARE) ** np.where(
        found.is_compound, np.float32(0.2), np.float32(0.7)
    )
    # Words agree by their stems, which cannot tell "segmentation" from "segmenter".
    is_tool = np.append(_ends_with(english, _ENGLISH_AGENT), False)[found.used]
    unlisted *= np.where(is_tool & ~_ends_with(tokens.ja, _JAPANESE_AGENT)[found.phrases], 0.8, 1)
    # One word has no other part to bear it out, so it needs more papers.
    unlisted *= np.where(found.is_compound, 1, (found.rarer + 4) / (found.rarer + 5))
    return np.asarray(familiarity[found.used] * np.where(found.gloss > 0, 1, unlisted))


def _ends_with(stream: Stream, endings: tuple[str, ...]) -> Bools:
    ends = np.array([unit.endswith(endings) for unit in stream.units], bool)
    return ends[stream.unit[stream.spelt_at + stream.phrases.length - 1]]


def _is_fragment(english: Stream, sizes: Ints, found: TranslationEvidence, scores: Floats) -> Bools:
    """Which candidates lack a word of a fuller one that does nearly as well: "English translation" for 日英翻訳."""
    lengths = np.append(np.diff(english.phrase_words.indptr), 0)[found.used]
    may_be_whole = (
        (lengths > 1) & (found.composed >= _FULL_AGREEMENT) & ((lengths <= sizes) | (found.gloss > 0))
    )
    wholes = np.flatnonzero(may_be_whole & (scores > 0))
    best = wholes[best_in_groups(found.phrases[wholes], scores[wholes] * (1 + 0.3 * lengths[wholes]), 1)]
    whole = np.full(found.phrases.max(initial=0) + 1, -1)
    whole[found.phrases[best]] = best
    whole = whole[found.phrases]
    is_fragment = (
        (whole >= 0) & (lengths > 0) & (lengths < lengths[whole]) & (scores[whole] >= SYNONYM_SHARE * scores)
    )
    words, parts = english.phrase_words.sign(), np.flatnonzero(is_fragment)
    shared = short_by_long_dots(words, words, found.used[parts], found.used[whole[parts]])
    is_fragment[parts] = shared == lengths[parts]
    return np.asarray(is_fragment)


def alone_shares(stream: Stream) -> Floats:
    """How often each phrase is a whole compound. A fragment, such as "English machine translation", seldom is."""
    phrases = stream.phrases
    return (totals(phrases.phrase, phrases.alone, len(phrases)) + 0.5) / (np.bincount(phrases.phrase) + 1)


def _is_abbreviated(tokens: Tokens, phrases: Ints, used: Ints) -> Bools:
    """Which candidates have an abbreviation, such as "CNN", where their Japanese phrase has none."""

    def has_one(stream: Stream) -> Bools:
        is_short = [sum(map(str.isupper, label)) > 1 for label in stream.labels]
        return np.asarray(stream.phrase_sums(np.array([*is_short, False])[stream.word]) > 0)

    return np.asarray(np.append(has_one(tokens.en), False)[used] & ~has_one(tokens.ja)[phrases])

"""The translations of single words, from the dictionary, the parallel text and the papers that are near."""

from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import (
    Floats,
    Ints,
    Sparse,
    best_entries,
    column_counts,
    entry_rows,
    numbered,
    scale_columns,
    scale_rows,
    tally,
    totals,
    values_in_cells,
    with_values,
)
from osusume_gen.lexicon.glosses import Glosses, Slots
from osusume_gen.lexicon.lexicon import Lexicon
from osusume_gen.lexicon.pairing import NearbyUse, Pairing, pair_papers, word_counts
from osusume_gen.lexicon.words import align_words, attested, numbers_in
from osusume_gen.papers import Language
from osusume_gen.text import Tokens

_CANDIDATES = 16
_PART_OF_GLOSS = 0.02
_KIN_STRENGTH = 0.7
_SHORTEST_ROOT = 5
_DICTIONARY_COUNT = 3.0
"""How many aligned words the dictionary's guess is worth, so that parallel text soon outweighs it."""
_LEAST_CORRELATION = 0.03
_LEAST_PROBABILITY = 0.04
_LEAST_EXPLAINED = 0.15
_OTHER_WORD_IN_RUN = 0.3
_SAME_SPELLING_COUNT = 3.0


@dataclass(frozen=True)
class WordTranslations:
    probabilities: dict[Language, Sparse]
    """By source language: words by the other language's words."""
    strengths: Sparse
    """Japanese words by English words: from 0 to 1, how surely one can stand for the other in a compound."""
    pairing: Pairing


def translate_words(
    lexicon: Lexicon, tokens: Tokens, glosses: Glosses, slots: Slots, jobs: int
) -> WordTranslations:
    if not tokens.ja.words or not tokens.en.words:
        nothing = Sparse((len(tokens.ja.words), len(tokens.en.words)), dtype=np.float32)
        rows = np.zeros(0, np.int64)
        pairing = Pairing(rows, Sparse((0, len(tokens)), dtype=np.float32), (rows, rows))
        return WordTranslations({"ja": nothing, "en": nothing.T.tocsr()}, nothing, pairing)
    ja, en = word_counts(tokens.ja), word_counts(tokens.en)
    same = _one_hot(numbers_in(tokens.en.words, tokens.ja.words), len(tokens.en.words))
    listed = best_entries(_listed(tokens, glosses, slots), _CANDIDATES)
    usage = np.sqrt(column_counts(en))

    def probabilities(aligned: Sparse, guess: Sparse) -> Sparse:
        counts = aligned + _SAME_SPELLING_COUNT * same + _DICTIONARY_COUNT * guess
        return _likely(_shares(counts, 0.3))

    def glossed(weights: Floats) -> Sparse:
        return _shares(scale_columns(listed.matrix(en.shape[1], weights), usage), 1e-9)

    aligned = _learnt_counts(lexicon, tokens)
    pairing = pair_papers(tokens, ja, en, probabilities(aligned, glossed(listed.scores)), jobs)
    aligned += align_words(tokens, pairing.mates)
    nearby = NearbyUse(pairing, ja, en)
    guess = glossed(listed.scores**0.7 * (nearby.of_partners(listed) + _LEAST_CORRELATION))
    forward = probabilities(aligned, guess + nearby.associates(jobs))

    # By Bayes's rule. An English word that the Japanese words seldom give is left partly untranslated.
    joint = scale_rows(forward, ja.sum(axis=0)).T.tocsr()
    expected = en.sum(axis=0) * ja.sum() / max(en.sum(), 1)
    backward = scale_rows(joint, 1 / np.maximum(joint.sum(axis=1), _LEAST_EXPLAINED * expected + 1e-9))
    strengths = (
        _strengths(tokens, glosses, probabilities(aligned, guess)).maximum(attested(aligned)).maximum(same)
    )
    return WordTranslations({"ja": forward, "en": _likely(backward)}, strengths, pairing)


def _strengths(tokens: Tokens, glosses: Glosses, probabilities: Sparse) -> Sparse:
    """The dictionary's glosses count in full where the collection bears them out."""
    sizes = np.diff(glosses.words.indptr)
    # Half of a gloss is a poor translation: 品詞 is "part of speech", and never "speech".
    words = scale_columns(glosses.of_headwords, np.where(sizes > 1, _PART_OF_GLOSS, 1)) @ glosses.words
    listed = _one_hot(glosses.of_word, len(glosses.clarity)) @ words
    weight = np.where(
        listed.data > _PART_OF_GLOSS * 5, np.minimum(listed.data, 1) ** 0.3, np.sqrt(listed.data)
    )
    strengths = with_values(
        listed, np.minimum(1, weight * (0.85 + 2 * values_in_cells(probabilities, listed)))
    )
    kin = strengths @ _kin(tokens.en.words)
    return Sparse(strengths.maximum(with_values(kin, _KIN_STRENGTH * np.minimum(kin.data, 1))))


def _kin(stems: tuple[str, ...]) -> Sparse:
    """Stems by the stems that differ only in their endings, as those of "syntax" and "syntactic" do."""
    heads, head = numbered([stem[:-1] if len(stem) > _SHORTEST_ROOT else stem for stem in stems])
    endings = [
        (row, stem[: len(stem) - cut])
        for row, stem in enumerate(stems)
        for cut in range(4)
        if len(stem) - cut >= _SHORTEST_ROOT
    ]
    rows = np.array([row for row, _ in endings], np.int32)
    roots = numbers_in(tuple(heads), tuple(root for _, root in endings))
    longer = (
        tally(rows[roots >= 0], roots[roots >= 0], (len(stems), len(heads))) @ _one_hot(head, len(heads)).T
    )
    return Sparse(longer + longer.T).sign()


def _listed(tokens: Tokens, glosses: Glosses, slots: Slots) -> Sparse:
    """Japanese words by the English words of their glosses, and of the glosses of the compounds that they are in."""
    stream = tokens.ja
    sizes = np.maximum(np.diff(glosses.words.indptr), 1)
    words = scale_columns(glosses.of_headwords, 1 / sizes**2) @ glosses.words
    own = _one_hot(glosses.of_word, len(glosses.clarity)) @ words
    uses = np.bincount(stream.word[stream.word >= 0], minlength=len(stream.words))
    alone = np.bincount(stream.phrases.phrase[stream.phrases.alone], minlength=len(stream.phrases))
    word = stream.word[slots.token]
    share = alone[slots.phrase] / uses[word] * (np.diff(glosses.runs.indptr) > 0)
    inside = tally(word, np.arange(len(word)), (len(uses), len(word)), share) @ _shares(glosses.runs, 1e-9)
    through = inside @ scale_columns(glosses.of_headwords, 1 / sizes) @ glosses.words
    # 機械 takes "machine" from 機械学習, and leaves most of "learning" to 学習.
    through = with_values(
        through, through.data * np.minimum(_OTHER_WORD_IN_RUN + values_in_cells(own, through), 1)
    )
    return scale_rows(own, np.maximum(1 - totals(word, share, len(uses)), 0.1)) + through


def _learnt_counts(lexicon: Lexicon, tokens: Tokens) -> Sparse:
    counts = lexicon.words.weights
    ja = numbers_in(tokens.ja.words, lexicon.words.keys["ja"])[entry_rows(counts)]
    en = numbers_in(tokens.en.words, lexicon.words.keys["en"])[counts.indices]
    here = (ja >= 0) & (en >= 0)
    return tally(ja[here], en[here], (len(tokens.ja.words), len(tokens.en.words)), counts.data[here])


def _one_hot(columns: Ints, width: int) -> Sparse:
    """A matrix whose row i has a 1 in `columns[i]`, or nothing where that is -1."""
    rows = np.flatnonzero(columns >= 0)
    return tally(rows, columns[rows], (len(columns), width))


def _shares(counts: Sparse, unseen: float) -> Sparse:
    """Each count as a share of its row, with `unseen` more counts kept back for other translations."""
    return scale_rows(counts, 1 / (counts.sum(axis=1) + unseen))


def _likely(probabilities: Sparse) -> Sparse:
    return with_values(probabilities, probabilities.data * (probabilities.data >= _LEAST_PROBABILITY))

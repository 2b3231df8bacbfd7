"""What speaks for each English phrase that may translate a Japanese one."""

from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    best_entries,
    column_counts,
    union,
    values_in_rows,
)
from osusume_gen.lexicon._pairs import short_by_long_dots
from osusume_gen.lexicon.composition import Composer
from osusume_gen.lexicon.compounds import papers_of_phrases
from osusume_gen.lexicon.glosses import Glosses
from osusume_gen.lexicon.pairing import NearbyUse, Pairing
from osusume_gen.lexicon.parallel_text import paired_keywords, parallel_fields
from osusume_gen.parallel import batches
from osusume_gen.text import Tokens

_CANDIDATES = 6
_PAIRS_A_BATCH = 50_000
_LEAST_COMPOSED = 0.06
"""A pair with less, and with no other evidence, could not get a score that is kept. Most pairs are such."""


@dataclass(frozen=True)
class TranslationEvidence:
    """Each array has a value for each pair of a Japanese phrase and a candidate, phrase by phrase."""

    phrases: Ints
    """Japanese phrases."""
    candidates: Ints
    """English phrases, numbered as in `PhraseNumbering`."""
    used: Ints
    """The candidates, with -1 for those that are no phrase of the collection."""
    usage: Ints
    """How many papers have the candidate."""
    gloss: Floats
    """The candidate's weight as a gloss of the whole Japanese phrase."""
    saved: Floats
    """The confidence of the pair in the lexicon."""
    clarity: Floats
    """The share of the Japanese phrase's main sense among all its senses in the dictionary."""
    composed: Floats
    """From 0 to 1, how fully the words of each phrase translate those of the other."""
    is_compound: Bools
    """Whether both phrases have several words."""
    as_keywords: Floats
    """How many papers pair the two as keywords."""
    near: Floats
    """The correlation of the two phrases in papers that are near each other."""
    together: Floats
    """The cosine of the two phrases' uses in parallel text."""
    papers: Ints
    """How many papers with parallel text have the Japanese phrase."""
    rarer: Ints
    """How many papers with parallel text have the rarer of the two phrases."""


def gather_evidence(
    tokens: Tokens,
    composer: Composer,
    pairing: Pairing,
    glosses: Glosses,
    known: tuple[Sparse, Sparse],
    jobs: int,
) -> TranslationEvidence:
    """`known` are the tables that propose candidates: the dictionary's and the lexicon's."""
    ja_papers, en_papers = tokens.ja.phrase_bag(), tokens.en.phrase_bag()
    usage = column_counts(en_papers)
    keywords = paired_keywords(tokens)
    rows = np.flatnonzero(
        sum(np.diff(one.indptr)[: len(tokens.ja.phrases)] for one in (composer.parts, *known))
    )
    candidates = union(
        best_entries(keywords[rows], 2).columns,
        composer.candidates(rows, usage, jobs),
        *(best_entries(one[rows], _CANDIDATES).columns for one in known),
    )
    ja, en = np.repeat(rows, (candidates >= 0).sum(axis=1)), candidates[candidates >= 0]
    fields = zip(parallel_fields(tokens), parallel_fields(tokens, pairing.mates), strict=True)
    ja_fields, en_fields = map(np.concatenate, fields)
    ja_parallel, en_parallel = papers_of_phrases(tokens, (ja_fields, en_fields))

    composed, as_keywords, together = np.zeros((3, len(ja)), np.float32)
    own = np.flatnonzero(en < len(tokens.en.phrases))
    for batch in batches(len(own), _PAIRS_A_BATCH):
        composed[own[batch]] = composer.agreement(ja[own[batch]], en[own[batch]])
    # Only a phrase in parallel text or in paired keywords can have these two kinds of evidence.
    own = own[(np.diff(ja_parallel.indptr) + np.diff(keywords.indptr) > 0)[ja[own]]]
    as_keywords[own] = values_in_rows(keywords, ja[own], en[own])
    together[own] = short_by_long_dots(ja_parallel, en_parallel, ja[own], en[own])
    gloss, saved = (values_in_rows(table, ja, en) for table in known)
    kept = np.flatnonzero((composed >= _LEAST_COMPOSED) | (gloss + saved + as_keywords + together > 0))

    ja, en = ja[kept], en[kept]
    used, near = np.where(en < len(tokens.en.phrases), en, -1), np.zeros(len(ja), np.float32)
    near[used >= 0] = NearbyUse(pairing, ja_papers, en_papers).of_pairs(ja[used >= 0], en[used >= 0])
    has_several_words = np.append(np.diff(tokens.en.phrase_words.indptr) > 1, False)
    papers = np.diff(ja_parallel.indptr)[ja]
    return TranslationEvidence(
        phrases=ja,
        candidates=en,
        used=used,
        usage=np.append(usage, 0)[used],
        gloss=gloss[kept],
        saved=saved[kept],
        clarity=np.append(glosses.clarity, 0)[glosses.of_phrase[ja]],
        composed=composed[kept],
        is_compound=(composer.lengths[ja] > 1) & has_several_words[used],
        as_keywords=as_keywords[kept],
        near=near,
        together=together[kept],
        papers=papers,
        rarer=np.minimum(papers, np.append(np.diff(en_parallel.indptr), 0)[used]),
    )

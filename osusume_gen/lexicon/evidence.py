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
    tokens: Tokens, composer: Composer, pairing: Pairing, glosses: Glosses, known: list[Sparse], jobs: int
) -> TranslationEvidence:
    """`known` are the tables that propose candidates, the dictionary's first."""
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
    used = np.where(en < len(tokens.en.phrases), en, -1)
    is_used = used >= 0
    pairs = ja[is_used], en[is_used]

    def where_used(values: Floats) -> Floats:
        filled = np.zeros(len(ja), np.float32)
        filled[is_used] = values
        return filled

    composed = np.zeros(len(pairs[0]), np.float32)
    for batch in batches(len(composed), _PAIRS_A_BATCH):
        composed[batch] = composer.agreement(pairs[0][batch], pairs[1][batch])
    fields = zip(parallel_fields(tokens), parallel_fields(tokens, pairing.mates), strict=True)
    ja_fields, en_fields = map(np.concatenate, fields)
    ja_parallel, en_parallel = papers_of_phrases(tokens, (ja_fields, en_fields))
    papers = np.diff(ja_parallel.indptr)[ja]
    return TranslationEvidence(
        phrases=ja,
        candidates=en,
        used=used,
        usage=np.append(usage, 0)[used],
        gloss=values_in_rows(known[0], ja, en),
        clarity=np.append(glosses.clarity, 0)[glosses.of_phrase][ja],
        composed=where_used(composed),
        is_compound=(composer.lengths > 1)[ja]
        & np.append(np.diff(tokens.en.phrase_words.indptr) > 1, False)[used],
        as_keywords=where_used(values_in_rows(keywords, *pairs)),
        near=where_used(NearbyUse(pairing, ja_papers, en_papers).of_pairs(*pairs)),
        together=where_used(short_by_long_dots(ja_parallel, en_parallel, *pairs)),
        papers=papers,
        rarer=np.minimum(papers, np.append(np.diff(en_parallel.indptr), 0)[used]),
    )

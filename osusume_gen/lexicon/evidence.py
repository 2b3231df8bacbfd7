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
    sparse_dots,
    union,
    values_at,
)
from osusume_gen.lexicon.composition import Composer
from osusume_gen.lexicon.compounds import papers_of_phrases
from osusume_gen.lexicon.glosses import Glosses
from osusume_gen.lexicon.pairing import Pairing
from osusume_gen.lexicon.parallel_text import paired_keywords, parallel_fields
from osusume_gen.parallel import batches
from osusume_gen.text import Tokens

_CANDIDATES = 6
_PAIRS_A_BATCH = 50_000


@dataclass(frozen=True)
class TranslationEvidence:
    """Each array has a row for each Japanese phrase in `rows`, and a column for each of its candidates.

    `clarity` and `papers` say nothing of the candidate, and so have one column.
    """

    rows: Ints
    """The Japanese phrases that have a candidate."""
    candidates: Ints
    """English phrases, numbered as in `PhraseNumbering`. An empty place has -1."""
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
    has_any = candidates.max(axis=1) >= 0
    rows, candidates = rows[has_any], candidates[has_any]
    used = np.where(candidates < len(tokens.en.phrases), candidates, -1)
    ja, place = np.nonzero(used >= 0)
    composed = np.zeros(candidates.shape, np.float32)
    for batch in batches(len(ja), _PAIRS_A_BATCH):
        cells = ja[batch], place[batch]
        composed[cells] = composer.agreement(rows[ja[batch]], used[cells])
    return TranslationEvidence(
        rows,
        candidates,
        used,
        np.append(usage, 0)[used],
        values_at(known[0][rows], candidates),
        np.append(glosses.clarity, 0)[glosses.of_phrase[rows], None],
        composed,
        (composer.lengths[rows, None] > 1) & (np.append(np.diff(tokens.en.phrase_words.indptr), 0)[used] > 1),
        values_at(keywords[rows], used),
        pairing.correlation(ja_papers[:, rows], en_papers, used, jobs),
        *_in_parallel_text(tokens, pairing, rows, used, jobs),
    )


def _in_parallel_text(
    tokens: Tokens, pairing: Pairing, rows: Ints, used: Ints, jobs: int
) -> tuple[Floats, Ints, Ints]:
    """The cosine of each pair's uses, the papers that have its Japanese phrase, and those that have its rarer one."""
    fields = zip(parallel_fields(tokens), parallel_fields(tokens, pairing.mates), strict=True)
    ja_fields, en_fields = map(np.concatenate, fields)
    ja, en = papers_of_phrases(tokens, (ja_fields, en_fields))
    papers = np.diff(ja.indptr)[rows, None]
    return (
        sparse_dots(ja[rows], en, used, jobs=jobs),
        papers,
        np.minimum(papers, np.append(np.diff(en.indptr), 0)[used]),
    )

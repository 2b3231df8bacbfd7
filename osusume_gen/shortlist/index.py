"""A library's papers as bags of words. It holds nothing of the collection, so it is made once."""

from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    column_counts,
    numbered,
    saturated,
    scale_columns,
    tally,
    unit_rows,
)
from osusume_gen.papers import LANGUAGES, Corpus, Language, LinkOnlyPapers, Paper
from osusume_gen.signals import FIELD_WEIGHTS
from osusume_gen.signals.genres import is_survey
from osusume_gen.text import FIELDS, TITLE, TextSettings
from osusume_gen.text.cutting import Cut, cut_papers
from osusume_gen.text.stream import in_field_order
from osusume_gen.text.tokens import analysers_for

_SATURATION = 2.0


@dataclass(frozen=True)
class WordIndex:
    """The library's text in one language."""

    words: tuple[str, ...]
    idf: Floats
    vectors: Sparse
    """Papers by words, as `weighted` gives them."""


@dataclass(frozen=True)
class LibraryIndex:
    by_language: dict[Language, WordIndex]
    years: Ints
    is_survey: Bools
    has_abstract: Bools
    vocabulary: Corpus
    """Titles that between them use each word that titles share, for the lexicon to translate into."""


def weighted(counts: Sparse, idf: Floats) -> Sparse:
    """Rows of length 1."""
    return unit_rows(scale_columns(saturated(counts, _SATURATION), idf))


def index_library(library: LinkOnlyPapers, settings: TextSettings, *, jobs: int = 1) -> LibraryIndex:
    papers = library.papers
    cuts = cut_papers(papers, analysers_for(settings), jobs)
    by_language, vocabulary = {}, []
    for language in LANGUAGES:
        by_language[language], rows = _index_words(cuts.pop(language), len(papers))
        titles = (papers[row].title[language] for row in rows.tolist())
        vocabulary += [Paper(id="", title={language: title}, language=language) for title in titles]
    return LibraryIndex(
        by_language,
        years=np.array([paper.year or 0 for paper in papers], np.int32),
        is_survey=np.array(list(map(is_survey, papers))),
        has_abstract=np.array([bool(paper.abstract) for paper in papers]),
        vocabulary=Corpus(tuple(vocabulary)),
    )


def _index_words(cut: Cut, papers: int) -> tuple[WordIndex, Ints]:
    """Also gives the rows whose titles make up the vocabulary."""
    words, word_of_form = numbered([form.word for form in cut.forms])
    word = word_of_form[cut.tokens]
    place = np.repeat(np.arange(len(cut.offsets) - 1, dtype=np.int32), np.diff(cut.offsets))
    # Word 0 is the empty one of the function words.
    (row, field), word = np.divmod(place[word > 0], len(FIELDS)), word[word > 0] - 1
    counts = tally(row, word, (papers, len(words) - 1), in_field_order(FIELD_WEIGHTS)[field])
    idf = np.log((papers + 1) / (column_counts(counts) + 0.5)).astype(np.float32)
    _, first, uses = np.unique(word[field == TITLE], return_index=True, return_counts=True)
    rows = np.unique(row[field == TITLE][first[uses > 1]])
    return WordIndex(tuple(words[1:]), idf, weighted(counts, idf)), rows

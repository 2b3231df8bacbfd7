"""The library's papers that are nearest to the collection's, by their words and those words' translations."""

import numpy as np

from osusume_gen.arrays import Bools, Ints, Sparse, best_products, scale_rows, tally
from osusume_gen.lexicon import Translations, numbers_in
from osusume_gen.papers import LANGUAGES, OTHER_LANGUAGE, Corpus, Language
from osusume_gen.rank.candidates import first_recent_year
from osusume_gen.shortlist.index import LibraryIndex, WordIndex, weighted
from osusume_gen.signals import FIELD_WEIGHTS
from osusume_gen.signals.space import postings_of, queries_of
from osusume_gen.text import Tokens

TAKEN_WHOLE = 3000
"""Papers. A library of no more than this costs less to rank than to search."""

# How many each paper takes. A title alone and a title with its abstract score on different scales.
_BY_TITLE, _BY_ABSTRACT, _RECENT, _SURVEYS = 16, 6, 10, 3
_LEAST_TAKEN = 100
"""A collection of fewer papers than this takes more for each of them."""


def nearest_in_library(
    index: LibraryIndex, corpus: Corpus, tokens: Tokens, translations: Translations, *, jobs: int = 1
) -> Ints:
    """The library's rows. `tokens` are those of the collection's papers, and then of `index.vocabulary`."""
    own_years = np.array([paper.year or 0 for paper in corpus.papers], np.int32)
    is_recent = index.years >= max(first_recent_year(index.years), first_recent_year(own_years))
    pools: list[tuple[Bools, int]] = [
        (~index.has_abstract, _BY_TITLE),
        (index.has_abstract, _BY_ABSTRACT),
        (np.ones(len(index.years), bool), _BY_TITLE),
        (is_recent, _RECENT),
        (index.is_survey, _SURVEYS),
    ]
    factor = min(max(_LEAST_TAKEN // len(corpus), 1), 4)
    found = []
    for language in LANGUAGES:
        words = index.by_language[language]
        queries = queries_of(_in_words_of(words, language, tokens, translations, len(corpus)))
        for pool, count in pools:
            best = best_products(queries, postings_of(words.vectors, pool), factor * count, jobs=jobs)
            found.append(best.columns[best.filled])
    return np.unique(np.concatenate(found))


def _in_words_of(
    index: WordIndex, language: Language, tokens: Tokens, translations: Translations, papers: int
) -> Sparse:
    """The first papers by the library's words. A field that the language lacks is translated."""
    stream, other = tokens[language], OTHER_LANGUAGE[language]
    counts = Sparse((papers, len(stream.words)), dtype=np.float32)
    for field, weight in FIELD_WEIGHTS.items():
        untranslated = scale_rows(tokens[other].bag(field), ~stream.has(field))[:papers]
        counts += weight * (stream.bag(field)[:papers] + untranslated @ translations.words[other])
    columns = numbers_in(index.words, stream.words)
    known = np.flatnonzero(columns >= 0)
    return weighted(counts @ tally(known, columns[known], (len(columns), len(index.words))), index.idf)

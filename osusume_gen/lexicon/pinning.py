"""Puts the glossary's translations in place of the estimated ones.

It works on finished translations, so an edit to the glossary does not repeat the estimate.
"""

from dataclasses import replace
from itertools import compress

import numpy as np

from osusume_gen.arrays import Ints, Sparse, TopK, best_entries, scale_rows, tally
from osusume_gen.lexicon.confidence import CERTAIN, CONFIDENT
from osusume_gen.lexicon.glossary import Glossary
from osusume_gen.lexicon.numbering import renumbered
from osusume_gen.lexicon.translations import Translations
from osusume_gen.papers import LANGUAGES, OTHER_LANGUAGE
from osusume_gen.text import Stream, Tokens


def new_links(glossary: Glossary, translations: Translations, tokens: Tokens) -> Glossary:
    """The rows that join two of the collection's phrases which the estimate had not joined.

    Only these can bring two papers together, so only these need reach the ranking.
    """
    phrases = {language: tokens[language].find(glossary.keys[language]) for language in LANGUAGES}
    is_link = (phrases["ja"] >= 0) & (phrases["en"] >= 0)
    is_known = is_link.copy()
    for source, target in OTHER_LANGUAGE.items():
        best = translations.phrases[source].of_rows(phrases[source][is_link])
        is_known[is_link] &= (best.columns[:, 0] == phrases[target][is_link]) & (
            best.scores[:, 0] >= CONFIDENT
        )
    is_new = (is_link & ~is_known).tolist()
    return Glossary(
        spellings={language: tuple(compress(glossary.spellings[language], is_new)) for language in LANGUAGES},
        keys={language: tuple(compress(glossary.keys[language], is_new)) for language in LANGUAGES},
    )


def pin_translations(translations: Translations, tokens: Tokens, glossary: Glossary) -> Translations:
    """A phrase that the glossary has gets its translations and no others, the earliest row's first."""
    pinned, borrowed = {}, {}
    for language in LANGUAGES:
        pinned[language], borrowed[language] = _numbers(
            glossary, tokens[language], translations.borrowed[language]
        )
    words, phrases, respelt, dictionary = {}, {}, {}, {}
    for source, target in OTHER_LANGUAGE.items():
        own = len(tokens[target].phrases)
        shape = len(tokens[source].phrases), own + len(borrowed[target])
        pairs = _confidence(np.where(pinned[source] < shape[0], pinned[source], -1), pinned[target], shape)
        phrases[source] = _with_rows(translations.phrases[source], pairs)
        words[source] = _with_words(
            translations.words[source], pairs[:, :own], tokens[source], tokens[target]
        )
        last_first = zip(pinned[target].tolist()[::-1], glossary.spellings[target][::-1], strict=True)
        respelt[target] = {phrase: text for phrase, text in last_first if phrase < own}

        # Search knows a phrase by its spelling, which in the papers may not be the glossary's.
        replaced = set(map(tokens[source].phrase_text, np.flatnonzero(np.diff(pairs.indptr)).tolist()))
        given: dict[str, tuple[str, ...]] = {}
        for word, text in zip(glossary.spellings[source], glossary.spellings[target], strict=True):
            given[word] = (*given.get(word, ()), text)[: phrases[source].columns.shape[1]]
        estimated = translations.dictionary[source]
        dictionary[source] = {word: estimated[word] for word in estimated if word not in replaced} | given
    return replace(
        translations, words=words, phrases=phrases, borrowed=borrowed, respelt=respelt, dictionary=dictionary
    )


def _numbers(glossary: Glossary, stream: Stream, borrowed: tuple[str, ...]) -> tuple[Ints, tuple[str, ...]]:
    """The phrase of each row, and the borrowed phrases with those that the collection lacks added."""
    keys, spellings = glossary.keys[stream.language], glossary.spellings[stream.language]
    numbers, texts = stream.find(keys), list(borrowed)
    number_of_key: dict[str, int] = {}
    for row in np.flatnonzero(numbers < 0).tolist():
        if keys[row] not in number_of_key:
            number_of_key[keys[row]] = len(stream.phrases) + len(texts)
            texts.append(spellings[row])
        numbers[row] = number_of_key[keys[row]]
    return numbers, tuple(texts)


def _confidence(sources: Ints, targets: Ints, shape: tuple[int, int]) -> Sparse:
    """Phrases by their translations in the glossary. All are certain, and an earlier row a little more so."""
    rows = np.arange(len(sources))
    by_row = tally(rows, rows, (len(rows), len(rows)), np.linspace(1, (1 + CERTAIN) / 2, len(rows)))
    return renumbered(by_row, sources, targets, shape)


def _with_rows(choices: TopK, pairs: Sparse) -> TopK:
    rows = np.flatnonzero(np.diff(pairs.indptr))
    best = best_entries(pairs[rows], choices.columns.shape[1])
    columns, scores = choices.columns.copy(), choices.scores.copy()
    columns[rows], scores[rows] = best.columns, best.scores
    return TopK(columns, scores)


def _with_words(words: Sparse, pairs: Sparse, source: Stream, target: Stream) -> Sparse:
    """A term of one word is translated by the words of its translations, in equal shares."""
    is_one_word = source.phrases.length == 1
    given = (source.phrase_words.T @ (scale_rows(pairs, is_one_word) @ target.phrase_words)).tocsr()
    totals = given.sum(axis=1)
    return scale_rows(words, totals == 0) + scale_rows(given, 1 / np.maximum(totals, CERTAIN))

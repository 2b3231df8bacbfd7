"""The lexicon and the dictionary, applied to one collection's words and phrases."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from osusume_gen.arrays import (
    Bools,
    Ints,
    Sparse,
    TopK,
    best_entries,
    entry_rows,
    scale_columns,
    scale_rows,
    tally,
    with_values,
)
from osusume_gen.lexicon.coining import coin_translations
from osusume_gen.lexicon.confidence import CONFIDENT, DOUBTFUL, LEARNT_WEIGHT, agreed, highest
from osusume_gen.lexicon.glosses import Slots, find_glosses, frequent_phrases
from osusume_gen.lexicon.headwords import LEAST_SEARCHED_WEIGHT
from osusume_gen.lexicon.jmdict import CREDIT
from osusume_gen.lexicon.lexicon import Lexicon
from osusume_gen.lexicon.numbering import PhraseNumbering, renumbered
from osusume_gen.lexicon.phrase_translations import alone_shares, score_phrases
from osusume_gen.lexicon.word_translations import translate_words
from osusume_gen.papers import LANGUAGES, OTHER_LANGUAGE, Credit, Language
from osusume_gen.storage.memo import Memo
from osusume_gen.text import Stream, Tokens

Dictionary: TypeAlias = dict[Language, dict[str, tuple[str, ...]]]
"""For each language, its words and compounds, each with up to three translations, best first.

They are the confident ones or, for English that has none, the words that the general dictionary glosses so.
"""
_Choices: TypeAlias = dict[Language, Sparse]
"""By source language: its phrases by the other language's, numbered as in `PhraseNumbering`."""

_CHOICES = 3
_LEAST_SHARE = 0.6
"""Of the best translation's score, for another to be kept."""
_WHOLE_WORD_SHARE = 0.25
_SAME_SPELLING = 0.98
_MOST_SEARCHED = 6000
"""Search gets the translations into this many of each language's phrases: the commonest."""
_FEWEST_GLOSSED_USES = 3


@dataclass(frozen=True)
class Translations:
    """Each dict is by source language. Latin-script words in Japanese text translate to themselves."""

    words: dict[Language, Sparse]
    """Words by the other language's words: the probability of each translation."""
    phrases: dict[Language, TopK]
    """For each phrase, phrases of the other language by confidence. Those past the collection's own are borrowed."""
    borrowed: dict[Language, tuple[str, ...]]
    """The translations into each language that this collection itself never uses."""
    respelt: dict[Language, dict[int, str]]
    """The glossary's spellings of the collection's own phrases in each language."""
    dictionary: Dictionary
    credits: tuple[Credit, ...]
    """The general dictionary's, if it was used."""

    def text(self, stream: Stream, phrase: int) -> str:
        """The spelling of a phrase, whether the stream's own or borrowed."""
        own = len(stream.phrases)
        if phrase >= own:
            return self.borrowed[stream.language][phrase - own]
        return self.respelt[stream.language].get(phrase) or stream.phrase_text(phrase)


def apply_lexicon(
    lexicon: Lexicon,
    tokens: Tokens,
    dictionary: str | bool = False,
    *,
    jobs: int = 1,
    memo: Memo | None = None,
) -> Translations:
    """`dictionary` is as in `find_headwords`, and `memo` keeps what it said for the next call."""
    frequent = frequent_phrases(tokens.ja)
    slots = Slots.of(tokens.ja, frequent)
    glosses = find_glosses(tokens, frequent, slots, dictionary, memo)
    words = translate_words(lexicon, tokens, glosses, slots, jobs)

    numbering = {language: PhraseNumbering(tokens[language]) for language in LANGUAGES}
    known = {one: numbering[one].add(lexicon.phrases.keys[one], lexicon.spellings[one]) for one in LANGUAGES}
    of_gloss = numbering["en"].add(glosses.keys, glosses.texts)
    own, shape = len(tokens.ja.phrases), (len(numbering["ja"]), len(numbering["en"]))
    learnt = renumbered(lexicon.phrases.weights, known["ja"], known["en"], shape)
    whole = np.flatnonzero(glosses.of_phrase >= 0)
    listed = renumbered(glosses.of_headwords[glosses.of_phrase[whole]], whole, of_gloss, shape)

    scores, literal = score_phrases(tokens, slots, words, glosses, listed, learnt, jobs)
    scores += scale_rows(learnt, LEARNT_WEIGHT * (np.arange(shape[0]) >= own))
    is_latin = np.array([*_is_latin(tokens.ja), *map(str.isascii, numbering["ja"].borrowed)], bool)
    choices = _choose(scale_rows(scores, ~is_latin), literal, tokens.ja)
    choices = _with_coinages(choices, tokens.ja, frequent, numbering["en"])
    searched = {one: _dictionary(tokens, numbering, one, choices[one]) for one in LANGUAGES}
    for gloss, words_of_gloss in _glossed(tokens.ja, numbering, listed).items():
        searched["en"].setdefault(gloss, words_of_gloss)
    choices = _with_same_spellings(choices, tokens, np.flatnonzero(is_latin[:own]))

    phrases, borrowed = {}, {}
    for source, target in OTHER_LANGUAGE.items():
        phrases[source], borrowed[target] = _trimmed(
            choices[source][: numbering[source].own], numbering[target]
        )
    respelt: dict[Language, dict[int, str]] = {"en": {}, "ja": {}}
    credits = (CREDIT,) if glosses.uses_dictionary else ()
    return Translations(words.probabilities, phrases, borrowed, respelt, searched, credits)


def _is_latin(stream: Stream) -> Bools:
    return np.asarray(stream.phrase_sums(~stream.by_unit(str.isascii, np.bool_)) == 0)


def _choose(scores: Sparse, literal: Sparse, japanese: Stream) -> _Choices:
    """Each phrase's best translations. Both matrices are Japanese phrases by English ones."""
    # A stem such as 上位 may be rendered as "hypernym", but the Japanese for that is the whole word, 上位語.
    wholeness = np.ones(scores.shape[0])
    wholeness[: len(japanese.phrases)] = np.sqrt(np.minimum(1, alone_shares(japanese) / _WHOLE_WORD_SHARE))
    return {
        "ja": _best_choices(agreed(scores, literal)),
        "en": _best_choices(agreed(scale_rows(scores, wholeness).T.tocsr(), literal.T.tocsr())),
    }


def _with_coinages(choices: _Choices, japanese: Stream, phrases: Ints, english: PhraseNumbering) -> _Choices:
    """Coinages are new English phrases, so `english` and both matrices grow."""
    coined = coin_translations(japanese, phrases, best_entries(choices["ja"], 1), english)
    choices["ja"].resize(coined.shape)
    choices["en"].resize(coined.shape[::-1])
    return {"ja": choices["ja"].maximum(coined), "en": choices["en"]}


def _best_choices(confidence: Sparse) -> Sparse:
    best = best_entries(confidence, _CHOICES)
    return best.matrix(confidence.shape[1], best.scores * (best.scores >= _LEAST_SHARE * best.scores[:, :1]))


def _with_same_spellings(choices: _Choices, tokens: Tokens, latin: Ints) -> _Choices:
    """Where an English phrase has a name in Japanese, that comes before its own spelling in a Japanese paper."""
    same = tokens.en.find(tokens.ja.phrase_keys(latin))
    pairs = _SAME_SPELLING * tally(latin[same >= 0], same[same >= 0], choices["ja"].shape)
    back = scale_rows(pairs.T.tocsr(), np.where(highest(choices["en"]) < CONFIDENT, 1, DOUBTFUL))
    return {"ja": choices["ja"].maximum(pairs), "en": choices["en"].maximum(back)}


def _trimmed(choices: Sparse, target: PhraseNumbering) -> tuple[TopK, tuple[str, ...]]:
    """The best choices, renumbered so that only the borrowed phrases among them are kept, and those phrases."""
    best = best_entries(choices, _CHOICES)
    is_borrowed = best.columns >= target.own
    needed, rank = np.unique(best.columns[is_borrowed], return_inverse=True)
    best.columns[is_borrowed] = target.own + rank
    return best, tuple(map(target.text, needed.tolist()))


def _dictionary(
    tokens: Tokens, numbering: dict[Language, PhraseNumbering], source: Language, choices: Sparse
) -> dict[str, tuple[str, ...]]:
    """The translations that search offers: only those that the collection uses, as others would find nothing."""
    target = OTHER_LANGUAGE[source]
    sure = with_values(choices, choices.data * (choices.data >= CONFIDENT))
    uses = np.bincount(tokens[target].phrases.phrase, minlength=choices.shape[1]) * (sure.sum(axis=0) > 0)
    uses[np.argsort(-uses, kind="stable")[_MOST_SEARCHED:]] = 0
    best = best_entries(scale_columns(sure, uses > 0), _CHOICES).matrix(choices.shape[1])
    pairs = zip(
        map(numbering[source].text, entry_rows(best).tolist()),
        map(numbering[target].text, best.indices.tolist()),
        strict=True,
    )
    entries: dict[str, tuple[str, ...]] = {}
    for word, translation in pairs:
        entries[word] = tuple(dict.fromkeys([*entries.get(word, ()), translation]))[:_CHOICES]
    return entries


def _glossed(
    japanese: Stream, numbering: dict[Language, PhraseNumbering], listed: Sparse
) -> dict[str, tuple[str, ...]]:
    """A reader may ask for "earthquake" where no paper has the word in English, so nothing confirms the gloss."""
    uses = np.bincount(japanese.phrases.phrase, minlength=listed.shape[0])
    main = with_values(listed, listed.data * (listed.data >= LEAST_SEARCHED_WEIGHT))
    weighted = scale_rows(main, np.log1p(uses) * (uses >= _FEWEST_GLOSSED_USES))
    best = _best_choices(weighted.T.tocsr())
    entries: dict[str, tuple[str, ...]] = {}
    order = np.argsort(-best.data, kind="stable")
    for gloss, phrase in zip(entry_rows(best)[order].tolist(), best.indices[order].tolist(), strict=True):
        text = numbering["en"].text(gloss)
        entries[text] = (*entries.get(text, ()), numbering["ja"].text(phrase))
    return entries

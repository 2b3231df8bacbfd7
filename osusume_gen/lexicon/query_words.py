"""What the general dictionary says of the words that a reader may type, which the papers may lack."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import filterfalse, islice

import numpy as np

from osusume_gen.lexicon.glosses import english_keys
from osusume_gen.lexicon.headwords import LEAST_SEARCHED_WEIGHT, find_headwords
from osusume_gen.lexicon.related_words import RelatedWords, WeighedGlosses, relate_words, subject_words
from osusume_gen.storage.memo import Memo
from osusume_gen.text import Stream, Tokens
from osusume_gen.text.everyday import frequency_bands

_COMMONEST_WORDS = 15_000
# The list counts each inflection apart, so a common verb's dictionary form lies far down it.
_COMMONEST_VERBS = 50_000
# The commonest words in hiragana are grammar.
_GRAMMAR_WORDS = 4000
# Related words take the same time on any collection, and a smaller one has few subject words to offer.
_FEWEST_PAPERS = 500
_CHOICES = 2
_FEWEST_USES = 3
_WORD = re.compile(r"(?![ぁ-ゖー]{1,2}$)[ぁ-ヺー々一-鿿]+")
_NUMBER = re.compile(r"\d[\d.,]+")
_HIRAGANA = re.compile("[ぁ-ゖー]+")
_DICTIONARY_ENDINGS = tuple("うくぐすつぶむるい")


@dataclass(frozen=True)
class QueryWords:
    translations: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For a collection with little Japanese: common words, each with its glosses that the papers use."""
    related: RelatedWords = field(default_factory=dict)


def find_query_words(tokens: Tokens, dictionary: str | bool, memo: Memo | None = None) -> QueryWords:
    """`dictionary` and `memo` are as in `find_headwords`."""
    is_english = 2 * tokens.ja.has("title").sum() < tokens.en.has("title").sum()
    is_large = len(tokens) >= _FEWEST_PAPERS
    if not dictionary or not (is_english or is_large):
        return QueryWords()
    headwords = find_headwords(_common_words() | subject_words(tokens.ja).keys(), dictionary, memo)
    glosses = {word: headword.weights for word, headword in headwords.items()}
    return QueryWords(
        _translations(glosses, tokens.en) if is_english else {},
        relate_words(glosses, tokens) if is_large else {},
    )


def _common_words() -> set[str]:
    listed = list(islice(filterfalse(_NUMBER.match, frequency_bands("ja")), _COMMONEST_VERBS))
    verbs = [word for word in listed if word.endswith(_DICTIONARY_ENDINGS)]
    grammar = set(filter(_HIRAGANA.fullmatch, listed[:_GRAMMAR_WORDS]))
    return set(filter(_WORD.fullmatch, listed[:_COMMONEST_WORDS] + verbs)) - grammar


def _translations(glosses: WeighedGlosses, english: Stream) -> dict[str, tuple[str, ...]]:
    """A word in hiragana alone may be any of several, and a lone kanji is mostly part of a word."""
    searched = {
        word: {gloss: weight for gloss, weight in weights.items() if weight >= LEAST_SEARCHED_WEIGHT}
        for word, weights in glosses.items()
        if len(word) > 1 and not _HIRAGANA.fullmatch(word)
    }
    uses = _uses(english, {gloss for each in searched.values() for gloss in each})
    translations = {}
    for word, weights in searched.items():
        scores = {
            gloss: weight * math.log1p(uses[gloss])
            for gloss, weight in weights.items()
            if uses.get(gloss, 0) >= _FEWEST_USES
        }
        if scores:
            translations[word] = tuple(sorted(scores, key=lambda gloss: -scores[gloss])[:_CHOICES])
    return translations


def _uses(english: Stream, glosses: set[str]) -> dict[str, int]:
    """How often the text has each gloss, as a content word or as a phrase. Those that it lacks are left out."""
    of_surface = np.bincount(english.surface[english.word >= 0], minlength=len(english.surfaces))
    of_word: Counter[str] = Counter()
    for surface, count in zip(english.surfaces, of_surface.tolist(), strict=True):
        of_word[surface.lower().strip()] += count
    uses = {gloss: of_word[gloss.lower()] for gloss in glosses if gloss.lower() in of_word}

    # Analysing a gloss is slow, so those with a word that no paper has are passed over first.
    longer = [gloss for gloss in glosses if " " in gloss and of_word.keys() >= set(gloss.lower().split())]
    of_phrase = np.bincount(english.phrases.phrase, minlength=len(english.phrases))
    phrases = zip(longer, english.find(english_keys(longer)).tolist(), strict=True)
    return uses | {gloss: int(of_phrase[phrase]) for gloss, phrase in phrases if phrase >= 0}

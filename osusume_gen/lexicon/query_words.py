"""What the general dictionary says of the words that a reader may type, which the papers may lack."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import filterfalse, islice

import numpy as np

from osusume_gen.arrays import Ints, best_in_groups, numbered, totals
from osusume_gen.lexicon.glosses import english_keys
from osusume_gen.lexicon.headwords import LEAST_SEARCHED_WEIGHT, Headwords, find_headwords
from osusume_gen.lexicon.related_words import RelatedWords, relate_words, subject_words
from osusume_gen.lexicon.words import grouped, numbers_in
from osusume_gen.papers.spelling import HIRAGANA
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
_WORD = re.compile(rf"(?![{HIRAGANA}ー]{{1,2}}$)[ぁ-ヺー々一-鿿]+")
_NUMBER = re.compile(r"\d[\d.,]+")
_HIRAGANA = re.compile(f"[{HIRAGANA}ー]+")
_DICTIONARY_ENDINGS = tuple("うくぐすつぶむるい")


@dataclass(frozen=True)
class QueryWords:
    translations: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For a collection with little Japanese: common words, each with its glosses that the papers use."""
    related: RelatedWords = field(default_factory=dict)


def find_query_words(tokens: Tokens, dictionary: str | bool, memos: Sequence[Memo] = ()) -> QueryWords:
    """`dictionary` and `memos` are as in `find_headwords`."""
    is_english = 2 * tokens.ja.has("title").sum() < tokens.en.has("title").sum()
    is_large = len(tokens) >= _FEWEST_PAPERS
    if not dictionary or not (is_english or is_large):
        return QueryWords()
    japanese = subject_words(tokens.ja)
    headwords = find_headwords(_common_words() | japanese.keys(), dictionary, memos)
    return QueryWords(
        _translations(headwords, tokens.en) if is_english else {},
        relate_words(headwords, japanese | subject_words(tokens.en)) if is_large else {},
    )


def _common_words() -> set[str]:
    listed = list(islice(filterfalse(_NUMBER.match, frequency_bands("ja")), _COMMONEST_VERBS))
    verbs = [word for word in listed if word.endswith(_DICTIONARY_ENDINGS)]
    grammar = set(filter(_HIRAGANA.fullmatch, listed[:_GRAMMAR_WORDS]))
    return set(filter(_WORD.fullmatch, listed[:_COMMONEST_WORDS] + verbs)) - grammar


def _translations(headwords: Headwords, english: Stream) -> dict[str, tuple[str, ...]]:
    """A word in hiragana alone may be any of several, and a lone kanji is mostly part of a word."""
    is_clear = np.array([len(word) > 1 and not _HIRAGANA.fullmatch(word) for word in headwords.words], bool)
    owner = headwords.owner
    searched = np.flatnonzero(is_clear[owner] & (headwords.weight >= LEAST_SEARCHED_WEIGHT))
    glosses, gloss = np.unique(headwords.gloss[searched], return_inverse=True)
    uses = _uses(english, [headwords.texts[one] for one in glosses.tolist()])[gloss]
    searched, uses = searched[uses >= _FEWEST_USES], uses[uses >= _FEWEST_USES]
    best = searched[best_in_groups(owner[searched], headwords.weight[searched] * np.log1p(uses), _CHOICES)]
    return grouped(headwords.words, owner[best], headwords.texts, headwords.gloss[best])


def _uses(english: Stream, glosses: list[str]) -> Ints:
    """How often the text has each gloss, as a content word or as a phrase."""
    of_surface = np.bincount(english.surface[english.word >= 0], minlength=len(english.surfaces))
    spellings, spelling = numbered([surface.lower().strip() for surface in english.surfaces])
    lower = list(map(str.lower, glosses))
    uses = np.append(totals(spelling, of_surface), 0)[numbers_in(spellings, lower)].astype(np.int64)

    # Analysing a gloss is slow, so those with a word that no paper has are passed over first.
    has_all = set(spellings).issuperset
    longer = np.flatnonzero([" " in gloss and has_all(gloss.split()) for gloss in lower])
    phrase = english.find(english_keys([glosses[place] for place in longer.tolist()]))
    of_phrase = np.bincount(english.phrases.phrase, minlength=len(english.phrases))
    uses[longer[phrase >= 0]] = of_phrase[phrase[phrase >= 0]]
    return uses

"""What the dictionary and the glossary say of each Japanese word, and of each run of words in a compound."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from osusume_gen.arrays import Bools, Floats, Ints, Sparse, numbered, spread, tally
from osusume_gen.lexicon.glossary import Glossary
from osusume_gen.lexicon.jmdict import DictionaryEntry, Sense, look_up
from osusume_gen.lexicon.words import numbers_in
from osusume_gen.text import Stream, Tokens
from osusume_gen.text.english import ENGLISH
from osusume_gen.text.forms import Form, bare

_MOST_PHRASES = 60_000
_LONGEST_RUN = 5
_LONGEST_GLOSS = 4
_SENSE_DECAY = 0.35
_GLOSS_DECAY = 0.2
_RARE_ENTRY_WEIGHT = 0.4
LEAST_SEARCHED_WEIGHT = 0.5
"""Of a gloss that search uses although no paper confirms it. It admits the first few of the first senses."""
_ASIDE = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\{[^{}]*\}")
_PLAIN_GLOSS = re.compile(r"(?:to be |to |an? |the )?([^\W_][\w' -]*)")
_HIRAGANA = re.compile("[ぁ-ゖ]{1,3}")


def frequent_phrases(stream: Stream) -> Ints:
    """The phrases that are worth translating: all, or in a large collection the commonest."""
    uses = np.bincount(stream.phrases.phrase, minlength=len(stream.phrases))
    return np.sort(np.argsort(-uses, kind="stable")[:_MOST_PHRASES]).astype(np.int32)


@dataclass(frozen=True)
class Slots:
    """The content words of some phrases, one phrase after another."""

    phrase: Ints
    token: Ints

    @staticmethod
    def of(stream: Stream, phrases: Ints) -> "Slots":
        lengths = stream.phrases.length[phrases]
        token = spread(stream.spelt_at[phrases], lengths)
        is_word = stream.word[token] >= 0
        return Slots(np.repeat(phrases, lengths)[is_word], token[is_word])


@dataclass(frozen=True)
class Glosses:
    texts: list[str]
    keys: list[str]
    """For each gloss, the key that it would have as an English phrase."""
    words: Sparse
    """Glosses by the collection's English words. A gloss that has any other word has none."""
    endings: Ints
    """The last word of each gloss, or -1."""
    of_headwords: Sparse
    """Headwords by glosses: 1 for the first gloss of the first sense, and less for later ones."""
    clarity: Floats
    """For each headword, the share of its main sense among all its senses."""
    of_word: Ints
    """The headword of each Japanese word, or -1."""
    of_phrase: Ints
    """The headword that spells each whole Japanese phrase, or -1."""
    runs: Sparse
    """Slots by the headwords of several tokens that cover them."""
    is_pinned: Bools
    """Which Japanese words the glossary translates."""
    uses_dictionary: bool


def find_glosses(
    tokens: Tokens, phrases: Ints, slots: Slots, dictionary: str | bool, glossary: Glossary
) -> Glosses:
    """`dictionary` is a file, or whether to use the installed one. Only these Japanese phrases are looked up."""
    stream = tokens.ja
    # Sudachi's normal form may have lost a final ー, and a commonest spelling may be inflected.
    spellings = [(word, word + "ー", label) for word, label in zip(stream.words, stream.labels, strict=True)]
    run_phrase, run_start, run_length, run_texts = _runs(stream, phrases)
    wanted = {
        text for text in (*run_texts, *(one for each in spellings for one in each)) if _is_headword(text)
    }
    entries: dict[str, list[DictionaryEntry]] = defaultdict(list)
    if dictionary and wanted:
        for entry in look_up(wanted, None if dictionary is True else Path(dictionary)):
            entries[entry.headword].append(entry)
    uses_dictionary, pinned = bool(entries), defaultdict(list)
    for key, ja, en in zip(
        glossary.keys["ja"], glossary.spellings["ja"], glossary.spellings["en"], strict=True
    ):
        for spelling in {ja, key.replace(" ", "")}:
            pinned[spelling].append(en)
    entries.update({word: [DictionaryEntry(word, True, [Sense(texts)])] for word, texts in pinned.items()})
    weighted = {word: found for word in sorted(entries) if (found := weigh_glosses(entries[word]))[0]}
    number = {word: place for place, word in enumerate(weighted)}
    of_word = np.array(
        [next((number[one] for one in each if one in number), -1) for each in spellings], np.int32
    )
    headword = np.array([number.get(text, -1) for text in run_texts], np.int32)

    of_phrase = np.full(len(stream.phrases), -1, np.int32)
    single = slots.phrase[stream.phrases.length[slots.phrase] == 1]
    of_phrase[single] = of_word[stream.word[stream.spelt_at[single]]]
    is_whole = (headword >= 0) & (run_length == stream.phrases.length[run_phrase])
    of_phrase[run_phrase[is_whole]] = headword[is_whole]

    known = (headword >= 0) & (run_length > 1)
    size = len(stream.word)
    places = slots.phrase.astype(np.int64) * size + slots.token
    begins = run_phrase[known].astype(np.int64) * size + run_start[known]
    first, last = np.searchsorted(places, begins), np.searchsorted(places, begins + run_length[known])
    runs = tally(
        spread(first, last - first), np.repeat(headword[known], last - first), (len(places), len(number))
    )

    texts, gloss = numbered([text for glosses, _ in weighted.values() for text in glosses])
    of_headwords = tally(
        np.repeat(np.arange(len(number)), [len(glosses) for glosses, _ in weighted.values()]),
        gloss,
        (len(number), len(texts)),
        np.array([weight for glosses, _ in weighted.values() for weight in glosses.values()]),
    )
    clarity = np.array([clarity for _, clarity in weighted.values()], np.float32)
    return Glosses(
        texts,
        *_analysed(texts, tokens.en),
        of_headwords,
        clarity,
        of_word,
        of_phrase,
        runs,
        np.array([word in pinned for word in stream.words], bool),
        uses_dictionary,
    )


def _is_headword(text: str) -> bool:
    """A few hiragana are the reading of too many words to mean any."""
    return not text.isascii() and not _HIRAGANA.fullmatch(text)


def _runs(stream: Stream, phrases: Ints) -> tuple[Ints, Ints, Ints, list[str]]:
    """Each whole phrase, and each run of two or more tokens in it: its phrase, first token, length and text."""
    surfaces = [bare(surface) for surface in stream.surfaces]
    found, texts = [], []
    for phrase, start, length in zip(
        phrases.tolist(),
        stream.spelt_at[phrases].tolist(),
        stream.phrases.length[phrases].tolist(),
        strict=True,
    ):
        parts = [surfaces[surface] for surface in stream.surface[start : start + length].tolist()]
        for size in range(min(2, length), min(length, _LONGEST_RUN) + 1):
            for first in range(length - size + 1):
                found.append((phrase, start + first, size))
                texts.append("".join(parts[first : first + size]))
    phrase_of, start_of, length_of = np.array(found, np.int32).reshape(-1, 3).T
    return phrase_of, start_of, length_of, texts


def weigh_glosses(entries: list[DictionaryEntry]) -> tuple[dict[str, float], float]:
    """The weight of each gloss of one headword, and the headword's clarity."""
    has_common = any(entry.is_common for entry in entries)
    weights: dict[str, float] = {}
    senses = []
    for entry in entries:
        for rank, sense in enumerate(entry.senses):
            weight = (_RARE_ENTRY_WEIGHT if has_common and not entry.is_common else 1) / (
                1 + _SENSE_DECAY * rank
            )
            senses.append(weight**2)
            for place, gloss in enumerate(sense.glosses):
                if text := plain_gloss(gloss):
                    weights[text] = max(weights.get(text, 0), weight / (1 + _GLOSS_DECAY * place))
    return weights, max(senses) / sum(senses) if senses else 0


def plain_gloss(gloss: str) -> str:
    """Without its asides. An explanation or an ending, such as "-ness", is no translation, and gives ""."""
    words = _ASIDE.sub(" ", gloss).split()
    found = _PLAIN_GLOSS.fullmatch(" ".join(words))
    return found[1] if found and len(words) <= _LONGEST_GLOSS and not found[1].endswith("-") else ""


def english_key(text: str) -> str:
    """The key that the text would have as a phrase."""
    return " ".join(form.unit for form in _english_forms(text))


def _english_forms(text: str) -> list[Form]:
    return [form for chunk in text.split() for form in ENGLISH.forms_of(chunk)]


def _analysed(texts: Sequence[str], english: Stream) -> tuple[list[str], Sparse, Ints]:
    forms = list(map(_english_forms, texts))
    gloss = np.array([place for place, each in enumerate(forms) for form in each if form.word], np.int32)
    word = numbers_in(english.words, tuple(form.word for each in forms for form in each if form.word))
    is_known = (np.bincount(gloss[word < 0], minlength=len(texts)) == 0)[gloss]
    words = tally(gloss[is_known], word[is_known], (len(texts), len(english.words))).sign()
    return (
        [" ".join(form.unit for form in each) for each in forms],
        words,
        numbers_in(english.words, tuple(each[-1].word for each in forms)),
    )

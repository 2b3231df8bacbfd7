"""What the dictionary says of each Japanese word, and of each run of words in a compound."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, filterfalse
from typing import NamedTuple

import numpy as np

from osusume_gen.arrays import Floats, Ints, Sparse, numbered, spread, starts_of, tally
from osusume_gen.lexicon.headwords import find_headwords
from osusume_gen.lexicon.words import numbers_in
from osusume_gen.papers.spelling import HIRAGANA
from osusume_gen.storage.memo import Memo
from osusume_gen.text import Stream, Tokens
from osusume_gen.text.english import ENGLISH
from osusume_gen.text.forms import bare

_MOST_PHRASES = 60_000
_LONGEST_RUN = 5
"""In tokens. The dictionary has hardly a longer compound."""
_HIRAGANA = re.compile(f"[{HIRAGANA}]{{1,3}}")


def frequent_phrases(stream: Stream) -> Ints:
    """The phrases that are worth translating: all, or in a large collection the commonest."""
    uses = np.bincount(stream.phrases.phrase, minlength=len(stream.phrases))
    return np.sort(np.argsort(-uses, kind="stable")[:_MOST_PHRASES]).astype(np.int32)


@dataclass(frozen=True)
class Slots:
    """The content words of some phrases, one phrase after another."""

    phrase: Ints
    """For each slot, the phrase that it is in."""
    token: Ints
    """For each slot, its token in the phrase's best spelling."""

    @staticmethod
    def of(stream: Stream, phrases: Ints) -> "Slots":
        lengths = stream.phrases.length[phrases]
        token = spread(stream.spelt_at[phrases], lengths)
        is_word = stream.word[token] >= 0
        return Slots(np.repeat(phrases, lengths)[is_word], token[is_word])


@dataclass(frozen=True)
class Glosses:
    """The headwords that the Japanese text has, and their English glosses. Each kind is numbered from 0."""

    texts: list[str]
    """For each gloss, its text."""
    keys: list[str]
    """For each gloss, the key that it would have as an English phrase."""
    words: Sparse
    """A matrix of glosses by the collection's English words. A gloss with any other word has an empty row."""
    endings: Ints
    """For each gloss, its last word, or -1."""
    of_headwords: Sparse
    """A matrix of headwords by glosses, which holds `Headwords.weight`."""
    clarity: Floats
    """For each headword, the share of its main sense among all its senses."""
    of_word: Ints
    """For each Japanese word, its headword, or -1."""
    of_phrase: Ints
    """For each Japanese phrase, the headword that spells the whole of it, or -1."""
    runs: Sparse
    """A matrix of slots by headwords, with 1 where a headword of several tokens covers the slot."""
    uses_dictionary: bool


class _Runs(NamedTuple):
    """Stretches of phrases that may be headwords. Each field has one value for each stretch."""

    phrase: Ints
    start: Ints
    length: Ints
    text: list[str]


def find_glosses(
    tokens: Tokens, phrases: Ints, slots: Slots, dictionary: str | bool, memo: Memo | None
) -> Glosses:
    """`dictionary` is a file, or whether to use the installed one. Only these Japanese phrases are looked up."""
    stream = tokens.ja
    # Sudachi's normal form may have lost a final ー, and a commonest spelling may be inflected.
    spellings = [*stream.words, *(word + "ー" for word in stream.words), *stream.labels]
    runs = _runs(stream, phrases)
    # A few hiragana are the reading of too many words to mean any.
    wanted = set(filterfalse(_HIRAGANA.fullmatch, filterfalse(str.isascii, chain(runs.text, spellings))))
    found = find_headwords(wanted, dictionary, [memo] if memo else [])
    headwords = found.take(np.flatnonzero(found.gloss_counts))
    normal, lengthened, commonest = numbers_in(headwords.words, spellings).reshape(3, -1)
    of_word = np.where(normal >= 0, normal, np.where(lengthened >= 0, lengthened, commonest))
    of_run = numbers_in(headwords.words, runs.text)

    of_phrase = np.full(len(stream.phrases), -1, np.int32)
    single = slots.phrase[stream.phrases.length[slots.phrase] == 1]
    of_phrase[single] = of_word[stream.word[stream.spelt_at[single]]]
    is_whole = (of_run >= 0) & (runs.length == stream.phrases.length[runs.phrase])
    of_phrase[runs.phrase[is_whole]] = of_run[is_whole]

    shape = len(headwords.words), len(headwords.texts)
    return Glosses(
        headwords.texts,
        *_analysed(headwords.texts, tokens.en, memo and replace(memo, name=f"{memo.name} analysed")),
        tally(headwords.owner, headwords.gloss, shape, headwords.weight),
        headwords.clarity.astype(np.float32),
        of_word,
        of_phrase,
        _covered_slots(slots, runs, of_run, len(headwords.words)),
        uses_dictionary=bool(found.words),
    )


def _runs(stream: Stream, phrases: Ints) -> _Runs:
    """Each phrase of one token, and each run of two or more tokens in a longer one."""
    lengths = stream.phrases.length[phrases]
    phrase, start = np.repeat(phrases, lengths), spread(stream.spelt_at[phrases], lengths)
    end = np.repeat(stream.spelt_at[phrases] + lengths, lengths)
    surfaces = np.array(list(map(bare, stream.surfaces)), object)
    text = surfaces[stream.surface[start]]
    is_single = np.repeat(lengths == 1, lengths)
    found = [(phrase[is_single], start[is_single], np.ones(is_single.sum(), np.int32), text[is_single])]
    for length in range(2, _LONGEST_RUN + 1):
        fits = start + length <= end
        phrase, start, end = phrase[fits], start[fits], end[fits]
        text = text[fits] + surfaces[stream.surface[start + length - 1]]
        found.append((phrase, start, np.full(len(start), length), text))
    phrase, start, lengths, text = map(np.concatenate, zip(*found, strict=True))
    return _Runs(phrase, start, lengths, text.tolist())


def _covered_slots(slots: Slots, runs: _Runs, headword_of_run: Ints, headwords: int) -> Sparse:
    known = (headword_of_run >= 0) & (runs.length > 1)
    # Slots are sorted by phrase and then by token, and so are these keys.
    slot_keys = slots.phrase.astype(np.int64) << 32 | slots.token
    run_keys = runs.phrase[known].astype(np.int64) << 32 | runs.start[known]
    first = np.searchsorted(slot_keys, run_keys)
    covered = np.searchsorted(slot_keys, run_keys + runs.length[known]) - first
    return tally(
        spread(first, covered), np.repeat(headword_of_run[known], covered), (len(slot_keys), headwords)
    )


def english_keys(texts: Sequence[str]) -> list[str]:
    """The key that each text would have as a phrase."""
    key_of = cache(lambda chunk: _key_and_stems(chunk)[0])
    return [" ".join(map(key_of, text.split())) for text in texts]


def _analysed(texts: Sequence[str], english: Stream, memo: Memo | None) -> tuple[list[str], Sparse, Ints]:
    """The `keys`, `words` and `endings` of `Glosses`. Each distinct chunk between spaces is analysed once."""
    split = list(map(str.split, texts))
    sizes = np.fromiter(map(len, split), np.int32, len(split))
    chunks, chunk = numbered(list(chain.from_iterable(split)))
    keys, stems = _keys_and_stems(chunks, memo)
    key_of = dict(zip(chunks, keys, strict=True)).__getitem__

    counts = np.fromiter(map(len, stems), np.int32, len(stems))
    # A form that is no content word has an empty stem, and so the number after the last word.
    no_word = len(english.words)
    word = numbers_in((*english.words, ""), list(chain.from_iterable(stems)))
    word = word[spread(starts_of(counts)[:-1][chunk], counts[chunk])]
    gloss = np.repeat(np.repeat(np.arange(len(texts)), sizes), counts[chunk])
    is_known = (np.bincount(gloss[word < 0], minlength=len(texts)) == 0)[gloss] & (word < no_word)
    last = word[np.cumsum(np.bincount(gloss)) - 1]
    return (
        [" ".join(map(key_of, own)) for own in split],
        tally(gloss[is_known], word[is_known], (len(texts), len(english.words))).sign(),
        np.where(last < no_word, last, np.int32(-1)),
    )


def _keys_and_stems(chunks: list[str], memo: Memo | None) -> tuple[list[str], list[list[str]]]:
    """Each chunk's key, and the stem of each of its forms."""
    known = (memo and memo.load(dict[str, tuple[str, list[str]]])) or {}
    analyses = [known.get(chunk) or _key_and_stems(chunk) for chunk in chunks]
    if memo and not known.keys() >= set(chunks):
        memo.save(dict(zip(chunks, analyses, strict=True)))
    return [key for key, _ in analyses], [stems for _, stems in analyses]


def _key_and_stems(chunk: str) -> tuple[str, list[str]]:
    forms = ENGLISH.forms_of(chunk)
    return " ".join([form.unit for form in forms]), [form.word for form in forms]

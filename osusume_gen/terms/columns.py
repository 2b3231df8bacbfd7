"""What can be measured of a phrase in any field. The termhood and essentiality models weigh these columns."""

import re
from collections.abc import Collection
from functools import cached_property

import numpy as np

from osusume_gen.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    column_counts,
    entry_rows,
    tally,
    totals,
)
from osusume_gen.papers.spelling import KATAKANA
from osusume_gen.people import People
from osusume_gen.terms.attributes import Attributes
from osusume_gen.terms.spread import count_groups
from osusume_gen.terms.variants import Variants
from osusume_gen.text import KEYWORDS, TITLE, Bodies, Role, Stream
from osusume_gen.text.common_words import GENERAL_WORDS

_KATAKANA = re.compile(f"[{KATAKANA}]")
_VERB_ENDINGS = ("為る", "出来る")
_ADJECTIVE_ENDINGS = ("だ", "的")
_BEFORE_AN_EXAMPLE = ("や", "as", "and")
_AFTER_AN_EXAMPLE = ("や", "など", "等", "・", "and")
_FUNCTION_WORD_ZIPF = 5.0


class PhraseColumns:
    """Each method gives columns with a value for every phrase. Uses are counted for a term's main spelling."""

    def __init__(self, stream: Stream, attributes: Attributes, variants: Variants) -> None:
        self._stream, self._attributes, self._variants = stream, attributes, variants
        phrases = stream.phrases
        self._size, self._phrase = len(phrases), variants.main.astype(np.int32).take(phrases.phrase)
        self._row, self._field = stream.row.take(phrases.start), stream.field.take(phrases.start)
        self._in_text = self._field != KEYWORDS
        self._first, self._last = stream.spelt_at, stream.spelt_at + phrases.length - 1
        self._is_one_word = phrases.length == 1

    def by_use(self, people: People) -> dict[str, Floats | Bools]:
        """From titles and abstracts. Keywords are left out, so that they can serve as labels."""
        stream, phrases, in_text = self._stream, self._stream.phrases, self._in_text
        start, end = phrases.start.astype(np.intp), phrases.end.astype(np.intp)
        usage = self._usage(in_text)
        df, uses = column_counts(usage), self._uses
        in_title = self._field == TITLE
        opens, is_japanese = stream.is_unit("("), stream.language == "ja"
        as_verb = stream.is_unit(*_VERB_ENDINGS)[end] if is_japanese else stream.role[start] == Role.NONE
        as_adjective = (
            stream.is_unit(*_ADJECTIVE_ENDINGS)[end] if is_japanese else stream.role[end - 1] & Role.LAST == 0
        )
        is_plural = np.array([surface.endswith("s") for surface in stream.surfaces], bool).take(
            stream.surface
        )
        is_plural &= stream.by_unit(lambda unit: not unit.endswith("s"), np.bool_)
        is_inside = stream.role & Role.INSIDE > 0
        return {
            "papers": np.log1p(df),
            "papers, one word": np.log1p(df) * self._is_one_word,
            "papers alone": np.log1p(self._papers_alone),
            "two papers": df == 2,
            "one group": count_groups(people, usage) <= 1,
            "titles": np.log1p(column_counts(self._usage(in_title))),
            "titles alone": np.log1p(column_counts(self._usage(in_title & phrases.alone))),
            "repeats": np.log((uses + 2) / (df + 2)),
            "compounds": np.log1p(self._attributes.compounds),
            "as a verb": self._count(as_verb & in_text) / (uses + 1),
            "as an adjective": self._count(as_adjective & in_text) / (uses + 1),
            "as a plural": self._count(is_plural[end - 1] & in_text) / (uses + 1),
            "mostly a modifier": self._count(is_inside[end] & in_text) > 0.8 * (uses + 1),
            "as a head": self._count(is_inside[start - 1] & in_text) / (uses + 1),
            "with brackets": self._rate(opens[end] | opens[start - 1] & stream.is_unit(")")[end]),
            "in quotes": self._rate(stream.is_unit("「", '"', "“")[start - 1]),
            "in a list": self._rate(
                stream.is_unit(*_BEFORE_AN_EXAMPLE)[start - 1] | stream.is_unit(*_AFTER_AN_EXAMPLE)[end]
            ),
        }

    def by_words(self) -> dict[str, Floats | Bools]:
        stream, one_word = self._stream, self._is_one_word
        first, head = stream.word[self._first], stream.word[self._last]
        counts = stream.word_counts
        # "Weirdness" (Ahmad et al. 1999): how much commoner a word is here than in everyday text.
        weirdness = np.log10(counts / max(counts.sum(), 1) + 1e-12) + 9 - stream.everyday
        in_titles, in_abstracts = column_counts(stream.bag("title")), column_counts(stream.bag("abstract"))
        expected = in_abstracts * in_titles.sum() / max(in_abstracts.sum(), 1)
        share = np.log((np.maximum(in_titles, in_abstracts) + 0.5) / stream.papers)
        is_common = (self._papers_alone > 1) & ~one_word & ~stream.is_stock_phrase
        width = len(stream.words) + 1
        everyday = _of_words(stream.everyday, head, _FUNCTION_WORD_ZIPF)
        return {
            "everyday words": self._mean(stream.everyday),
            "everyday, one word": everyday * one_word,
            "unheard of, one word": (everyday < 2.5) & one_word,
            "weirdness, one word": _of_words(weirdness, head) * one_word,
            "rarest word": self._least(share),
            "head in titles": _of_words(np.log((in_titles + 1) / (expected + 1)), head),
            "head of compounds": np.log1p(totals(head + 1, is_common, width))[head + 1] * ~one_word,
            "first in compounds": np.log(
                (totals(first + 1, is_common, width) + 0.5) / (totals(first + 1, ~one_word, width) + 5)
            )[first + 1],
        }

    def by_shape(self) -> dict[str, Floats | Bools]:
        stream, first, last = self._stream, self._first, self._last
        letters = stream.by_unit(len, np.int32)
        characters, length = stream.phrase_sums(letters), stream.phrases.length
        is_general, is_japanese = stream.is_unit(*GENERAL_WORDS), stream.language == "ja"
        is_katakana = stream.by_unit(_KATAKANA.match, np.bool_)
        is_latin = stream.by_unit(str.isascii, np.bool_)
        is_name = np.array([label.istitle() for label in (*stream.labels, "")], bool)
        is_katakana_only = stream.phrase_sums(is_katakana) == length
        return {
            "one word": self._is_one_word,
            "three words or more": length >= 3,
            "length": length.astype(np.float32),
            "one character": characters == 1,
            "two characters": characters == 2,
            "ends in a suffix": stream.role[last] & Role.FIRST == 0,
            "ends in -ing": stream.by_unit(lambda unit: unit.endswith("ing"), np.bool_)[last],
            "academic head": stream.is_academic[last] & (letters[last] > 1),
            "general head": is_general[last],
            "only general words": stream.phrase_sums((stream.word >= 0) & ~stream.is_academic & ~is_general)
            == 0,
            "number": stream.phrase_sums(stream.by_unit(str.isdigit, np.bool_)) > 0,
            "katakana": is_katakana_only,
            "katakana, one word": is_katakana_only & self._is_one_word,
            "Latin in Japanese": (stream.phrase_sums(is_latin) == length) & is_japanese,
            "name": is_name[stream.word[first]],
        }

    def by_dictionary(self, technical_words: Collection[str]) -> dict[str, Floats | Bools]:
        stream, one_word = self._stream, self._is_one_word
        is_tagged = np.zeros(self._size, bool)
        is_tagged[self._variants.spelt_as(technical_words)] = True
        head = stream.word[self._last]
        has_tag = totals(head + 1, is_tagged & one_word, len(stream.words) + 1) > 0
        return {
            "field tag": is_tagged & ~one_word,
            "field tag, one word": is_tagged & one_word,
            "head's field tag": has_tag[head + 1] & ~one_word,
        }

    def by_keywords(self) -> dict[str, Floats | Bools]:
        """All are zero in a collection with no keywords."""
        stream, chosen = self._stream, self.times_chosen
        share = stream.has("keywords").mean()
        return {
            "times chosen": np.log1p(chosen),
            "ever chosen": chosen > 0,
            "in keywords": np.log1p(column_counts(self._usage(~self._in_text))),
            "share with keywords": np.full(self._size, share),
        }

    def by_bodies(self, bodies: Bodies, share: float) -> dict[str, Floats | Bools]:
        """`share` is that of the papers that have a body in this language."""
        language, pooled = self._stream.language, self._variants.pooled
        uses, alone = pooled(bodies.uses(language)), pooled(bodies.uses(language, alone=True))
        df = column_counts(uses)
        in_abstracts = share * column_counts(self._usage(self._in_text))
        return {
            "bodies": np.log1p(df),
            "bodies alone": np.log1p(column_counts(alone)),
            "bodies, one word": np.log1p(df) * self._is_one_word,
            "few bodies": np.log1p(np.minimum(df, 10)),
            "repeats in bodies": np.log((uses.sum(axis=0) + 2) / (df + 2)),
            "introductions": np.log1p(
                column_counts(pooled(bodies.uses(language, ("introduction", "related work"))))
            ),
            "abstracts with bodies": np.log1p(in_abstracts),
        }

    @cached_property
    def times_chosen(self) -> Ints:
        """How many papers have each phrase as a keyword."""
        return column_counts(self._variants.pooled(self._stream.keyword_bag()))

    @cached_property
    def _uses(self) -> Ints:
        return self._count(self._in_text)

    @cached_property
    def _papers_alone(self) -> Ints:
        return column_counts(self._usage(self._in_text & self._stream.phrases.alone))

    def _usage(self, counted: Bools) -> Sparse:
        """Papers by phrases, from the occurrences that are `counted`."""
        chosen = np.flatnonzero(counted)
        return tally(self._row[chosen], self._phrase[chosen], (self._stream.papers, self._size))

    def _count(self, counted: Bools) -> Ints:
        return np.bincount(self._phrase.compress(counted), minlength=self._size)

    def _rate(self, evidence: Bools) -> Floats:
        """The log ratio of how often the phrase's uses have the evidence, to how often all phrases' do."""
        found, uses = self._count(evidence & self._in_text), self._uses
        return np.asarray(np.log((found + 1) / (uses * (found.sum() + 1) / (uses.sum() + 2) + 1)))

    def _mean(self, of_words: Floats) -> Floats:
        words = self._stream.phrase_words
        return np.asarray(words @ of_words / np.maximum(words.sum(axis=1), 1))

    def _least(self, of_words: Floats) -> Floats:
        words = self._stream.phrase_words
        least = np.full(self._size, of_words.max(initial=0))
        np.minimum.at(least, entry_rows(words), of_words[words.indices])
        return least


def _of_words(values: Floats, words: Ints, of_function_word: float = 0) -> Floats:
    return np.append(values, of_function_word)[words]

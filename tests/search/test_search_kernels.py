"""Each kernel of the search index against a twin in plain Python."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from osusume_gen.arrays import starts_of
from osusume_gen.search import _postings, _spans, rule
from osusume_gen.search.stretches import Stretch
from osusume_gen.search.words import find_words

FIELDS = 3


def groups(values, starts):
    return [values[low:high].tolist() for low, high in pairwise(starts)]


@pytest.mark.parametrize("seed", range(5))
def test_words_are_found_and_numbered_as_the_pattern_finds_them(seed):
    random = Random(seed)
    text = "|" + "".join(random.choices("ab1é𝐚_ ++#|漢𠮷ーั、\0", k=3000))
    stretch = Stretch([text])
    expected = re.findall(f"({rule.WORD})|[{rule.SEPARATOR}{rule.UNSPACED}]+", text)
    starts, ends = find_words(stretch)
    assert [text[start:end] for start, end in zip(starts, ends, strict=True)] == expected

    numbers, firsts = _spans.number_spans(stretch.code_points, starts, ends)
    distinct = list(dict.fromkeys(expected))
    assert [distinct[number] for number in numbers] == expected
    assert firsts.tolist() == [expected.index(word) for word in distinct]


@pytest.mark.parametrize("seed", range(5))
def test_tokens_are_inverted_weighed_and_given_steps(seed):
    random = np.random.default_rng(seed)
    passage_starts = starts_of(random.integers(0, 9, 20 * FIELDS))
    term_at = random.integers(0, 12, (passage_starts[-1], 2), np.int32)
    gains, norms = random.random(FIELDS), random.random(20 * FIELDS)
    terms, is_wanted = range(3, 9), random.random(6) < 0.7

    places = defaultdict(list)
    for passage, (start, end) in enumerate(pairwise(passage_starts)):
        for position in range(start, end):
            for term in term_at[position]:
                places[term].append((passage, position - passage_starts[passage // FIELDS * FIELDS]))
    starts = starts_of(np.array([len(places[term]) for term in terms]))
    passages, offsets = _postings.invert(term_at, passage_starts, FIELDS, terms[0], starts)
    assert list(zip(passages, offsets, strict=True)) == [place for term in terms for place in places[term]]

    posting_starts, papers, sums, df = _postings.weigh(starts, passages, gains, norms)
    steps = groups(*_postings.offset_steps(starts, passages, offsets, FIELDS, is_wanted))
    for index, term in enumerate(terms):
        tfs, expected = Counter(passage for passage, _ in places[term]), Counter()
        for passage, tf in tfs.items():
            expected[passage // FIELDS] += gains[passage % FIELDS] * tf / (norms[passage] + tf)
        assert df[index] == len(tfs)
        assert groups(papers, posting_starts)[index] == list(expected)
        assert groups(sums, posting_starts)[index] == pytest.approx(list(expected.values()))
        expected_steps = [
            2 * (offset - before) if passage // FIELDS == earlier // FIELDS else 2 * offset + 1
            for (earlier, before), (passage, offset) in pairwise([(-1, 0), *places[term]])
        ]
        assert steps[index] == (expected_steps if is_wanted[index] else [])


def test_arrays_that_do_not_fit_are_refused():
    text, two, whole = np.array([97, 98], np.uint32), np.array([1, 1], np.int32), np.array([0, 2])
    one_flag = np.ones(1, np.bool_)
    for call in (
        lambda: _spans.find_words(text, one_flag, one_flag),
        lambda: _spans.number_spans(text, np.array([1]), np.array([3])),
        lambda: _postings.invert(two[:, None], np.array([0, 3]), 1, 1, whole),
        lambda: _postings.invert(two[:, None], whole, 1, 1, np.array([0, 1])),
        lambda: _postings.invert(two[:, None], whole, 1, 1, np.array([0, 3])),
        lambda: _postings.weigh(whole, two, np.ones(1), np.ones(1)),
        lambda: _postings.offset_steps(whole, two, two[:1], 1, one_flag),
        lambda: _postings.pack(two, np.array([0, 3, 2])),
        lambda: _postings.pack(-two, whole),
    ):
        with pytest.raises(ValueError, match=r"\w"):
            call()

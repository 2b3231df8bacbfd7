import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lunr.builder import Builder
from sites import listings, starter

from osusume_gen.search import Searchable, occurrences, rule, stretches, write_search_index
from osusume_gen.search.characters import character_tokens
from osusume_gen.search.index import passages
from osusume_gen.search.packing import pack, pack_groups
from osusume_gen.search.postings import FIELD_BOOSTS, length_norms, shards, weigh
from osusume_gen.search.words import word_tokens


def unpack(text):
    numbers, number, unit = [], 0, 1
    for character in text:
        goes_on, digit = divmod(ord(character) - ord("#"), 46)
        number, unit = number + digit * unit, unit * 46
        if not goes_on:
            numbers.append(number)
            number, unit = 0, 1
    return numbers


def tokens(passage):
    runs = filter(rule.has_unspaced, re.findall(r"[^\W_]+", passage))
    words = [*re.findall(rule.WORD, passage), *rule.joined_words(passage)]
    return [
        *(f"word:{rule.stem(word)}" for word in words),
        *filter(rule.has_unspaced, passage),
        *(run[start : start + 2] for run in runs for start in range(len(run) - 1)),
    ]


@pytest.fixture
def papers():
    return starter().corpus.papers[:40]


def indexed(papers):
    """The batches of words, those of characters, and the norms."""
    texts = [passage for listing in listings(papers) for passage in passages(listing)]
    words, characters = word_tokens(texts)[0], character_tokens(texts)
    batches = [list(occurrences.occurrences(each, len(FIELD_BOOSTS))) for each in (words, characters)]
    return *batches, length_norms(words.lengths + characters.lengths)


@given(st.lists(st.integers(0, 2**31 - 1)))
def test_packed_numbers_come_back(numbers):
    assert unpack(pack(numbers)) == numbers
    half = len(numbers) // 2
    packed = pack_groups(numbers, np.array([0, half, len(numbers)]))
    assert unpack(packed.text[packed.starts[1] : packed.starts[2]]) == numbers[half:]


def test_weights_are_lunrs_summed_over_the_fields(papers):
    builder = Builder()
    builder.ref("id")
    for field, boost in FIELD_BOOSTS.items():
        builder.field(field, boost=boost)
    for row, listing in enumerate(listings(papers)):
        builder.add({"id": str(row), **dict(zip(FIELD_BOOSTS, map(tokens, passages(listing)), strict=True))})
    reference = builder.build()
    terms = {posting["_index"]: term for term, posting in reference.inverted_index.items()}
    expected = {}
    for name, vector in reference.field_vectors.items():
        for number, weight in zip(vector.elements[::2], vector.elements[1::2], strict=True):
            key = terms[number], int(name.partition("/")[2])
            expected[key] = expected.get(key, 0) + weight

    words, characters, norms = indexed(papers)
    ours = {}
    for kind, found in [*(("word:", found) for found in words), *(("", found) for found in characters)]:
        postings = weigh(found, norms)
        names = np.repeat([kind + term for term in found.terms], np.diff(postings.starts))
        keys = zip(names.tolist(), postings.paper.tolist(), strict=True)
        weights = postings.tf_weight * np.repeat(postings.idf_of_term, np.diff(postings.starts))
        ours.update(zip(keys, weights.tolist(), strict=True))
    assert ours == pytest.approx(expected, abs=0.002)


def test_shards_hold_the_same_however_the_work_is_cut(papers, monkeypatch):
    *tables, norms = indexed(papers)

    def columns(table, shard_bytes):
        parts = [shard for found in table for shard in shards(found, norms, shard_bytes)]
        names = ("terms", "sizes", "peaks", "idfs", "gaps", "levels", "offsets")
        return len(parts), [[value for shard in parts for value in getattr(shard, name)] for name in names]

    whole = [columns(table, 10**9) for table in tables]
    monkeypatch.setattr(occurrences, "OCCURRENCES_AT_ONCE", 500)
    monkeypatch.setattr(stretches, "PASSAGES_AT_ONCE", 7)
    *tables, norms = indexed(papers)
    for table, (count, expected) in zip(tables, whole, strict=True):
        parts, found = columns(table, 300)
        assert count == 1 < parts
        assert found == expected
        assert found[0] == sorted(set(found[0]))


def test_a_changed_index_lies_in_a_new_folder(papers, tmp_path):
    def version(name, chosen):
        write_search_index(Searchable(listings(chosen), [], [], {}), tmp_path / name)
        return [path.name for path in (tmp_path / name).iterdir() if path.is_dir()]

    assert version("first", papers) == version("again", papers) != version("fewer", papers[1:])

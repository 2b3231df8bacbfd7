import re
import unicodedata
from itertools import pairwise
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sites import CUTS, STEMS

from osusume_gen.search import rule
from osusume_gen.search.characters import character_tokens
from osusume_gen.search.names import SuggestedPage, name_table
from osusume_gen.search.occurrences import occurrences
from osusume_gen.search.words import word_tokens


def word_terms(text):
    return set(word_tokens([rule.fold(text)])[0].terms) - {""}


def listed(tokens, fields):
    """Each occurrence of a term that phrases are matched by, as its term, passage and offset."""
    return [
        (batch.terms[term], batch.passage[at], batch.offset[at])
        for batch in occurrences(tokens, fields)
        for term in np.flatnonzero(batch.in_phrases)
        for at in range(batch.starts[term], batch.starts[term + 1])
    ]


@pytest.mark.parametrize(("text", "words", "phrases"), CUTS)
def test_text_is_cut_into_words_and_pairs(text, words, phrases):
    folded = rule.fold(text)
    indexed = character_tokens([folded]).terms
    assert word_terms(text) >= set(map(rule.stem, words))
    assert {term for term in indexed if len(term) == 2} == {
        phrase[start : start + 2] for phrase in phrases for start in range(len(phrase) - 1)
    }
    assert {term for term in indexed if len(term) == 1} == set(filter(rule.has_unspaced, folded))


@pytest.mark.parametrize(("stem", "words"), STEMS.items())
def test_inflections_share_a_stem(stem, words):
    assert {rule.stem(word) for word in words} == {stem}


def test_only_spaces_beside_japanese_are_closed_up():
    assert rule.close_up("黒橋 禎夫 の  web search\n 法") == "黒橋禎夫のweb search法"


@given(st.lists(st.text("あい漢𠮷﨑a1 、", max_size=12), min_size=1, max_size=6))
def test_every_pair_is_recorded_where_it_stands(passages):
    assert set(listed(character_tokens(passages), 1)) == {
        (text[offset : offset + 2], number, offset)
        for number, text in enumerate(passages)
        for run in re.finditer("[^ 、]+", text)
        for offset in range(run.start(), run.end() - 1)
        if not run[0].isascii()
    }


def test_a_name_is_found_in_either_order_and_a_term_by_its_later_words():
    author, term = (
        SuggestedPage("a", "髙橋 花子", "ja", 2, 0),
        SuggestedPage("t", "machine translation", "en", 9, 0),
    )
    table = name_table(
        [(term, ["machine translation", "MT"])], [(author, ["髙橋 花子", "Hanako Takahashi"])], []
    )
    assert {key for key, entry in table.items() if entry.authors} == {
        *("高橋花子", "花子高橋", "hanakotakahashi", "takahashihanako", "htakahashi", "takahashih")
    }
    assert {key for key, entry in table.items() if entry.term} == {"machintranslation", "mt"}
    assert {key for key, entry in table.items() if entry.compounds} == {"translation"}


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("CO₂", "co2"),
        ("Foo™", "foo"),
        ("Straße", "strasse"),
        ("Œuvres", "oeuvres"),
        ("Søgaard", "sogaard"),
        ("Łukasz", "lukasz"),
        ("Yıldız", "yildiz"),
        ("長尾 眞", "長尾真"),
    ],
)
def test_what_a_keyboard_lacks_is_found_by_plain_letters(written, typed):
    assert rule.units(written) == rule.units(typed)


def test_korean_is_found_without_its_particles():
    assert {"한국", "국어"} <= set(character_tokens([rule.fold("한국어의")]).terms)


@pytest.mark.parametrize(
    "pair",
    [
        "summarisation/summarization",
        "analysed/analyzed",
        "colours/colors",
        "neighbouring/neighboring",
        "centre/center",
        "dialogues/dialogs",
        "defence/defense",
        "haemoglobin/hemoglobin",
        "oestrogen/estrogen",
        "labelled/labeled",
    ],
)
def test_british_and_american_spellings_share_a_stem(pair):
    british, american = pair.split("/")
    assert rule.stem(british) == rule.stem(american)


@pytest.mark.parametrize("pair", ["four/for", "tour/tor", "prise/prize", "organ/organization", "poet/pet"])
def test_other_words_keep_apart(pair):
    one, other = pair.split("/")
    assert rule.stem(one) != rule.stem(other)


def test_a_hyphenated_word_is_also_indexed_whole():
    assert word_terms("Pre-training by Shin'ichi") == {
        "pre",
        "train",
        "pretrain",
        "by",
        "shin",
        "ichi",
        "shinichi",
    }


@given(st.lists(st.lists(st.sampled_from(["cat", "dog", "|", "漢"]), max_size=8), min_size=1, max_size=6))
def test_words_have_neighbouring_offsets_only_where_they_are_neighbours(passages):
    tokens, _ = word_tokens(" ".join(passage) for passage in passages)
    found = sorted((offset, term) for term, _, offset in listed(tokens, len(passages)))
    neighbours = [(one, other) for (here, one), (there, other) in pairwise(found) if there == here + 1]
    assert neighbours == [
        pair for passage in passages for pair in pairwise(passage) if set(pair) <= {"cat", "dog"}
    ]


@given(st.text("かがはパヷー・。\u3099\u309a゛ｶﾞＡΣ語 a㌔ゟ|", max_size=8))
def test_folding_by_stretches_is_the_same_as_folding_the_whole(text):
    assert rule.fold(text) == unicodedata.normalize("NFC", unicodedata.normalize("NFKD", text).lower())


_WORD_PARTS = (
    "summar col cent fib dial defen lab h f is ys our re ogue ae oe ce el l t d s e ie ed ing ation able rog"
)


def test_stemming_skips_only_patterns_that_would_not_match():
    random = Random(0)
    for _ in range(5000):
        word = expected = "".join(random.choices(_WORD_PARTS.split(), k=random.randint(1, 4)))
        for pattern, replacement in rule.STEMMING:
            expected = re.sub(pattern, replacement, expected)
        assert rule.stem(word) == expected


@given(st.lists(st.sampled_from(["a", "bcd", "é", "1", " ", "-", "‐", "'", "’"]), max_size=10).map("".join))
def test_words_are_joined_wherever_the_browser_would_join_them(text):
    halves = re.findall(f"([a-z]+)(?:{rule.JOINER})(?=([a-z]+))", text)
    assert rule.joined_words(text) == ["".join(pair) for pair in halves]

"""Worked by hand. The compounds are, in the title, 機械翻訳; in the keywords, 翻訳; and in the abstract:

機械翻訳 twice, 統計機械翻訳 twice, 機械翻訳装置, 機械学習 and 翻訳.
"""

import pytest
from support import corpus_of

from osusume_gen.terms import count_attributes
from osusume_gen.text import TextSettings, tokenize

ABSTRACT = "機械翻訳と機械翻訳。統計機械翻訳と統計機械翻訳。機械翻訳装置と機械学習と翻訳。"
PAPER = {"title": {"ja": "機械翻訳"}, "abstract": {"ja": ABSTRACT}, "keywords": {"ja": ("翻訳",)}}


@pytest.fixture(scope="module")
def stream():
    return tokenize(corpus_of(PAPER), TextSettings()).ja


def seven(stream, key, field=None):
    counted, (phrase,) = count_attributes(stream, field), stream.find([key])
    names = "left", "right", "alone", "total", "nested", "compounds", "length"
    return [getattr(counted, name)[phrase] for name in names]


@pytest.mark.parametrize(
    ("key", "field", "fl_fr_f_n_t_c_length"),
    [
        ("機械 翻訳", None, [2, 1, 3, 6, 3, 2, 2]),
        ("機械 翻訳", "title", [0, 0, 1, 1, 0, 0, 2]),
        ("機械 翻訳", "abstract", [2, 1, 2, 5, 3, 2, 2]),
        ("機械 翻訳", "keywords", [0, 0, 0, 0, 0, 0, 2]),
        ("翻訳", None, [6, 1, 2, 8, 6, 3, 1]),
        ("翻訳", "keywords", [0, 0, 1, 1, 0, 0, 1]),
        ("統計 機械 翻訳", None, [0, 0, 2, 2, 0, 0, 3]),
    ],
)
def test_the_seven_attributes(stream, key, field, fl_fr_f_n_t_c_length):
    assert seven(stream, key, field) == fl_fr_f_n_t_c_length


@pytest.fixture(scope="module")
def three(stream):
    return stream.find(["翻訳", "機械 翻訳", "統計 機械 翻訳"])


def test_c_value(stream, three):
    assert count_attributes(stream).c_value()[three].tolist() == [0, 1 * (6 - 3 / 2), 2 * 2]


def test_mc_value(stream, three):
    assert count_attributes(stream).mc_value()[three].tolist() == [1 * (8 - 6 / 3), 2 * (6 - 3 / 2), 3 * 2]


def test_flr(stream, three):
    # (FL + 1)(FR + 1) of each single noun. 統計 and 機械 never stand alone, and count all the same.
    statistics, machine, translation = 1 * 3, 3 * 8, 7 * 2
    expected = [
        2 * translation ** (1 / 2),
        3 * (machine * translation) ** (1 / 4),
        2 * (statistics * machine * translation) ** (1 / 6),
    ]
    assert count_attributes(stream).flr()[three] == pytest.approx(expected)

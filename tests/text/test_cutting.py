import random
import re

import pytest
from msgspec.structs import astuple
from support import corpus_of

from osusume_gen.papers.name_readings import core_dictionary
from osusume_gen.text import TextSettings, english, tokenize
from osusume_gen.text.japanese import japanese_analyser

FRENCH = "Nous présentons une méthode pour analyser les phrases longues dans un corpus de presse. "
ENGLISH = "We parse the speech of children. "


def stream_of(language, **fields):
    paper = {name: {language: value} for name, value in ({"title": "—"} | fields).items()}
    return tokenize(corpus_of(paper), TextSettings())[language]


@pytest.mark.parametrize(
    "fields",
    [
        {"abstract": f"{ENGLISH}© 2015 Marlow Press Ltd. All rights reserved."},
        {"abstract": f"© 2015 Marlow Press. {ENGLISH}"},
        {"abstract": f"{ENGLISH}(PsycInfo Database Record (c) 2021 APA, all rights reserved) We parse."},
        {"abstract": FRENCH * 5 + ENGLISH * 15},
        {"abstract": ENGLISH * 15 + FRENCH * 5},
        {"title": "Analyse de la parole des enfants (Parsing the speech of children) [in French]"},
        {"title": "Parsing the speech of children (Analyse de la parole des enfants) [in French]"},
        {"title": "Parsing the speech of children", "abstract": FRENCH, "keywords": ["traduction"]},
    ],
)
def test_notices_and_third_languages_give_no_words(fields):
    assert set(stream_of("en", **fields).words) == {"pars", "speech", "child"}


def test_chinese_filed_as_japanese_gives_no_words():
    assert stream_of("ja", title="基于深度学习的中文分词方法", keywords=["中文"]).words == ()


def test_places_in_an_abstract_count_what_was_skipped():
    abstract = "© 2015 Marlow Press. We parse the speech of children."
    stream = stream_of("en", abstract=abstract)
    assert stream.text(*stream.offsets[1:3]) == abstract


@pytest.mark.parametrize(("language", "title"), [("en", "CO₂ and CO2"), ("ja", "CO₂とCO2")])
def test_a_subscript_belongs_to_its_word(language, title):
    assert stream_of(language, title=title).words == ("co2",)


@pytest.mark.parametrize("seed", range(3))
def test_a_known_word_is_read_as_sudachi_reads_it(seed):
    words = [
        "データ",
        "ﾃﾞｰﾀ",
        "サーバー",
        "サーバーー",
        "漢字",
        "漢字(かんじ)",
        "神",
        "\ufa19",
        "ザバダ",
        "アイ",
    ]
    words += "二千一(（、､，。1１の"
    draw, analyser = random.Random(seed), japanese_analyser(None)
    tokenizer = core_dictionary().tokenizer("A", fields={"pos", "normalized_form"})
    for _ in range(300):
        text = "".join(draw.choices(words, k=4))
        expected = [
            (m.raw_surface(), m.normalized_form(), m.part_of_speech_id()) for m in tokenizer.tokenize(text)
        ]
        assert list(map(astuple, analyser.cut(text))) == expected


def test_each_chunk_of_english_has_the_white_space_before_it():
    draw = random.Random(0)
    for length in range(500):
        text = "".join(draw.choices("aaab,é   \n\xa0\u3000", k=length % 7))
        assert english.ENGLISH.cut(text) == re.findall(r"\s*\S+", text)

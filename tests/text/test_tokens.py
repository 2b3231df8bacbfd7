import numpy as np
import pytest
import wordfreq
from hypothesis import given, settings
from hypothesis import strategies as st
from support import corpus_of, starter

from osusume_gen.errors import InputError
from osusume_gen.papers.word_lists import common_words
from osusume_gen.storage.codec import encode
from osusume_gen.text import TextSettings, tokenize
from osusume_gen.text.everyday import frequency_bands


def stream_of(language, *abstracts, names=()):
    papers = [{"title": {language: "—"}, "abstract": {language: text}} for text in abstracts]
    return tokenize(corpus_of(*papers), TextSettings(), names)[language]


def words_of(stream, row):
    return [stream.words[word] for word in stream.word[stream.row == row] if word >= 0]


def runs_of(stream, row=0):
    phrases = stream.phrases
    return [
        stream.phrase_text(one) for one in phrases.phrase[phrases.alone & (stream.row[phrases.start] == row)]
    ]


@pytest.mark.parametrize(
    ("language", "spellings"),
    [
        ("ja", ["サーバー", "サーバ", "ｻｰﾊﾞ"]),
        ("ja", ["パーザー", "パーザー", "ﾊﾟｰｻﾞｰ"]),
        ("ja", ["BERT", "ＢＥＲＴ", "bert"]),
        ("ja", ["手がかり", "手掛かり"]),
        ("en", ["parsing", "Parses", "parsed", "ｐａｒｓｅ"]),
        ("en", ["corpus", "corpora"]),
        ("en", ["summarization", "summarisation"]),
    ],
)
def test_spelling_variants_are_one_word(language, spellings):
    stream = stream_of(language, *spellings)
    assert len(stream.words) == 1
    assert stream.bag("abstract").toarray().tolist() == [[1]] * len(spellings)


def test_japanese_compounds_are_kept_whole():
    stream = stream_of(
        "ja", "本研究では条件付き確率場による形態素解析とゼロ代名詞の照応解析を，隠れマルコフモデルと比べる。"
    )
    assert runs_of(stream) == [
        "研究",
        "条件付き確率場",
        "形態素解析",
        "ゼロ代名詞",
        "照応解析",
        "隠れマルコフモデル",
    ]


def test_latin_words_in_japanese_follow_the_english_rules():
    ja, en = (
        stream_of("ja", "n-gramモデルとSupport Vector MachinesとC++を使う。"),
        stream_of("en", "n-gram support vector machine C++"),
    )
    assert set(en.words) < set(ja.words)
    assert runs_of(ja) == ["n-gramモデル", "Support Vector Machines", "C++"]


def test_english_noun_phrases_leave_out_verbs_and_fillers():
    text = "We propose a novel part-of-speech tagger. It uses hidden Markov models, and outperforms rule-based taggers."
    assert runs_of(stream_of("en", text)) == [
        "part-of-speech tagger",
        "hidden Markov models",
        "rule-based taggers",
    ]


def test_a_verb_is_learnt_from_how_the_collection_uses_it():
    stream = stream_of("en", "The catalyst oxidizes methane.", *["It oxidizes the metal."] * 5)
    assert runs_of(stream) == ["catalyst", "methane"]


def test_a_phrase_is_spelt_as_in_a_sentence_and_not_as_in_a_title():
    corpus = corpus_of(
        {
            "title": {"en": "Parsing Japanese Recipes"},
            "abstract": {"en": "On parsing of recipes in Japanese."},
        }
    )
    assert "parsing Japanese recipes" in runs_of(tokenize(corpus, TextSettings()).en)


def test_a_keyword_is_found_in_a_sentence_though_it_holds_a_particle():
    corpus = corpus_of(
        {"title": {"ja": "語義の曖昧性について"}, "keywords": {"ja": ("語義の曖昧性", "辞書")}}
    )
    stream = tokenize(corpus, TextSettings()).ja
    in_title = stream.phrase_bag({"title": 1}).indices
    assert sorted(map(stream.phrase_text, in_title)) == ["曖昧性", "語義", "語義の曖昧性"]


def test_a_name_becomes_a_phrase_if_the_text_has_it():
    stream = stream_of("en", "A deep belief network.", names=["Belief Networks", "decision tree"])
    assert {name: stream.phrase_text(phrase) for name, phrase in stream.named.items()} == {
        "Belief Networks": "belief network"
    }


@pytest.mark.parametrize(
    ("text", "word", "count"),
    [
        ("形態素を解析する。" * 9000, "解析", 9000),
        ("㍿" * 6000, "会社", 6000),
        ("解析" * 30_000, "解析", 30_000),
    ],
    ids=["sentences", "longer once normalised", "no break"],
)
def test_japanese_of_any_length(text, word, count):
    assert words_of(stream_of("ja", text), 0).count(word) == count


@settings(max_examples=60)
@pytest.mark.parametrize("language", ["ja", "en"])
@given(
    st.text(
        st.sampled_from("aB1 -‐.'(+#_\n　のを解析ｶﾞ。，ー㍿Ａ\u0301") | st.characters(codec="utf-8"),
        min_size=1,
    )
)
def test_the_tokens_add_up_to_the_text(language, text):
    stream = stream_of(language, text)
    assert stream.text(stream.offsets[1], stream.offsets[2]).rstrip() == text.rstrip()


@pytest.mark.parametrize("seed", range(10))
def test_every_occurrence_of_every_phrase_is_found(seed):
    words = np.random.default_rng(seed).choice(["GPU", "CPU", "RAM", "of"], 80).tolist()
    stream = stream_of("en", " ".join(words))
    runs = {tuple(run.split()) for run in " ".join(words).split("of") if 0 < len(run.split()) <= 8}
    expected = {(at, run) for run in runs for at in range(80) if tuple(words[at : at + len(run)]) == run}
    found = zip(stream.phrases.start - stream.offsets[1], stream.phrases.phrase, strict=True)
    assert {(at, tuple(stream.phrase_text(phrase).split())) for at, phrase in found} == expected


def test_threads_change_nothing():
    corpus = type(starter())(starter().papers * 4)
    assert encode(tokenize(corpus, TextSettings(), jobs=1)) == encode(
        tokenize(corpus, TextSettings(), jobs=2)
    )


def test_a_user_dictionary_that_is_none_is_named(tmp_path):
    (path := tmp_path / "words.csv").write_text("形態素,1,2,3", encoding="utf-8")
    with pytest.raises(InputError, match=r"words\.csv: not a compiled Sudachi user dictionary"):
        tokenize(corpus_of({"title": {"ja": "形態素"}}), TextSettings(str(path)))


@pytest.mark.parametrize("language", ["ja", "en"])
def test_everyday_words_are_read_as_wordfreq_reads_them(language):
    bands = wordfreq.get_frequency_list(language)[:700]
    assert frequency_bands(language) == {word: band for band, words in enumerate(bands) for word in words}
    assert common_words(language) == wordfreq.get_frequency_dict(language, "small").keys()

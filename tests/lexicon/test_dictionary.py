import gzip
import random

import pytest
from support import corpus_of, starter

from osusume_gen.errors import InputError
from osusume_gen.lexicon import (
    CONFIDENT,
    QueryWords,
    apply_lexicon,
    find_query_words,
    headwords,
    key_glossary,
    learn_lexicon,
    pin_translations,
    technical,
    word_translations,
)
from osusume_gen.lexicon.database import AFTER_KANA, open_database
from osusume_gen.lexicon.entries import DictionaryEntry, Entries, Sense
from osusume_gen.lexicon.jmdict import look_up
from osusume_gen.papers.glossary import GlossaryEntry
from osusume_gen.storage.cache import Cache
from osusume_gen.storage.codec import encode
from osusume_gen.storage.memo import Memo
from osusume_gen.text import TextSettings, tokenize

XML = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE JMdict [<!ENTITY n "noun"><!ENTITY sl "slang">]>
<JMdict><entry><k_ele><keb>犬</keb><ke_pri>ichi1</ke_pri></k_ele><r_ele><reb>いぬ</reb></r_ele>
<sense><pos>&n;</pos><gloss>hound</gloss><gloss>dog</gloss><gloss xml:lang="ger">Hund</gloss></sense>
<sense><misc>&sl;</misc><gloss>spy</gloss></sense><sense><gloss>loser</gloss></sense></entry></JMdict>"""
EDICT = """　？？？ /A header/
犬(P);狗 [いぬ(P)] /(n) (1) hound/dog/(n) (2) (sl) spy/(n) (3) loser/(P)/EntL1X/
猫 [ねこ] /(n) cat/
"""


class Translated:
    def __init__(self, *titles, dictionary=True, glossary=(), corpus=None, memo=None):
        """A title is Japanese, English, or a pair."""
        pairs = [title if isinstance(title, tuple) else (title,) for title in titles]
        records = [{"title": {"en" if text.isascii() else "ja": text for text in pair}} for pair in pairs]
        self.tokens = tokenize(corpus or corpus_of(*records), TextSettings())
        keyed = key_glossary([GlossaryEntry(*pair) for pair in glossary], TextSettings())
        estimated = apply_lexicon(learn_lexicon(self.tokens), self.tokens, dictionary, memo=memo)
        self.found = pin_translations(estimated, self.tokens, keyed)

    def shown(self, text):
        source, target = ("en", "ja") if text.isascii() else ("ja", "en")
        stream, best = self.tokens[source], self.found.phrases[source]
        (phrase,) = (one for one in range(len(stream.phrases)) if stream.phrase_text(one) == text)
        if best.scores[phrase, 0] < CONFIDENT:
            return None
        return self.found.text(self.tokens[target], best.columns[phrase, 0])


@pytest.mark.parametrize(
    "data",
    [
        XML.encode(),
        gzip.compress(XML.encode()),
        EDICT.encode("euc-jp"),
        EDICT.replace("\n", "\r\n").encode("utf-8-sig"),
    ],
    ids=["xml", "gzip", "euc-jp", "utf-8"],
)
def test_each_format_gives_the_same_senses(tmp_path, data):
    (file := tmp_path / "dictionary").write_bytes(data)
    (entry,) = look_up({"犬"}, file)
    assert entry == DictionaryEntry("犬", True, [Sense(["hound", "dog"]), Sense(["loser"])])
    assert Translated("犬について", dictionary=str(file)).shown("犬") is None  # It has two senses.
    assert Translated("犬について", "On hounds", dictionary=str(file)).found.words["ja"].toarray()[0, 0] > 0.8


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "dictionary: not JMdict"),
        (b"<html></html>", "dictionary: not JMdict"),
        (XML[:-30].encode(), "dictionary:5: the dictionary is damaged"),
        (gzip.compress(XML.encode())[:-20], "dictionary: cannot read"),
        ((EDICT + "鳥,bird\n").encode(), "dictionary:4: not JMdict"),
    ],
    ids=["empty", "html", "cut", "cut gzip", "bad line"],
)
def test_a_bad_dictionary_is_named(tmp_path, data, message):
    (file := tmp_path / "dictionary").write_bytes(data)
    with pytest.raises(InputError, match=message):
        look_up({"犬"}, file)


def test_languages_are_crossed_with_no_parallel_text():
    both = Translated("機械学習について", "On machine learning")
    assert both.found.dictionary == {
        "ja": {"機械学習": ("machine learning",)},
        "en": {"machine learning": ("機械学習",)},
    }
    assert "JMdict" in both.found.credits[0].text
    off = Translated("機械学習について", "On machine learning", dictionary=False)
    assert (off.shown("機械学習"), off.found.credits) == (None, ())


def test_the_lexicon_of_an_english_collection_needs_no_dictionary(monkeypatch):
    monkeypatch.delattr(headwords, "look_up")
    assert Translated("On machine learning").found.credits == ()


def test_search_gets_the_gloss_of_a_word_that_no_english_paper_confirms():
    assert Translated(*["地震について"] * 3).found.dictionary["en"]["earthquake"] == ("地震",)


def test_common_japanese_words_are_translated_for_search_in_an_english_collection():
    english = Translated(*["On music"] * 3, "On earthquakes").tokens
    words = find_query_words(english, True).translations
    assert words["音楽"] == ("music",)
    assert "地震" not in words
    assert find_query_words(english, False) == QueryWords()


def test_everyday_words_are_related_to_those_in_titles():
    titles = ["睡眠と乳児", "睡眠と乳児", "On photographs"]
    assert find_query_words(Translated(*titles * 3).tokens, True) == QueryWords()
    found = find_query_words(Translated(*titles * 170, "誤り").tokens, True)
    assert found.related["眠る"] == ("睡眠",)
    assert found.related["赤ちゃん"] == found.related["baby"] == ("乳児",)
    assert found.related["photo"] == ("photographs",)
    assert "間違い" not in found.related
    assert found.translations == {}


@pytest.mark.parametrize("wording", ["dialogue evaluation", "conversation evaluation"])
def test_a_compound_takes_the_wording_of_the_collection(wording):
    assert (
        Translated("対話評価について", f"On {wording}", "On evaluation dialogue").shown("対話評価") == wording
    )


def test_half_of_a_gloss_is_no_translation():
    assert Translated("品詞について", "On speech", "Of speech").shown("品詞") == "part of speech"


def test_one_shared_title_proves_nothing():
    found = Translated(("意思決定について", "On RoboCup"))
    assert found.shown("意思決定") != "RoboCup"
    assert found.shown("RoboCup") is None


def test_parallel_text_outweighs_the_dictionary():
    pairs = [
        (f"{ja}の素性", f"On features of {en}")
        for ja, en in [("犬", "dogs"), ("猫", "cats"), ("馬", "horses")] * 3
    ]
    assert Translated(*pairs, "On lineage").shown("素性") == "features"


def test_an_abbreviation_is_no_translation():
    assert Translated(*[("ネットワークについて", "On CNN")] * 12).shown("ネットワーク") != "CNN"


def test_the_glossary_wins_in_both_directions_and_in_its_own_spelling():
    glossary = [("機械翻訳", "Automatic Translation"), ("サーバー", "host")]
    titles = [("機械翻訳について", "On machine translation")] * 5
    found = Translated(*titles, "On automatic translation", "サーバについて", "On hosts", glossary=glossary)
    assert found.shown("機械翻訳") == "Automatic Translation"
    assert found.shown("automatic translation") == "機械翻訳"
    assert found.shown("サーバ") == "host"
    assert found.found.dictionary["ja"]["機械翻訳"] == ("Automatic Translation",)
    server, host = found.tokens.ja.labels.index("サーバ"), found.tokens.en.words.index("host")
    assert found.found.words["ja"][server, host] > 0.8


def test_abstracts_that_translate_each_other_are_found_in_separate_records(monkeypatch):
    papers = [paper for paper in starter().papers if len(paper.abstract) == len(paper.title) == 2][:60]
    halves = [
        {"title": {side: paper.title[side]}, "abstract": {side: paper.abstract[side]}}
        for side in ("ja", "en")
        for paper in papers
    ]
    seen, align = [], word_translations.align_words
    monkeypatch.setattr(
        word_translations, "align_words", lambda *given: seen.append(given[1]) or align(*given)
    )
    Translated(corpus=corpus_of(*halves))
    ((ja, en),) = seen
    assert len(ja) > len(papers) / 2
    assert (en == ja + len(papers)).all()


@pytest.mark.parametrize(
    "titles",
    [
        ["!!"],
        ["の"],
        ["の", "the"],
        ["犬"],
        ["dog"],
        [("走る", "run")],
        ["BERTの", "123"],
        [("の", "BERT"), "犬", "of"],
    ],
)
@pytest.mark.parametrize("dictionary", [True, False])
def test_a_collection_with_next_to_no_words_gets_a_row_for_each_phrase(titles, dictionary):
    found = Translated(*titles, dictionary=dictionary, glossary=[("猫", "cat"), ("？", "?")])
    for language in ("ja", "en"):
        assert len(found.found.phrases[language].columns) == len(found.tokens[language].phrases)
        assert found.found.words[language].shape[0] == len(found.tokens[language].words)


def test_a_word_that_was_looked_up_last_time_is_not_looked_up_again(tmp_path, monkeypatch):
    memo, asked = Memo(Cache(tmp_path), "look-ups", ""), []
    monkeypatch.setattr(headwords, "look_up", lambda words, file: asked.append(words) or look_up(words, file))
    for words, new in ({"犬", "猫", "犬犬犬"}, None), ({"猫", "犬犬犬", "鳥"}, {"鳥"}), ({"犬"}, {"犬"}):
        found = headwords.find_headwords(words, True, [memo])
        assert asked[-1] == (new or words)
        assert encode(found) == encode(headwords.find_headwords(words, True))


def test_a_stage_borrows_the_look_ups_of_another(tmp_path, monkeypatch):
    own, other = (Memo(Cache(tmp_path), name, "") for name in ("own", "other"))
    expected, asked = headwords.find_headwords({"猫", "鳥"}, True), []
    headwords.find_headwords({"犬", "猫"}, True, [other])
    monkeypatch.setattr(headwords, "look_up", lambda words, file: asked.append(words) or look_up(words, file))
    for _ in range(2):
        assert encode(headwords.find_headwords({"猫", "鳥"}, True, [own, other])) == encode(expected)
    assert asked == [{"鳥"}]


def test_the_memo_does_not_change_the_translations(tmp_path):
    memo, titles = Memo(Cache(tmp_path), "look-ups", ""), ["品詞と犬", "On part of speech", "On dogs"]
    for more in [], ["機械学習と猫", "On cats in machine learning"], []:
        assert encode(Translated(*titles, *more, memo=memo).found) == encode(Translated(*titles, *more).found)


def test_the_installed_dictionary_gives_senses_in_order_without_slang():
    entries = list(look_up({"犬", "コーパス", "犬犬犬"}))
    assert [(entry.headword, entry.is_common) for entry in entries] == [("犬", True), ("コーパス", False)]
    assert entries[0].senses[0].glosses[0].startswith("dog")
    assert not any("spy" in sense.glosses for sense in entries[0].senses)


def test_every_reading_in_the_installed_dictionary_starts_with_kana():
    with open_database() as database:
        query = "SELECT json_group_array(text) FROM Kana WHERE text >= json_extract(?, '$[0]')"
        assert database.columns(query, [AFTER_KANA]) == [[]]


@pytest.mark.parametrize("seed", range(10))
def test_a_gloss_has_its_first_place_and_its_highest_weight(seed, monkeypatch):
    draw, texts = random.Random(seed), ["dog", "a dog", "cat", "bird (small)", "-ness"]
    entries = [
        DictionaryEntry(
            draw.choice("犬猫鳥"),
            draw.random() < 0.5,
            [Sense(draw.choices(texts, k=draw.randint(1, 3))) for _ in range(draw.randint(0, 3))],
        )
        for _ in range(6)
    ]
    assert list(Entries.of(entries)) == entries
    expected = {entry.headword: {} for entry in sorted(entries)}
    for word, is_common, senses in entries:
        is_rare = not is_common and any(other[:2] == (word, True) for other in entries)
        for rank, sense in enumerate(senses):
            for place, text in enumerate(map(headwords.plain_gloss, sense.glosses)):
                weight = (0.4 if is_rare else 1) / (1 + 0.35 * rank) / (1 + 0.2 * place)
                expected[word][text] = max(weight, expected[word].get(text, 0))
    monkeypatch.setattr(headwords, "look_up", lambda words, file: Entries.of(entries))
    found = headwords.find_headwords(set("犬猫鳥"), True)
    assert found.words == list(expected)
    assert [
        (found.words[word], found.texts[gloss], weight)
        for word, gloss, weight in zip(found.owner, found.gloss, found.weight, strict=True)
    ] == [(word, text, weight) for word, own in expected.items() for text, weight in own.items() if text]


def test_the_technical_words_are_read_once(tmp_path, monkeypatch):
    memo = Memo(Cache(tmp_path), "technical words", "")
    words = technical.technical_words("ja", memo)
    assert "形態素" in words
    monkeypatch.delattr(technical, "open_database")
    assert technical.technical_words("ja", memo) == words

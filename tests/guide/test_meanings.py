import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import corpus_of

from osusume_gen import pipeline
from osusume_gen.config import Settings
from osusume_gen.guide import Meaning
from osusume_gen.guide.definitions import english, japanese, quoting
from osusume_gen.papers import Reading, Section
from osusume_gen.pipeline.meanings import define_terms
from osusume_gen.run import Run
from osusume_gen.storage.cache import Cache
from osusume_gen.terms import TermSettings

HEADER = "ja,en,definition_ja,definition_en,source\n"
FERMENTING = "発酵とは，微生物が有機物を分解して役立つ物質を作る現象である．"
BREWING = "Brewing is the process of making beer from malted grain."


def meanings_of(records, *names, run=None, join=(), **options):
    """The meanings of the named terms, by name in lower case."""
    chosen, run = Settings(terms=TermSettings(add=names, join=join), **options), run or Run(jobs=1)
    studied = pipeline.study(Reading(corpus_of(*records)), chosen, run)
    found = define_terms(studied, chosen, run).of_terms
    return {term.text.lower(): own for term, own in zip(studied.terms.basic, found, strict=True)}


def texts(meanings):
    return [meaning.text for meaning in meanings]


def paper(ja="", en="", **fields):
    abstract = {language: text for language, text in (("ja", ja), ("en", en)) if text}
    return {"title": {"ja": "食品の話"} if ja else {"en": "On food"}, "abstract": abstract} | fields


@pytest.fixture
def glossary(tmp_path):
    def write(rows):
        (tmp_path / "terms.csv").write_text(HEADER + rows, "utf-8")
        return str(tmp_path / "terms.csv")

    return write


def test_a_row_defines_a_term_in_any_spelling_and_in_both_languages(glossary):
    rows = (
        "サーバー,,頼まれた仕事をする計算機,A machine that serves,Our book\n"
        ",Language-Models,,They predict words,Model-written\n"
        ",support vector machine (SVM),余白を広く取る分類器,,\n"
        ",tree (botany),,A tall plant,\n"
    )
    records = [paper("サーバでSVMを使う．", "We train a language model on a tree.")]
    found = meanings_of(records, "サーバ", "SVM", "language model", "tree", glossary=glossary(rows))
    assert found["サーバ"] == (
        Meaning("頼まれた仕事をする計算機", "ja", "glossary", "Our book"),
        Meaning("A machine that serves", "en", "glossary", "Our book"),
    )
    assert [(one.text, one.model_written) for one in found["language model"]] == [
        ("They predict words", True)
    ]
    assert texts(found["svm"]) == ["余白を広く取る分類器"]
    assert found["tree"] == ()


def test_the_row_with_the_terms_own_spelling_comes_before_a_variants(glossary):
    file = glossary(",LM,,By its letters,\n,language model,,By its name,\n")
    records = [paper(en="We train a language model. We like an LM.")]
    found = meanings_of(records, join=(("language model", "LM"),), glossary=file)
    assert texts(found["language model"]) == ["By its name"]


def test_sources_come_in_order_and_an_empty_cell_falls_through(glossary):
    def shown(**options):
        return [
            (one.origin, one.language) for one in meanings_of([paper(FERMENTING)], "発酵", **options)["発酵"]
        ]

    assert shown() == [("paper", "ja"), ("dictionary", "en")]
    assert shown(dictionary=False) == [("paper", "ja")]
    assert shown(glossary=glossary("発酵,,,Useful decay,\n")) == [("glossary", "en"), ("paper", "ja")]
    assert shown(glossary=glossary("発酵,,役に立つ腐敗,,\n")) == [("glossary", "ja"), ("dictionary", "en")]


def test_editing_a_definition_repeats_only_the_glossarys_stage(glossary, tmp_path):
    for definition in "古い説明", "新しい説明":
        run = Run(jobs=1, cache=Cache(tmp_path / "cache"))
        file = glossary(f"発酵,fermentation,{definition},,\n")
        assert meanings_of([paper(FERMENTING)], "発酵", run=run, glossary=file)["発酵"][0].text == definition
    assert set(run.seconds) - set(run.cached) == {"glossary"}


@pytest.mark.parametrize(
    ("language", "sentence", "name"),
    [
        (japanese, FERMENTING, "発酵"),
        (japanese, "蒸留（distillation）は、沸点の差を使って液体を分ける操作である。", "蒸留"),
        (japanese, "穀物に菌を繁殖させたものを「麹」と呼ぶ．", "麹"),
        (japanese, "歩留まりは，原料の量に対する製品の量の割合である．", "歩留まり"),
        (english, BREWING, "Brewing"),
        (english, "Cold pressing (CP) refers to extracting oil without any added heat.", "Cold pressing"),
        (english, "Malting, the process of sprouting grain in water, is very old.", "Malting"),
        (english, "Crop rotation aims to keep the soil fertile from year to year.", "Crop rotation"),
        (english, "A still is a device that separates liquids by boiling them.", "still"),
    ],
)
def test_a_definition_is_found_among_other_sentences(language, sentence, name):
    text = f"前の文．{sentence}後の文．" if language is japanese else f"Food is good. {sentence} So we eat."
    assert [(claim.name, claim.text) for claim in language.claims(text)] == [(name, sentence)]


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        (japanese, "発酵とは異なり，蒸留は熱を使って液体を分ける操作である．"),
        (japanese, "発酵とは，この菌が糖を分解する現象である．"),
        (japanese, "本稿では，菌が糖を分解する現象を発酵と呼ぶ．"),
        (japanese, "発酵は，食品を作る上で重要な技術である．"),
        (japanese, "発酵率とは，をで割って百倍した値である．"),
        (japanese, "発酵率とは，糖の量xを時間で割った値である．"),
        (japanese, "発酵とは，発酵菌が糖に対して起こす現象である．"),
        (japanese, "発酵とは，" + "菌が糖を食べ，" * 30 + "酒になる現象である．"),
        (english, "Brewing is an important task in the food industry."),
        (english, "Brewing is a popular method for making cheap drinks at home."),
        (english, "Brewing is the process of making this drink from grain."),
        (english, "The model aims to predict the taste of a beer."),
        (english, "Yield is defined as the ratio of  to , in percent."),
        (english, "Brewing aims to address the shortage of clean water."),
    ],
)
def test_a_sentence_that_does_not_define_or_stand_alone_is_refused(language, sentence):
    assert list(language.claims(sentence)) == []


@pytest.mark.parametrize(
    ("sentence", "quoted"),
    [
        (f"また，{FERMENTING}", FERMENTING),
        (FERMENTING[:-1] + "から，温度が効く．", FERMENTING[:-1]),
        (FERMENTING[:-2] + "り，本稿ではこれを調べる．", FERMENTING[:-4]),
    ],
)
def test_what_ties_a_definition_to_its_paper_is_left_off(sentence, quoted):
    assert [claim.text for claim in japanese.claims(sentence)] == [quoted]


PIECES = [
    *(
        "発酵",
        "とは",
        "は",
        "，",
        "．",
        "菌が糖を分解する",
        "現象",
        "である",
        "であり",
        "を",
        "と呼ぶ",
        "（",
        "）",
        "また，",
    ),
    *(
        "Brewing",
        " is the task of",
        " aims to",
        " making beer from grain",
        ".",
        ", ",
        " (BR)",
        "\n",
        FERMENTING,
        BREWING,
    ),
]


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_a_quotation_is_a_bounded_stretch_of_the_text(text):
    assert all(claim.text in text and len(claim.text) <= 150 for claim in japanese.claims(text))
    spaced = " ".join(text.split())
    assert all(claim.text in spaced and len(claim.text) <= 300 for claim in english.claims(text))


def test_a_longer_compound_or_a_stray_abbreviation_does_not_define_the_term():
    records = [
        paper("乳酸発酵とは，菌が糖から酸を作る現象である．発酵を調べる．"),
        paper(
            en="Cold oil pressing (OP) is the process of crushing seeds without heat. We study oil pressing."
        ),
        paper(en="OP is the task of printing a page over another one."),
    ]
    found = meanings_of(records, "発酵", join=(("oil pressing", "OP"),), dictionary=False)
    assert (found["発酵"], found["oil pressing"]) == ((), ())


def test_the_best_sentence_is_quoted_with_its_paper():
    weaker = paper("発酵は，菌が糖を分解する現象であり，温度と湿度と時間によって進み方が変わる．")
    body = paper("発酵を調べる．", sections=(Section("はじめに", f"酒は古い．{FERMENTING}"),))
    assert meanings_of([weaker, body], "発酵")["発酵"][0] == Meaning(FERMENTING, "ja", "paper", row=1)


@pytest.mark.parametrize("fields", [{"abstract_withheld": True}, {"type": "retracted"}])
def test_a_withheld_or_retracted_paper_is_never_quoted(fields):
    record = paper(FERMENTING, sections=(Section("はじめに", FERMENTING),), **fields)
    assert meanings_of([record], "発酵", dictionary=False)["発酵"] == ()


def test_a_model_written_abstract_is_marked_and_comes_last():
    generated = paper(en=BREWING, model_written=("abstract.en",))
    assert meanings_of([generated], "brewing")["brewing"][0].model_written
    own = "Brewing aims to turn grain and water into beer."
    assert texts(meanings_of([generated, paper(en=own)], "brewing")["brewing"]) == [own]


def test_a_sentence_in_one_papers_jargon_is_refused():
    peers = [paper("発酵を調べる．", sections=(Section("方法", "微生物と有機物と分解と物質と現象．"),))] * 6

    def quoted(sentence):
        body = Section("はじめに", sentence + "試作樽を洗う．微生物を見る．" * 5)
        return texts(
            meanings_of([paper("発酵を調べる．", sections=(body,)), *peers], "発酵", dictionary=False)["発酵"]
        )

    assert quoted(FERMENTING) == [FERMENTING]
    assert quoted("発酵とは，試作樽の中で泡が立つ現象である．") == []


def test_a_sentence_serves_the_terms_translation(glossary):
    records = [paper(FERMENTING), paper(en="We study fermentation.")]
    found = meanings_of(records, "発酵", "fermentation", glossary=glossary("発酵,fermentation,,,\n"))
    assert found["fermentation"] == (Meaning(FERMENTING, "ja", "paper", row=0),)


@pytest.fixture
def gloss(tmp_path):
    def of_culture(entry, english="", **options):
        (tmp_path / "edict").write_text(f"培養 /{entry}/\n", "utf-8")
        records = [paper("培養を行う．", english)] * 3 + [paper("雨が降る．", "It rains.")] * 4
        return texts(meanings_of(records, "培養", dictionary=str(tmp_path / "edict"), **options)["培養"])

    return of_culture


def test_a_gloss_is_given_only_in_the_sense_that_fits(gloss, glossary):
    senses = "(n) (1) nurture/(n) (2) {biol} cultivation/culture (of cells)"
    assert gloss("(n,vs) cultivation/culture (of cells)") == ["cultivation; culture (of cells)"]
    assert gloss(senses) == []
    assert gloss(senses, "We grow a culture.") == ["culture (of cells); cultivation"]
    assert gloss(senses, glossary=glossary("培養,nurture,,,\n")) == ["nurture"]


def test_even_an_only_sense_is_refused_if_the_collection_speaks_against_it(gloss, glossary):
    assert gloss("(n) nurture", "We grow a culture.") == []
    assert gloss("(n) nurture", glossary=glossary("培養,culture,,,\n")) == []
    assert gloss("(n) {sumo} training stable") == []


def test_a_text_that_defined_nothing_is_not_searched_again(tmp_path, monkeypatch):
    run, searched = Run(jobs=1, cache=Cache(tmp_path)), []
    monkeypatch.setitem(quoting._CLAIMS, "ja", lambda text: searched.append(text) or japanese.claims(text))
    plain = paper("発酵を調べる．")
    assert meanings_of([plain], "発酵", run=run, dictionary=False)["発酵"] == ()
    assert meanings_of([plain, paper(FERMENTING)], "発酵", run=run)["発酵"][0].text == FERMENTING
    assert searched == ["発酵を調べる．", FERMENTING]

import random

import numpy as np
import pytest
from support import corpus_of

from osusume_gen.papers import Section
from osusume_gen.signals.stated_methods import stated_methods
from osusume_gen.text import TextSettings, tokenize, tokenize_bodies
from osusume_gen.text.section_kinds import section_kinds


def initials(sections):
    return "".join(kind[0].upper() if kind else "-" for kind in section_kinds(sections))


def tokenized(*records):
    corpus = corpus_of(*records)
    tokens = tokenize(corpus, TextSettings())
    return tokens, tokenize_bodies(corpus, tokens, TextSettings())


def named(stream, matrix, row=0):
    found = matrix.toarray()[row]
    return {stream.phrase_text(phrase): found[phrase] for phrase in np.flatnonzero(found)}


@pytest.mark.parametrize(
    ("headings", "kinds"),
    [
        ("はじめに|先行研究|泥の測り方|評価実験|港ごとの差|おわりに|式の導出|謝辞", "IRMEEC--"),
        ("１．緒　言|２．材料と方法|２．１　結果の記録|３．結果および考察|４．結　言|引用文献", "IMMEC-"),
        ("第1章 問題の所在|第2章 芭蕉の旅|第3章 蕪村の絵|むすびにかえて|注", "IOOC-"),
        ("はじめに|評価表現の抽出|参照表現の生成|実験|まとめと今後の課題", "IMMEC"),
        (
            "1 Intro|1.1 Related Work|2 Our Sonar|Results.|2.1 Evaluation|3 Results|4 Conclusion|A Proofs",
            "IRMMMEC-",
        ),
        ("I. INTRODUCTION|II. SONAR|A. Evaluation of Echoes|III. EXPERIMENTS|REFERENCES", "IMME-"),
        (
            "Background|Methods|Participants|Results|Depth by Season|Discussion and Conclusions|Funding",
            "IMMEEC-",
        ),
        ("|Results|Discussion|Conclusions|Methods|Sampling|Data availability|Licences", "IEECMM--"),
        ("Abstract|Introduction|Reference Resolution|Experiments|Conclusion|Limitations", "OIMECO"),
        ("", "O"),
    ],
)
def test_kinds_by_heading_and_place(headings, kinds):
    assert initials([Section(heading) for heading in headings.split("|")]) == kinds


def test_a_subsection_inherits_from_its_parent():
    levels = {"Introduction": 1, "Results": 1, "Our Model": 2, "Summary": 3, "Appendix": 1, "Methods": 2}
    assert initials([Section(heading, level=level) for heading, level in levels.items()]) == "IEEE--"


def test_any_headings_get_one_kind_each():
    choose = random.Random(0)
    words = ["", "1", "2.1", "II.", "(a)", "Results", "and", "謝辞", "まとめ", "泥", ":", "Methods"]
    for _ in range(300):
        sections = [
            Section(" ".join(choose.choices(words, k=2)), level=choose.choice([1, 1, 1, 1, 3]))
            for _ in range(choose.randrange(6))
        ]
        assert len(section_kinds(sections)) == len(sections)


def test_a_body_counts_the_main_phrases_by_kind_of_section():
    sections = (
        Section("はじめに", "構文解析と構文解析器。"),
        Section("提案手法", "統計的機械翻訳と構文\n\n解析。"),
        Section("Experiments", "We test the parser on the news."),
        Section("参考文献", "構文解析。"),
    )
    title = {"ja": "構文解析と機械翻訳", "en": "A parser"}
    tokens, bodies = tokenized({"title": {"ja": "辞書"}}, {"title": title, "sections": sections})
    assert named(tokens.ja, bodies.uses("ja"), 0) == {}
    assert named(tokens.ja, bodies.uses("ja"), 1) == {"構文解析": 2, "機械翻訳": 1}
    assert named(tokens.ja, bodies.uses("ja", ["method"]), 1) == {"機械翻訳": 1}
    assert named(tokens.ja, bodies.uses("ja", alone=True), 1) == {"構文解析": 1}
    assert named(tokens.en, bodies.uses("en", ["experiments"]), 1) == {"parser": 1}
    own = np.flatnonzero(bodies.phrase_of["ja"] >= 0)
    assert (
        bodies.tokens.ja.phrase_keys(own)
        == tokens.ja.phrase_keys(bodies.phrase_of["ja"][own])
        == ["構文 解析"]
    )


def test_a_collection_without_bodies_has_empty_ones():
    tokens, bodies = tokenized({"title": {"ja": "辞書"}}, {"title": {"ja": "文法"}})
    assert not bodies
    assert (bodies.uses("ja").shape, bodies.uses("ja").nnz) == ((2, len(tokens.ja.phrases)), 0)


@pytest.mark.parametrize(
    ("language", "title", "related", "method", "stated"),
    [
        (
            "ja",
            "決定木と回帰分析と因子分析と文法",
            "本研究では因子分析を用いる。",
            "本研究では決定木を用いる。回帰分析を用いる研究もある。本研究では文法を用いない。",
            "決定木",
        ),
        (
            "en",
            "The decision tree, the regression and the grammar",
            "We use the grammar.",
            "We use a decision tree. As a baseline, we use the regression.",
            "decision tree",
        ),
    ],
)
def test_only_a_method_that_the_paper_states_as_its_own_counts(language, title, related, method, stated):
    sections = Section("Introduction", "."), Section("Related Work", related), Section("Method", method)
    tokens, bodies = tokenized({"title": {language: title}, "sections": sections})
    found = stated_methods(bodies, language, np.ones(len(tokens[language].phrases), np.float32))
    assert named(tokens[language], found) == {stated: 1}

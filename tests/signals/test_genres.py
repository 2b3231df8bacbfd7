import pytest
from support import corpus_of

from osusume_gen.papers import language_of
from osusume_gen.signals.genres import is_front_matter, is_retracted, is_survey


def paper_of(title, abstract, kind):
    language = language_of(title)
    abstracts = {language: abstract} if abstract else {}
    return corpus_of({"title": {language: title}, "abstract": abstracts, "type": kind}).papers[0]


@pytest.mark.parametrize(
    ("title", "abstract", "kind", "expected"),
    [
        ("Parsing", "", "Tutorial", True),
        ("Parsing", "", "review-article", True),
        ("Parsing", "", "book-review", False),
        ("Protein Folding: A Comprehensive Survey", "", None, True),
        ("An Introduction to Sheaves", "", None, True),
        ("SHEAVES: A PRIMER", "", None, True),
        ("An Overview of Sheaves", "", None, True),
        ("Recent Advances in Sheaves", "", None, True),
        ("Sheaves: Past, Present and Future", "", None, True),
        *(
            (f"触媒{end}", "", None, True)
            for end in ("入門", "の概観", "の総説", "の最近の話題", "の現状と展望")
        ),
        ("Sheaves", "In this survey we cover the basics.", None, True),
        ("触媒に関する研究動向", "", None, True),
        ("触媒", "本稿では触媒の基礎を概説する。", None, True),
        ("Overview of the Parsing Shared Task", "", None, False),
        ("A Survey of Teachers", "We sent a questionnaire.", None, False),
        ("A Survey on Task-Oriented Dialogue Systems", "", None, True),
        ("Object Tracking: A Review", "", None, True),
        ("A Multilevel Overview of Temporal Event Sequences", "", None, False),
        ("A New Solver", "We review the literature, and then give a faster solver.", None, False),
        ("Review: Sheaves, edited by A. Lee", "", None, False),
        ("触媒の研究動向", "", "grant", False),
        ("Mining Product Reviews", "", None, False),
        ("サーベイ論文の作成支援", "", None, False),
    ],
)
def test_surveys_are_told_from_other_papers(title, abstract, kind, expected):
    assert is_survey(paper_of(title, abstract, kind)) is expected


@pytest.mark.parametrize(
    ("title", "kind", "expected"),
    [
        ("RETRACTED: Silt in canals", None, True),
        ("RETRACTED ARTICLE: Silt in canals", None, True),
        ("Silt in canals (Retracted article. See vol. 3)", None, True),
        ("【撤回】運河の堆積", None, True),
        ("Silt in canals", "Retracted", True),
        ("Retracted vowels in harbour dialects", None, False),
        ("撤回論文の引用分析", None, False),
    ],
)
def test_retracted_papers_are_told(title, kind, expected):
    assert is_retracted(paper_of(title, "", kind)) is expected


@pytest.mark.parametrize(
    ("title", "abstract", "expected"),
    [
        ("Foreword", "", True),
        ("Invited Talk: Parsing in Ports", "", True),
        ("Parsing in Ports (keynote)", "", True),
        ("巻頭言：港の言葉", "", True),
        ("Erratum: Silt in canals", "A figure was wrong.", True),
        ("Invited Talk: Parsing in Ports", "We parse signs.", False),
        ("Editorial Style in Newspapers", "", False),
        ("Correction of Spelling Errors", "", False),
        ("Discussion Forums as Data", "", False),
    ],
)
def test_front_matter_is_told(title, abstract, expected):
    assert is_front_matter(paper_of(title, abstract, None)) is expected

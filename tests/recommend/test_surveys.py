import pytest
from support import corpus_of

from osusume_gen.papers import language_of
from osusume_gen.recommend.surveys import is_survey


@pytest.mark.parametrize(
    ("title", "abstract", "kind", "expected"),
    [
        ("Parsing", "", "Tutorial", True),
        ("Parsing", "", "review-article", True),
        ("Parsing", "", "book-review", False),
        ("Protein Folding: A Comprehensive Survey", "", None, True),
        ("An Introduction to Sheaves", "", None, True),
        ("Sheaves", "In this survey we cover the basics.", None, True),
        ("触媒に関する研究動向", "", None, True),
        ("触媒", "本稿では触媒の基礎を概説する。", None, True),
        ("Overview of the Parsing Shared Task", "", None, False),
        ("A Survey of Teachers", "We sent a questionnaire.", None, False),
        ("Mining Product Reviews", "", None, False),
        ("サーベイ論文の作成支援", "", None, False),
    ],
)
def test_surveys_are_told_from_other_papers(title, abstract, kind, expected):
    language = language_of(title)
    (paper,) = corpus_of({"title": {language: title}, "abstract": {language: abstract}, "type": kind}).papers
    assert is_survey(paper) is expected

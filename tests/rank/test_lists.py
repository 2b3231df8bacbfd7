"""Each list's own logic, on papers that pair every problem with every method."""

from functools import cache
from itertools import product

import pytest
from support import analysed, corpus_of, why

from osusume_gen.papers import Reference
from osusume_gen.rank import ListSettings

TARGETS = {
    "音声認識": "speech recognition",
    "文書要約": "text summarization",
    "画像検索": "image retrieval",
    "対話制御": "dialogue control",
    "株価予想": "stock forecasting",
    "品詞付与": "grammar tagging",
}
METHODS = {
    "決定木": "decision trees",
    "遺伝的アルゴリズム": "genetic algorithms",
    "ベイズ推論": "Bayesian inference",
    "線形計画": "linear programming",
    "ニューラルネット": "neural nets",
    "ファジィ論理": "fuzzy logic",
}
PAIRS = list(product(TARGETS, METHODS))


def paper(target, method, languages, **more):
    title = {"ja": f"{method}を用いた{target}", "en": f"{TARGETS[target]} using {METHODS[method]}"}
    return {"title": {language: title[language] for language in languages}, **more}


@cache
def crossed(language):
    return analysed(corpus_of(*(paper(*pair, [language]) for pair in PAIRS)), lists=ListSettings(length=3))


def works(analysis, name, row):
    return [item.work for item in analysis.ranking.items(name, row)]


@pytest.mark.parametrize("language", ["ja", "en"])
@pytest.mark.parametrize(("name", "part"), [("target", 0), ("method", 1)])
def test_target_and_method_each_keep_their_half(language, name, part):
    for row, pair in enumerate(PAIRS):
        items = crossed(language).ranking.items(name, row)
        assert {PAIRS[item.work][part] for item in items[:2]} == {pair[part]}
        assert items[0].terms[0] == (pair[part] if language == "ja" else (TARGETS | METHODS)[pair[part]])
        assert items[0].reason.kind in (name, "shares")


def test_a_role_is_known_where_no_cue_occurs():
    bare = {"title": {"ja": "ベイズ推論と品詞付与"}, "keywords": {"ja": ("ベイズ推論", "品詞付与")}}
    guide = analysed(corpus_of(*(paper(*pair, ["ja"]) for pair in PAIRS), bare)).guide
    assert (guide.targets(len(PAIRS), "ja"), guide.methods(len(PAIRS), "ja")) == (
        ["品詞付与"],
        ["ベイズ推論"],
    )


@pytest.fixture(scope="module")
def bilingual():
    """The first pair is in the collection only as a Japanese paper and an English one."""
    halves = [paper(*PAIRS[0], [language]) for language in ("ja", "en")]
    rest = [paper(*pair, ["ja", "en"], language=["ja", "en"][row % 2]) for row, pair in enumerate(PAIRS[1:])]
    return analysed(corpus_of(*halves, *rest))


def test_international_works_from_one_language_alone_in_both_directions(bilingual):
    assert (works(bilingual, "international", 0)[0], works(bilingual, "international", 1)[0]) == (1, 0)
    assert "音声認識 ↔ speech recognition" in bilingual.ranking.items("international", 0)[0].terms[0]


def test_keywords_are_estimated_in_the_language_that_a_paper_lacks(bilingual):
    assert set(bilingual.guide.keywords(0, "en")[:2]) == {"speech recognition", "decision trees"}
    assert set(bilingual.guide.keywords(1, "ja")[:2]) == {"音声認識", "決定木"}


def test_a_terms_two_languages_are_joined(bilingual):
    texts = [term.text for term in bilingual.terms.basic]
    assert bilingual.guide.counterparts[texts.index("音声認識")][:2] == (
        "speech recognition",
        texts.index("speech recognition"),
    )


def test_foundational_offers_an_outside_work_that_the_neighbours_cite():
    def citing(target):
        return (Reference(title=f"A handbook of {TARGETS[target]}", year=1990),)

    papers = [
        paper(*pair, ["en"], year=2000, references=citing(pair[0]) if row else ())
        for row, pair in enumerate(PAIRS)
    ]
    analysis = analysed(corpus_of(*papers))
    first = analysis.ranking.items("foundational", 0)[0]
    assert analysis.citations.outside[first.work - len(papers)].title == "A handbook of speech recognition"
    assert why(first) == "Cited by 5 related papers"


def test_without_references_outside_counts_stand_in():
    papers = [paper(*pair, ["en"], citations=900 if row == 3 else 1) for row, pair in enumerate(PAIRS)]
    ranking = analysed(corpus_of(*papers)).ranking
    first = ranking.items("foundational", 0)[0]
    assert (first.work, why(first)) == (3, "900 citations; shares")
    assert ranking.note("foundational", 0) == "by_counts"


def test_latest_passes_over_newer_papers_that_are_unrelated():
    analysis = analysed(corpus_of(*(paper(*pair, ["en"], year=1950 + row) for row, pair in enumerate(PAIRS))))
    found = works(analysis, "latest", 0)
    assert min(found) > len(PAIRS) / 2
    assert all(set(PAIRS[row]) & set(PAIRS[0]) for row in found)


def test_discovery_finds_the_same_method_in_other_fields():
    analysis = analysed(corpus_of(*(paper(*pair, ["en"], field=TARGETS[pair[0]]) for pair in PAIRS)))
    found = [PAIRS[row] for row in works(analysis, "discovery", 0)]
    assert len(found) >= 3
    assert all(target != "音声認識" and method == "決定木" for target, method in found)


def test_introductory_opens_with_the_survey():
    survey = {"title": {"en": "A survey of speech recognition"}}
    analysis = analysed(corpus_of(*(paper(*pair, ["en"]) for pair in PAIRS), survey))
    assert works(analysis, "introductory", 0)[0] == len(PAIRS)
    assert len(PAIRS) not in works(analysis, "introductory", len(PAIRS) - 1)


def test_a_baseline_is_not_the_papers_method_even_as_a_keyword():
    beats = paper("音声認識", "ベイズ推論", ["en"], abstract={"en": "It outperforms genetic algorithms."})
    beats["keywords"] = {"en": ("genetic algorithms",)}
    guide = analysed(corpus_of(*(paper(*pair, ["en"]) for pair in PAIRS), beats)).guide
    assert guide.methods(len(PAIRS), "en") == ["Bayesian inference"]

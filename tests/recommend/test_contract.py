"""What holds for every list, on every kind of collection."""

import re
from functools import cache

import numpy as np
import pytest
from msgspec.structs import replace
from support import analysed, analysed_starter, corpus_of, starter

from osusume_gen.arrays import row_of
from osusume_gen.papers import LANGUAGES, Corpus
from osusume_gen.recommend import LISTS, ListSettings
from osusume_gen.text import TextSettings, tokenize


def changed(change):
    return Corpus(tuple(filter(None, map(change, starter().papers[::2]))))


def only_in(language):
    def change(paper):
        fields = {name: getattr(paper, name) for name in ("title", "abstract", "keywords")}
        own = {
            name: {language: values[language]} if language in values else {}
            for name, values in fields.items()
        }
        return replace(paper, **own, language=language) if own["title"] else None

    return change


COLLECTIONS = {
    "starter": starter,
    "one paper": lambda: Corpus(starter().papers[:1]),
    "three papers": lambda: Corpus(starter().papers[:3]),
    "Japanese only": lambda: changed(only_in("ja")),
    "English only": lambda: changed(only_in("en")),
    "titles only": lambda: changed(lambda paper: replace(paper, abstract={}, keywords={})),
    "no years": lambda: changed(lambda paper: replace(paper, year=None)),
    "some years": lambda: changed(lambda paper: replace(paper, year=paper.year if paper.year % 2 else None)),
    "no references": lambda: changed(lambda paper: replace(paper, references=())),
    "no fields": lambda: changed(lambda paper: replace(paper, field=None, authors=())),
    "no words": lambda: corpus_of({"title": {"en": "?"}}, {"title": {"ja": "の"}}),
    "all alike": lambda: corpus_of(*[{"title": {"en": "Dependency parsing"}, "year": 2000}] * 15),
}


@cache
def analysis_of(name):
    return analysed_starter() if name == "starter" else analysed(COLLECTIONS[name]())


@pytest.fixture(params=COLLECTIONS)
def analysis(request):
    return analysis_of(request.param)


def every_item(analysis, *names):
    for name in names or LISTS:
        for row in range(len(analysis.corpus)):
            for item in analysis.ranking.items(name, row):
                yield row, item


@pytest.mark.filterwarnings("error")
def test_every_list_is_sound(analysis):
    papers = len(analysis.corpus)
    for name in LISTS:
        for row in range(papers):
            items = analysis.ranking.items(name, row)
            works, scores = [item.work for item in items], [item.score for item in items]
            assert row not in works
            assert len(set(works)) == len(works) == analysis.ranking.sizes(name)[row] <= 10
            assert scores == sorted(scores, reverse=True)
            assert np.isfinite(scores).all()
            assert all(
                0 <= work < papers + len(analysis.citations.outside) * (name == "foundational")
                for work in works
            )
            assert all(item.reason(language) for item in items for language in LANGUAGES)
            assert items or all(analysis.ranking.note(name, row)), "an empty list says why"


def test_the_terms_of_a_reason_are_in_both_papers(analysis):
    tokens = tokenize(analysis.corpus, TextSettings())
    held = [set() for _ in analysis.corpus.papers]
    for stream in tokens.ja, tokens.en:
        texts = [stream.phrase_text(phrase).casefold() for phrase in range(len(stream.phrases))]
        for row, phrase in zip(stream.row[stream.phrases.start], stream.phrases.phrase, strict=True):
            held[row].add(texts[phrase])
    for row, item in every_item(analysis):
        for term in filter(None, item.detail.casefold().split(", ")):
            own, _, translation = term.partition(" ↔ ")
            assert own in held[row]
            assert (translation or own) in held[item.work]


def test_a_reason_that_counts_citations_is_true(analysis):
    cited_by = analysis.citations.cites.T.tocsr()
    for row, item in every_item(analysis, "foundational", "international"):
        if item.why.en.startswith("Cited by"):
            citing = set(row_of(cited_by, item.work)[0].tolist())
            assert ("this paper" in item.why.en) == (row in citing)
            assert sum(map(int, re.findall(r"\d+", item.why.en))) <= len(citing - {row})


def test_each_list_holds_only_its_own_kind(analysis):
    papers, guide = analysis.corpus.papers, analysis.guide
    for row, item in every_item(analysis, "international"):
        assert papers[item.work].language != papers[row].language
    for row in range(len(papers)):
        years = [papers[item.work].year for item in analysis.ranking.items("latest", row)]
        assert years == sorted(filter(None, years), reverse=True)
        hardness = [guide.difficulty[item.work] for item in analysis.ranking.items("introductory", row)]
        assert hardness == sorted(hardness)
    for row, item in every_item(analysis, "discovery"):
        assert "topic" in item.why.en or papers[row].field != papers[item.work].field in item.why.en
    for row, item in every_item(analysis, "introductory"):
        assert item.why.en.startswith("Survey") == guide.is_survey[item.work]
        assert "easier" not in item.why.en or guide.difficulty[item.work] < guide.difficulty[row]


def test_the_guide_is_sound(analysis):
    guide, basic = analysis.guide, analysis.terms.basic
    for row in range(len(analysis.corpus)):
        for language in LANGUAGES:
            keywords = guide.keywords(row, language)
            assert len({keyword.casefold() for keyword in keywords}) == len(keywords) <= 10
            assert not set(guide.targets(row, language)) & set(guide.methods(row, language))
            levels = [basic[term].level for term in guide.learn_first(row, language)]
            assert levels == sorted(levels)
    for number, (term, counterpart) in enumerate(zip(basic, guide.counterparts, strict=True)):
        rows = guide.reading_order(number)
        assert rows
        assert set(rows) <= set(analysis.terms.usage[:, [number]].tocoo().row)
        assert guide.difficulty[rows].tolist() == sorted(guide.difficulty[rows])
        assert (
            counterpart is None
            or counterpart.term is None
            or basic[counterpart.term].language != term.language
        )


@pytest.mark.parametrize(
    ("collection", "name", "says"),
    [
        ("Japanese only", "international", "no paper written in English"),
        ("English only", "international", "no paper written in Japanese"),
        ("no years", "latest", "no years"),
        ("one paper", "similar", "No paper in this collection"),
    ],
)
def test_an_empty_list_says_what_the_collection_lacks(collection, name, says):
    assert says in analysis_of(collection).ranking.note(name, 0).en


def test_without_references_foundational_falls_back_and_says_so():
    analysis = analysis_of("no references")
    found = list(every_item(analysis, "foundational"))
    assert len(found) > len(analysis.corpus)
    for row, item in found:
        assert analysis.corpus.papers[item.work].year <= analysis.corpus.papers[row].year
        assert "no citation data" in analysis.ranking.note("foundational", row).en


def test_the_settings_choose_the_lists_and_their_length():
    ranking = analysed(COLLECTIONS["English only"](), lists=ListSettings(("method", "latest"), 2)).ranking
    assert ranking.names == ("method", "latest")
    assert ranking.sizes("method").max() == 2
    assert ranking.for_reader_of([0, 1], 3)

"""What holds for every list, on every kind of collection."""

from functools import cache

import numpy as np
import pytest
from msgspec.structs import replace
from support import analysed, analysed_starter, corpus_of, starter, why

from osusume_gen import pipeline
from osusume_gen.config import Settings
from osusume_gen.explain.reasons import related_citers
from osusume_gen.papers import LANGUAGES, Corpus, Reading
from osusume_gen.rank import BAR, LISTS, ListSettings, PairTables
from osusume_gen.render.wording import Phrasebook
from osusume_gen.run import Run
from osusume_gen.text import TextSettings, tokenize
from osusume_gen.weights import default_weights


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


PHRASEBOOK = Phrasebook()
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
            assert all(BAR <= score <= 1 for score in scores)
            assert all(
                0
                <= work
                < papers + len(analysis.citations.outside) * (name in ("foundational", "introductory"))
                for work in works
            )
            assert all(why(item, language) for item in items for language in LANGUAGES)
            note = analysis.ranking.note(name, row)
            assert items or all(PHRASEBOOK.wording(f"note_{note}")), "an empty list says why"


def test_the_terms_of_a_reason_are_in_both_papers(analysis):
    tokens = tokenize(analysis.corpus, TextSettings())
    held = [set() for _ in analysis.corpus.papers]
    for stream in tokens.ja, tokens.en:
        texts = [stream.phrase_text(phrase).casefold() for phrase in range(len(stream.phrases))]
        for row, phrase in zip(stream.row[stream.phrases.start], stream.phrases.phrase, strict=True):
            held[row].add(texts[phrase])
    for row, item in every_item(analysis):
        for term in filter(None, ", ".join(item.terms).casefold().split(", ")):
            names = set(term.split(" ↔ "))
            assert names & held[row]
            assert names & held[item.work]


def test_two_papers_with_english_text_get_an_english_reason():
    analysis = analysis_of("starter")
    reasons = [item.terms for _, item in every_item(analysis, "similar")]
    assert sum(english.split(" ↔ ")[0].split(", ")[0].isascii() for _, english in reasons) > 0.9 * len(
        reasons
    )
    assert sum(not japanese.isascii() for japanese, _ in reasons) > 0.7 * len(reasons)


def test_a_reason_counts_citations_exactly():
    analysis, models = analysis_of("starter"), default_weights()
    study = pipeline.study(Reading(analysis.corpus), Settings(), Run(jobs=1))
    tables = PairTables(pipeline.find_signals(study, models, Run(jobs=1)))
    related, cites = (
        related_citers(tables, models["related"]).toarray() > 0,
        analysis.citations.cites.toarray() > 0,
    )
    counted = [(row, item) for row, item in every_item(analysis) if item.reason.kind.startswith("cited")]
    assert len(counted) > 100
    bylines = analysis.people.bylines
    for row, item in counted:
        citers = cites[:, item.work]
        assert ("this paper" in why(item)) == citers[row]
        if "authors" in why(item):
            assert any(set(bylines[row]) & set(bylines[other]) for other in np.flatnonzero(citers))
            continue
        assert item.reason.number == (citers if "collection" in why(item) else citers & related[row]).sum()


def test_each_list_holds_only_its_own_kind(analysis):
    papers = analysis.corpus.papers
    for row, item in every_item(analysis, "international"):
        assert papers[item.work].language != papers[row].language
    for row, item in every_item(analysis, "latest"):
        years = sorted(paper.year for paper in papers if paper.year)
        assert papers[item.work].year >= years[len(years) // 2]
        assert papers[item.work].year > (papers[row].year or 0) or papers[item.work].year == years[-1]
    for row, item in every_item(analysis, "discovery"):
        assert "topic" in why(item) or papers[row].field != papers[item.work].field in why(item)
    for _, item in every_item(analysis, "method"):
        assert all(item.terms)
    for row, item in every_item(analysis, "introductory"):
        if item.work < len(papers):
            assert why(item).startswith("Survey") == analysis.metadata.is_survey[item.work]
            assert "Earlier" not in why(item) or papers[item.work].year < papers[row].year


def test_neither_a_retracted_paper_nor_a_foreword_is_ever_recommended():
    papers = list(starter().papers)
    one, other = (
        papers[row]
        for row in np.argsort(analysis_of("starter").citations.cites.sum(axis=0)[: len(papers)])[-2:]
    )
    papers[papers.index(one)] = replace(one, type="Retracted")
    papers[papers.index(other)] = replace(other, abstract={}, type="editorial")
    analysis = analysed(Corpus(tuple(papers)))
    offered = {item.work for _, item in every_item(analysis)}
    offered.update(step.work for path in analysis.paths.of_terms + analysis.paths.of_topics for step in path)
    assert not offered & {analysis.corpus.row_of[one.id], analysis.corpus.row_of[other.id]}
    assert analysis.ranking.items("similar", analysis.corpus.row_of[one.id])


def test_the_guide_is_sound(analysis):
    guide, basic = analysis.guide, analysis.terms.basic
    for row in range(len(analysis.corpus)):
        for language in LANGUAGES:
            keywords = guide.keywords(row, language)
            assert len({keyword.casefold() for keyword in keywords}) == len(keywords) <= 10
            assert not set(guide.targets(row, language)) & set(guide.methods(row, language))
            levels = [basic[term].level for term in guide.learn_first(row, language)]
            assert levels == sorted(levels)
    for term, counterpart in zip(basic, guide.counterparts, strict=True):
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
    assert says in PHRASEBOOK.wording(f"note_{analysis_of(collection).ranking.note(name, 0)}").en


def test_without_references_foundational_falls_back_and_says_so():
    analysis = analysis_of("no references")
    found = list(every_item(analysis, "foundational"))
    assert len({row for row, _ in found}) > len(analysis.corpus) / 2
    for row, item in found:
        assert analysis.corpus.papers[item.work].year <= analysis.corpus.papers[row].year
        assert analysis.ranking.note("foundational", row) == "by_standing"


def test_the_settings_choose_the_lists_and_their_length():
    ranking = analysed(COLLECTIONS["English only"](), lists=ListSettings(("method", "latest"), 2)).ranking
    assert ranking.names == ("method", "latest")
    assert ranking.sizes("method").max() == 2
    assert ranking.similar_within.row(0)

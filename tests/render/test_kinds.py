"""Browsing by kind and by session."""

import pytest
from lxml import html
from sites import analysis_of, render
from support import corpus_of

from osusume_gen.render.citation import link_buttons, type_label
from osusume_gen.render.pages.kinds import Kind, kinds_of
from osusume_gen.render.publication import publication_form

JOURNAL = {"title": {"en": "Tides"}, "type": "article", "venue": "Harbour Studies"}
ENGLISH = {"title": {"en": "Waves"}, "type": "conference paper", "venue": "Harbour Conference"}
JAPANESE = {
    "title": {"ja": "波の解析"},
    "language": "ja",
    "type": "conference paper",
    "venue": "架空学会全国大会",
}


def papers(*records):
    return corpus_of(*({"language": "en"} | record for record in records)).papers


def kinds(*records):
    found = papers(*records)
    return kinds_of(found, list(map(publication_form, found)))


def test_a_guess_is_marked_and_a_statement_wins():
    assert kinds(
        JOURNAL, ENGLISH, JAPANESE, ENGLISH | {"category": "国内会議"}, JAPANESE | {"venue": "国際大会"}
    ) == [
        Kind("journal"),
        Kind("international", is_estimated=True),
        Kind("domestic", is_estimated=True),
        Kind("domestic"),
        Kind("conference"),
    ]


def test_one_language_tells_nothing_of_a_conferences_reach():
    assert kinds(JOURNAL, ENGLISH) == [Kind("journal"), Kind("conference")]


def test_a_kind_from_the_venues_name_is_an_estimate():
    assert kinds(ENGLISH, JOURNAL | {"type": None, "venue": "Journal of Tides"})[1] == Kind("journal", True)


@pytest.mark.parametrize(
    "records",
    [[JOURNAL] * 3, [JOURNAL] * 30 + [ENGLISH], [JOURNAL, ENGLISH, *[{"title": {"en": "Untyped"}}] * 3]],
)
def test_kinds_that_do_not_divide_the_collection_are_left_out(records):
    assert kinds(*records) == []


@pytest.mark.parametrize(
    ("record", "phrase"),
    [
        (JAPANESE, "type_conference"),
        (JAPANESE | {"category": "domestic"}, "type_domestic"),
        (ENGLISH | {"type": "invited talk"}, "type_talk"),
        (JOURNAL | {"venue": "arXiv preprint arXiv:2401.01234"}, "type_preprint"),
        (JOURNAL | {"venue": "Corr. Sci."}, "type_article"),
    ],
)
def test_a_papers_page_says_only_what_is_stated(record, phrase):
    assert type_label(papers(record)[0]).phrase == phrase


def test_a_link_that_repeats_the_doi_has_no_button():
    links = {"code": "https://example.org/", "html": "https://doi.org/10.1234/a"}
    (paper,) = papers(JOURNAL | {"doi": "10.1234/a", "links": links})
    assert [link.label.text for link in link_buttons(paper)] == ["code"]


def test_browse_lists_kinds_and_each_years_sessions(tmp_path):
    talks = [(2023, "A2"), (2024, "A10"), (2024, "A2"), (2024, "A2")]
    records = [JAPANESE | {"year": year, "session": session} for year, session in talks]
    records[0]["category"] = "domestic"
    render(analysis_of(*records, ENGLISH | {"language": "en"}), tmp_path)

    def page(name):
        return html.fromstring((tmp_path / name).read_text(encoding="utf-8"))

    programmes = {
        each.find("summary").text_content(): [link.text_content() for link in each.iter("a")]
        for each in page("browse.html").find_class("programme")
    }
    assert programmes == {"架空学会全国大会 2024": ["A2 2", "A10 1"], "架空学会全国大会 2023": ["A2 1"]}
    domestic = page("browse/kind-domestic.html")
    assert [heading.text for heading in domestic.xpath("//main//h2")] == ["2024", "2023"]
    marks = [
        "Kind estimated" in item.text_content() for item in domestic.xpath("//ol[@class='papers narrow']/li")
    ]
    assert marks == [True, True, True, False]

import json

import pytest
from correcting import corrected
from playwright.sync_api import expect
from sites import HOSTILE, address_of_term, parse, render, starter

from osusume_gen.render.addresses import paper_address

SUGGESTED = "async (address) => (await recommend([await cardOf(address)], 100)).map(({ card }) => card.id)"
MAPPED = "async (address) => (await neighbourhoodOf(address)).papers.map(({ id }) => id)"


def citing_pair():
    """Two papers that are tied in every way: one cites the other, and lists it as similar."""
    papers = starter().corpus.papers
    return next(
        (papers[row], papers[other])
        for row in range(len(papers))
        for other in starter().ranking.similar_within.row(row)[:2]
        if starter().citations.cites[row, other]
    )


@pytest.fixture(scope="module")
def corrected_site(tmp_path_factory):
    paper, removed = citing_pair()
    first, words = starter().corpus.papers[-1].id, json.dumps(HOSTILE)
    steps = f'steps = [{{ paper = "{first}", note = {words} }}, "{paper.id}"]'
    text = f"""
        [[pin]]
        paper = "{paper.id}"
        recommend = "{first}"
        reason = {{ ja = "必読", en = {words} }}
        [[remove]]
        paper = "{paper.id}"
        recommend = "{removed.id}"
        [[topic]]
        topic = "dependency parsing"
        name = {words}
        [[path]]
        term = "parsing"
        {steps}
        [[path]]
        course = {words}
        address = "m1"
        introduction = {words}
        {steps}
        [[path]]
        course = "Last year"
        address = "old"
        steps = ["gone"]
    """
    return render(corrected(starter(), text), tmp_path_factory.mktemp("corrected"), jobs=2, language="en")


def test_a_student_finds_a_course_and_saves_it_with_one_click(visit, corrected_site):
    page = visit(corrected_site, locale="en").open("index.html")
    expect(page.locator(".map")).to_contain_text("window.hit")
    page.click("#courses a")
    assert page.url.endswith("browse/course-m1.html")
    expect(page.locator("h1, .own-words")).to_have_text([HOSTILE] * 3)
    page.click("#save-all")
    saved = [paper["id"] for paper in page.evaluate("storedPapers()")]
    assert saved == [starter().corpus.papers[-1].id, citing_pair()[0].id]
    assert page.evaluate("window.hit") is None


def test_a_course_keeps_its_page_when_its_works_are_gone(corrected_site):
    assert "None of this course's" in parse(corrected_site / "browse/course-old.html").text_content()


def test_an_own_path_is_never_called_an_estimate(visit, corrected_site):
    visitor = visit(corrected_site, locale="en")
    term = [term.text for term in starter().terms.basic].index("parsing")
    readings = visitor.open(address_of_term(starter(), term)).inner_text("#readings")
    assert "The maintainer chose" in readings
    assert "estimated" not in readings
    visitor.search("parsing")
    expect(visitor.page.locator(".term summary")).to_have_text(
        "The maintainer's reading path", use_inner_text=True
    )


def test_a_pin_is_shown_and_a_removed_pair_leaves_the_map_and_for_you(visit, site, corrected_site):
    paper, removed = citing_pair()
    for root, is_there in ((site, True), (corrected_site, False)):
        visitor, address = visit(root, locale="en"), paper_address(paper.id)
        page = visitor.open("reading-list.html")
        page.wait_for_selector("#for-you[aria-busy=false]")
        assert (removed.id in page.evaluate(SUGGESTED, address)) == is_there
        visitor.open(f"{address}#neighbourhood").wait_for_selector(".disc")
        assert (removed.id in page.evaluate(MAPPED, address)) == is_there
    page.get_by_role("tab", name="Similar").click()
    reason = page.locator("[data-list=similar] li > p").first
    expect(reason).to_have_text(f"Chosen by the maintainer {HOSTILE}", use_inner_text=True)
    assert page.locator("#correct").count() == 0

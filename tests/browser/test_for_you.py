import shutil
from collections import Counter

import pytest
from sites import HOSTILE, hostile, render, taught

from osusume_gen.render.addresses import paper_address
from osusume_gen.render.pages import Catalogue

SAVE = """async (addresses) =>
    addToList(await Promise.all(addresses.map(async (address) => listEntryOf(await cardOf(address)))))"""
# Ranks made-up cards, each given as its votes. Gives each paper's number with its source's.
RANK = """async ([voters, others]) => {
    const blank = { nearest: [], cites: [], similar: [], removed: [], isRecommendable: true };
    cardAt = async (number) => ({ ...blank, number, title: `Paper ${number}`, ...others[number] });
    const sources = await Promise.all(voters.map(async (votes, number) => ({
        ...(await cardAt(number)),
        similar: Object.entries(votes).map(([other, score]) => ({ number: Number(other), score })),
    })));
    return (await recommend(sources, 10)).map(({ card, source }) => [card.number, source.number]);
}"""


def addresses_of(rows):
    return [paper_address(taught().corpus.papers[row].id) for row in rows]


def recommended(page):
    """Each paper's address, with that of the paper that led to it."""
    page.wait_for_selector("#for-you[aria-busy=false]")
    script = "items => items.map(item => [item.dataset.address, item.querySelector('.because a').href])"
    found = page.eval_on_selector_all("#for-you li", script)
    return {address: "papers/" + source.rpartition("/")[2] for address, source in found}


def list_page(visitor, addresses=()):
    page = visitor.open("reading-list.html")
    recommended(page)
    if addresses:
        page.evaluate(SAVE, addresses)
    return page


def test_an_empty_list_says_where_to_start_and_loads_no_data(visit, site):
    visitor = visit(site)
    page = list_page(visitor)
    assert recommended(page) == {}
    assert page.is_visible("#for-you a[href='topics.html']")
    assert not [address for address in visitor.requests if "nearby" in address]


def test_saved_papers_lead_to_others_and_one_click_saves_the_next(reader):
    saved = addresses_of([0, 40])
    page = list_page(reader, saved)
    before = recommended(page)
    assert set(before.values()) == set(saved)
    assert not before.keys() & saved
    assert page.is_hidden("#for-you a[href='topics.html']")

    first = next(iter(before))
    page.dblclick("#for-you li button", delay=60)
    page.wait_for_selector(f"#for-you li[data-address='{first}']", state="detached")
    *_, entry = stored = page.evaluate("storedPapers()")
    assert [paper["address"] for paper in stored] == [*saved, first]
    assert entry["bibtex"] == reader.open(first).text_content("#bibtex pre")

    page = list_page(reader)
    assert first not in recommended(page)
    page.evaluate("paper => removeFromList(paper.id)", entry)
    assert recommended(page) == before


def test_a_paper_that_was_read_stays_out_after_it_is_removed(visit, site):
    page = list_page(visit(site), addresses_of([0, 40]))
    first = next(iter(recommended(page)))
    page.evaluate(SAVE, [first])
    for action in ("markRead(storedPapers().at(-1).id, true)", "removeFromList(storedPapers().at(-1).id)"):
        page.evaluate(action)
        assert recommended(page)
        assert first not in recommended(page)


def test_the_keyboard_keeps_its_place_after_saving(visit, site):
    page = list_page(visit(site), addresses_of([0, 40]))
    second = list(recommended(page))[1]
    page.locator("#for-you li button").nth(1).press("Enter")
    page.wait_for_selector(f"#for-you li[data-address='{second}']", state="detached")
    assert page.evaluate("document.activeElement.matches('#for-you li:nth-child(2) button')")


def test_titles_follow_the_interfaces_language(visit, site):
    page = list_page(visit(site), addresses_of([0, 40]))
    titles = {paper_address(paper.id): paper.title for paper in taught().corpus.papers}
    address = next(address for address in recommended(page) if len(titles[address]) == 2)
    for language in ("en", "ja"):
        page.evaluate("language => document.documentElement.lang = language", language)
        recommended(page)
        assert page.inner_text(f"#for-you li[data-address='{address}'] .title a") == titles[address][language]


def test_a_small_interest_gets_its_turn_beside_a_large_one(visit, site):
    large = [dict.fromkeys(map(str, range(100, 120)), 0.5)] * 15
    found = list_page(visit(site)).evaluate(RANK, [[*large, {"200": 0.4, "201": 0.3}], {}])
    assert found[0] == [100, 0]
    assert [200, 15] in found


def test_retracted_repeated_and_far_papers_are_left_out(visit, site):
    votes = {"1": 0.9, "10": 0.8, "11": 0.7, "12": 0.6, "13": 0.5, "14": 0.01, "15": 0.4}
    others = {"10": {"isRecommendable": False}, "11": {"title": "PAPER 0."}, "13": {"title": "Paper 12"}}
    others["15"] = {"title": "論文", "translations": {"en": "Paper 1"}}
    assert list_page(visit(site)).evaluate(RANK, [[votes, {}], others]) == [[12, 0]]


def test_works_from_elsewhere_lead_to_nothing_and_the_page_says_so(visit, site):
    page = list_page(visit(site))
    foreign = {"id": taught().corpus.papers[0].id, "title": "Qqq", "bibtex": "", "year": 1}
    papers = [foreign | {"address": addresses_of([0])[0]}, foreign | {"id": "x", "address": "papers/zz.html"}]
    page.evaluate("addToList", [*papers, foreign | {"id": "outside"}])
    assert recommended(page) == {}
    assert page.is_visible("[data-note=nothing]")


def test_missing_data_is_reported(visit, site, tmp_path):
    shutil.copytree(site / "assets", tmp_path / "assets", ignore=shutil.ignore_patterns("nearby"))
    shutil.copy(site / "reading-list.html", tmp_path)
    visitor = visit(tmp_path)
    page = list_page(visitor)
    page.evaluate("addToList", [{"id": "a", "title": "A", "bibtex": "", "address": "papers/a.html"}])
    page.wait_for_selector("[data-note=failed]")
    visitor.errors = [error for error in visitor.errors if "ERR_FILE_NOT_FOUND" not in error]


def test_a_title_stays_text(visit, tmp_path):
    visitor = visit(render(hostile(), tmp_path / "site"))
    page = list_page(visitor)
    card = "address => cardOf(address).then(card => fill(document.querySelector('#for-you ol'),"
    card += " recommendedEntry({ card, source: card })).textContent)"
    assert page.evaluate(card, paper_address(hostile().corpus.papers[0].id)).count(HOSTILE) == 2
    assert page.evaluate("window.hit") is None


def test_the_cards_hold_what_the_analysis_found(visit, site):
    analysis = taught()
    papers, cites = analysis.corpus.papers, analysis.citations.cites.tolil().rows
    cards = list_page(visit(site)).evaluate(
        "all => Promise.all(all.map(cardOf))", addresses_of(range(len(papers)))
    )
    row_of = {card["number"]: row for row, card in enumerate(cards)}
    cited_by = Counter(work for works in cites for work in works)
    assert sorted(row_of) == list(range(len(papers)))
    for row, (paper, card) in enumerate(zip(papers, cards, strict=True)):
        assert (card["id"], card["title"], card["year"]) == (paper.id, paper.own_title, paper.year)
        assert [row_of[number] for number in card["cites"]] == [w for w in cites[row] if w < len(papers)]
        assert card["citedBy"] == cited_by[row]
        assert [row_of[near["number"]] for near in card["nearest"]] == analysis.neighbours.row(row)[:25]
        assert card["nearest"][0]["likeness"] == pytest.approx(analysis.neighbours.scores[row, 0], abs=0.006)
        assert [row_of[near["number"]] for near in card["similar"]] == analysis.ranking.similar_within.row(
            row
        )


def test_an_authors_page_recommends_as_a_list_of_their_papers_does(visit, site):
    author, visitor = Catalogue(taught()).authors[0], visit(site)
    on_their_page = recommended(visitor.open(author.address))
    assert on_their_page
    assert list(recommended(list_page(visitor, addresses_of(author.rows))).items()) == list(
        on_their_page.items()
    )


def test_on_a_phone_an_authors_own_papers_come_first(visit, site):
    page = visit(site, viewport={"width": 320, "height": 640}).open(Catalogue(taught()).authors[0].address)
    recommended(page)
    top = page.locator("main .papers > li").first.bounding_box()["y"]
    assert top < 640
    assert top < page.locator("#for-you").bounding_box()["y"]
    assert page.evaluate("document.documentElement.scrollWidth") == 320

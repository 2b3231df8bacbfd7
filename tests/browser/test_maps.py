import random
import shutil
from itertools import combinations
from math import dist

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from scipy.spatial.distance import pdist
from scipy.stats import spearmanr
from sites import HOSTILE, starter

from osusume_gen.render.addresses import paper_address

CHOSEN = ".paper-map [aria-selected=true]"
IDS = "async () => (await neighbourhoodOf(byId('paper').dataset.address)).papers.map((paper) => paper.id)"
BOXES = "parts => parts.map((part) => part.getBoundingClientRect().toJSON())"
# Changes each card as it is loaded, so that one site serves for many kinds of collection.
CHANGE_CARDS = "change => { const load = cardAt; cardAt = async (n) => ({ ...(await load(n)), ...change }); }"


def citing_row():
    """The paper that cites most of the collection."""
    cites = starter().citations.cites[:, : len(starter().corpus)]
    return int(cites.sum(axis=1).argmax())


def open_map(visitor, cards=None, ready=".paper-map"):
    page = visitor.open_paper(starter().corpus.papers[citing_row()])
    page.evaluate(CHANGE_CARDS, cards or {})
    page.click("#neighbourhood > summary")
    page.wait_for_selector(ready)
    return page


def mapped_rows(page):
    return [starter().corpus.row_of[paper_id] for paper_id in page.evaluate(IDS)]


def chosen_place(page):
    return page.eval_on_selector(CHOSEN, "option => [...option.parentNode.children].indexOf(option) - 1")


def overlap(one, other):
    return all(
        min(one[far], other[far]) - max(one[near], other[near]) > 1
        for near, far in (("left", "right"), ("top", "bottom"))
    )


def test_the_map_loads_on_demand_with_the_similar_papers_their_years_and_citations(reader):
    reader.open_paper(starter().corpus.papers[citing_row()])
    assert not [address for address in reader.requests if "nearby" in address or "map.js" in address]

    page = open_map(reader)
    rows = mapped_rows(page)
    similar = starter().ranking.similar_within.columns[rows[0]]
    assert len(set(rows)) == 25
    assert rows[0] == citing_row()
    assert set(similar[similar >= 0][:10]) <= set(rows)
    expect(page.locator(".disc")).to_have_text([str(starter().corpus.papers[row].year) for row in rows])
    cites = starter().citations.cites[:, : len(starter().corpus)]
    assert page.locator(".citation").count() == cites[rows][:, rows].nnz > 0
    assert page.locator(".map-list li").count() == 25


def test_a_paper_that_is_cited_more_has_a_larger_disc(visit, site):
    page = open_map(visit(site), {"citations": 0})
    counts = (starter().citations.cites > 0).sum(axis=0)[mapped_rows(page)]
    widths = [box["width"] for box in page.eval_on_selector_all(".disc", BOXES)]
    assert spearmanr(counts, [round(width, 1) for width in widths]).statistic > 0.99


def test_keys_reach_every_paper_and_back_returns_to_the_choice(reader):
    page = open_map(reader)
    rows = mapped_rows(page)
    page.keyboard.press("Tab")
    expect(page.locator(CHOSEN)).to_be_focused()
    expect(page.locator("#map-keys")).to_be_visible()
    for place in range(1, len(rows)):
        page.keyboard.press("Space")
        assert chosen_place(page) == place

    discs = page.eval_on_selector_all(".disc", BOXES)
    leftmost = min(range(len(rows)), key=lambda place: discs[place]["x"])
    page.locator(".paper-map [role=option]").nth(leftmost).focus()
    page.keyboard.press("ArrowRight")
    assert discs[chosen_place(page)]["x"] > discs[leftmost]["x"]

    for key in ("Home", "Space", "Space", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url(f"**/{paper_address(starter().corpus.papers[rows[2]].id)}")
    page.go_back()
    expect(page.locator(CHOSEN)).to_be_in_viewport()
    assert chosen_place(page) == 2


def test_a_double_tap_saves_once_what_the_papers_page_would_and_a_link_opens_its_map(visit, site):
    page = open_map(visit(site, viewport={"width": 320, "height": 480}, has_touch=True))
    paper = starter().corpus.papers[mapped_rows(page)[3]]
    page.locator(".paper-map [role=option]").nth(3).tap()
    expect(page.locator(".map-chosen h3")).to_be_in_viewport()
    page.dblclick(".map-chosen button")
    expect(page.locator(".map-chosen button")).to_have_attribute("aria-disabled", "true")
    (saved,) = page.evaluate("storedPapers()")

    page.click(".map-actions a")
    page.wait_for_url(f"**/{paper_address(paper.id)}#neighbourhood")
    expect(page.locator(".paper-map")).to_be_in_viewport()
    page.evaluate("changePapers(() => [])")
    page.reload()
    page.click("#save")
    assert page.evaluate("storedPapers()") == [saved]


@pytest.mark.parametrize(("width", "theme", "language"), [(1300, "light", "ja"), (320, "dark", "en")])
def test_the_map_fits_with_nothing_overlapping_and_has_no_axe_finding(visit, site, width, theme, language):
    page = open_map(visit(site, viewport={"width": 700, "height": 800}, color_scheme=theme))
    page.set_viewport_size({"width": width, "height": 800})
    if language == "en":
        page.click("#language")
    page.locator(".paper-map [role=option]").nth(1).click()
    paper = starter().corpus.papers[mapped_rows(page)[1]]
    expect(page.locator(".map-chosen h3 a")).to_have_text(paper.title.get(language, paper.own_title))

    boxes = page.eval_on_selector_all(".disc, .label:visible", BOXES)
    assert len(boxes) == (50 if width > 700 else 25)
    assert not any(overlap(*pair) for pair in combinations(boxes, 2))
    assert all(box["left"] >= 0 and box["right"] <= width for box in boxes)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.click(".map-list summary")
    # The items are all alike, and axe is slow.
    page.eval_on_selector_all(
        ".map-list li:nth-child(n + 3)", "items => items.forEach((item) => item.remove())"
    )
    assert Axe().run(page, "#neighbourhood", {"preload": False}).response["violations"] == []


def test_without_years_or_citations_the_legend_promises_none_and_titles_stay_text(visit, site):
    bare = {"year": None, "cites": [], "citedBy": 0, "citations": 0, "title": HOSTILE, "translations": {}}
    page = open_map(visit(site), bare)
    keys = page.eval_on_selector_all(".map-legend .key", "keys => keys.map((key) => key.classList[1])")
    assert keys == ["centre", "tie"]
    assert page.locator("#neighbourhood :is(.citation, img)").count() == 0
    expect(page.locator(".map-chosen h3 > :first-child")).to_have_text(HOSTILE)


def test_where_no_paper_can_be_recommended_the_map_says_so(visit, site):
    page = open_map(visit(site), {"isRecommendable": False}, ready="#neighbourhood .note")
    expect(page.locator("#neighbourhood .note")).to_contain_text("No paper")
    assert page.locator(".paper-map").count() == 0


def test_a_label_ends_its_lines_between_words(visit, site):
    page = open_map(visit(site))
    lines_of = "title => labelLines(title).map((line) => line.textContent)"
    title = "Unsupervised Morphological Segmentation of Agglutinative Languages with Adaptor Grammars"
    lines = page.evaluate(lines_of, title)
    assert lines[-1].endswith("…")
    assert title.startswith(" ".join(lines).replace("…", " "))
    for start in range(8):
        title = "語" * start + "尺度を用いた「比喩」の検出"
        lines = page.evaluate(lines_of, title)
        assert "".join(lines) == title
        assert not any(line.startswith(("を", "た", "」")) or line.endswith("「") for line in lines)


def test_any_papers_are_placed_apart_and_within_the_width_and_a_flat_arrangement_is_found(visit, site):
    page, generator = open_map(visit(site)), random.Random(0)
    place = "([alike, box, width]) => placeBoxes(alike, box, width)"
    for count in (2, 3, 7, 25, 25, 25):
        hidden = [(generator.random(), generator.random()) for _ in range(count)]
        alike = [[1 / dist(a, b) if a != b else float("inf") for b in hidden] for a in hidden]
        size, width = generator.uniform(2, 3), generator.uniform(13, 40)
        arguments = [alike, {"width": size, "height": size}, width]
        layout = page.evaluate(place, arguments)
        points, reach = [(point["x"], point["y"]) for point in layout["points"]], size / 2 - 1e-9
        assert layout == page.evaluate(place, arguments)
        assert all(reach <= x <= width - reach and reach <= y <= layout["height"] - reach for x, y in points)
        assert pdist(points, "chebyshev").min() >= 2 * reach
        assert count < 25 or spearmanr(pdist(hidden), pdist(points)).statistic > 0.7


def test_a_topics_tile_follows_its_count_and_holds_its_words(visit, site):
    page = visit(site).open("topics.html")
    counts = [int(title.rpartition("(")[2][:-1]) for title in page.locator(".map title").all_text_contents()]
    tiles = page.eval_on_selector_all(".map rect", BOXES)
    areas = [tile["width"] * tile["height"] / count for tile, count in zip(tiles, counts, strict=True)]
    assert max(areas) / min(areas) < 1.02
    for _ in ("ja", "en"):
        for tile, words in zip(tiles, page.eval_on_selector_all(".map text:visible", BOXES), strict=True):
            assert words["right"] <= tile["right"]
            assert words["bottom"] <= tile["bottom"]
        page.click("#language")
    assert "…" not in page.text_content(".map")


def test_a_map_whose_data_is_missing_says_so(visit, site, tmp_path):
    address = paper_address(starter().corpus.papers[citing_row()].id)
    shutil.copytree(site / "assets", tmp_path / "assets", ignore=shutil.ignore_patterns("cards-*"))
    (tmp_path / "papers").mkdir()
    shutil.copy(site / address, tmp_path / address)
    visitor = visit(tmp_path)
    page = visitor.open(f"{address}#neighbourhood")
    assert "could not be loaded" in page.text_content("#neighbourhood [role=alert]")
    page.close()
    visitor.errors.clear()

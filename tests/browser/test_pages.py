import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from sites import address_of_term, starter
from support import why

from osusume_gen.rank import LISTS
from osusume_gen.render.addresses import paper_address
from osusume_gen.render.bibtex import bibtex

# Preloading would have axe itself request the styles, which a page on a disk may not.
AXE_OPTIONS = {"preload": False, "resultTypes": ["violations"]}
PHONE = {"width": 360, "height": 740}


def test_lists_switch_by_click_and_arrow_keys_and_survive_going_back(reader):
    page = reader.open_paper(starter().corpus.papers[0])
    shown = page.locator("[data-list]:visible")
    expect(page.get_by_role("tab")).to_have_count(len(LISTS))
    expect(shown).to_have_attribute("data-list", "similar")
    page.click("#tab-latest")
    page.keyboard.press("Home")
    expect(shown).to_have_attribute("data-list", LISTS[0])
    page.keyboard.press("ArrowUp")
    expect(shown).to_have_attribute("data-list", LISTS[-1])
    page.click(".brand")
    page.go_back()
    expect(shown).to_have_attribute("data-list", LISTS[-1])


def test_language_and_theme_switch_in_place_and_are_remembered(reader):
    page = reader.open("terms.html")
    page.click("#language")
    page.click("#theme")
    expect(page).to_have_title(re.compile("^Terms"))
    reader.open_paper(starter().corpus.papers[0])
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    expect(page.locator("#query")).to_have_attribute("placeholder", "Keyword, title or author")
    expect(page.locator("i[lang=ja]:visible")).to_have_count(0)
    reasons = [f"{why(item)} {item.terms[1]}" for item in starter().ranking.items("similar", 0)]
    expect(page.locator("[data-list=similar] li p")).to_have_text(reasons, use_inner_text=True)


def test_the_map_leads_to_a_topic_and_a_terms_network_to_another_term(reader):
    page = reader.open("index.html")
    page.locator(".map a").first.click()
    expect(page).to_have_url(re.compile("/topics/"))
    expect(page.locator(".bars rect").first).to_be_visible()
    page.locator(".card .words a:visible").first.click()
    neighbour = page.locator(".network a").first
    name = neighbour.locator("title").text_content()
    neighbour.click()
    expect(page.locator("h1")).to_have_text(name)


def test_bibtex_is_copied(visit, hosted):
    paper = starter().corpus.papers[0]
    page = visit(hosted, permissions=["clipboard-read", "clipboard-write"]).open_paper(paper)
    page.click("#bibtex summary")
    page.click("#copy")
    expect(page.locator("#copy")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == bibtex(paper).splitlines()


def test_without_scripts_a_paper_shows_everything_in_one_language(visit, site):
    page = visit(site, java_script_enabled=False).open_paper(starter().corpus.papers[0])
    expect(page.locator("[data-list]:visible")).to_have_count(len(LISTS))
    expect(page.locator(".lists li:not(:has(i:visible)), i[lang=en]:visible, button:visible")).to_have_count(
        0
    )


@pytest.mark.parametrize(
    ("options", "language"),
    [({"color_scheme": "light"}, "ja"), ({"color_scheme": "dark", "viewport": PHONE}, "en")],
    ids=["light and wide", "dark on a phone"],
)
def test_every_kind_of_page_fits_the_screen_and_has_no_serious_axe_finding(visit, site, options, language):
    reader = visit(site, **options)
    page = reader.open_paper(starter().corpus.papers[0])
    page.click("#save")
    reader.open(address_of_term(starter(), 0)).click("#know")
    page.click("#save-all")
    page.evaluate("language => remember('language', language)", language)
    findings = []

    def examine():
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
        violations = Axe().run(page, options=AXE_OPTIONS).response["violations"]
        serious = [each for each in violations if each["impact"] in ("serious", "critical")]
        findings.extend((page.url, each["id"], each["nodes"][0]["html"]) for each in serious)

    typical = [min(site.glob(f"{folder}/*")) for folder in ("authors", "topics", "browse", "citations")]
    typical.append(site / address_of_term(starter(), 12))
    for path in [site / paper_address(starter().corpus.papers[0].id), *typical, *site.glob("*.html")]:
        reader.open(path.relative_to(site).as_posix())
        if page.locator("#paper, #term, #progress, #known-terms").count():
            page.wait_for_selector(".tick:visible")
        examine()
    reader.search("翻訳", language="en")
    examine()
    reader.open("credits.html").fill("#query", "翻訳")
    page.wait_for_selector("#offers a")
    examine()
    assert findings == []

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from sites import address_of_term, analysis_of, render, starter, taught
from support import why

from osusume_gen.rank import LISTS
from osusume_gen.render.addresses import look_up_link, paper_address
from osusume_gen.render.bibtex import bibtex
from osusume_gen.render.settings import MenuItem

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


BILINGUAL = (
    {"title": {"en": "Parsing with grammars"}, "references": ("p1", "p2", "p3"), "year": 2020},
    {"title": {"ja": "文法による構文解析", "en": 'Parsing by "grammar" <b>'}, "language": "ja", "year": 2020},
    {
        "title": {"en": "Grammars for parsing", "ja": "構文解析のための文法"},
        "language": "en",
        "model_written": ("title.ja",),
        "year": 2020,
        "url": "https://example.org/p2",
    },
    {"title": {"fr": "Analyse syntaxique", "en": "Parsing in French"}, "language": "fr", "year": 2020},
)
TITLES = {
    "en": ['Parsing by "grammar" <b> In Japanese', "Grammars for parsing", "Parsing in French In French"],
    "ja": ["文法による構文解析", "構文解析のための文法 本文は英語 言語モデルが作成", "Analyse syntaxique"],
}


@pytest.fixture(scope="module")
def bilingual(tmp_path_factory):
    menu = tuple(MenuItem(f"A long item of the menu {n}", "https://example.org/") for n in range(4))
    name = {
        "ja": "とても長い名前をもつ学会の論文案内" * 2,
        "en": "The Papers of a Society with a Long Name " * 2,
    }
    folder = tmp_path_factory.mktemp("bilingual")
    return render(analysis_of(*BILINGUAL), folder, language="en", name=name, menu=menu)


def test_titles_follow_the_interface_and_say_what_the_paper_is_written_in(visit, bilingual):
    reader = visit(bilingual)
    for paper_id in ("p1", "p2", "p3"):
        reader.open(paper_address(paper_id)).click("#save")
    script = """titles => titles.map(title =>
        `${title.innerText} ${title.parentNode.querySelector(".title-badges")?.innerText ?? ""}`)"""
    for address, selector in (
        (paper_address("p0"), ".cited li > a"),
        ("browse/year-2020.html", ".papers li:not(:first-child) > a"),
        ("reading-list.html", "#reading-list a"),
    ):
        page = reader.open(address)
        for language, titles in TITLES.items():
            page.wait_for_selector(f"{selector}[lang={language}]")
            shown = [" ".join(text.split()) for text in page.locator(selector).evaluate_all(script)]
            assert sorted(shown) == sorted(titles)
            page.click("#language")
    page = reader.open("browse/year-2020.html")
    expect(page.locator("li:has-text('Parsing by') .other-title")).to_have_text("文法による構文解析")


def test_every_list_path_and_quotation_has_titles_in_the_interfaces_language(visit, site):
    reader, papers = visit(site), taught().corpus.papers
    titles = {reader.root + paper_address(paper.id): paper.title for paper in papers}
    for address in (paper_address(papers[0].id), address_of_term(taught(), 9), "topics/1.html"):
        page = reader.open(address)
        for language in ("ja", "en"):
            links = page.locator("main :is(li, figcaption) > a").evaluate_all(
                "all => all.map(a => [a.href, a.textContent])"
            )
            shown = [(text, titles[href].get(language, text)) for href, text in links if href in titles]
            assert shown
            assert all(text == expected for text, expected in shown)
            page.click("#language")


def test_only_a_paper_with_no_address_gets_a_look_up(visit, bilingual):
    reader = visit(bilingual)
    link = reader.open(paper_address("p1")).get_by_role("link", name="Find on Google Scholar")
    expect(link).to_have_attribute("href", look_up_link("文法による構文解析"))
    expect(reader.open(paper_address("p2")).locator("#look-up")).to_have_count(0)


def test_the_whole_menu_shows_at_every_width(visit, site, bilingual):
    fits = """() => [...document.querySelectorAll(".md-header :is(nav, a, button, input)")].every(part => {
        const { left, right } = part.getBoundingClientRect();
        return left >= 0 && right <= innerWidth && part.scrollWidth <= part.clientWidth;
    })"""
    for root in (site, bilingual):
        page = visit(root).open(paper_address("p0" if root == bilingual else starter().corpus.papers[0].id))
        page.click("#save")
        for _ in range(2):
            for width in (320, 360, 768, 960, 1024, 1300, 1600):
                page.set_viewport_size({"width": width, "height": 700})
                assert page.evaluate(fits), (root, width)
            page.click("#language")

"""What a reader stored: after Back, in other copies of a site, and apart from other sites."""

import json
import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect
from sites import address_of_term, analysis_of, render, taught
from visitor import Visitor

from osusume_gen.papers import Corpus
from osusume_gen.render.addresses import paper_address
from osusume_gen.render.design import design_site
from osusume_gen.render.disk import write_disk_files
from osusume_gen.render.settings import SiteSettings

SAVED_IDS = "storedPapers().map((paper) => paper.id)"
STORE = "([key, text]) => localStorage.setItem(key, text)"


@pytest.fixture(scope="module")
def caching_browser(browser):
    """Playwright turns the back/forward cache off."""
    path = shutil.which("chromium") or browser.browser_type.executable_path
    chromium = browser.browser_type.launch(
        executable_path=path, ignore_default_args=["--disable-back-forward-cache"]
    )
    yield chromium
    chromium.close()


@pytest.mark.parametrize("is_hosted", [True, False], ids=["over HTTP", "from a disk"])
def test_back_shows_the_switches_list_and_ticks_as_they_now_are(caching_browser, site, hosted, is_hosted):
    reader = Visitor(caching_browser.new_context(), hosted if is_hosted else f"{site.as_uri()}/")
    term = address_of_term(taught(), 0)
    page = reader.open("terms.html")
    page.wait_for_selector("#progress input")
    page.evaluate("addEventListener('pageshow', (event) => { window.wasRestored = event.persisted; })")
    reader.open(term).click("#know")
    reader.open_paper(taught().corpus.papers[0])
    for button in ("#save", "#language", "#theme"):
        page.click(button)
    # Playwright waits for a load, which a restored page never has, and its locators then lose the page.
    page.evaluate("history.go(-2)")
    session = page.context.new_cdp_session(page)
    state = f"""location.pathname.endsWith("terms.html") && [
        Boolean(window.wasRestored),
        document.documentElement.lang,
        getComputedStyle(document.documentElement).colorScheme,
        byId("theme").ariaPressed,
        document.title === document.querySelector("title").dataset.en,
        document.querySelector("header [data-count]")?.dataset.count,
        document.querySelector(".level li:has(a[href$='{term}']) input")?.checked,
    ]"""
    # Chromium caches no page from a disk.
    expected = [is_hosted, "en", "dark", "true", True, "1", True]
    for _ in range(300):
        found = session.send("Runtime.evaluate", {"expression": state, "returnByValue": True})
        if found["result"].get("value") == expected:
            break
        page.wait_for_timeout(100)
    assert found["result"].get("value") == expected
    assert reader.errors == []


@pytest.fixture
def build(site, tmp_path):
    """Gives the home page of a site with these titles. Only what tells sites apart is built anew."""

    def make(folder, titles, **settings):
        shutil.copytree(site / "assets", tmp_path / folder / "assets")
        paper = taught().corpus.papers[0]
        papers = tuple(
            replace(paper, id=str(row), title={"en": f"Paper {title}"}) for row, title in enumerate(titles)
        )
        write_disk_files(design_site(SiteSettings(**settings), Corpus(papers)), tmp_path / folder)
        shutil.copy(site / "index.html", tmp_path / folder)
        return f"{folder}/index.html"

    return make


def save(page, *ids):
    page.evaluate("ids => addToList(ids.map((id) => ({id, title: id, bibtex: ''})))", list(ids))


ADDRESS, OTHER_ADDRESS = {"url": "https://example.org/a"}, {"url": "https://example.org/b"}


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ((range(3), {}), (range(4), {}), True),
        ((range(1000), {}), (range(50, 2000), {}), True),
        ((range(100), {"name": "A"}), (range(110), {"name": "A", **ADDRESS}), True),
        ((range(100), {"name": "A", **ADDRESS}), (range(100, 200), {"name": "B", **ADDRESS}), True),
        ((range(3), {}), (range(3, 6), {}), False),
        ((range(1000), {}), (range(600, 1600), {}), False),
        ((range(20), {}), (range(2000), {}), False),
        ((range(100), {"name": "A"}), (range(100), {"name": "B"}), False),
        ((range(100), ADDRESS), (range(100), OTHER_ADDRESS), False),
    ],
)
def test_builds_of_one_site_share_a_list_and_other_sites_do_not(visit, build, tmp_path, one, other, is_same):
    reader = visit(tmp_path)
    save(reader.open(build("one", one[0], **one[1])), "a")
    assert reader.open(build("other", other[0], **other[1])).evaluate(SAVED_IDS) == ["a"] * is_same


def test_changes_in_any_copy_are_all_kept(visit, build, tmp_path):
    reader, (one, other, third) = visit(tmp_path), (build(name, range(9)) for name in "abc")
    save(reader.open(one), "z", "y", "x")
    reader.open(third)
    page = reader.open(other)
    page.evaluate("Date.now = () => 1; removeFromList('y'); markRead('x', true)")
    save(reader.open(one), "w")
    stored = reader.open(third).evaluate("storedPapers().map(({id, read}) => [id, read])")
    assert stored == [["z", False], ["x", True], ["w", False]]


def test_two_copies_on_a_host_stay_apart(visit, site, hosted):
    shutil.copytree(site, site.with_name("other"), copy_function=os.link)
    reader = visit(f"{hosted.rsplit('/', 2)[0]}/")
    save(reader.open("other/index.html"), "a")
    reader.page.goto(f"{hosted}index.html")
    assert reader.page.evaluate(SAVED_IDS) == []


def test_what_the_first_format_stored_opens_whole_under_its_own_keys(reader):
    text = Path(__file__).with_name("lists").joinpath("version-1.json").read_text("utf-8")
    page = reader.open("index.html")
    for name, value in {"reading-list": text, "language": "en", "theme": "dark"}.items():
        page.evaluate(STORE, [f"osusume:{urlsplit(reader.root).path}:{name}", value])
    save(reader.open("index.html"), "new")
    reader.open("credits.html")
    assert page.evaluate("storedPapers().slice(0, -1)") == json.loads(text)["papers"]
    assert page.evaluate("[interfaceLanguage(), isDark()]") == ["en", True]


def test_a_list_stored_without_a_ledger_follows_its_papers_to_a_new_folder(visit, tmp_path):
    reader = visit(render(analysis_of({"id": "1", "title": {"en": "Parsing"}}), tmp_path))
    page = reader.open("index.html")
    for folder, title in (("another site", "Tagging"), ("earlier build", "Parsing")):
        paper = {"id": "1", "address": paper_address("1"), "title": title, "bibtex": "", "read": True}
        text = json.dumps({"format": "osusume-reading-list", "version": 1, "papers": [paper]})
        page.evaluate(STORE, [f"osusume:/{folder}/:reading-list", text])
    expect(reader.open("reading-list.html").locator("#reading-list .is-read a")).to_have_text(["Parsing"])


def test_a_ledger_of_each_version_opens_whole_and_a_later_one_is_left_alone(visit, build, tmp_path):
    reader, home = visit(tmp_path), build("site", range(3))
    ledger = Path(__file__).with_name("ledgers").joinpath("version-1.json").read_text("utf-8")
    store = "text => { localStorage.clear(); localStorage.setItem(storageKey('ledger'), text); }"
    reader.open(home).evaluate(store, ledger)
    page = reader.open(home)
    assert page.evaluate(f"[{SAVED_IDS}, storedList().known.length, interfaceLanguage()]") == [
        ["b", "a"],
        1,
        "en",
    ]

    later = json.dumps(json.loads(ledger) | {"version": 2})
    reader.open("site/assets/notices.txt").evaluate(
        STORE,
        [f"osusume:{urlsplit(reader.root).path}site/:ledger", later],
    )
    save(reader.open(home), "c")
    assert page.evaluate(f"[{SAVED_IDS}, recall('ledger')]") == [["b", "a", "c"], later]

"""The main journeys in Firefox and WebKit, with the settings that a reader has."""

import json
import os
import shutil
from pathlib import Path
from urllib.parse import quote, urljoin

import pytest
from other_browsers import Tab, firefox, webkit
from selenium.webdriver import Keys
from sites import address_of_term, taught

from osusume_gen.render.addresses import paper_address

SAVED = "#reading-list li:not(.is-removed) a"
SWITCHES = "[document.documentElement.lang, document.documentElement.style.colorScheme]"
DROP_COOKIES = "for (const each of document.cookie.split(';')) document.cookie = `${each};path=/;max-age=0`"
RELEASE_LIST = json.loads(Path(__file__).with_name("lists").joinpath("version-1.json").read_text("utf-8"))


@pytest.fixture(scope="module", params=[firefox, webkit], ids=["Firefox", "WebKit"])
def driver(request):
    with request.param() as started:
        started.set_window_size(1280, 1000)
        yield started


def named_copy(site, name):
    """A copy with a name of its own is another site."""
    copy = shutil.copytree(site, site.with_name(name), copy_function=os.link)
    script = copy / "assets/disk.js"
    text = script.read_text("utf-8")
    assert text.count('"name":null') == 1
    script.unlink()
    script.write_text(text.replace('"name":null', f'"name":"{copy.name}"'), "utf-8")
    return copy


@pytest.fixture
def folder(site, tmp_path):
    """Each test has its own site, since the tests share one browser and its storage."""
    return named_copy(site, f"論文 {tmp_path.name}")


@pytest.fixture(params=["from a disk", "over HTTP"])
def tab(request, driver, folder, hosted):
    is_hosted = request.param == "over HTTP"
    return Tab(driver, urljoin(hosted, f"../{quote(folder.name)}/") if is_hosted else folder)


def papers(count):
    return [paper_address(paper.id) for paper in taught().corpus.papers[:count]]


def entry(number, **more):
    return RELEASE_LIST["papers"][0] | {"id": f"p{number}", "title": f"題名 {number}"} | more


def test_a_reader_searches_opens_a_paper_and_explores_it(tab):
    row, term = next(
        (row, term)
        for row in range(len(taught().corpus))
        for _, _, term in taught().terms.mentions(row, "ja")
        if term % 4 == 0
    )
    paper = taught().corpus.papers[row]
    tab.open("index.html").find("#query").send_keys(paper.title["en"], Keys.ENTER)
    tab.find(f"#search-results [data-paper-id='{paper.id}']")
    tab.expect("document.querySelector('[data-paper-id]').dataset.paperId", paper.id)
    tab.click("[data-paper-id] a").click("#tab-similar").find("#list-similar li a")
    assert tab.driver.current_url == f"{tab.root}{paper_address(paper.id)}#list-similar"

    link = f".abstract:lang(ja) a[href$='{address_of_term(taught(), term)}']"
    tab.expect("Boolean(byId('meaning'))", True)
    assert tab.hover(link, "#meaning > p").text == f"「{taught().terms.basic[term].text}」の意味。"

    tab.click("#neighbourhood summary").click("#neighbourhood [role=option]:not(.centre) .disc")
    chosen = tab.find(".map-chosen a[href*='papers/']").get_property("href")
    assert chosen != tab.root + paper_address(paper.id)
    tab.click(".map-chosen button").expect("storedPapers().map(linkOf)", [chosen])

    tab.open("reading-list.html")
    assert tab.find("#for-you .because a").get_property("href") == chosen
    recommended = tab.find("#for-you .title a").get_property("href")
    tab.click("#for-you li button").expect("storedPapers().map(linkOf)", [chosen, recommended])


def test_the_list_known_terms_and_switches_carry_between_pages_and_after_back(tab):
    first, second = papers(2)
    term = address_of_term(taught(), 5)
    tab.open(first).click("#save").open(second).click("#read").open(term).click("#know")
    tab.click("header a[href$='reading-list.html']").expect_links(SAVED, [first, second])
    tab.expect_links("#reading-list .is-read a", [second]).expect_links("#known-terms li a", [term])

    tab.click(SAVED).click("#remove").click("#language").click("#theme")
    tab.driver.back()
    tab.expect_links(SAVED, [second]).expect(SWITCHES, ["en", "dark"])
    tab.open("terms.html").expect(SWITCHES, ["en", "dark"]).find(f"li:has(a[href$='{term}']) :checked")
    assert tab.evaluate("[window.name, location.search, location.hash]") == ["", "", ""]


def test_only_firefox_gives_each_file_its_own_storage(driver, folder):
    """Otherwise the driver has relaxed the browser, and the other tests would prove little."""
    tab = Tab(driver, folder)
    tab.open("index.html").run("localStorage.probe = 'shared'")
    is_shared = tab.open("credits.html").evaluate("localStorage.probe") == "shared"
    assert is_shared == (driver.name != "firefox")


def test_open_tabs_follow_each_other_and_an_old_copy_brings_nothing_back(driver, folder):
    tab, (first, second, third) = Tab(driver, folder), papers(3)
    tab.open(first).click("#save").open(second).click("#save").open("reading-list.html")
    listing = driver.current_window_handle
    driver.switch_to.new_window("tab")
    tab.open(first).click("#remove").open(third).click("#save")
    driver.close()
    driver.switch_to.window(listing)
    tab.expect_links(SAVED, [second, third])
    tab.open(second).click("#read").open("reading-list.html").expect_links(SAVED, [second, third])


def test_a_folder_that_is_moved_or_copied_keeps_its_list(driver, folder, tmp_path):
    first, second = papers(2)
    Tab(driver, folder).open(first).click("#save").click("#language")
    moved = Tab(driver, folder.rename(tmp_path / "site (1)"))
    moved.open("reading-list.html").expect_links(SAVED, [first]).expect(SWITCHES, ["en", ""])
    moved.open(first).click("#remove").open(second).click("#save")
    shutil.copytree(tmp_path / "site (1)", folder, copy_function=os.link)
    Tab(driver, folder).open("reading-list.html").expect_links(SAVED, [second])


def test_a_copy_beside_the_folder_shares_its_list_without_cookies(driver, site, folder):
    """Firefox drops the cookies of files when it is next started."""
    first, second, third = papers(3)
    copy = Path(shutil.copytree(folder, f"{folder} (1) - コピー", copy_function=os.link))
    other_site = named_copy(site, f"{folder.name} 2")
    for root, listed in ((folder, [first]), (other_site, [third]), (copy, [first, second])):
        tab = Tab(driver, root).open(listed[-1])
        tab.expect("storedPapers().map((paper) => paper.address)", listed[:-1]).click("#save")
        tab.open("reading-list.html").expect_links(SAVED, listed)
        tab.open("assets/notices.txt").run(DROP_COOKIES)
        tab.expect("document.cookie", "")
    Tab(driver, folder).open("reading-list.html").expect_links(SAVED, [first, second])


def test_what_each_page_stored_without_a_ledger_is_gathered(driver, folder):
    tab, script = Tab(driver, folder), folder / "assets/disk.js"
    key = f"osusume:{tab.root.removeprefix('file://')}:reading-list"
    sharing = script.read_bytes()
    script.write_bytes(b"")
    for number, page in enumerate(("index.html", "credits.html")):
        held = [entry(each) for each in range(number + 1) if each == number or driver.name != "firefox"]
        tab.open(page).run(
            "localStorage.setItem(...arguments)", key, json.dumps(RELEASE_LIST | {"papers": held})
        )
    script.write_bytes(sharing)
    for page in ("index.html", "credits.html", "topics.html"):
        tab.open(page)
    tab.expect("storedPapers().sort((one, other) => one.id.localeCompare(other.id))", [entry(0), entry(1)])


def test_a_list_too_long_for_cookies_carries_whole(driver, folder):
    tab = Tab(driver, folder).open("index.html")
    long = [entry(number, bibtex="論" * 3000) for number in range(60)]
    tab.evaluate(f"mergeIntoList({json.dumps({'papers': long, 'known': []})})")
    # The first page stays open, as it would for a reader while its frame takes the list.
    importing = driver.current_window_handle
    driver.switch_to.new_window("tab")
    tab.open("credits.html").expect("storedPapers().length", len(long))
    assert tab.evaluate("storedPapers()") == long
    driver.close()
    driver.switch_to.window(importing)

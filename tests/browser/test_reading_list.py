import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect
from sites import analysis_of, render, starter
from visitor import exported, import_file

from osusume_gen.render.addresses import look_up_link, paper_address
from osusume_gen.render.bibtex import bibtex

# Every later release must read these.
STORED = [path.read_text("utf-8") for path in sorted(Path(__file__).with_name("lists").iterdir())]
VERSION_1, VERSION_2 = map(json.loads, STORED)


def test_a_list_is_kept_marked_exported_and_carried_to_another_browser(reader, visit):
    papers = starter().corpus.papers[:2]
    for paper in papers:
        reader.open_paper(paper).click("#save")
    page = reader.open("reading-list.html")
    expect(page.locator("#reading-list a")).to_have_text([paper.title["ja"] for paper in papers])
    page.get_by_role("checkbox").first.check()
    assert exported(page, "#export-bibtex").decode() == "\n".join(f"{bibtex(paper)}\n" for paper in papers)

    elsewhere = visit(reader.root).open("reading-list.html")
    expect(elsewhere.locator("#list-empty")).to_be_visible()
    import_file(elsewhere, exported(page, "#export-list"))
    elsewhere.get_by_role("button", name="外す").last.click()
    elsewhere.click("#reading-list a")
    expect(elsewhere.locator("#read")).to_have_accessible_name("読了")


@pytest.mark.parametrize("text", STORED, ids=["version 1", "version 2"])
def test_a_list_of_each_version_opens_whole_from_storage_and_from_a_file(visit, site, text):
    stored, imported = (visit(site).open("reading-list.html") for _ in range(2))
    stored.evaluate("text => remember('reading-list', text)", text)
    stored.reload()
    import_file(imported, text.encode())
    for page in (stored, imported):
        assert json.loads(exported(page, "#export-list")) == {"known": []} | json.loads(text) | {"version": 2}


def test_a_saved_title_keeps_its_language(visit, tmp_path):
    titles = {"zh": "中文分词研究", "fr": "Analyse de la parole"}
    records = [{"id": code, "title": {code: title}, "language": code} for code, title in titles.items()]
    reader = visit(render(analysis_of(*records), tmp_path))
    for code in titles:
        reader.open(paper_address(code)).click("#save")
    links = reader.open("reading-list.html").locator("#reading-list a")
    expect(links).to_have_text(list(titles.values()))
    assert links.evaluate_all("all => all.map(a => a.lang)") == list(titles)


def test_an_import_adds_to_the_list_and_keeps_read_marks(visit, site):
    reader = visit(site)
    reader.open_paper(starter().corpus.papers[0]).click("#save")
    page = reader.open("reading-list.html")
    import_file(page, json.dumps(VERSION_1).encode())
    expect(page.locator("#reading-list cite")).to_have_text("古い題名")
    unread = [VERSION_1["papers"][0] | {"read": False, "title": "新しい題名"}]
    import_file(page, json.dumps(VERSION_1 | {"papers": unread}).encode())
    expect(page.locator("#reading-list .is-read cite")).to_have_text("新しい題名")
    expect(page.locator("#reading-list li")).to_have_count(2)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{ cut", "not a reading list"),
        (json.dumps(VERSION_2 | {"version": 3}), "newer version"),
        (json.dumps(VERSION_2 | {"known": ["形態素解析"]}), "not a reading list"),
        (json.dumps(VERSION_2).replace("https://example.org/b", "javascript:hit=1"), "not a reading list"),
        (json.dumps(VERSION_1).replace("papers/abc.html", "javascript:hit=1"), "not a reading list"),
    ],
)
def test_a_file_that_cannot_be_read_changes_nothing(visit, site, content, message):
    page = visit(site).open("reading-list.html")
    import_file(page, content.encode())
    expect(page.get_by_role("alert")).to_contain_text(message)
    assert page.evaluate("recall('reading-list')") is None


def test_a_newer_releases_stored_list_is_never_overwritten(visit, site):
    page = visit(site).open_paper(starter().corpus.papers[0])
    newer = json.dumps(VERSION_2 | {"version": 3})
    page.evaluate("text => remember('reading-list', text)", newer)
    page.click("#save")
    expect(page.get_by_role("alert")).to_contain_text("newer version")
    assert page.evaluate("recall('reading-list')") == newer


def test_a_browser_that_forbids_storage_says_so_and_works_otherwise(visit, site):
    reader = visit(site)
    reader.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error(); }})"
    )
    page = reader.open_paper(starter().corpus.papers[0])
    page.click("#language")
    page.click("#save")
    expect(page.get_by_role("alert").get_by_text("would not store")).to_be_visible()


def paper(paper_id, title, author):
    return {"id": paper_id, "title": {"en": title}, "authors": ({"en": author},), "year": 2020}


BEFORE = (
    paper("typo", "Parsng with small grammars", "Ann Lee"),
    paper("copy", "Tagging without labels", "Bo Chen"),
    paper("kept", "Tagging without labels", "Bo Chen"),
    paper("A1", "Speech in noisy rooms", "Cy Diaz"),
    paper("B1", "A withdrawn study", "Eve Falk"),
)
AFTER = (
    paper("mended", "Parsing with small grammars", "Ann Lee"),
    BEFORE[2],
    BEFORE[3] | {"id": "A1-2020"},
    paper("A1", "Dialogue for robots", "Di Endo"),
    paper("B1", "Counting metaphors", "Gus Holm"),
)


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    first = render(analysis_of(*BEFORE), tmp_path_factory.mktemp("first"), language="en")
    return first, render(analysis_of(*AFTER), tmp_path_factory.mktemp("second"), over=first, language="en")


def test_an_old_link_leads_on_with_or_without_scripts(visit, builds):
    for scripts in (True, False):
        reader = visit(builds[1], java_script_enabled=scripts)
        reader.page.goto(f"{reader.root}{paper_address('typo')}#next", wait_until="commit")
        reader.page.wait_for_url(reader.root + paper_address("mended") + "#next" * scripts)
        expect(reader.page.locator("h1")).to_have_text("Parsing with small grammars")


def test_a_topic_that_is_gone_says_so(visit, builds, tmp_path):
    other = analysis_of(paper("x", "Volcanoes of Iceland", "Ida Jons"))
    reader = visit(render(other, tmp_path / "site", over=builds[0]))
    expect(reader.open("topics.html").locator("#topic-gone")).to_be_hidden()
    reader.page.goto(f"{reader.root}topics/1.html", wait_until="commit")
    expect(reader.page.locator("#topic-gone")).to_be_visible()


def test_a_saved_and_an_exported_list_follow_their_papers(visit, builds, tmp_path):
    site = shutil.copytree(builds[0], tmp_path / "site")
    reader = visit(site)
    for record in BEFORE:
        reader.open(paper_address(record["id"])).click("#save" if record["id"] == "kept" else "#read")
    old_file = exported(reader.open("reading-list.html"), "#export-list")
    shutil.rmtree(site)
    shutil.copytree(builds[1], site)

    for paper_id in ("mended", "kept", "A1-2020"):
        expect(reader.open(paper_address(paper_id)).locator("#read")).to_have_accessible_name("Read")
    for paper_id in ("A1", "B1"):
        expect(reader.open(paper_address(paper_id)).locator("#read")).to_have_accessible_name("Mark as read")
    assert b"Parsng" not in exported(reader.open("reading-list.html"), "#export-bibtex")

    for page in (reader.page, visit(site).open("reading-list.html")):
        import_file(page, old_file)
        expect(page.locator("#list-status")).to_contain_text("Imported")
        links = page.locator("#reading-list .is-read a").evaluate_all("all => all.map(a => a.href)")
        assert links[:3] == [reader.root + paper_address(each) for each in ("mended", "kept", "A1-2020")]
        assert links[3:] == [look_up_link("A withdrawn study")]
        expect(page.locator("#reading-list > li")).to_have_count(4)


def saved_ids(page):
    return [(each["id"], each["read"]) for each in page.evaluate("storedPapers()")]


def with_three_saved(reader):
    for record, button in zip(BEFORE[1:4], ("#read", "#save", "#save"), strict=True):
        reader.open(paper_address(record["id"])).click(button)
    return saved_ids(reader.page)


@pytest.mark.parametrize("width", [1280, 320])
def test_two_taps_on_remove_take_one_paper_and_undo_puts_it_back_in_its_place(visit, builds, width):
    reader = visit(builds[0], viewport={"width": width, "height": 900}, has_touch=True)
    before = with_three_saved(reader)
    page = reader.open("reading-list.html")
    box = page.get_by_role("button", name="Remove").first.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 5, box["y"] + 5)
        expect(page.locator(".is-removed")).to_have_count(1)
    assert saved_ids(page) == before[1:]
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".is-removed")).to_have_count(0)
    assert saved_ids(page) == before


def test_a_removal_can_be_undone_on_a_later_visit(visit, builds):
    reader = visit(builds[0])
    before = with_three_saved(reader)
    page = reader.open("reading-list.html")
    page.get_by_role("button", name="Remove").first.dblclick()
    page.reload()
    page.click("#removed summary")
    page.get_by_role("button", name="Put back").click()
    expect(page.locator("#removed")).to_be_hidden()
    assert sorted(saved_ids(page)) == sorted(before)


def test_on_your_list_removes_nothing_and_removing_loses_no_read_mark(visit, builds):
    reader = visit(builds[0])
    before = with_three_saved(reader)
    page = reader.open(paper_address("copy"))
    page.get_by_role("button", name="On your list").click()
    assert saved_ids(page) == before
    page.dblclick("#remove")
    assert saved_ids(page) == before[1:]
    page.get_by_role("button", name="Undo").click()
    assert saved_ids(page) == before
    page.click("#remove")
    page.reload()
    page.click("#save")
    assert saved_ids(page) == [*before[1:], before[0]]


def test_an_import_error_goes_when_it_is_closed_or_an_import_succeeds(visit, builds):
    page = visit(builds[0]).open("reading-list.html")
    for clear in (
        page.get_by_role("button", name="Close").click,
        lambda: page.keyboard.press("Escape"),
        lambda: import_file(page, json.dumps(VERSION_1).encode()),
    ):
        import_file(page, b"nothing")
        expect(page.get_by_role("alert")).to_be_visible()
        clear()
        expect(page.get_by_role("alert")).to_have_count(0)


def test_another_sites_list_links_to_the_originals_and_replaces_no_paper_with_the_same_id(visit, builds):
    def foreign(paper_id, title, fields=""):
        entry = f"@misc{{a,\n  title = {{{title}}},\n{fields}\n}}"
        return {
            "id": paper_id,
            "address": paper_address(paper_id),
            "title": title,
            "bibtex": entry,
            "read": True,
        }

    theirs = [
        foreign("A1", "Volcanoes of Iceland", "  url = {https://example.org/v}"),
        foreign("x", "Glaciers", "  doi = {10.1234/g#1}"),
        foreign("y", "Geysers", "  url = {javascript:hit=1}"),
    ]
    reader = visit(builds[0])
    reader.open(paper_address("A1")).click("#save")
    page = reader.open("reading-list.html")
    import_file(page, json.dumps(VERSION_1 | {"papers": theirs}).encode())
    expect(page.locator("#list-elsewhere")).to_contain_text("3 papers are not on this site")
    assert page.locator("#reading-list a").evaluate_all("all => all.map(a => a.href)") == [
        reader.root + paper_address("A1"),
        "https://example.org/v",
        "https://doi.org/10.1234/g%231",
        look_up_link("Geysers"),
    ]
    page.get_by_role("button", name="Remove").first.click()
    assert json.loads(exported(page, "#export-list"))["papers"] == theirs


def test_a_paper_of_a_version_1_list_gains_its_title_in_the_other_language(visit, site):
    saved = next(each for each in starter().corpus.papers if each.language == "ja" and "en" in each.title)
    entry = {"id": saved.id, "address": paper_address(saved.id), "title": saved.own_title, "bibtex": ""}
    page = visit(site).open("reading-list.html")
    import_file(page, json.dumps(VERSION_1 | {"papers": [entry]}).encode())
    page.click("#language")
    expect(page.locator("#reading-list a")).to_have_text(saved.title["en"])
    expect(page.locator("#reading-list .badge.language")).to_contain_text("In Japanese")

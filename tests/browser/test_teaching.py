"""Known terms, meanings in place and saved paths, on the made-up lessons of `sites.taught`."""

import json
import re
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from sites import HOSTILE, address_of_term, hostile, render, taught
from visitor import exported, import_file

from osusume_gen.render.addresses import paper_address
from osusume_gen.render.bibtex import bibtex

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


def text(number):
    return taught().terms.basic[number].text


def box(scope, number):
    return scope.locator(f"li:has(a[href$='{address_of_term(taught(), number)}']) input")


def translated_term():
    """A Japanese term and an English one that translate each other."""
    counterparts = [each and each.term for each in taught().guide.counterparts]
    return next(
        (one, other) for one, other in enumerate(counterparts) if other and counterparts[other] == one
    )


def open_abstract(reader, kind):
    """Gives a link in a Japanese abstract, and its term. Kind 0 has a glossary's meanings, and kind 3 none."""
    row, number = next(
        (row, term)
        for row in range(len(taught().corpus))
        for _, _, term in taught().terms.mentions(row, "ja")
        if term % 4 == kind
    )
    page = reader.open_paper(taught().corpus.papers[row])
    page.wait_for_selector("#meaning", state="attached")
    return page.locator(f".abstract:lang(ja) a[href$='{address_of_term(taught(), number)}']"), number


def test_a_term_and_its_translation_are_known_together_in_every_tab(reader):
    japanese, english = translated_term()
    index = reader.page.context.new_page()
    index.goto(f"{reader.root}terms.html")
    expect(index.locator("#known-count")).to_contain_text("You know 0 of")
    reader.open(address_of_term(taught(), japanese)).click("#know")
    expect(box(index.locator(".level"), english)).to_be_checked()
    expect(index.locator("#known-count")).to_contain_text("You know 1 of")
    box(index.locator(".level"), english).uncheck()
    expect(reader.page.locator("#know")).to_have_attribute("aria-pressed", "false")


def test_the_index_offers_the_terms_whose_prerequisites_are_known(visit, site):
    page = visit(site).open("terms.html")
    offered = page.locator("#learn-next a:visible")
    expect(offered).to_have_text([text(number) for number in (0, 1, 2)])
    box(page.locator("#learn-next"), 1).press("Space")
    expect(offered).to_have_text([text(number) for number in (0, 2, 3, 4, 5)])
    expect(box(page.locator("#learn-next"), 2)).to_be_focused()
    page.evaluate(
        "withVocabulary(({terms}) => changeList(() => ({known: terms.map(({address, text}) => ({address, text}))})))"
    )
    expect(page.locator("#learn-next")).to_contain_text("You know every term")


def test_a_link_to_a_level_lands_on_it(visit, site):
    page = visit(site).open("terms.html#level-3")
    expect(page.locator("#progress")).to_be_visible()
    expect(page.locator("#level-3 h2")).to_be_in_viewport()


def test_a_paper_shows_what_is_left_to_learn_with_prerequisites_first(visit, site):
    reader = visit(site)
    page = reader.open_paper(taught().corpus.papers[0])
    page.wait_for_selector("#choose-known")
    assert not any("assets/terms/" in address for address in reader.requests)
    page.click("#choose-known")
    left = page.locator("#left-to-learn li:not(:has(:checked)):visible")
    expect(left.first).to_be_visible()
    shown, own = left.locator("a").all_text_contents(), taught().guide.learn_first(0, "ja")
    assert set(map(text, own)) < set(shown)
    for number in own:
        for first in taught().prerequisites.of_terms[number]:
            assert shown.index(text(first)) < shown.index(text(number))

    panel = page.locator("#left-to-learn > [lang=ja]")
    for number in own:
        if not (tick := box(panel, number)).is_checked():
            tick.click()
    for _ in range(2):
        expect(page.locator("#left-to-learn .done:visible")).to_contain_text("Nothing is left")
        page.reload()
    box(panel, own[0]).click()
    expect(left.locator("a").last).to_have_text(text(own[0]))


def test_known_terms_go_to_another_browser_in_the_lists_file(visit, site):
    reader = visit(site)
    reader.open(address_of_term(taught(), 5)).click("#know")
    file = exported(reader.open("reading-list.html"), "#export-list")
    elsewhere = visit(site)
    elsewhere.open(address_of_term(taught(), 7)).click("#know")
    page = elsewhere.open("reading-list.html")
    for _ in range(2):
        import_file(page, file)
        expect(page.locator("#list-status")).to_contain_text("Imported 1 known term.")
        expect(page.locator("#known-terms li a")).to_have_text([text(7), text(5)])


def test_a_mark_that_cannot_be_stored_is_not_shown_as_made(visit, site):
    page = visit(site).open("terms.html")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error(); }; }")
    box(page.locator(".level"), 0).click()
    expect(page.get_by_role("alert")).to_contain_text("would not store")
    expect(box(page.locator(".level"), 0)).not_to_be_checked()


@pytest.fixture(scope="module")
def hostile_site(tmp_path_factory):
    return render(hostile(), tmp_path_factory.mktemp("hostile"))


@pytest.mark.parametrize("keeps_addresses", [True, False])
def test_a_known_term_stays_known_when_its_address_moves(visit, hostile_site, tmp_path, keeps_addresses):
    site = shutil.copytree(hostile_site, tmp_path / "site")
    reader = visit(site)
    reader.open(address_of_term(hostile(), 0)).click("#know")
    # Else the mark might be found through its translation alone.
    reader.page.evaluate("changeList(({known}) => ({known: known.map(({translation, ...mark}) => mark)}))")
    first, *others = hostile().terms.basic
    # With the earlier site, a mark is followed even to a mended spelling.
    moved = replace(first, key="moved", text=first.text + "-" * keeps_addresses)
    after = replace(hostile(), terms=replace(hostile().terms, basic=(moved, *others)))
    shutil.rmtree(site)
    render(after, site, over=hostile_site if keeps_addresses else None)
    expect(reader.open(address_of_term(after, 0)).locator("#know")).to_have_attribute("aria-pressed", "true")


def test_a_terms_page_gives_the_meaning_in_the_readers_language(visit, site):
    reader = visit(site)
    page = reader.open(address_of_term(taught(), 0))
    expect(page.locator(".meaning:visible > p")).to_have_text(f"「{text(0)}」の意味。")
    page.click("#language")
    expect(page.locator(".meaning:visible > p")).to_have_text("The meaning of term 0.")
    reader.open(address_of_term(taught(), 6))
    expect(page.locator(".meaning:visible > p")).to_have_text([f"「{text(6)}」の意味。", "a gloss"])


def test_the_pointer_shows_a_meaning_in_place_and_the_link_still_leads_on(reader):
    link, number = open_abstract(reader, 0)
    tip = reader.page.get_by_role("tooltip")
    link.hover()
    expect(tip).to_contain_text(f"「{text(number)}」の意味。")
    tip.hover()
    reader.page.wait_for_timeout(300)
    expect(tip).to_be_visible()
    reader.page.hover("h1")
    expect(tip).to_be_hidden()
    link.click()
    expect(reader.page.locator("h1")).to_have_text(text(number))


def test_the_keyboard_shows_a_meaning_and_escape_hides_it(visit, site):
    reader = visit(site)
    link, number = open_abstract(reader, 0)
    reader.page.click("#language")
    reader.page.keyboard.press("Tab")
    link.focus()
    expect(link).to_have_accessible_description(re.compile(f"meaning of term {number}.*Model-written"))
    reader.page.keyboard.press("Escape")
    expect(reader.page.get_by_role("tooltip")).to_be_hidden()
    reader.page.keyboard.press("Enter")
    expect(reader.page.locator("h1")).to_have_text(text(number))


def test_a_first_tap_shows_a_meaning_and_a_second_follows_the_link(visit, site):
    reader = visit(site, **PHONE)
    link, number = open_abstract(reader, 0)
    tip = reader.page.get_by_role("tooltip")
    link.tap()
    expect(tip).to_be_in_viewport(ratio=1)
    reader.page.tap("h1")
    expect(tip).to_be_hidden()
    link.tap()
    expect(tip).to_be_visible()
    link.tap()
    expect(reader.page.locator("h1")).to_have_text(text(number))

    open_abstract(reader, 0)[0].tap()
    tip.get_by_role("link").tap()
    expect(reader.page.locator("h1")).to_have_text(text(number))

    link, number = open_abstract(reader, 3)
    link.tap()
    expect(reader.page.locator("h1")).to_have_text(text(number))


def test_meanings_and_saved_paths_stay_text(visit, hostile_site):
    reader = visit(hostile_site)
    page = reader.open_paper(hostile().corpus.papers[0])
    page.wait_for_selector("#meaning", state="attached")
    page.locator(".abstract a").first.hover()
    expect(page.get_by_role("tooltip")).to_contain_text(HOSTILE)
    expect(page.locator("main img")).to_have_count(0)
    reader.open("topics/1.html").click("#save-all")
    expect(reader.open("reading-list.html").locator("#reading-list > li").last).to_contain_text(HOSTILE)
    expect(page.locator("main img")).to_have_count(0)


def test_one_click_saves_a_path_in_order_and_keeps_what_was_there(reader):
    papers = taught().corpus.papers
    reader.open_paper(papers[1]).click("#read")
    page = reader.open(address_of_term(taught(), 0))
    titles = page.locator(".path > li > [lang]:is(a, cite)").all_text_contents()
    page.click("#save-all")
    expect(page.locator("#path-status i:visible")).to_have_text(
        ["4 件を読書リストに入れました。", "1 件はすでに入っています。", "リストを開く"]
    )
    expect(page.locator(".path .listed")).to_have_count(5)
    reader.open("topics/1.html").click("#save-all")
    expect(page.locator("#path-status")).to_contain_text("already on your list")

    page.click("#path-status a")
    expect(page.locator("#reading-list [lang]:is(a, cite)")).to_have_text(
        [titles[2], *titles[:2], *titles[3:]]
    )
    expect(page.locator("#reading-list .is-read")).to_have_count(1)
    expect(page.locator("#reading-list .look-up")).to_have_count(1)
    entries = exported(page, "#export-bibtex").decode()
    assert entries.count("\n@") == 4
    assert bibtex(taught().library[0].paper) in entries
    expect(reader.open_paper(papers[0]).locator("#save")).to_contain_text("On your list")


def test_a_saved_outside_work_that_joins_the_collection_is_the_same_entry(visit, site):
    paper, reader = taught().corpus.papers[0], visit(site)
    cited = {
        "id": "cited:a",
        "title": paper.own_title.upper(),
        "year": paper.year,
        "bibtex": "",
        "read": True,
    }
    page = reader.open("reading-list.html")
    import_file(
        page, json.dumps({"format": "osusume-reading-list", "version": 2, "papers": [cited]}).encode()
    )
    expect(page.locator("#reading-list cite")).to_be_visible()
    reader.open(address_of_term(taught(), 0)).click("#save-all")
    expect(reader.open_paper(paper).locator("#read")).to_have_accessible_name("読了")
    expect(reader.open("reading-list.html").locator("#reading-list > li")).to_have_count(5)
    expect(page.locator(".is-read a")).to_have_attribute("href", reader.root + paper_address(paper.id))


def test_a_term_that_is_unticked_on_the_reading_list_stays_to_be_ticked_again(visit, site):
    reader = visit(site)
    for number in (0, 1):
        reader.open(address_of_term(taught(), number)).click("#know")
    page = reader.open("reading-list.html")
    page.locator("#known-terms .tick").first.dblclick()
    expect(page.locator("#known-terms :checked")).to_have_count(1)
    page.locator("#known-terms input").first.check()
    assert len(page.evaluate("storedList().known")) == 2

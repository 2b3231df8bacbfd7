"""Old addresses over several builds."""

import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from msgspec.structs import replace as changed
from sites import analysis_of, dead_links, destination, files_of, parse, render
from support import starter

from osusume_gen.api import Settings, analyse
from osusume_gen.errors import OsusumeError
from osusume_gen.papers import Paper, Reference
from osusume_gen.render import RECORD_FILE, SiteSettings, read_record, record_bytes, render_site
from osusume_gen.render.addresses import citations_address, paper_address
from osusume_gen.render.pages import Catalogue, plan_pages
from osusume_gen.terms import TermSettings

VERSION_1 = Path(__file__).parent / "records" / "version-1.json"
RETRACTED = [
    Paper(
        id=f"zyzzyva-{number}",
        title={"en": f"Zyzzyva grammar for {subject}"},
        keywords={"en": ("zyzzyva grammar",)},
        authors=({"en": "Zed Zyzzyva"},),
        language="en",
        venue="Zyzzyva Letters",
        year=1901,
    )
    for number, subject in enumerate(["parsing", "tagging", "translation"])
]
MOVER = Paper(
    id="first",
    title={"en": "A wandering paper"},
    authors=({"en": "Wanda Rer"},),
    language="en",
    venue="Old Name",
    references=tuple(Reference(title=f"The cited work called {name * 9}") for name in "abcdefghijklm"),
)
SEQUEL = Paper(id="sequel", title={"en": "Her other work"}, authors=MOVER.authors, language="en")


def analysed(*papers, **terms):
    settings = Settings(terms=TermSettings(**terms))
    return analyse(sorted(papers, key=lambda paper: paper.id), settings, jobs=1).analysis


def pages_of(site):
    return {name for name in files_of(site) if name.endswith(".html")}


def title_at(site, address):
    return parse(site / address).xpath("string(//h1)")


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """Three builds, each over the last: the collection grows, and then loses the retracted papers."""
    some, more = starter().papers[::12], starter().papers[::6]
    renamed = ({"en": "Wanda Rerr"},)
    second = changed(MOVER, id="second", authors=renamed, venue="New Name")
    analyses = [
        analysed(*some, *RETRACTED, MOVER, SEQUEL, add=("wandering paper",)),
        analysed(*more, *RETRACTED, second, changed(SEQUEL, authors=renamed)),
        analysed(*more, changed(second, id="third", references=())),
    ]
    sites = []
    for analysis in analyses:
        folder = tmp_path_factory.mktemp("site")
        sites.append(render(analysis, folder, over=sites[-1] if sites else None, url="https://example.org/"))
    return sites, analyses


def test_every_address_outlasts_growth_and_leads_straight_to_a_page(history):
    (first, second, _), _ = history
    leads = {address: destination(second, address) for address in pages_of(first)}
    assert None not in leads.values()
    assert any(target.startswith("search.html?q=") for target in leads.values())
    assert not dead_links(second)


def test_a_paper_its_citations_its_author_and_its_venue_are_followed_twice(history):
    (first, second, third), _ = history
    old = paper_address("first")
    assert destination(second, citations_address(old)) == citations_address(paper_address("second"))
    for address in (old, paper_address("second"), citations_address(old)):
        assert destination(third, address) == paper_address("third")
    page = parse(first / old)
    [author] = page.xpath("//article//a[contains(@href, 'authors/')]/@href")
    [venue] = page.xpath("//article//a[contains(@href, 'venue-')]/@href")
    assert title_at(second, destination(second, author[3:])) == "Wanda Rerr"
    assert destination(third, author[3:]) == paper_address("third")
    assert title_at(third, destination(third, venue[3:])) == "New Name"


def test_removed_papers_leave_no_word_and_no_address(history):
    (_, second, third), _ = history
    own = {name for name in pages_of(second) if "zyzzyva" in title_at(second, name).lower()}
    own = {name for name in own if "topic" not in name} | {"browse/year-1901.html"}
    assert {name.partition("/")[0] for name in own} >= {"papers", "terms", "authors", "browse"}
    traces = re.compile("|".join(["zyzzyva", *map(re.escape, own)]).encode(), re.IGNORECASE)
    assert [name for name, data in files_of(third).items() if name in own or traces.search(data)] == []


def test_a_word_of_a_withheld_abstract_leaves_no_trace(tmp_path):
    text = {"en": "We study the quokka lattice. A quokka lattice is used for parsing."}
    papers = [changed(paper, abstract=text) for paper in RETRACTED]
    first = render(analysed(*starter().papers[::24], *papers), tmp_path / "first")
    terms = [
        name for name in pages_of(first) if re.match("terms/", name) and "quokka" in title_at(first, name)
    ]
    second = render(analysed(*starter().papers[::24], *RETRACTED), tmp_path / "second", over=first)
    assert terms
    assert not [name for name, data in files_of(second).items() if name in terms or b"quokka" in data.lower()]


def test_redirects_stay_out_of_the_sitemap_and_the_search(history):
    (_, _, site), _ = history
    redirects = {name for name in pages_of(site) if destination(site, name) != name}
    listed = b"".join(data for name, data in files_of(site).items() if re.match("search/|sitemap", name))
    assert redirects
    assert not [name for name in redirects if name.encode() in listed]


@pytest.mark.parametrize("build", [0, 1, 2])
def test_building_again_changes_nothing(history, tmp_path, build):
    sites, analyses = history
    again = render(analyses[build], tmp_path, over=sites[build], url="https://example.org/")
    assert files_of(again) == files_of(sites[build])


def test_a_topic_keeps_its_address_when_the_model_orders_them_otherwise(history, tmp_path):
    (site, _, _), (analysis, _, _) = history
    record = read_record(site / RECORD_FILE)
    numbers = [entry.number for entry in record.topics]
    topics = tuple(
        changed(entry, number=new) for entry, new in zip(record.topics, numbers[::-1], strict=True)
    )
    render_site(analysis, SiteSettings(), tmp_path, jobs=1, earlier=changed(record, topics=topics[::-1]))
    assert len(numbers) > 1
    for old, new in zip(numbers, numbers[::-1], strict=True):
        assert title_at(tmp_path, f"topics/{new}.html") == title_at(site, f"topics/{old}.html")


def test_a_topics_number_never_passes_to_another_subject(history, tmp_path):
    (site, _, _), _ = history
    other = render(analysed(*starter().papers[1::24]), tmp_path, over=site)
    topics = [name for name in pages_of(site) if name.startswith("topics/")]
    assert topics
    assert not [name for name in topics if destination(other, name) in (None, name)]


def test_a_site_without_a_record_keeps_the_same_addresses(history, tmp_path):
    (first, second, _), analyses = history
    for name, data in files_of(first).items():
        if name != RECORD_FILE:
            (tmp_path / "old" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "old" / name).write_bytes(data)
    site = render(analyses[1], tmp_path / "new", over=tmp_path / "old")
    for address in pages_of(first) - {"404.html"}:
        assert destination(site, address)
        if address.startswith(("papers/", "citations/", "authors/")):
            assert destination(site, address) == destination(second, address)


def test_a_site_of_the_first_release_keeps_its_addresses(tmp_path):
    old = tmp_path / "old"
    shutil.unpack_archive(VERSION_1.with_name("site-without-record.zip"), old)
    same = {"authors": ({"en": "Ann Lee"},), "year": 2020, "venue": "New Name"}
    titles = {"a": "Parsing with small grammars", "b": "Tagging with small grammars"}
    analysis = analysis_of(*(same | {"id": key, "title": {"en": title}} for key, title in titles.items()))
    site = render(analysis, tmp_path / "new", over=old)
    assert all(destination(site, name) for name in pages_of(old))
    papers = {title_at(old, name): destination(site, name) for name in pages_of(old) if "papers/" in name}
    assert papers == {"Parsng with small grammars": paper_address("a"), titles["b"]: paper_address("b")}


def test_an_id_that_passes_to_another_paper_still_leads_to_the_first(tmp_path):
    address, heir = paper_address("first"), changed(SEQUEL, id="first", authors=())
    first = render(analysed(MOVER), tmp_path / "1")
    second = render(analysed(changed(MOVER, id="a"), heir), tmp_path / "2", over=first)
    assert title_at(second, address) == heir.own_title
    assert parse(second / address).xpath("//*[@id='departed']/a/text()") == [MOVER.own_title]
    third = render(analysed(changed(MOVER, id="a"), changed(heir, id="b")), tmp_path / "3", over=second)
    assert {*parse(third / address).xpath("//main//li/a/text()")} == {MOVER.own_title, heir.own_title}


def test_a_record_of_version_1_is_read_whole_and_followed(tmp_path):
    record = read_record(VERSION_1)
    assert record_bytes(record) == VERSION_1.read_bytes()
    mended = changed(MOVER, id="later", title={"en": "A wondering paper"}, venue="New Name")
    render_site(analysed(mended), SiteSettings(), tmp_path, jobs=1, earlier=record)
    for old in ("first", "second"):
        assert destination(tmp_path, paper_address(old)) == paper_address("later")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:200], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: text.replace('"papers/', '"../', 1), "damaged"),
        (lambda text: json.dumps(json.loads(text) | {"papers": []}), "does not hold"),
        (lambda text: '{"format": "osusume-reading-list", "version": 1}', "not a record"),
        (lambda text: '{"format": "osusume-addresses", "version": 2}', "version 2"),
    ],
)
def test_a_damaged_or_later_record_is_refused_by_name(tmp_path, spoil, message):
    (tmp_path / "kept.json").write_text(spoil(VERSION_1.read_text("utf-8")), "utf-8")
    with pytest.raises(OsusumeError, match=f"kept.json.*{message}"):
        read_record(tmp_path / "kept.json")


def test_a_keyword_with_a_misplaced_space_is_a_spelling_of_the_sound_term():
    keywords = ["pitch accent"] * 4 + ["pitcha ccent"]
    records = [{"title": {"en": f"Dialect {n}"}, "keywords": {"en": (k,)}} for n, k in enumerate(keywords)]
    analysis = analysis_of(*records)
    [(number, term)] = [each for each in enumerate(analysis.terms.basic) if each[1].key == "pitchaccent"]
    assert (term.text, analysis.terms.usage[:, [number]].nnz) == ("pitch accent", len(keywords))


def test_two_pages_never_overwrite_each_other(history):
    _, (analysis, _, _) = history
    basic = tuple(replace(term, key="same") for term in analysis.terms.basic)
    with pytest.raises(OsusumeError, match="would share terms/"):
        plan_pages(Catalogue(replace(analysis, terms=replace(analysis.terms, basic=basic))))

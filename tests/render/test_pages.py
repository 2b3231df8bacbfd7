import re
from collections import Counter
from dataclasses import replace
from statistics import median

import pytest
from lxml import etree
from sites import HOSTILE, analysis_of, dead_links, destination, files_of, parse, render, starter, taught
from support import ROOT, analysed_with, corpus_of, why

from osusume_gen import parallel
from osusume_gen.errors import OsusumeError
from osusume_gen.papers import Corpus
from osusume_gen.rank import LISTS
from osusume_gen.render import SiteSettings, render_site
from osusume_gen.render.addresses import paper_address, term_address
from osusume_gen.render.pages import browse
from osusume_gen.signals import read_metadata


def test_each_paper_term_and_topic_has_a_page_with_a_short_plain_name(site):
    analysis = starter()
    counts = Counter(path.parent.name for path in site.glob("*/*.html"))
    assert counts["papers"] == len(analysis.corpus)
    assert counts["terms"] == len(analysis.terms.basic)
    assert counts["topics"] == analysis.topics.count
    assert all(re.fullmatch(r"[a-z0-9-]{1,24}\.html", path.name) for path in site.rglob("*.html"))


def test_no_link_is_dead(site):
    assert dead_links(site) == set()


def test_a_paper_shows_its_eight_lists_with_a_reason_at_each_item(site):
    analysis = starter()
    for row, paper in enumerate(analysis.corpus.papers):
        sections = parse(site / paper_address(paper.id)).xpath("//*[@data-list]")
        assert tuple(section.get("data-list") for section in sections) == LISTS
        for name, section in zip(LISTS, sections, strict=True):
            items, shown = analysis.ranking.items(name, row), section.xpath(".//li")
            assert shown or section.xpath("p[@class='note']")
            for item, entry in zip(items, shown, strict=True):
                assert any(why(item, language) in entry.text_content() for language in ("ja", "en"))
                assert entry.text_content().endswith(item.terms[1])
                if item.work < len(analysis.corpus):
                    assert entry[0].text == analysis.corpus.papers[item.work].own_title


def test_abstracts_and_keywords_are_shown_as_written_and_marked_if_a_model_wrote_them(site):
    for paper in starter().corpus.papers:
        page = parse(site / paper_address(paper.id))
        for language, text in paper.abstract.items():
            [abstract] = page.xpath(f"//div[@lang='{language}']/p[@class='abstract']")
            [mark] = abstract.find_class("model")
            mark.drop_tree()
            assert abstract.text_content().strip() == text
            keywords = page.xpath(f"//div[@lang='{language}']/div[@class='keywords']//li")
            assert tuple(word.text_content() for word in keywords) == paper.keywords[language]


def test_only_the_named_language_of_a_field_is_marked(tmp_path):
    record = {"title": {"en": "Parsing", "ja": "構文解析"}, "language": "en", "abstract": {"en": "We parse."}}
    page = parse(
        render(analysis_of(record | {"model_written": ("title.ja",)}), tmp_path) / paper_address("p0")
    )
    assert [mark.getparent().get("lang") for mark in page.find_class("model")] == ["ja"]


def test_a_papers_page_is_about_30_kilobytes(site):
    assert (
        median(path.stat().st_size for path in (site / "papers").iterdir()) < 33_000
    )  # with outside items' authors


def test_search_engines_get_tags_and_a_sitemap(site):
    paper = starter().corpus.papers[0]
    address = f"https://example.org/lab/{paper_address(paper.id)}"
    page = parse(site / paper_address(paper.id))
    assert page.findtext(".//title").startswith(paper.own_title)
    assert page.xpath("//meta[@name='citation_title']/@content") == [paper.own_title]
    assert len(page.xpath("//meta[@name='citation_author']")) == len(paper.authors)
    assert page.xpath("string(//p[@id='citation'])").split()[-1].endswith(str(paper.year))
    assert paper.abstract[paper.language].startswith(
        page.xpath("//meta[@name='description']/@content")[0][:40]
    )
    assert page.xpath("//link[@rel='canonical']/@href") == [address]
    listed = {location.text for location in etree.parse(site / "sitemap.xml").iter("{*}loc")}
    assert {address, "https://example.org/lab/"} <= listed
    assert "https://example.org/lab/search.html" not in listed
    assert parse(site / "404.html").xpath("//script/@src") == ["/lab/assets/site.js"]


def test_credits_and_notices_ship_with_the_site(site):
    assert len(starter().corpus.credits) >= 2
    for credit in starter().corpus.credits:
        assert credit.text in parse(site / "credits.html").text_content()
    ours = [credit for credit in starter().corpus.credits if "ACL Anthology" in credit.text]
    assert [credit.text in parse(site / "index.html").text_content() for credit in ours] == [True, True]
    notices = (site / "assets/notices.txt").read_text("utf-8")
    assert all(name in notices for name in ("Oliver Nightingale", "Martin Donath", "Pictogrammers"))


def test_the_bytes_depend_on_neither_jobs_nor_the_working_folder_and_hold_no_local_path(
    site, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    files = files_of(render(taught(), tmp_path / "again", jobs=1, url="https://example.org/lab/"))
    assert files == files_of(site)
    assert [path.name for path in tmp_path.iterdir()] == ["again"]
    for place in (str(ROOT), str(tmp_path), "site-packages", "lastmod", "sourceMappingURL"):
        assert not any(place.encode() in content for content in files.values())


def test_a_rebuild_links_the_pages_and_data_that_did_not_change(site, tmp_path):
    render_site(taught(), SiteSettings(url="https://example.org/lab/"), tmp_path, jobs=1, previous=site)
    assert files_of(tmp_path) == files_of(site)
    for pattern in ("papers/*", "search/*/*", "assets/nearby/*/*"):
        assert {path.samefile(site / path.relative_to(tmp_path)) for path in tmp_path.glob(pattern)} == {True}


def test_spawned_workers_write_the_same_bytes(site, tmp_path, monkeypatch):
    monkeypatch.setattr(parallel, "START_METHOD", "loky")
    monkeypatch.setitem(parallel.SECONDS_WORTH_A_WORKER, "loky", 1e-6)
    assert files_of(render(taught(), tmp_path, jobs=3, url="https://example.org/lab/")) == files_of(site)


def test_addresses_never_change():
    assert paper_address("P19-1001") == "papers/elgwgvbvcb.html"
    assert term_address("ja", "形態素解析") == "terms/3dnggqthk3.html"


def test_every_paper_is_reached_by_browsing_the_years(tmp_path, monkeypatch):
    monkeypatch.setattr(browse, "PAPERS_ON_A_PAGE", 2)
    records = [{"title": {"en": f"Paper {n}"}, "year": 2020 if n < 15 else None} for n in range(18)]
    site = render(analysis_of(*records), tmp_path)
    reached = []
    for address in parse(site / "browse.html").xpath("//a/@href[contains(., 'year-')]"):
        following = [f"../{address}"]
        while following:
            page = parse(site / "browse" / following[0])
            reached += page.xpath("//ol/li/a/text()")
            following = page.xpath("//a[@rel='next']/@href")
    assert sorted(reached) == sorted(record["title"]["en"] for record in records)
    assert dead_links(site) == set()


def test_citations_past_the_first_few_have_a_page_of_their_own(tmp_path):
    records = [{"title": {"en": f"Paper {n}"}, "references": ("p0",) if n else ()} for n in range(14)]
    site = render(analysis_of(*records), tmp_path)
    page = parse(site / paper_address("p0"))
    [rest] = page.xpath("//a/@href[contains(., 'citations/')]")
    assert len(page.xpath("//ul[@class='cited']/li")) == 10
    assert len(parse(site / "papers" / rest).xpath("//ul[@class='cited']/li")) == 13
    assert parse(site / paper_address("p1")).xpath("//ul[@class='cited']//a/text()") == ["Paper 0"]


def test_an_outside_item_has_its_facts_and_its_original_and_stays_text(tmp_path):
    [own] = corpus_of({"title": {"en": "Ours"}, "references": ("linked", "doi", "bare")}).papers
    facts = {"authors": ({"en": HOSTILE},), "venue": HOSTILE, "year": 1999}
    library = corpus_of(
        {"id": "linked", "title": {"en": f"A {HOSTILE}"}, "url": "https://example.org/?a=1&b=2", **facts},
        {"id": "doi", "title": {"en": "B"}, "url": "javascript:window.hit=1", "doi": "10.1234/b", **facts},
        {"id": "bare", "title": {"en": "C"}, "type": "retracted", **facts},
    )
    page = parse(render(analysed_with([own], library.papers), tmp_path) / paper_address("p0"))
    items = page.xpath("//ul[@class='cited']/li[@class='outside']")
    assert [item.xpath("a/@href") for item in items] == [
        ["https://example.org/?a=1&b=2"],
        ["https://doi.org/10.1234/b"],
        [],
    ]
    assert all(item.text_content().endswith(f"Outside {HOSTILE} · {HOSTILE} · 1999") for item in items)
    assert [bool(item.find_class("retracted")) for item in items] == [False, False, True]
    assert not page.xpath("//img[@src='x']")


SPARSE = {
    "one paper": [{"title": {"en": "A lone paper"}}],
    "a title with no words": [{"title": {"en": "?!"}}],
    "Japanese titles": [{"title": {"ja": f"形態素解析の{end}"}} for end in ("辞書", "評価", "応用")],
    "a title in the other language": [{"title": {"en": "Only English"}, "language": "ja"}],
    "far years": [{"title": {"en": "Neural parsing"}, "year": year} for year in (1, 1665, 2020, None)],
}


@pytest.mark.parametrize("records", SPARSE.values(), ids=SPARSE)
def test_a_sparse_collection_gives_sound_pages(records, tmp_path):
    analysis = analysis_of(*records)
    site = render(analysis, tmp_path)
    assert dead_links(site) == set()
    filled = [name for name in LISTS if analysis.ranking.sizes(name).any()]
    assert parse(site / paper_address("p0")).xpath("//@data-list") == filled
    assert "international" not in filled
    for path in site.rglob("*.html"):
        page = parse(path)
        assert [heading.text_content().strip() != "" for heading in page.xpath("//h1")] == [True]
        assert not re.search(r"\b(None|nan|inf)\b", path.read_text("utf-8"))
        assert not page.xpath("//ul[not(li)][not(@id)] | //ol[not(li)][not(ancestor::*[@id='for-you'])]")
        assert not page.xpath(
            "//section/h3[following-sibling::*[1][@class='help'][not(following-sibling::*)]]"
        )


def test_two_ids_never_share_a_page(one_paper, tmp_path):
    twice = replace(one_paper, corpus=Corpus(one_paper.corpus.papers * 2))
    twice = replace(twice, metadata=read_metadata(twice.corpus))
    with pytest.raises(OsusumeError, match="would share a page"):
        render(twice, tmp_path)


def test_the_spellings_of_a_venue_share_a_page_to_which_their_old_pages_lead(tmp_path):
    spellings = ("ACL", "acl", "ＡＣＬ")
    records = [{"title": {"en": f"Paper {n}"}, "venue": venue} for n, venue in enumerate(spellings)]
    analysis = analysis_of(*records)
    assert len(set(analysis.metadata.venues)) == 1
    apart = render(replace(analysis, corpus=corpus_of(*records)), tmp_path / "apart")
    site = render(analysis, tmp_path / "site", over=apart)
    assert {destination(site, browse.venue_address(venue)) for venue in spellings} == {
        browse.venue_address("ACL")
    }
    assert parse(site / "browse.html").xpath("//a[contains(@href, 'venue-')]/span/text()") == ["ACL"]

"""Meanings and paths on the pages and in the export, on the made-up lessons of `sites.taught`."""

import json
import random
from dataclasses import replace

import pytest
from sites import GLOSSARY_SOURCE, address_of_term, parse, taught

from osusume_gen.output.export import write_export
from osusume_gen.render import SiteSettings
from osusume_gen.render.addresses import paper_address, split_at_links, web_link
from osusume_gen.terms.spellings import TermsBySpelling


def term_page(site, number):
    return parse(site / address_of_term(taught(), number))


def test_a_glossarys_meaning_has_its_source_and_describes_the_page(site):
    page = term_page(site, 0)
    japanese, english = page.find_class("meaning")
    assert GLOSSARY_SOURCE in japanese.text_content()
    assert japanese.xpath(".//a/@href") == ["https://example.org/wiki/Tree_(graph)"]
    assert [bool(each.find_class("model")) for each in (japanese, english)] == [False, True]
    shown = page.xpath("//figure[@lang=/html/@lang]/p/text()")
    assert page.xpath("//meta[@name='description']/@content") == shown


def test_a_quotation_links_to_its_paper_and_is_not_also_an_example(site):
    number, term = next(
        (n, t) for n, t in enumerate(taught().terms.basic) if n % 4 == 1 and len(t.examples) > 1
    )
    page, (quoted, *others) = term_page(site, number), term.examples
    assert [quote.text_content() for quote in page.xpath("//blockquote")] == [
        example.sentence for example in (quoted, *others)
    ]
    assert page.find_class("meaning")[0].xpath(".//a/@href") == [
        f"../{paper_address(taught().corpus.papers[quoted.row].id)}"
    ]


def test_a_gloss_is_marked_as_a_dictionarys_and_a_term_may_have_no_meaning(site):
    [gloss] = term_page(site, 2).find_class("meaning")
    assert "dictionary's gloss" in gloss.text_content()
    assert "JMdict" in gloss.text_content()
    assert term_page(site, 3).find_class("meaning") == []


@pytest.mark.parametrize("kind", ["term", "topic"])
def test_only_three_works_or_more_are_called_a_path(site, kind):
    path, few, none = (
        term_page(site, number) if kind == "term" else parse(site / f"topics/{number + 1}.html")
        for number in range(3)
    )
    parts = path.xpath("//p[@class='part']/b/i[@lang='en']/text()")
    assert parts == ["Overview", "Starting point", "Main step", "Main step", "Newest"]
    assert len(few.xpath("//*[@id='readings']//li")) == 2
    assert not few.find_class("part")
    assert "path" not in few.get_element_by_id("readings").text_content()
    assert "No paper was found" in none.get_element_by_id("readings").text_content()
    assert none.xpath("//a[@class='onward'][starts-with(@href, '../search.html?q=')]")


def test_the_export_gives_what_a_terms_page_shows(site, tmp_path):
    write_export(taught(), SiteSettings(), tmp_path)
    lines = [json.loads(line) for line in (tmp_path / "terms.jsonl").read_text("utf-8").splitlines()]
    for number, line in enumerate(lines[:24]):
        page = term_page(site, number)
        meanings = [figure[0].text for figure in page.find_class("meaning")]
        assert line.get("definition") == next(iter(meanings), None)
        assert [each["text"] for each in line.get("definitions", [])] == meanings
        assert line.get("prerequisites", []) == page.xpath("//*[@id='learn_first']//a/text()")
        titles = page.xpath("//*[@id='readings']//li/*[self::a or self::cite]/text()")
        assert [step["title"] for step in line.get("reading_path", [])] == titles
    assert lines[0]["definitions"][1] == {
        "text": "The meaning of term 0.",
        "language": "en",
        "origin": "glossary",
        "model_written": True,
    }
    own, cited, _, outside, _ = lines[0]["reading_path"]
    assert (own["part"], own["id"]) == ("overview", taught().corpus.papers[0].id)
    assert ("id" in cited, outside["outside"]) == (False, True)


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("See https://example.org/a?b=1&c=2.", ["https://example.org/a?b=1&c=2"]),
        (
            "出典（https://example.org/wiki/ノーム・チョムスキー）、CC",
            ["https://example.org/wiki/ノーム・チョムスキー"],
        ),
        (
            "<http://example.org/a>; HTTPS://example.org/b, c",
            ["http://example.org/a", "HTTPS://example.org/b"],
        ),
        ("javascript:x ftp://example.org https:// example.org", []),
    ],
)
def test_web_addresses_in_a_source_become_links(text, links):
    assert [link for _, link in split_at_links(text) if link] == links


def test_splitting_at_links_loses_no_text_and_links_only_to_the_web():
    choose = random.Random(1)
    parts = ["https://", "http://", "a", "語", "/", "(", ")", ".", " ", "\n", '"', "。", "javascript:"]
    for _ in range(500):
        text = "".join(choose.choices(parts, k=12))
        pieces = split_at_links(text)
        assert "".join(piece for piece, _ in pieces) == text
        assert all(web_link(link) == link for _, link in pieces)


@pytest.mark.parametrize(
    ("keyword", "term"),
    [
        ("synonym", "synonyms"),
        ("Parallel Corpora", "parallel corpus"),
        ("pre-training", "pretraining"),
        ("summarisation", "summarization"),
        ("SVMs", "SVM"),
        ("ＢＥＲＴ モデル", "BERTモデル"),
        ("ﾃﾞｺｰﾀﾞｰ", "デコーダ"),
        ("parse", "parse"),
        ("parsing", None),
        ("C", None),
        ("バス", None),
    ],
)
def test_a_keyword_finds_its_term_however_it_is_spelt(keyword, term):
    texts = ["synonyms", "parallel corpus", "pretraining", "summarization", "SVM", "BERTモデル", "デコーダ"]
    texts += ["parses", "parse", "C++", "パス"]
    finder = TermsBySpelling([replace(taught().terms.basic[0], text=text, variants=()) for text in texts])
    assert finder.find(keyword) == (term and texts.index(term))

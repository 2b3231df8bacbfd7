"""A lab's links, awards, kinds and local files, and the values that a source gives to all its records."""

import io
import random
from pathlib import Path
from unicodedata import normalize

import pytest

from osusume_gen.papers import Source, write_papers
from osusume_gen.papers.categories import read_category


def entry(fields="", key="mori2024", kind="inproceedings", title="Evaluating Harbour Dialogue"):
    return f"@{kind}{{{key},\n title = {{{title}}}, author = {{Mori, Sho}},\n {fields}\n}}\n"


def notes(reading):
    return "\n".join(map(str, reading.skipped))


ARXIV = {"arxiv": "https://arxiv.org/abs/2401.01234"}


@pytest.mark.parametrize(
    ("fields", "links"),
    [
        ("arxiv = {2401.01234}", ARXIV),
        ("arxiv = {arXiv:2401.01234}", ARXIV),
        ("arxiv = {http://arxiv.org/pdf/2401.01234.pdf}", ARXIV),
        ("eprint = {2401.01234}, archivePrefix = {arXiv}", ARXIV),
        ("journal = {arXiv preprint arXiv:2401.01234}", ARXIV),
        ("journal = {CoRR}, volume = {abs/2401.01234}", ARXIV),
        ("eprint = {cs/0205028v1}", {"arxiv": "https://arxiv.org/abs/cs/0205028v1"}),
        ("eprint = {2401.01234}, eprinttype = {hdl}", None),
        ("eprint = {https://example.org/article-pdf/1}", {"pdf": "https://example.org/article-pdf/1"}),
        (r"HTML = {\url{https://example.org/~a\_b}}", {"html": "https://example.org/~a_b"}),
        ("code = {github.com/lab/tool.js}", {"code": "https://github.com/lab/tool.js"}),
        ("url_Slides = {https://example.org/s}", {"slides": "https://example.org/s"}),
        ("project_page = {www.example.org}", {"website": "https://www.example.org"}),
        ("code = {on request}", None),
        ("video = {javascript:a.b}", None),
    ],
)
def test_links_are_read_as_labs_write_them(shelf, fields, links):
    assert shelf.one("a.bib", entry(fields)).get("links") == links


@pytest.mark.parametrize(
    ("fields", "award"),
    [
        ("award = {若手奨励賞}", "若手奨励賞"),
        ("award = {Won the **[Best Paper](https://example.org)** prize}", "Won the Best Paper prize"),
        (r"award_name = {Oral}, award = {Top 2\%}", "Oral: Top 2%"),
        ("award_name = {Oral}, award = {true}", "Oral"),
        ("award = {false}", None),
    ],
)
def test_an_award_is_plain_text(shelf, fields, award):
    assert shelf.one("a.bib", entry(fields)).get("award") == award


@pytest.mark.parametrize(
    ("text", "category"),
    [
        ("International Conferences", "international"),
        ("Peer-reviewed international conference papers", "international"),
        ("査読付き国際会議論文", "international"),
        ("国内会議（査読なし）", "domestic"),
        ("domestic_conference", "domestic"),
        ("Invited Talks", "talk"),
        ("Journal Papers", "journal"),
        ("International Journal", "journal"),
        ("International Relations", None),
        ("conference paper", None),
    ],
)
def test_a_category_is_a_whole_heading(text, category):
    assert read_category(text) == category


def test_other_fields_are_kept_and_named_but_attachments_are_only_named(shelf):
    fields = r"note = {Ask M\"uller}, category = {Parsing}, code = {on request}, file = {:C\:/me/a.pdf:PDF}"
    reading = shelf.reading(Source(shelf.put("a.bib", entry(fields)), publish_files=True))
    (paper,) = reading.corpus.papers
    assert paper.extra == {"category": "Parsing", "code": "on request", "note": "Ask Müller"}
    assert "a.pdf" not in repr(paper)
    assert "can show: category, code, note" in notes(reading)
    assert "attachments: file" in notes(reading)


def test_remarks_are_gathered_in_any_order_and_change_no_id(shelf):
    plain = shelf.one("a.bib", entry("year = 2024"))
    entries = [
        entry("year = 2024, award = {Gold}", key="b"),
        entry("year = 2024, award = {Silver}, session = {A1}", key="a"),
        entry("year = 2024, note = {n}, category = {domestic}", key="c"),
    ]
    first = shelf.one("a.bib", "".join(entries))
    assert first["id"] == plain["id"]
    assert first["citation_keys"] == ["a", "b", "c"]
    assert (first["session"], first["category"], first["extra"]) == ("A1", "domestic", {"note": "n"})
    for seed in range(5):
        assert shelf.one("a.bib", "".join(random.Random(seed).sample(entries, 3))) == first


def test_remarks_survive_import(shelf):
    shelf.put("a.pdf", "%PDF")
    shelf.put("a.bib", entry("award = {Gold}, session = {A1}, note = {n}, kind = {talk}, pdf = {a.pdf}"))
    papers = shelf.reading(Source("a.bib", publish_files=True)).corpus.papers
    write_papers(papers, stream := io.BytesIO())
    shelf.put("a.jsonl", stream.getvalue())
    assert papers[0].files == {"pdf": "a.pdf"}
    assert shelf.reading(Source("a.jsonl", publish_files=True)).corpus.papers == papers
    assert shelf.reading("a.jsonl").corpus.papers[0].files == {}


def test_a_csl_item_has_a_key_only_if_it_has_an_id(shelf):
    items = '[{"id": "k", "type": "book", "title": "One", "issued": 2020}, {"type": "book", "title": "Two"}]'
    keys = {paper["title"]["en"]: paper.get("citation_keys") for paper in shelf.read("a.json", items)}
    assert keys == {"One": ["k"], "Two": None}


def test_a_source_fills_only_gaps(shelf):
    text = entry(kind="misc") + entry("year = 2019, school = {Harbour U}", kind="phdthesis", title="Tides")
    text += entry("category = {talk}", title="Waves") + entry(title="Winds")
    papers = shelf.read("a.bib", text, year=2024, venue="年次大会", type="国内会議")
    found = {each["title"]["en"]: (each["year"], each["venue"], each.get("category")) for each in papers}
    assert found == {
        "Evaluating Harbour Dialogue": (2024, "年次大会", "domestic"),
        "Tides": (2019, "Harbour U", None),
        "Waves": (2024, "年次大会", "talk"),
        "Winds": (2024, "年次大会", "domestic"),
    }


def test_a_sources_year_applies_before_merging(shelf):
    one, other = shelf.put("a.bib", entry()), shelf.put("b.bib", entry())
    assert len(shelf.papers(one, other)) == 1
    assert len(shelf.papers(Source(one, year=2023), Source(other, year=2024))) == 2


@pytest.mark.parametrize(
    "written",
    [
        "が_1.pdf",
        r"が\_1.pdf",
        "/assets/pdf/が_1.pdf",
        "../assets/pdf/が_1.pdf",
        r"assets\pdf\が_1.pdf",
        "%E3%81%8C_1.pdf",
    ],
)
def test_a_local_file_is_found_however_its_path_is_written(shelf, written):
    file = shelf.put(normalize("NFD", "assets/pdf/が_1.pdf"), "%PDF")
    paper = shelf.one("bib/a.bib", entry(f"pdf = {{{written}}}"), publish_files="assets/pdf")
    assert Path(paper["files"]["pdf"]).samefile(file)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("../secret.pdf", "not in pdf"),
        ("{here}/secret.pdf", "not in pdf"),
        ("link.pdf", "not in pdf"),
        ("gone.pdf", "not in pdf"),
        ("x" * 300 + ".pdf", "not in pdf"),
        ("page.html", "none of .pdf"),
        (".drafts/a.pdf", "hidden"),
        ("training/a.pdf", "training-only"),
    ],
)
def test_a_file_that_may_not_be_published_is_named(shelf, written, cause):
    for name in ("secret.pdf", "pdf/page.html", "pdf/.drafts/a.pdf", "pdf/training/a.pdf"):
        shelf.put(name, "%PDF")
    Path("pdf/link.pdf").symlink_to("../secret.pdf")
    shelf.put("osusume.toml", 'sources = [{ path = "pdf/training", training_only = true }]')
    shelf.put("a.bib", entry(f"pdf = {{{written.format(here=Path.cwd().as_posix())}}}"))
    reading = shelf.reading(Source("a.bib", publish_files="pdf"))
    assert reading.corpus.papers[0].files == {}
    assert [(note.line, cause in note.cause) for note in reading.skipped] == [(1, True)]


def test_no_file_is_published_by_default(shelf):
    shelf.put("a.pdf", "%PDF")
    reading = shelf.reading(shelf.put("a.bib", entry("pdf = {a.pdf}, slides = {a.pdf}")))
    assert reading.corpus.papers[0].files == {}
    assert "local files (1 pdf, 1 slides); to publish them" in notes(reading)


def test_a_reference_managers_copy_in_ris_is_never_published(shelf):
    shelf.put("files/a.pdf", "%PDF")
    ris = "TY  - JOUR\nTI  - Tides\nL1  - files/a.pdf\nER  - \n"
    assert "a.pdf" not in repr(shelf.one("a.ris", ris, publish_files=True))


@pytest.mark.parametrize(
    ("fields", "venue"),
    [
        ("venue = {Harbour Forum}", "Harbour Forum"),
        ("eventtitle = {Harbour Forum}, venue = {Kobe}", "Harbour Forum"),
        ("booktitle = {Harbour Papers}, venue = {Kobe}", "Harbour Papers"),
    ],
)
def test_a_talk_is_given_at_its_event(shelf, fields, venue):
    assert shelf.one("a.bib", entry(fields, kind="talk"))["venue"] == venue

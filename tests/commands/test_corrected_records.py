"""Corrections to records through the commands: what is published, and what is computed again."""

import json
import zipfile
import zlib
from pathlib import Path

import pytest
from support import ROOT

from osusume_gen.render.addresses import page_name, paper_address

SECRET = {
    "id": "zyxid",
    "title": {"ja": "ズィクソル変換の研究", "en": "The Zyxol Transform"},
    "abstract": {"ja": "ズィクソル変換を示す。ズィクソル変換は速い。", "en": "The zyxol transform is fast."},
    "keywords": {"ja": ["ズィクソル変換"], "en": ["zyxol transform"]},
    "authors": ["Quin Zyxman"],
    "venue": "Zyxvenue",
    "year": 2001,
    "files": {"pdf": "zyx.pdf"},
    "doi": "10.1234/zyxdoi",
    "references": [{"title": "On Zyxcited Things", "year": 1990}],
}
TWIN = SECRET | {"id": "zyxtwin", "doi": "10.1234/zyxtwin", "year": 2005}
CITING = [
    {"title": "The Zyxol Transform", "year": 2001},
    "10.1234/zyxdoi",
    "zyxtwin",
    {"title": "The zyxol transform"},
]
HIDE = '[[hide]]\npaper = "The Zyxol Transform"\nall = true\n'


@pytest.fixture
def project(desk):
    records = desk.records(ROOT / "corpus" / "papers.jsonl")[::8]
    desk.write("p/osusume.toml", 'sources = [{path = "a.jsonl", publish_files = true}]')
    desk.write("p/zyx.pdf", "%PDF zyx")
    desk.write("p/a.jsonl", [SECRET, TWIN, *(record | {"references": CITING} for record in records)])
    return records


def traces(files):
    marks = ["zyx", "ズィクソル", page_name("zyxid"), page_name("zyxtwin")]
    return [
        name
        for name, data in files.items()
        for mark in marks
        if mark.encode() in name.encode() + data.lower()
    ]


def test_a_hidden_paper_leaves_no_trace_and_the_topics_stay(desk, project):
    desk.run("build", "p", "--out", "site")
    assert any(name.endswith(".pdf") for name in traces(desk.files("site")))
    desk.write("p/corrections.toml", HIDE + '[[hide]]\npaper = "Zyx, which is gone"')
    report = desk.report("build", "p", "--out", "site", "--zip", "site.zip")
    assert {"read", "topics", "lexicon"} <= set(report["cached"])
    assert (report["papers"], report["hidden_papers"]) == (len(project), 2)
    assert [(one["line"], Path(one["file"]).name) for one in report["unmatched"]] == [(4, "corrections.toml")]
    assert "corrections.toml:4: nothing is hidden" in desk.run("import", "p", "--out", "a.jsonl").output
    desk.run("export", "p", "--out", "export")
    desk.run("train", "p", "--out", "model")
    with zipfile.ZipFile("site.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    files["model"] = zlib.decompress(Path("model").read_bytes().partition(b"\n")[2])
    files["records"] = Path("a.jsonl").read_bytes()
    assert traces(files | desk.files("site") | desk.files("export")) == []


def test_a_library_does_not_bring_a_hidden_paper_back(desk, project):
    outside = [
        record | {"id": f"l{n}", "references": CITING[:2]}
        for n, record in enumerate(desk.records(ROOT / "corpus" / "papers.jsonl")[1::8])
    ]
    desk.write(
        "p/library.jsonl", [SECRET, {"id": "l", "title": "Zyxlike " + project[0]["title"]["en"]}, *outside]
    )
    desk.write("p/osusume.toml", 'sources = ["a.jsonl", {path = "library.jsonl", link_only = true}]')
    desk.write("p/corrections.toml", HIDE + '[[hide]]\npaper = "l"')
    assert desk.report("export", "p", "--out", "export")["unmatched"] == []
    assert traces(desk.files("export")) == []


def test_a_rebuild_has_the_bytes_of_a_cold_build(desk, project):
    desk.run("export", "p", "--out", "warm")
    dated = '[[change]]\npaper = "zyxid"\nyear = 1999\nauthors = "Ada Roe"\n'
    for text, kept in (
        (dated, {"text", "terms", "embedding"}),
        (dated + 'title = "Tides"', {"topics"}),
    ):
        desk.write("p/corrections.toml", text)
        assert kept <= set(desk.report("export", "p", "--out", "warm")["cached"])
        desk.run("export", "p", "--out", "cold", "--no-cache")
        assert desk.files("warm") == desk.files("cold")


def test_a_changed_paper_keeps_its_address_and_a_joined_one_leads_on(desk, project):
    desk.run("build", "p", "--out", "site")
    kept = project[0]["id"]
    change = '[[change]]\npaper = "zyxtwin"\ntitle = "Tides"\nauthors = "Ada Roe"\nabstract = ""\ndoi = ""\n'
    desk.write("p/corrections.toml", f'{change}[[join]]\npapers = [{json.dumps(kept)}, "zyxid"]')
    desk.run("build", "p", "--out", "site")
    assert "Tides" in Path("site", paper_address("zyxtwin")).read_text("utf-8")
    assert page_name(kept) in Path("site", paper_address("zyxid")).read_text("utf-8")


def test_init_brings_corrections_along_or_writes_examples_that_can_be_used(desk, project):
    desk.run("init", "fresh", "p")
    examples = Path("fresh/corrections.toml").read_text("utf-8").partition("format = 1")[2]
    desk.write("p/corrections.toml", examples.replace("# ", ""))
    assert "corrections.toml:3: nothing is hidden" in desk.run("import", "p").output
    desk.run("init", "copy", "p")
    assert Path("copy/corrections.toml").read_bytes() == Path("p/corrections.toml").read_bytes()

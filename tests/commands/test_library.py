"""Link-only sources: their papers fill the lists, and nothing else of them is published."""

import re
import shutil
import zipfile
from pathlib import Path

import pytest
from mkdocs.commands.build import build as build_mkdocs
from mkdocs.config import load_config
from support import ROOT

from osusume_gen.api import analyse, read_papers

MARKER = "zqxmarker"
SETTINGS = 'format = 1\nsources = [{ path = "ours.jsonl" }, { path = "around", link_only = true }]\n'


@pytest.fixture
def library(desk, papers):
    """The project `lab`, whose library has MARKER in every abstract."""
    own = {paper["id"] for paper in papers}
    others = [one for one in desk.records(ROOT / "corpus" / "papers.jsonl")[1::3] if one["id"] not in own]
    for place, paper in enumerate(others):
        paper["abstract"] = {code: f"{MARKER}. {text}" for code, text in paper["abstract"].items()}
        paper["authors"].append({"en": "Zelda Outsider"})
        paper["id"] = f"outside-{place}"
    desk.write("lab/ours.jsonl", papers)
    desk.write("lab/around/library.jsonl", others)
    desk.write("lab/osusume.toml", SETTINGS)
    return {paper["id"]: paper for paper in others}


def items_of(rows):
    return [item for row in rows for items in row.values() if isinstance(items, list) for item in items]


def holding(desk, folder, text):
    return [name for name, data in desk.files(folder).items() if text.encode() in data]


def test_the_export_marks_outside_items_and_keeps_the_rest_of_the_collection(desk, papers, library):
    report = desk.report("export", "lab", "--out", "out")
    desk.run("export", "papers.jsonl", "--out", "alone")
    rows = desk.records("out/lists.jsonl")
    assert {row["id"] for row in rows} == {paper["id"] for paper in papers}
    assert (report["papers"], report["library_papers"]) == (len(papers), len(library))
    outside = [item for item in items_of(rows) if item.get("id") in library]
    assert len(outside) == sum(fill["outside"] for fill in report["lists"].values()) > 50
    assert outside == [item for item in items_of(rows) if item.get("outside")]
    for item in outside:
        paper = library[item["id"]]
        assert (item["venue"], item["year"]) == (paper["venue"], paper["year"])
        assert item["authors"][-1] == "Zelda Outsider"
        assert item["url"].startswith(paper.get("url", "https://scholar.google.com/scholar?q="))
    assert Path("out/keywords.jsonl").read_bytes() == Path("alone/keywords.jsonl").read_bytes()
    terms, terms_alone = (desk.records(f"{folder}/terms.jsonl") for folder in ("out", "alone"))
    assert any(step.get("outside") for term in terms for step in term.get("reading_path", ()))
    assert [term | {"reading_path": 0} for term in terms] == [
        term | {"reading_path": 0} for term in terms_alone
    ]
    assert not holding(desk, "out", MARKER)
    assert MARKER not in Path("report.json").read_text("utf-8")


def without_lessons(files):
    """Search shows a term's reading path, which may hold the library's papers, and names its folder by its data."""
    (digest,) = {name.split("/")[1] for name in files if re.match("search/.*/", name)}
    return {
        name.replace(f"{digest}/", ""): data.replace(digest.encode(), b"")
        for name, data in files.items()
        if "/lessons-" not in name
    }


def test_a_site_has_the_same_pages_and_search_data_as_without_its_library(desk, library):
    desk.run("build", "lab", "--out", "site", "--zip", "site.zip")
    desk.run("build", "papers.jsonl", "--out", "alone")
    site, alone = (without_lessons(desk.files(folder)) for folder in ("site", "alone"))
    assert site.keys() == alone.keys()
    changed = {re.sub(r"(?<!^search)/.*", "", name) for name in site if site[name] != alone[name]}
    assert changed <= {"papers", "citations", "terms", "topics", "search/manifest.js", ".osusume-output"}
    assert holding(desk, "site/papers", "Zelda Outsider")
    assert not holding(desk, "site", MARKER)
    with zipfile.ZipFile("site.zip") as archive:
        assert not [name for name in archive.namelist() if MARKER.encode() in archive.read(name)]


def test_the_api_holds_no_abstract_of_the_library(papers, library):
    analysed = analyse("lab")
    assert len(analysed.papers) == len(read_papers("lab")) == len(papers)
    assert any(item.outside for paper in papers for item in analysed.lists(paper["id"])["similar"])
    assert MARKER not in repr(analysed.analysis)


@pytest.mark.parametrize("way", ["lab", "above", "lab/around", "lab/around/library.jsonl", "lab.zip"])
def test_no_way_to_the_library_imports_it(desk, library, way):
    shutil.make_archive("lab", "zip", "lab")
    shutil.copytree("lab", "above/lab")
    result = desk.run("import", way)
    assert MARKER not in result.output
    assert "Outsider" not in result.output
    assert "link" in result.stderr


def test_a_folder_above_the_project_still_recommends_its_library(desk, papers, library):
    shutil.copytree("lab", "above/lab")
    report = desk.report("export", "above", "--out", "out")
    assert (report["papers"], report["library_papers"]) == (len(papers), len(library))


def test_a_saved_model_learns_nothing_from_it(desk, library):
    desk.run("train", "lab", "--out", "with.model")
    desk.run("train", "papers.jsonl", "--out", "without.model")
    assert Path("with.model").read_bytes() == Path("without.model").read_bytes()


@pytest.mark.parametrize(
    ("keys", "cause"), [("link_only = true, training_only = true", "both"), ("link-only = true", "link_only")]
)
@pytest.mark.parametrize("way", ["lab", "lab/around"])
def test_doubtful_settings_stop_the_run(desk, library, keys, cause, way):
    desk.write("lab/osusume.toml", SETTINGS.replace("link_only = true", keys))
    output = desk.run("import", way, status=1).output
    assert "osusume.toml" in output
    assert cause in output


def test_a_library_alone_is_refused(desk, library):
    assert "for links" in desk.run("export", "lab/around", "--out", "out", status=1).output


def test_init_pushes_a_library_without_its_abstracts(desk, papers, library):
    desk.run("init", "new", "lab")
    assert not holding(desk, "new", MARKER)
    here = desk.report("export", "new", "--out", "out", "--no-cache")
    shutil.rmtree("lab")
    cloned = desk.report("export", "new", "--out", "out", "--no-cache")
    for report in here, cloned:
        assert (report["papers"], report["library_papers"]) == (len(papers), len(library))


def test_init_carries_the_starters_library_over(desk):
    desk.run("init", "new")
    assert "library" not in Path("new/.gitignore").read_text("utf-8")
    assert Path("new/papers/library.jsonl").read_bytes() == (ROOT / "corpus" / "library.jsonl").read_bytes()
    assert read_papers("new") == read_papers(ROOT / "corpus" / "papers.jsonl")


def test_the_plugin_does_not_copy_a_library_under_docs(desk, library):

    desk.write("docs/index.md", "# Lab")
    shutil.move("lab", "docs/lab")
    desk.write("docs/lab/around/notes.docx", MARKER)
    desk.write("mkdocs.yml", "site_name: Lab\nplugins:\n  - osusume:\n      sources: [docs/lab]\n")
    build_mkdocs(load_config("mkdocs.yml"))
    assert holding(desk, "site", "Zelda Outsider")
    assert not holding(desk, "site", MARKER)


def test_a_new_paper_does_not_read_or_index_the_library_again(desk, papers, library, monkeypatch):
    monkeypatch.setattr("osusume_gen.shortlist.TAKEN_WHOLE", 0)
    desk.run("export", "lab", "--out", "out")
    desk.write("lab/ours.jsonl", [*papers, {"title": "Parsing with Chunks"}])
    cached = desk.report("export", "lab", "--out", "out")["cached"]
    assert {"read library", "library index"} <= set(cached)
    assert "read" not in cached
    desk.run("export", "lab", "--out", "fresh", "--no-cache", "--jobs", "1")
    assert Path("out/lists.jsonl").read_bytes() == Path("fresh/lists.jsonl").read_bytes()

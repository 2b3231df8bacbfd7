"""Marker text is planted in all that is private, and looked for in all that comes out."""

import gzip
import io
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from osusume_gen.api import OsusumeError, analyse, read_papers

# Search data has English as stems and Japanese as pairs of characters, so these are a stem and such a pair.
MARKERS = "quokk", "麒麟"
SECRET = "Quokka models parse the quokka. 麒麟を用いた解析を提案する。"
TITLE, DOI = "構文解析の一手法", "10.5555/flagged"
FLAGGED = f"""<article><front><article-meta><article-id pub-id-type="doi">{DOI}</article-id>
<title-group><article-title>{TITLE}</article-title></title-group>
<abstract specific-use="secondary-disallow"><p>{SECRET}</p></abstract></article-meta></front>
<body><p>{SECRET}</p></body></article>"""
SETTINGS = 'sources = [{path = "pub", credit = "Society"}, {path = "bg [1]", training_only = true}]'


def texts(data):
    """All the ways in which bytes may hold text: packed, or as JSON with escapes."""
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return [text for name in archive.namelist() for text in [name, *texts(archive.read(name))]]
    if data.startswith(b"\x1f\x8b"):
        return texts(gzip.decompress(data))
    return [data.decode(errors="ignore").lower()]


def leaks(files):
    spellings = [*MARKERS, *(json.dumps(marker)[1:-1] for marker in MARKERS)]
    return sorted(
        name
        for name, data in files.items()
        if any(each in text for text in texts(data) for each in spellings)
    )


def plant(desk, folder, papers):
    desk.write(f"{folder}/osusume.toml", SETTINGS)
    desk.write(f"{folder}/pub/papers.jsonl", papers[:6])
    desk.write(f"{folder}/pub/flagged.xml", FLAGGED)
    desk.write(f"{folder}/pub/copy.jsonl", [{"title": TITLE, "doi": DOI, "abstract": SECRET}])
    desk.write(f"{folder}/pub/bodies.jsonl", [{"doi": DOI, "sections": SECRET}])
    desk.write(f"{folder}/bg [1]/deep/a.jsonl", [{"title": "Quokka 麒麟", "abstract": "Quokka parsing."}])


@pytest.fixture
def project(desk, papers):
    plant(desk, "above/project", papers)


def pushed(folder):
    subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    listing = ["git", "ls-files", "-z", "--others", "--exclude-standard"]
    names = subprocess.check_output(listing, cwd=folder).decode().split("\0")[:-1]
    return {name: Path(folder, name).read_bytes() for name in names}


def link(name, target):
    try:
        Path(name).symlink_to(Path(target).absolute())
    except OSError:
        pytest.skip("this account may not make links")


def test_the_markers_are_found_in_the_search_index_once_they_are_published(desk, papers):
    for number, marker in enumerate(["Quokka", "麒麟"]):
        desk.write("open.jsonl", [*papers[:3], {"title": "T", "abstract": f"{marker} 解析"}])
        desk.run("build", "open.jsonl", "--out", "site", "--zip", "site.zip")
        assert any(["/words-", "/characters-"][number] in name for name in leaks(desk.files("site")))
        assert leaks({"zip": Path("site.zip").read_bytes()})


def test_a_published_body_stays_out_of_the_site_and_the_model(desk, papers):
    desk.write("open.jsonl", [*papers[:3], {"title": "T", "sections": "Quokkas and 麒麟 hop about."}])
    desk.run("build", "open.jsonl", "--out", "out/site")
    desk.run("train", "open.jsonl", "--out", "out/model")
    assert leaks(desk.files("out")) == []


@pytest.mark.parametrize("source", ["above", "above/project"])
def test_no_output_has_a_marker(desk, project, source):
    lines = [
        "build --out out/site --zip out/site.zip --report out/build.json",
        "export --out out/export --report out/export.json",
        "import --out out/papers.jsonl.gz",
        "import",
        "train --out model --report out/train.json",
    ]
    printed = {line: desk.run(*line.split(), source).output.encode() for line in lines}
    assert json.loads(Path("out/build.json").read_bytes())["training_papers"] == 1
    assert leaks(desk.files("out") | printed) == []
    library = analyse(source)
    assert (len(library.papers), leaks({"api": repr(library.papers).encode()})) == (7, [])


@pytest.mark.parametrize(
    ("inside", "source"),
    [
        (".", "above/project/bg [1]"),
        (".", "above/project/bg [1]/deep/a.jsonl"),
        (".", "above/project/pub/../bg [1]"),
        ("above/project/bg [1]/deep", "."),
        ("above/project/bg [1]/deep", "a.jsonl"),
    ],
)
def test_a_part_of_a_project_stays_training_only(desk, project, monkeypatch, inside, source):
    monkeypatch.chdir(inside)
    assert desk.run("import", source).stdout == ""
    with pytest.raises(OsusumeError, match="training only"):
        read_papers(source)


@pytest.mark.parametrize(
    "target", ["above", "above/project", "above/project/bg [1]", "above/project/bg [1]/deep/a.jsonl"]
)
def test_a_link_changes_nothing(desk, project, target):
    desk.write("mine/own.jsonl", [{"title": "Parsing"}])
    link("mine/link.jsonl", target)
    assert leaks({"api": repr(read_papers("mine")).encode()}) == []


def test_a_training_source_may_lie_beside_its_project_or_behind_a_link(desk):
    desk.write("all/project/osusume.toml", 'sources = [{path = "../beside", training_only = true}]')
    for name, title in {"beside/a": "Quokka", "elsewhere/b": "Quokka two", "open": "Parsing"}.items():
        desk.write(f"all/{name}.jsonl", [{"title": title}])
    link("all/beside/b.jsonl", "all/elsewhere/b.jsonl")
    assert [paper.own_title for paper in read_papers("all")] == ["Parsing"]


def test_a_project_that_another_trains_on_still_has_its_own_site(desk):
    desk.write("osusume.toml", 'sources = ["own.jsonl", {path = "other", training_only = true}]')
    desk.write("other/osusume.toml", "")
    desk.write("other/a.jsonl", [{"title": "Parsing"}])
    assert len(read_papers("other")) == 1


@pytest.mark.parametrize(
    "settings",
    [
        SETTINGS[:-1],
        SETTINGS.replace("training_only", "training-only"),
        SETTINGS.replace("sources", "source"),
        'sources = ["bg [1]"]\ntraining_only = true',
    ],
)
def test_settings_in_doubt_stop_the_run(desk, project, settings):
    desk.write("above/project/osusume.toml", settings)
    assert "osusume.toml: cannot tell" in desk.run("import", "above", status=1).stderr


def test_the_cache_follows_the_settings_of_a_project_that_is_not_named(desk, project):
    desk.write("above/project/osusume.toml", "")
    assert desk.report("export", "above", "--out", "out")["papers"] == 8
    desk.write("above/project/osusume.toml", SETTINGS)
    assert desk.report("export", "above", "--out", "out")["papers"] == 7


def test_a_page_cannot_attach_a_private_file(desk, project):
    desk.write("above/project/osusume.toml", f'{SETTINGS}\nsite.pages = "pages"')
    desk.write("above/project/pages/about.md", "[Data](data.xml)")
    link("above/project/pages/data.xml", "above/project/pub/flagged.xml")
    assert "data.xml: holds withheld" in desk.run("build", "above/project", "--out", "site", status=1).stderr


@pytest.mark.parametrize("source", ["docs/library", "docs"])
def test_mkdocs_copies_no_source_setting_model_or_draft(desk, papers, source):
    plant(desk, "docs/library", papers)
    desk.write("docs/library/pub/flagged.xml.bak", FLAGGED)
    desk.write("docs/library/bg [1]/scan.pdf", SECRET)
    desk.write("docs/library/pub/cover.png", "picture")
    desk.write("docs/library/saved", "osusume-gen model, format 1\nquokka")
    if source == "docs/library":
        desk.write("docs/library/osusume.toml", f'{SETTINGS}\nsite.pages = "pages" # quokka')
        desk.write("docs/library/pages/plan.md", "---\ndraft: true\n---\nQuokka")
    else:
        desk.write("docs/library/osusume.toml", f"{SETTINGS} # quokka")
    desk.write("docs/index.md", "# Lab")
    desk.write("mkdocs.yml", f"site_name: Lab\nplugins: [search, osusume: {{sources: [{source}]}}]")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict", "-q"], check=True)
    site = desk.files("site")
    assert leaks(site) == []
    assert [name for name in site if name.startswith("library/")] == ["library/pub/cover.png"]
    assert "osusume/index.html" in site


@pytest.mark.parametrize(
    ("folder", "source"),
    [("new", "above/project"), ("new", "above"), ("above", "above/project"), ("above", "above")],
)
def test_what_init_leaves_to_push_has_no_marker_and_the_same_papers(desk, project, folder, source):
    expected = read_papers(source)
    assert "training-only" in desk.run("init", folder, source).stdout
    assert read_papers(folder) == expected
    files = pushed(folder)
    assert leaks(files) == []
    assert any(name.endswith("pub/papers.jsonl") for name in files)
    shutil.rmtree("above/project/bg [1]")
    for name, data in files.items():
        desk.write(f"clone/{name}", data.decode())
    assert read_papers("clone") == expected
    assert ("Society" in files["osusume.toml"].decode()) == (source == "above/project")


def test_init_copies_no_file_that_is_too_damaged_to_show_its_flag(desk, papers):
    desk.write("cut.xml", FLAGGED[:-30])
    assert "cut.xml" in desk.run("init", "new", "papers.jsonl", "cut.xml", status=1).stderr
    assert not Path("new").exists()


def test_init_copies_a_flagged_file_whose_rights_are_held(desk):
    desk.write("old/osusume.toml", 'sources = [{path = "a.xml", holds_rights = true}]')
    desk.write("old/a.xml", FLAGGED)
    desk.run("init", "new", "old")
    assert leaks(pushed("new")) == ["papers/a.xml"]


@pytest.mark.parametrize("top", ["above", "above/project"])
@pytest.mark.parametrize("path", ["bg [1]", "./BG [1]/", "../project/bg [1]", "/home/me/project/bg [1]"])
def test_a_zip_of_a_project_keeps_its_training_papers_back(desk, project, top, path):
    desk.write("above/project/osusume.toml", SETTINGS.replace("bg [1]", path))
    Path("above/project/pub/flagged.xml").unlink()
    Path("above/project/pub/copy.jsonl").unlink()
    Path("above/project/pub/bodies.jsonl").unlink()
    shutil.make_archive("project", "zip", top)
    records = desk.run("import", "project.zip").stdout_bytes
    desk.run("init", "new", "project.zip")
    assert (records.count(b"\n"), leaks({"import": records} | pushed("new"))) == (6, [])

"""A lab's site, from its BibTeX file and its PDFs."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

BIBTEX = """
@article{a, title = {Parsing Harbour Logs}, author = {Mori, Sho}, journal = {Harbour Studies}, year = 2024,
  pdf = {論文 1.pdf}, slides = {talk.PPTX}, code = {https://example.org/code}, award = {Best Paper},
  annote = {PRIVATE}, funding = {Harbour Trust}, file = {:/home/PRIVATE/a.pdf:PDF}}
@inproceedings{b, title = {Parsing Tide Tables}, author = {Mori, Sho}, booktitle = {Tides}, year = 2023}
"""
SETTINGS = '[[sources]]\npath = "bib/papers.bib"\npublish_files = "assets/pdf"\n'


@pytest.fixture
def lab(desk):
    desk.write("lab/bib/papers.bib", BIBTEX)
    desk.write("lab/osusume.toml", SETTINGS)
    for name, text in {"論文 1.pdf": "first", "talk.PPTX": "slides", "unlinked.pdf": "PRIVATE"}.items():
        desk.write(f"lab/assets/pdf/{name}", text)


def copies(site):
    return {name: data for name, data in site.items() if name.endswith((".pdf", ".pptx"))}


def test_linked_files_are_published_and_follow_a_change(desk, lab):
    desk.run("build", "lab", "--out", "site", "--url", "https://lab.example/")
    site = desk.files("site")
    slides, pdf = sorted(copies(site))
    assert re.fullmatch(r"papers/[a-z2-7]+\.pdf", pdf)
    assert (site[pdf], site[slides]) == (b"first", b"slides")
    page = site[pdf.replace(".pdf", ".html")].decode()
    assert f'name="citation_pdf_url" content="https://lab.example/{pdf}"' in page
    for shown in (page, site["browse/year-2024.html"].decode(), site["browse/awards.html"].decode()):
        assert all(text in shown for text in (f'href="../{pdf}"', "https://example.org/code", "Best Paper"))
    assert not [name for name, data in site.items() if re.search(b"PRIVATE|Harbour Trust|assets/pdf", data)]

    desk.write("lab/assets/pdf/論文 1.pdf", "second")
    Path("lab/assets/pdf/talk.PPTX").unlink()
    report = desk.report("build", "lab", "--out", "site", "--url", "https://lab.example/")
    assert copies(desk.files("site")) == {pdf: b"second"}
    assert "talk.PPTX" in str(report["skipped"])


def test_the_manuals_template_shows_another_field(desk, lab):
    manual = (ROOT / "docs/publications.md").read_text(encoding="utf-8")
    desk.write("lab/templates/pages/paper.html", re.findall(r"```jinja\n(.*?)```", manual, re.DOTALL)[0])
    desk.write("lab/osusume.toml", f'site.templates = "templates"\n{SETTINGS}')
    desk.run("build", "lab", "--out", "site")
    assert sum(b"<p>Harbour Trust</p>" in data for data in desk.files("site/papers").values()) == 1


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (SETTINGS.replace("assets/pdf", ".."), "lies outside"),
        (SETTINGS.replace("assets/pdf", "gone"), "is no folder"),
        (f"{SETTINGS}link_only = true", "cannot have publish_files"),
        (f"{SETTINGS}training_only = true", "cannot have publish_files"),
        (f"{SETTINGS}year = 24", "year"),
    ],
)
def test_a_wrong_setting_is_refused(desk, lab, settings, message):
    desk.write("lab/osusume.toml", settings)
    assert message in desk.run("build", "lab", "--out", "site", status=1).output


def test_init_takes_along_only_the_linked_files(desk, lab):
    desk.run("init", "new", "lab")
    assert sorted(desk.files("new/assets/pdf")) == ["talk.PPTX", "論文 1.pdf"]
    (paper,) = (line for line in desk.run("import", "new").stdout.splitlines() if '"files"' in line)
    assert "new/assets/pdf/論文 1.pdf" in paper


def test_the_plugin_publishes_the_same_files(desk, lab):
    desk.write("lab/docs/index.md", "# Our lab")
    desk.write("lab/mkdocs.yml", "site_name: Lab\nplugins: [osusume]")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict"], cwd="lab", check=True)
    assert sorted(copies(desk.files("lab/site")).values()) == [b"first", b"slides"]

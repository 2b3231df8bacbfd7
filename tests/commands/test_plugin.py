import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def mkdocs(desk, papers):
    desk.write("docs/index.md", "# Our lab")
    desk.write("docs/people/index.md", "# People")
    desk.write("papers/papers.jsonl", papers)

    def build(plugins):
        desk.write("mkdocs.yml", f"site_name: Lab\nsite_url: https://lab.example/\nplugins: {plugins}")
        command = [sys.executable, "-m", "mkdocs", "build", "--strict"]
        return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")

    return build


def test_the_plugin_puts_the_papers_inside_the_labs_site(desk, papers, mkdocs):
    result = mkdocs("[search, osusume]")
    assert result.returncode == 0, result.stderr
    site = desk.files("site")
    assert b"Our lab" in site["index.html"]
    assert b'href="../osusume/index.html"' in site["people/index.html"]
    assert b'href="https://lab.example/"' in site["osusume/index.html"]
    assert sum(name.startswith("osusume/papers/") for name in site) >= len(papers)
    assert b"https://lab.example/osusume/papers/" in site["osusume/sitemap.xml"]


def test_the_plugin_makes_what_build_makes_of_a_project(desk, mkdocs):
    desk.write("osusume.toml", 'sources = ["papers"]\nsite.name = "Reading room"')
    assert mkdocs("[{osusume: {folder: library}}]").returncode == 0
    desk.run("build", ".", "--out", "alone", "--url", "https://lab.example/library/")
    assert desk.files("site/library") == desk.files("alone")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("sources: [gone.bib]", "gone.bib"),
        ("folder: ../docs", "inside the site"),
        ("folder: people", "not empty"),
    ],
)
def test_a_mistake_fails_mkdocs_plainly(mkdocs, options, message):
    result = mkdocs(f"[{{osusume: {{{options}}}}}]")
    assert result.returncode == 1
    assert message in result.stderr
    assert "Traceback" not in result.stderr
    assert Path("docs/index.md").exists()

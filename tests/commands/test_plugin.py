import gzip
import socket
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest
from sites import parse

from osusume_gen.render.addresses import paper_address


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
    desk.write("osusume.toml", 'sources = ["papers"]\nsite.name = "Reading room"\nsite.language = "ja"')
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


def test_the_labs_pages_cite_the_papers_and_a_mistake_leaves_the_old_site(desk, papers, mkdocs):
    key, address = papers[0]["id"], paper_address(papers[0]["id"])
    desk.write("osusume.toml", 'sources = ["papers"]\nsite.pages = "own"')
    desk.write("own/about.md", "# About")
    plain = (
        "[a](../osusume/terms.md) [b](../osusume/) [c](../../osusume/browse.html) [d](../osusume/about.md)"
    )
    desk.write("docs/people/sato.md", f"[@{key}] {plain} [e](index.md)")
    desk.write("docs/blog/posts/news.md", f"---\ndate: 2020-01-01\n---\n# News\n\n[@{key}]")
    desk.write("docs/blog/index.md", "# Blog")
    options = "[blog, osusume]\ntheme: {name: material, language: ja, features: [navigation.instant]}"
    options += "\nnav: [index.md, blog/index.md, {Read: [{Terms: osusume/terms.md}]}]"
    result = mkdocs(options)
    assert result.returncode == 0, result.stderr
    inside = [address, "terms.html", "index.html", "browse.html", "about.html"]
    links = parse(Path("site/people/sato/index.html")).xpath("//article//a")
    assert [(link.get("href"), link.get("target")) for link in links] == [
        *((f"../../osusume/{page}", "_self") for page in inside),
        ("../", None),
    ]
    site = desk.files("site")
    assert f'href="../osusume/{address}"'.encode() in site["blog/index.html"]
    assert b'href="osusume/terms.html"' in site["index.html"]
    assert parse(Path("site/osusume/index.html")).get("lang") == "ja"
    assert gzip.decompress(site["sitemap.xml.gz"]) == site["sitemap.xml"]
    for page in ("people/sato/", f"osusume/{address}"):
        assert site["sitemap.xml"].count(f"<loc>https://lab.example/{page}</loc>".encode()) == 1

    desk.write("docs/index.md", "---\ntitle: Lab\n---\n[@gone]\n[a](osusume/papers/gone.html)")
    result = mkdocs(options)
    assert result.returncode == 1
    assert f"{Path('docs/index.md')}:4: no paper matches 'gone'" in result.stderr
    assert f"{Path('docs/index.md')}:5: the site has no page 'papers/gone.html'" in result.stderr
    assert site.items() <= desk.files("site").items()
    assert not list(Path().glob(".site*"))


def test_an_absolute_link_starts_from_the_docs_where_mkdocs_is_told_so(desk, mkdocs):
    desk.write("docs/people/index.md", "[Terms](/osusume/terms.html)")
    result = mkdocs("[osusume]\nvalidation: {absolute_links: relative_to_docs}")
    assert result.returncode == 0, result.stderr
    assert parse(Path("site/people/index.html")).xpath("//a[.='Terms']/@href") == ["../osusume/terms.html"]


def test_mkdocs_serve_follows_citations_and_outlives_a_mistake(desk, papers, mkdocs):
    desk.write("mkdocs.yml", "site_name: Lab\nuse_directory_urls: false\nplugins: [osusume]")
    with socket.create_server(("127.0.0.1", 0)) as free:
        host = f"127.0.0.1:{free.getsockname()[1]}"
    command = [sys.executable, "-m", "mkdocs", "serve", "--livereload", "-a", host]

    def wait_for(words):
        assert any(words in line for line in server.stderr)

    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            wait_for("There is no corrections.toml yet")
            wait_for("Serving on")
            desk.write("docs/people/index.md", "[@gone]")
            wait_for("index.md:1: no paper matches 'gone'")
            desk.write("docs/people/index.md", f"[@{papers[0]['id']}]")
            wait_for("Documentation built")
            address = f"osusume/{paper_address(papers[0]['id'])}"
            with urlopen(f"http://{host}/people/index.html") as page:
                assert f'href="../{address}"'.encode() in page.read()
            with urlopen(f"http://{host}/{address}") as page:
                assert page.status == 200
        finally:
            server.terminate()


def test_corrections_beside_mkdocs_yml_apply_and_a_stale_one_passes_strict(desk, papers, mkdocs):
    desk.write("corrections.toml", f'[[hide]]\npaper = "{papers[0]["id"]}"\n[[hide]]\npaper = "gone"')
    result = mkdocs("[osusume]")
    assert result.returncode == 0, result.stderr
    assert "corrections.toml:3: nothing is hidden" in result.stderr
    assert [Path("site/osusume", paper_address(each["id"])).exists() for each in papers[:2]] == [False, True]


def test_a_page_that_comes_out_the_same_keeps_its_date(papers, mkdocs):
    page = Path("site/osusume", paper_address(papers[0]["id"]))
    assert mkdocs("[osusume]").returncode == 0
    written = page.stat().st_mtime_ns
    assert mkdocs("[osusume]").returncode == 0
    assert page.stat().st_mtime_ns == written
    assert not list(Path().glob(".site.*"))

import shutil
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from sites import listings, render, taught
from visitor import Visitor

from osusume_gen.search import Searchable, write_search_index


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """The starter site, out of a zip, in a folder with Japanese and a space in its name."""
    scratch = tmp_path_factory.mktemp("browser")
    (scratch / "pages").mkdir()
    about = "# About\n\nSee [the terms](terms.md) and `code`.\n\n!!! note\n    A note.\n\n| a |\n|---|\n| b |"
    (scratch / "pages/about.md").write_text(about, "utf-8")
    built = render(taught(), scratch / "built", jobs=2, language="ja", pages=str(scratch / "pages"))
    shutil.unpack_archive(shutil.make_archive(built, "zip", built), scratch / "論文 site")
    return scratch / "論文 site"


@pytest.fixture(scope="package")
def hosted(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site.parent)) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.as_uri().rpartition('/')[2]}/"
        server.shutdown()


@pytest.fixture
def visit(browser):
    """Opens a site in a fresh profile. Any console error, or request to another place, fails the test."""
    visitors = []

    def start(root, **options):
        root = root if isinstance(root, str) else f"{root.as_uri()}/"
        visitors.append(Visitor(browser.new_context(**options), root))
        return visitors[-1]

    yield start
    for visitor in visitors:
        visitor.page.context.close()
    for visitor in visitors:
        assert visitor.errors == []
        assert [address for address in visitor.requests if not address.startswith(visitor.root)] == []


@pytest.fixture(params=["from a disk", "over HTTP"])
def reader(request, visit, site, hosted):
    return visit(site if request.param == "from a disk" else hosted)


@pytest.fixture
def search_site(site, tmp_path):
    """Makes a search page for other papers, which need no analysis. All have the same `near` papers."""

    def make(papers, dictionary=None, near=(), related=None):
        shutil.copytree(site / "assets", tmp_path / "assets", dirs_exist_ok=True)
        shutil.copy(site / "search.html", tmp_path)
        shutil.rmtree(tmp_path / "search", ignore_errors=True)
        newest_first = sorted(papers, key=lambda paper: -(paper.year or 0))
        listed = [replace(listing, similar=near) for listing in listings(newest_first)]
        write_search_index(Searchable(listed, [], [], dictionary or {}, related or {}), tmp_path / "search")
        return tmp_path

    return make

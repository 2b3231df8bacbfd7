import re
import socket
from pathlib import Path

import pytest

from osusume_gen.actions.analyse import start_run
from osusume_gen.actions.write import build
from osusume_gen.config import open_project


@pytest.fixture
def server(desk, papers):
    desk.write("osusume.toml", 'site.name = "First name"')
    with desk.start("serve", "--port", 0) as process:
        yield process
        process.terminate()


def line_with(server, pattern):
    seen = []
    for line in server.stdout:
        if found := re.search(pattern, line):
            return found[0]
        seen.append(line)
    pytest.fail("".join(seen))


def test_the_preview_follows_changes_and_outlives_a_mistake(desk, server, browser):
    with browser.new_page() as page:
        page.goto(line_with(server, r"http://127\.0\.0\.1:\d+/"))
        assert "First name" in page.title()
        desk.write("osusume.toml", 'site.nmae = "Second name"')
        line_with(server, 'did you mean "name"')
        page.reload()
        assert "First name" in page.title()
        Path("own/styles").mkdir(parents=True)
        Path("own/styles/extra.css").write_bytes("/* 色 */".encode("cp932"))
        desk.write("osusume.toml", 'site.templates = "own"')
        line_with(server, "extra.css:1: not UTF-8")
        desk.write("own/frame/footer.html", "{{ 1 // 0 }}")
        Path("own/styles/extra.css").unlink()
        line_with(server, "by zero")
        desk.write("osusume.toml", 'site.name = "Second name"')
        page.wait_for_function("document.title.includes('Second name')")


def test_a_snippet_from_the_preview_corrects_its_page(desk, server, browser):
    with browser.new_page() as page:
        page.goto(line_with(server, r"http://127\.0\.0\.1:\d+/") + "topics/1.html")
        page.click("#correct summary")
        assert page.is_visible("#correct button")
        which = page.text_content("#correct pre").partition("name =")[0]
        desk.write("corrections.toml", f'{which}name = "Our own name"\n[[remove]]\nrecommend = "gone"')
        line_with(server, "corrections.toml:4: no paper matches 'gone'")
        page.wait_for_function("document.title.includes('Our own name')")


def test_a_site_that_is_built_over_a_preview_shows_no_keys(desk, papers):
    project, page = open_project([Path("papers.jsonl")]), Path("site/topics/1.html")
    for preview in (True, False):
        build(project, start_run(project, jobs=1), Path("site"), preview=preview)
        assert ("[[topic]]" in page.read_text("utf-8")) == preview


def test_a_port_in_use_is_explained(desk, papers):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in desk.run("serve", "--port", taken.getsockname()[1], status=1).stderr


def test_a_preview_without_a_project_says_that_corrections_need_one(desk, papers):
    with desk.start("serve", "papers.jsonl", "--port", 0) as server:
        try:
            assert "osusume-gen init" in line_with(server, "Corrections apply only in a project.*")
        finally:
            server.terminate()

from pathlib import Path

from sites import parse

from osusume_gen.render.addresses import paper_address


def links():
    return parse(Path("site/guide.html")).xpath("//article//a/@href")


def test_a_term_that_loses_its_page_does_not_stop_a_build_and_a_wrong_key_does(desk, papers):
    settings = 'sources = ["papers.jsonl"]\nsite.pages = "pages"\n'
    desk.write("osusume.toml", settings + 'terms.add = ["構文解析"]')
    desk.write("pages/guide.md", "[構文解析](term:)")
    assert desk.report("build", ".", "--out", "site")["warnings"] == []
    assert links()[0].startswith("terms/")

    desk.write("osusume.toml", settings + "terms.count = 0")
    for out in ("site", "site-with-no-past"):
        [warning] = desk.report("build", ".", "--out", out)["warnings"]
        assert "guide.md:1: the term '構文解析' has no page" in warning
    assert links() == ["search.html?q=%E6%A7%8B%E6%96%87%E8%A7%A3%E6%9E%90"]

    before = desk.files("site")
    desk.write("pages/guide.md", "\n[@gone]")
    assert "guide.md:2: no paper matches 'gone'" in desk.run("build", ".", "--out", "site", status=1).stderr
    assert desk.files("site") == before


def test_any_paper_of_a_library_can_be_cited_and_no_training_paper(desk, papers):
    far = {"id": "far", "title": "Tides of Neptune", "year": 1999, "url": "https://example.org/?a=1&copy=2"}
    desk.write("library.jsonl", [far, {"id": "bare", "title": "Moss"}, papers[0] | {"id": "copy"}])
    desk.write("private.jsonl", [{"id": "secret", "title": "A secret plan"}])
    sources = '{path = "library.jsonl", link_only = true}, {path = "private.jsonl", training_only = true}'
    desk.write("osusume.toml", f'sources = ["papers.jsonl", {sources}]\nsite.pages = "pages"')
    desk.write("pages/guide.md", "[@far; @bare; @copy]")
    desk.run("build", ".", "--out", "site")
    assert links() == [
        far["url"],
        "https://scholar.google.com/scholar?q=Moss",
        paper_address(papers[0]["id"]),
    ]
    desk.write("pages/guide.md", "[@secret]")
    assert "plan" not in desk.run("build", ".", "--out", "site", status=1).stderr


def test_citing_a_hidden_paper_names_the_correction_as_the_cause(desk, papers):
    desk.write("osusume.toml", 'sources = ["papers.jsonl"]\nsite.pages = "pages"')
    desk.write("corrections.toml", f'[[hide]]\npaper = "{papers[0]["id"]}"')
    desk.write("pages/guide.md", f"[@{papers[0]['id']}]")
    assert "is hidden by a correction" in desk.run("build", ".", "--out", "site", status=1).stderr

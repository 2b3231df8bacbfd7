import pytest

from osusume_gen.api import OsusumeError, Settings, analyse, read_papers
from osusume_gen.papers import language_of
from osusume_gen.rank import LISTS, ListSettings


def test_the_export_has_a_line_for_each_paper_and_term(desk, papers):
    desk.run("export", "papers.jsonl", "--out", "out")
    ids = sorted(paper["id"] for paper in papers)
    lines = desk.records("out/lists.jsonl")
    assert sorted(line["id"] for line in lines) == ids
    assert any(line["similar"] for line in lines)
    for line in lines:
        assert list(line) == ["id", *LISTS, "notes"]
        assert all(line[name] or line["notes"][name] for name in LISTS)
        for item in (item for name in LISTS for item in line[name]):
            assert set(item) - {"id"} == {"title", "score", "reason"}
            assert item.get("id", ids[0]) in ids
    assert [list(line) for line in desk.records("out/keywords.jsonl")] == [["id", "ja", "en"]] * len(ids)
    terms = desk.records("out/terms.jsonl")
    assert {tuple(term)[:4] for term in terms} == {("term", "language", "level", "score")}
    assert {key for term in terms for key in list(term)[4:]} <= {
        "translation",
        "definition",
        "definitions",
        "reading_path",
        "variants",
        "prerequisites",
    }


@pytest.mark.parametrize(
    ("title", "setting", "language"), [("構文解析", "", "ja"), ("Parsing", "", "en"), ("Parsing", "ja", "ja")]
)
def test_notes_are_in_the_sites_language(desk, title, setting, language):
    desk.write("project/papers.jsonl", [{"title": title}])
    desk.write("project/osusume.toml", f'site.language = "{setting}"' if setting else "")
    desk.run("export", "project", "--out", "out")
    assert language_of(desk.records("out/lists.jsonl")[0]["notes"]["similar"]) == language


def test_settings_choose_the_lists_and_their_length(desk, papers):
    desk.write("osusume.toml", 'sources = ["papers.jsonl"]\n[lists]\nnames = ["similar"]\nlength = 1')
    desk.run("export", ".", "--out", "out")
    lines = desk.records("out/lists.jsonl")
    assert {tuple(line) for line in lines} == {("id", "similar", "notes")}
    assert max(len(line["similar"]) for line in lines) == 1


def test_the_api_gives_the_exports_lists_and_writes_nothing(desk, papers):
    library = analyse(read_papers("papers.jsonl"))
    assert list(desk.files(".")) == ["papers.jsonl"]
    desk.run("export", "papers.jsonl", "--out", "out")
    for line, keywords in zip(
        desk.records("out/lists.jsonl"), desk.records("out/keywords.jsonl"), strict=True
    ):
        for name, items in library.lists(line["id"]).items():
            assert [(item.title, item.reason) for item in items] == [
                (i["title"], i["reason"]) for i in line[name]
            ]
        assert library.notes(line["id"]) == line["notes"]
        assert library.keywords(line["id"], "ja") == keywords["ja"]


def test_the_api_takes_a_source_and_settings(papers):
    library = analyse("papers.jsonl", Settings(lists=ListSettings(names=("latest",))))
    assert list(library.lists(papers[0]["id"])) == ["latest"]
    with pytest.raises(OsusumeError, match="each id only once"):
        analyse(library.papers * 2)

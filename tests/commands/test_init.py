import json
import subprocess
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest
import yaml

from osusume_gen.actions.origin import install_source
from osusume_gen.api import read_papers
from osusume_gen.config import open_project


def test_a_new_project_builds_with_its_workflows_own_command(desk, monkeypatch):
    desk.run("init", "研究室 $name")
    monkeypatch.chdir(next(Path().iterdir()))
    workflow = yaml.safe_load(Path(".github/workflows/publish.yml").read_bytes())
    (line,) = (
        step["run"] for step in workflow["jobs"]["build"]["steps"] if "osusume-gen" in step.get("run", "")
    )
    desk.run(*line.replace('"$SITE_URL"', "https://lab.example/papers/").split()[1:])
    site = desk.files("site")
    assert sum(name.startswith("papers/") for name in site) > 100
    assert "研究室" in site["about.html"].decode()
    assert b"https://lab.example/papers/" in site["sitemap.xml"]
    assert Path(".osusume-cache").is_dir()
    assert open_project(["."]).settings.glossary == "glossary.csv"


def test_the_users_papers_are_copied_and_later_ones_are_read_too(desk, papers):
    desk.write("more/one.jsonl", [{"title": "Parsing"}])
    desk.write("more/.env", "KEY=secret")
    desk.run("init", "project", "papers.jsonl", "more")
    assert set(desk.files("project/papers")) == {"papers.jsonl", "more/one.jsonl"}
    desk.write("project/papers/later.jsonl", [{"title": "Tagging"}])
    assert len(read_papers("project")) == len(papers) + 2


def test_a_folder_in_use_keeps_all_that_it_has(desk, papers):
    desk.write(".gitignore", "*.aux")
    desk.run("init", ".", "papers.jsonl")
    assert Path(".gitignore").read_text().splitlines()[:2] == ["*.aux", "/site/"]
    assert not Path("papers").exists()
    assert len(read_papers(".")) == len(papers)


@pytest.mark.parametrize("name", ["osusume.toml", "pages/about.md", "requirements.txt"])
def test_no_file_is_overwritten(desk, name):
    desk.write(f"project/{name}", "mine")
    desk.run("init", "project", status=1)
    assert desk.files("project") == {name: b"mine"}


@pytest.fixture
def installed_from(monkeypatch):
    def source(url, **more):
        monkeypatch.setattr(PathDistribution, "read_text", lambda *_: json.dumps({"url": url} | more))
        return install_source()

    return source


def test_the_workflow_installs_from_where_the_user_did(installed_from, tmp_path):
    pinned = installed_from("https://token@git.example/a/b", vcs_info={"commit_id": "abc"})
    assert pinned == "osusume-gen @ git+https://git.example/a/b@abc"
    for platform, runs_there in (("manylinux_2_28_x86_64", True), ("win_amd64", False)):
        (wheel := tmp_path / f"osusume_gen-1-cp311-cp311-{platform}.whl").touch()
        assert installed_from(wheel.as_uri()) == (wheel if runs_there else None)
    assert installed_from(tmp_path.as_uri()) is None


def test_a_clone_stands_for_its_origin(installed_from, tmp_path):
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    subprocess.run(["git", "remote", "add", "origin", "git@git.example:a/b.git"], cwd=tmp_path, check=True)
    found = installed_from(tmp_path.as_uri(), vcs_info={"commit_id": "abc"})
    assert found == "osusume-gen @ git+https://git.example/a/b.git@abc"


@pytest.mark.parametrize(("written", "copied"), [("false", False), ('"words/edict"', "new/edict")])
def test_the_glossary_and_the_dictionary_are_carried_over(desk, papers, written, copied):
    desk.write("words/terms.csv", "ja,en\n犬,dog")
    desk.write("words/edict", "犬 [いぬ] /dog/")
    desk.write(
        "osusume.toml", f'sources = ["papers.jsonl"]\nglossary = "words/terms.csv"\ndictionary = {written}'
    )
    desk.run("init", "new", ".")
    settings = open_project(["new"]).settings
    assert Path(settings.glossary).read_bytes() == Path("words/terms.csv").read_bytes()
    assert Path(settings.glossary) == Path("new/terms.csv")
    assert settings.dictionary == (copied and str(Path(copied)))


def add_to_settings(text):
    with Path("project/osusume.toml").open("a", encoding="utf-8") as settings:
        settings.write(text)


def test_a_source_can_be_added_as_the_manual_writes_it(desk, papers):
    desk.run("init", "project", "papers.jsonl")
    desk.write("project/papers/talks.csv", "title\nTides in Ports")
    add_to_settings('[[sources]]\npath = "papers/talks.csv"\nyear = 1901\n')
    assert [paper.own_title for paper in read_papers("project") if paper.year == 1901] == ["Tides in Ports"]


def test_the_settings_of_each_source_are_carried_over(desk):
    desk.write("old/a.csv", "お題\n港の潮位")
    desk.write("old/b.csv", "title\nSilt")
    first = '{ path = "a.csv", columns = { "お題" = "title" }, year = 2020 }'
    desk.write("old/osusume.toml", f'sources = [{first}, {{ path = "b.csv", year = 2021 }}]')
    desk.run("init", "project", "old")
    assert {(each.own_title, each.year) for each in read_papers("project")} == {
        ("港の潮位", 2020),
        ("Silt", 2021),
    }


def test_named_files_with_unknown_headers_start_a_project_and_wait_for_columns(desk):
    desk.write("2023.csv", "番号,お題\n1,港の潮位")
    desk.write("2024.json", json.dumps({"talks": [{"番号": "1", "お題": "湖底の測量"}]}))
    said = desk.run("init", "project", "2023.csv", "2024.json").output
    assert said.count("To do: ") == said.count("'番号', 'お題'") == 2
    desk.run("import", "project", status=1)
    settings = Path("project/osusume.toml").read_text("utf-8")
    desk.write("project/osusume.toml", settings.replace('# columns = { "HEADER"', 'columns = { "お題"', 2))
    assert {paper.own_title for paper in read_papers("project")} == {"港の潮位", "湖底の測量"}


def test_a_folders_files_with_unknown_headers_are_named_and_never_copied(desk):
    desk.write("all/talks.csv", "title\nTides in Ports")
    desk.write("all/members.json", json.dumps([{"mail": "hana@example.org"}]))
    assert f"Not copied: {Path('all/members.json')}" in desk.run("init", "project", "all").output
    assert set(desk.files("project/papers")) == {"all/talks.csv"}
    desk.write("all/members.csv", "mail,fee\nhana@example.org,1")
    assert "each file of papers by its name" in desk.run("init", "other", "all", status=1).output
    assert not Path("other").exists()

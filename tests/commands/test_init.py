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

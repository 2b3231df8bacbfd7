import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import sudachidict_core

BUILD = "build", "papers.jsonl", "--out", "site", "--zip", "site.zip"


def test_the_bytes_do_not_depend_on_jobs_zip_cache_folder_or_hash_seed(desk, papers):
    desk.run(*BUILD, "--jobs", 2)
    cached = desk.report("build", "papers.jsonl", "--out", "cached", "--jobs", 1)
    assert set(cached["seconds"]) - set(cached["cached"]) == {"check", "pages"}
    desk.write("elsewhere/renamed.jsonl", papers)
    other = "build", "renamed.jsonl", "--out", "cold", "--zip", "cold.zip", "--jobs", 1, "--no-cache"
    process = desk.start(
        *other, cwd="elsewhere", env=os.environ | {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"}
    )
    assert process.communicate()[0]
    assert desk.files("site") == desk.files("cached") == desk.files("elsewhere/cold")
    assert Path("site.zip").read_bytes() == Path("elsewhere/cold.zip").read_bytes()
    assert not Path("elsewhere/.osusume-cache").exists()


def test_the_zip_holds_the_site_and_none_of_the_users_files(desk, papers):
    desk.run(*BUILD[:4])
    site = desk.files("site")
    desk.write("site/.git/config", "secret")
    desk.run(*BUILD)
    with ZipFile("site.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == site
    assert Path("site/.git/config").read_text() == "secret"


def test_an_output_is_left_alone_only_while_it_is_intact(desk, papers):
    desk.run(*BUILD)
    site, written = desk.files("site"), Path("site/index.html").stat().st_mtime_ns
    Path("papers.jsonl").touch()
    report = desk.report(*BUILD)
    assert (report["unchanged"], report["papers"]) == (True, len(papers))
    assert Path("site/index.html").stat().st_mtime_ns == written
    for spoil in (Path("site/search.html").unlink, Path("site/index.html").touch, Path("site.zip").unlink):
        spoil()
        assert not desk.report(*BUILD)["unchanged"]
        assert desk.files("site") == site
    assert Path("site.zip").exists()


def test_a_changed_page_or_setting_renders_again_without_analysing(desk, papers):
    desk.write("pages/about.md", "# First")
    desk.write("osusume.toml", 'site.pages = "pages"')
    desk.run("build", ".", "--out", "site")
    desk.write("pages/about.md", "# Second")
    assert "topics" in desk.report("build", ".", "--out", "site")["cached"]
    assert b"Second" in desk.files("site")["about.html"]
    desk.write("osusume.toml", 'site.name = "Renamed"')
    assert "topics" in desk.report("build", ".", "--out", "site")["cached"]
    assert b"Renamed" in desk.files("site")["index.html"]


def test_a_damaged_cache_is_rebuilt(desk, papers):
    export = "export", "papers.jsonl", "--out"
    desk.run(*export, "first")
    for name, data in desk.files(".osusume-cache").items():
        Path(".osusume-cache", name).write_bytes(data[:-1])
    assert desk.report(*export, "second")["cached"] == []
    assert "topics" in desk.report(*export, "third")["cached"]
    assert desk.files("first") == desk.files("second") == desk.files("third")


def test_a_removed_paper_leaves_no_trace_and_the_others_keep_their_addresses(desk, papers):
    retracted = {"id": "zyzzyva-1", "title": "Zyzzyva parsing", "authors": [{"en": "Zed Zyzzyva"}]}
    desk.write("papers.jsonl", [retracted, *papers])
    desk.run(*BUILD)
    before = desk.files("site")
    assert any(b"zyzzyva" in data.lower() for data in before.values())
    desk.write("papers.jsonl", papers)
    desk.run(*BUILD)
    with ZipFile("site.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == desk.files("site")
    assert not any(b"zyzzyva" in data.lower() for data in desk.files("site").values())
    assert {name for name in desk.files("site") if name.startswith("papers/")} < set(before)


def test_a_changed_user_dictionary_is_read_again(desk, papers):
    core = Path(sudachidict_core.__file__).parent / "resources" / "system.dic"
    desk.write("osusume.toml", 'sources = ["papers.jsonl"]\ntext.user_dictionary = "user.dic"')
    desk.write(
        "user.csv", "機械翻訳,4786,4786,-5000,機械翻訳,名詞,固有名詞,一般,*,*,*,ヨミ,機械翻訳,*,*,*,*,*\n"
    )
    compiler = sys.executable, "-c", "from sudachipy.command_line import main; main()"
    subprocess.run([*compiler, "ubuild", "-s", core, "user.csv"], capture_output=True, check=True)
    desk.run("export", ".", "--out", "first")
    assert "text" in desk.report("export", ".", "--out", "second")["cached"]
    desk.write("user.dic", "no longer a dictionary")
    assert "user.dic" in desk.run("export", ".", "--out", "second", status=1).stderr


def test_a_stage_gives_the_same_from_cached_inputs_as_from_fresh_ones(desk, papers):
    export = "export", "papers.jsonl", "--out"
    stages = set(desk.report(*export, "cold")["seconds"]) - {"check", "export"}
    for stage in stages:
        shutil.rmtree(Path(".osusume-cache", stage))
        assert set(desk.report(*export, stage)["cached"]) == stages - {stage}
        assert desk.files(stage) == desk.files("cold")


def test_the_site_is_as_open_to_a_web_server_as_any_new_folder(desk, papers):
    desk.run(*BUILD[:4])
    desk.write("usual/file", "")
    modes = {path.stat().st_mode for path in [Path("site"), *Path("site").rglob("*")]}
    assert modes == {Path("usual").stat().st_mode, Path("usual/file").stat().st_mode}

import itertools
import multiprocessing
import os
import sys
from pathlib import Path

import pytest

from osusume_gen.errors import OsusumeError
from osusume_gen.output import folder
from osusume_gen.output.folder import MARKER, claimed, mark, replacing_folder
from osusume_gen.storage import atomic

OLD = {"index.html": "old", "papers/a.html": "old a", "authors/gone.html": "old"}
NEW = {"index.html": "new", "papers/b.html": "new b"}
USERS = {".git/objects/ab/cd": "object", "CNAME": "papers.example.org", "papers/slides.pdf": "slides"}


def put(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def held(root):
    files = (file for file in root.rglob("*") if file.is_file() and file.name != MARKER)
    return {file.relative_to(root).as_posix(): file.read_text() for file in files}


def write(out, files):
    with claimed(out) as place, replacing_folder(place) as draft:
        put(draft, files)
        mark(draft)


@pytest.fixture(params=["in one step", "by two renames"])
def out(request, tmp_path, monkeypatch):
    if request.param == "by two renames":
        monkeypatch.setattr(folder, "exchange", lambda *_: False)
    write(tmp_path / "site", OLD)
    put(tmp_path / "site", USERS)
    return tmp_path / "site"


def hold_open(monkeypatch, out, refusals):
    """As Windows does, refuses to rename the folder while a file in it is open."""
    replace, tries = Path.replace, itertools.count()

    def refusing(source, target):
        if source == out and next(tries) < refusals:
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(folder, "exchange", lambda *_: False)
    monkeypatch.setattr(atomic, "RENAME_WAITS", (0, 0, 0))
    monkeypatch.setattr(Path, "replace", refusing)


def test_a_file_that_is_open_for_a_moment_only_delays_the_swap(out, monkeypatch):
    hold_open(monkeypatch, out, refusals=3)
    write(out, NEW)
    assert held(out) == NEW | USERS


def test_a_file_that_stays_open_leaves_the_old_folder_whole(out, monkeypatch):
    hold_open(monkeypatch, out, refusals=4)
    with pytest.raises(OsusumeError, match="close any program"):
        write(out, NEW)
    assert held(out) == OLD | USERS
    assert list(out.parent.iterdir()) == [out]


def test_our_old_files_go_and_the_users_stay(out):
    (out / ".git" / "refs").mkdir()
    write(out, NEW)
    assert held(out) == NEW | USERS
    assert (out / ".git" / "refs").is_dir()
    assert not (out / "authors").exists()
    assert list(out.parent.iterdir()) == [out]


def test_the_users_files_stay_on_a_disk_with_no_links(out, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "hardlink_to", refuse)
    write(out, NEW)
    assert held(out) == NEW | USERS


@pytest.mark.parametrize("name", ["CNAME", "CNAME/inside.html", ".git"])
def test_a_users_file_is_never_overwritten(out, name):
    with pytest.raises(OsusumeError, match="is yours"):
        write(out, {name: "ours"})
    assert held(out) == OLD | USERS


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_links_are_kept_and_never_followed(out, tmp_path):
    put(tmp_path / "elsewhere", {"thesis.tex": "years"})
    (out / "link").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "public").symlink_to(out)
    write(tmp_path / "public", NEW)
    assert (tmp_path / "public").is_symlink()
    assert (out / "link").is_symlink()
    assert (out / "index.html").read_text() == "new"
    assert held(tmp_path / "elsewhere") == {"thesis.tex": "years"}


def test_a_failure_leaves_the_old_folder_and_no_draft(out):
    with pytest.raises(FileExistsError):
        write(out, {"a": "a file", "a/b": "and a folder"})
    assert held(out) == OLD | USERS
    assert list(out.parent.iterdir()) == [out]


@pytest.mark.parametrize("files", [{"thesis.tex": "years"}, {".git/HEAD": "ref"}, {MARKER: "?", "a": "b"}])
def test_a_folder_that_is_not_ours_is_refused_untouched(tmp_path, files):
    put(tmp_path / "site", files)
    before = held(tmp_path)
    with pytest.raises(OsusumeError, match="did not write it"):
        write(tmp_path / "site", NEW)
    assert held(tmp_path) == before


def write_and_die(out, step):
    """Python announces each operation on a file just before it does it."""
    steps = itertools.count()

    def die(event, _):
        if event.startswith(("os.", "open", "shutil.", "ctypes.")) and next(steps) == step:
            os._exit(9)

    sys.addaudithook(die)
    write(out, NEW)


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_death_at_every_step_leaves_a_whole_folder_and_the_next_run_cleans_up(out, request):
    outcomes = set()
    for step in itertools.count():
        process = multiprocessing.get_context("fork").Process(target=write_and_die, args=(out, step))
        process.start()
        process.join()
        if "by two renames" in request.node.name and not out.exists():
            with claimed(out):
                assert held(out) == OLD | USERS
        assert held(out) in (OLD | USERS, NEW | USERS)
        outcomes.add((process.exitcode, held(out)["index.html"]))
        write(out, OLD)
        assert list(out.parent.iterdir()) == [out]
        if process.exitcode != 9:
            break
    assert outcomes == {(9, "old"), (9, "new"), (0, "new")}

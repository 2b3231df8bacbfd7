import os

import pytest

from osusume_gen.storage.small_files import DraftFolder


@pytest.fixture
def draft(tmp_path):
    for name in ("old", "new"):
        (tmp_path / name).mkdir()
    (tmp_path / "old/page").write_bytes(b"same")
    return DraftFolder(tmp_path / "new", tmp_path / "old")


@pytest.mark.parametrize("content", [b"same", b"some", b"sam", b"same and more", b""])
def test_only_an_unchanged_file_is_shared_and_the_old_one_is_never_changed(draft, content):
    draft.write("page", content)
    assert (draft.path / "page").read_bytes() == content
    assert (draft.previous / "page").read_bytes() == b"same"
    assert (draft.path / "page").samefile(draft.previous / "page") == (content == b"same")


def test_a_symbolic_link_is_not_carried_over(draft):
    (draft.previous / "link").symlink_to("page")
    draft.write("link", b"same")
    assert (draft.path / "link").lstat().st_ino != (draft.previous / "link").lstat().st_ino
    assert not (draft.path / "link").samefile(draft.previous / "page")


def test_a_disk_without_links_gets_a_copy(draft, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    draft.write("page", b"same")
    assert (draft.path / "page").read_bytes() == b"same"

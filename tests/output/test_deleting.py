import pytest

from osusume_gen.output.deleting import delete_folder


def filled(folder, files=3):
    (folder / "inner").mkdir(parents=True)
    for number in range(files):
        (folder / "inner" / f"{number}.html").write_text("page")
    return folder


def test_every_file_goes_however_many_there_are(tmp_path):
    delete_folder(filled(tmp_path / "site", 250))
    assert not list(tmp_path.iterdir())


def test_what_a_link_leads_to_is_left_alone(tmp_path):
    site, theirs = filled(tmp_path / "site"), filled(tmp_path / "theirs")
    (site / "folder").symlink_to(theirs)
    (site / "file").symlink_to(theirs / "inner/0.html")
    delete_folder(site)
    assert not site.exists()
    assert len(list(theirs.rglob("*.html"))) == 3


def test_a_folder_that_is_itself_a_link_is_refused_whole(tmp_path):
    theirs = filled(tmp_path / "theirs")
    (tmp_path / "site").symlink_to(theirs)
    with pytest.raises(OSError):  # noqa: PT011 (its words vary with Python's version)
        delete_folder(tmp_path / "site")
    assert len(list(theirs.rglob("*.html"))) == 3

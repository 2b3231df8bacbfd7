import shutil
import subprocess
from io import BytesIO
from zipfile import ZipFile

import pytest

from osusume_gen.output import archive as zip_format
from osusume_gen.output.archive import write_zip


def test_a_zip_holds_each_file_in_order_whatever_the_jobs(tmp_path):
    files = {f"{number}.html": b"page " * number for number in range(2050)} | {"研究室.txt": b"\x00\xff"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    one, three = BytesIO(), BytesIO()
    assert write_zip(tmp_path, list(files), one, jobs=1) == len(one.getvalue())
    write_zip(tmp_path, list(files), three, jobs=3)
    assert one.getvalue() == three.getvalue()
    with ZipFile(one) as archive:
        assert [(name, archive.read(name)) for name in archive.namelist()] == list(files.items())


@pytest.mark.parametrize("limits", [{}, {"MOST_FILES": 2}, {"LARGEST_SIZE": 100}])
def test_other_programs_read_it_with_and_without_zip64(tmp_path, monkeypatch, limits):
    for name, limit in limits.items():
        monkeypatch.setattr(zip_format, name, limit)
    files = {"empty": b"", "long": bytes(range(256)), "late": b"page"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    with (tmp_path / "site.zip").open("wb") as stream:
        write_zip(tmp_path, list(files), stream, jobs=1)
    assert (b"PK\6\6" in (tmp_path / "site.zip").read_bytes()) == bool(limits)
    with ZipFile(tmp_path / "site.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == files
    if not shutil.which("unzip"):
        pytest.skip("unzip is not installed")
    assert subprocess.check_output(["unzip", "-p", tmp_path / "site.zip"]) == b"".join(files.values())

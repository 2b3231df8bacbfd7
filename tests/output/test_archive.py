from io import BytesIO
from zipfile import ZipFile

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

"""The site as a zip that has the same bytes on every run."""

from collections.abc import Iterable
from pathlib import Path
from stat import S_IFREG
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def write_zip(folder: Path, names: Iterable[str], stream: BinaryIO) -> int:
    """Returns the size of the packed files."""
    with ZipFile(stream, "w") as archive:
        for name in names:
            entry = ZipInfo(name)
            entry.external_attr = (S_IFREG | 0o644) << 16
            archive.writestr(entry, (folder / name).read_bytes(), ZIP_DEFLATED, compresslevel=2)
    return archive.start_dir

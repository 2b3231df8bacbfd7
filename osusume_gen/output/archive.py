"""The site as a zip that has the same bytes on every run."""

from collections.abc import Sequence
from pathlib import Path
from stat import S_IFREG
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import deflate

from osusume_gen.parallel import batches, thread_map

_FILES_A_TASK = 100
_FILES_IN_MEMORY = 2000


def write_zip(folder: Path, names: Sequence[str], stream: BinaryIO, jobs: int) -> int:
    """Returns the zip's size. zipfile would compress on one thread, so it writes only the headers."""

    def pack(some: Sequence[str]) -> list[tuple[ZipInfo, bytearray]]:
        return [_packed(name, (folder / name).read_bytes()) for name in some]

    with ZipFile(stream, "w") as archive:
        for held in (names[span] for span in batches(len(names), _FILES_IN_MEMORY)):
            for task in thread_map(pack, [held[span] for span in batches(len(held), _FILES_A_TASK)], jobs):
                for entry, data in task:
                    entry.header_offset = archive.start_dir
                    archive.start_dir += stream.write(entry.FileHeader() + data)
                    archive.filelist.append(entry)
    return stream.tell()


def _packed(name: str, content: bytes) -> tuple[ZipInfo, bytearray]:
    # libdeflate's fastest level packs pages smaller than zlib's second, in half the time.
    data = deflate.deflate_compress(content, 1)
    entry = ZipInfo(name)
    entry.external_attr = (S_IFREG | 0o644) << 16
    entry.compress_type, entry.CRC = ZIP_DEFLATED, deflate.crc32(content)
    entry.file_size, entry.compress_size = len(content), len(data)
    return entry, data

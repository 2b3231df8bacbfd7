"""The site as a zip that has the same bytes on every run.

`zipfile` compresses on one thread and cannot be given compressed data, so the format's records are written here.
The section numbers are those of PKWARE's APPNOTE.TXT, version 6.3.
"""

import struct
from collections.abc import Iterator, Sequence
from pathlib import Path
from stat import S_IFREG
from typing import BinaryIO, NamedTuple

import deflate

from osusume_gen.parallel import batches, thread_map

_FILES_A_TASK = 100
_FILES_IN_MEMORY = 2000

LARGEST_SIZE = 2**31 - 1
"""A larger size or offset needs Zip64. The fields have 32 bits, but some readers take them as signed."""
MOST_FILES = 2**16 - 2
_SEE_ZIP64 = 0xFFFFFFFF
_VERSION, _ZIP64_VERSION = 20, 45
_MADE_ON_UNIX = 3 << 8
_UTF8_NAME = 1 << 11
_DEFLATED = 8
_TIME, _DATE = 0, 1 << 5 | 1  # The first moment of 1980, where MS-DOS dates begin.
_PERMISSIONS = (S_IFREG | 0o644) << 16


class _Entry(NamedTuple):
    name: bytes
    crc: int
    size: int
    compressed: bytearray


def write_zip(folder: Path, names: Sequence[str], stream: BinaryIO, jobs: int) -> int:
    """Returns the zip's size."""
    directory, offset = bytearray(), 0
    for entry in _entries(folder, names, jobs):
        directory += _directory_header(entry, offset)
        offset += stream.write(_local_header(entry) + entry.compressed)
    return offset + stream.write(directory + _end_records(len(names), len(directory), offset))


def _entries(folder: Path, names: Sequence[str], jobs: int) -> Iterator[_Entry]:
    def compress(some: Sequence[str]) -> list[_Entry]:
        return [_compressed(name, (folder / name).read_bytes()) for name in some]

    for held in (names[span] for span in batches(len(names), _FILES_IN_MEMORY)):
        for entries in thread_map(compress, [held[span] for span in batches(len(held), _FILES_A_TASK)], jobs):
            yield from entries


def _compressed(name: str, content: bytes) -> _Entry:
    # libdeflate's fastest level packs pages smaller than zlib's second, in half the time.
    return _Entry(name.encode(), deflate.crc32(content), len(content), deflate.deflate_compress(content, 1))


def _local_header(entry: _Entry) -> bytes:
    """Section 4.3.7."""
    sizes = entry.size, len(entry.compressed)
    zip64 = _zip64_field(*sizes) if max(sizes) > LARGEST_SIZE else b""
    return b"PK\3\4" + _shared_fields(entry, zip64) + entry.name + zip64


def _directory_header(entry: _Entry, offset: int) -> bytes:
    """Section 4.3.12. `offset` is where the entry's local header starts."""
    numbers = entry.size, len(entry.compressed), offset
    zip64 = _zip64_field(*numbers) if max(numbers) > LARGEST_SIZE else b""
    made_by = struct.pack("<H", _MADE_ON_UNIX | (_ZIP64_VERSION if zip64 else _VERSION))
    # The zeros are the comment's length, the disk's number and the internal attributes.
    place = struct.pack("<3H2I", 0, 0, 0, _PERMISSIONS, _SEE_ZIP64 if zip64 else offset)
    return b"PK\1\2" + made_by + _shared_fields(entry, zip64) + place + entry.name + zip64


def _shared_fields(entry: _Entry, zip64: bytes) -> bytes:
    """What both headers hold, from the version that is needed to the length of the extra field."""
    version, flags = _ZIP64_VERSION if zip64 else _VERSION, 0 if entry.name.isascii() else _UTF8_NAME
    sizes = (_SEE_ZIP64, _SEE_ZIP64) if zip64 else (len(entry.compressed), entry.size)
    lengths = len(entry.name), len(zip64)
    return struct.pack("<5H3I2H", version, flags, _DEFLATED, _TIME, _DATE, entry.crc, *sizes, *lengths)


def _zip64_field(*numbers: int) -> bytes:
    """Section 4.5.3: the extra field with the id 1, for numbers that a header has no room for."""
    return struct.pack(f"<2H{len(numbers)}Q", 1, 8 * len(numbers), *numbers)


def _end_records(files: int, size: int, offset: int) -> bytes:
    """Sections 4.3.14 to 4.3.16, which give the directory's size and offset. The zeros are disk numbers."""
    zip64 = b""
    if files > MOST_FILES or max(size, offset) > LARGEST_SIZE:
        record = struct.pack("<2H2I4Q", _ZIP64_VERSION, _ZIP64_VERSION, 0, 0, files, files, size, offset)
        locator = b"PK\6\7" + struct.pack("<IQI", 0, offset + size, 1)
        zip64 = b"PK\6\6" + struct.pack("<Q", len(record)) + record + locator
    files, size, offset = min(files, 0xFFFF), min(size, _SEE_ZIP64), min(offset, _SEE_ZIP64)
    return zip64 + b"PK\5\6" + struct.pack("<4H2IH", 0, 0, files, files, size, offset, 0)

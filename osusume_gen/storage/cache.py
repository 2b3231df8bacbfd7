"""Bytes kept between runs. Losing any of them costs only time."""

import os
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from osusume_gen.storage.atomic import locked

KEPT = 3
"""Entries kept under one name: the most recently used."""
_CHECK_SIZE = 4


@dataclass(frozen=True)
class Cache:
    folder: Path

    def get(self, name: str, key: str) -> memoryview | None:
        """None where the entry is absent or damaged. The memory is writable, and aligned for arrays."""
        entry = self.folder / name / key
        try:
            stored = np.fromfile(entry, np.uint8).data
            os.utime(entry)
        except OSError:
            return None
        data = stored[:-_CHECK_SIZE]
        return data if stored[-_CHECK_SIZE:] == _check(key, data) else None

    def put(self, name: str, key: str, *parts: bytes | memoryview) -> None:
        shelf = self.folder / name
        # A full or read-only disk must not fail a run, and an entry that is cut short fails its check.
        with suppress(OSError), locked(shelf):
            (self.folder / ".gitignore").write_bytes(b"*\n")
            shelf.mkdir(exist_ok=True)
            newest_first = sorted(shelf.iterdir(), key=lambda entry: entry.stat().st_mtime_ns, reverse=True)
            for entry in newest_first[KEPT - 1 :]:
                entry.unlink()
            with (shelf / key).open("wb") as stream:
                stream.writelines([*parts, _check(key, *parts)])


def _check(key: str, *parts: bytes | memoryview) -> bytes:
    checksum = zlib.crc32(key.encode())
    for part in parts:
        checksum = zlib.crc32(part, checksum)
    return checksum.to_bytes(_CHECK_SIZE)

"""Bytes kept between runs. Losing any of them costs only time."""

import os
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from osusume_gen.storage.atomic import locked

KEPT = 3
"""Entries kept under one name: the most recently used."""
_CHECK_SIZE = 4


@dataclass(frozen=True)
class Cache:
    folder: Path

    def get(self, name: str, key: str) -> memoryview | None:
        """None where the entry is absent or damaged."""
        entry = self.folder / name / key
        try:
            stored = memoryview(entry.read_bytes())
            os.utime(entry)
        except OSError:
            return None
        data = stored[_CHECK_SIZE:]
        return data if stored[:_CHECK_SIZE] == _check(key, data) else None

    def put(self, name: str, key: str, data: bytes) -> None:
        shelf = self.folder / name
        # A full or read-only disk must not fail a run, and an entry that is cut short fails its check.
        with suppress(OSError), locked(shelf):
            (self.folder / ".gitignore").write_bytes(b"*\n")
            shelf.mkdir(exist_ok=True)
            newest_first = sorted(shelf.iterdir(), key=lambda entry: entry.stat().st_mtime_ns, reverse=True)
            for entry in newest_first[KEPT - 1 :]:
                entry.unlink()
            with (shelf / key).open("wb") as stream:
                stream.writelines([_check(key, data), data])


def _check(key: str, data: bytes | memoryview) -> bytes:
    return zlib.crc32(data, zlib.crc32(key.encode())).to_bytes(_CHECK_SIZE)

"""Replacing a file or a folder in one step, so that neither a reader nor a crash meets half of it."""

import ctypes
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock

RENAME_WAITS = (0.05, 0.1, 0.2, 0.5, 1, 1, 2, 2, 3) if sys.platform == "win32" else ()
"""The seconds between tries."""


def beside(path: Path, purpose: str) -> Path:
    """A hidden name on the same disk. It is fixed, so that a run finds what a killed one left."""
    return path.with_name(f".{path.name}.osusume-{purpose}")


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Waits until no other run is writing `path`. The system frees the lock of a run that dies."""
    lock = beside(path, "lock")
    lock.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(lock):
        try:
            yield
        finally:
            # A waiter sees that its file has gone and makes a new one. On Windows, filelock removes it.
            with suppress(OSError):
                lock.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream that becomes the file `path` when the block ends without an error."""
    if path.exists() and not path.is_file():
        # A pipe or a device, such as /dev/stdout, is written to and never replaced.
        with path.open("wb") as stream:
            yield stream
        return
    path = path.resolve()
    draft = beside(path, "new")
    with locked(path):
        try:
            with draft.open("wb") as stream:
                yield stream
            rename(draft, path)
        finally:
            draft.unlink(missing_ok=True)


def rename(source: Path, target: Path) -> None:
    """Windows refuses while a file is open, as it often is for a moment in a virus scanner or an indexer."""
    for seconds in RENAME_WAITS:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(seconds)
    source.replace(target)


def exchange(first: Path, second: Path) -> bool:
    """Swaps two folders in one step. False, with nothing changed, where the system cannot."""
    names = os.fsencode(first), os.fsencode(second)
    swap, working_folder = 2, -100  # RENAME_EXCHANGE or RENAME_SWAP, and AT_FDCWD
    if sys.platform == "linux":
        rename = getattr(ctypes.CDLL(None), "renameat2", None)
        return bool(rename and rename(working_folder, names[0], working_folder, names[1], swap) == 0)
    if sys.platform == "darwin":
        return bool(ctypes.CDLL(None).renamex_np(*names, swap) == 0)
    return False

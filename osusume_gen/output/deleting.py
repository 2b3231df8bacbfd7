"""Deleting a folder of many small files, such as the site that a new one has replaced."""

import os
import shutil
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from osusume_gen.parallel import batches, thread_map

_THREADS = 32
"""Deleting a file waits on the disk, and a disk answers many requests as soon as one."""
_FILES_IN_A_TASK = 100


def delete_folder(folder: Path) -> None:
    """Links are deleted, and what they lead to is left alone."""
    if not folder.exists():
        return
    files = list(_files_within(folder))
    thread_map(_try_deleting, (files[span] for span in batches(len(files), _FILES_IN_A_TASK)), _THREADS)
    try:
        shutil.rmtree(folder)
    except PermissionError:
        # A read-only folder forbids it and, on Windows, so does a read-only file, as Git's objects are.
        for inside, _, names in os.walk(folder):
            for name in [".", *names] if sys.platform == "win32" else ["."]:
                Path(inside, name).chmod(stat.S_IRWXU)
        shutil.rmtree(folder)


def _files_within(folder: Path) -> Iterator[str]:
    for inside, subfolders, names in os.walk(folder.parent.resolve() / folder.name):
        # `os.walk` would follow a link that it starts at, and a Windows junction anywhere.
        if Path(inside).resolve() == Path(inside):
            yield from (f"{inside}/{name}" for name in names)
        else:
            subfolders.clear()


def _try_deleting(files: Sequence[str]) -> None:
    for file in files:
        with suppress(OSError):  # `rmtree` tries again, and tells why it cannot.
            os.unlink(file)  # noqa: PTH108 (a Path costs more than the call)

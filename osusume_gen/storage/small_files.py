"""Writing the many thousands of small files that make a site.

Paths are strings and files are unbuffered, since a Path or a buffer costs about as much as the writing.
"""

import io
import os
import stat
from pathlib import Path
from typing import NamedTuple


class DraftFolder(NamedTuple):
    """A new folder that is being filled, and the `previous` one that it will replace, which is never changed."""

    path: Path
    previous: Path | None = None

    def subfolder(self, name: str) -> "DraftFolder":
        return DraftFolder(self.path / name, self.previous and self.previous / name)

    def write(self, name: str, content: bytes) -> None:
        """Each name may be written once only, as the file may be shared with the previous folder.

        A file that has not changed becomes a hard link. That spares the disk both the writing and the deleting,
        and the file keeps its date, so that programs which upload a site can skip it.
        """
        path = f"{self.path}/{name}"
        if self.previous and _link_if_same(f"{self.previous}/{name}", path, content):
            return
        with io.FileIO(path, "w") as file:
            written = file.write(content)
            while written < len(content):
                written += file.write(content[written:])


def _link_if_same(old: str, new: str, content: bytes) -> bool:
    try:
        status = os.lstat(old)
        if not stat.S_ISREG(status.st_mode) or status.st_size != len(content):
            return False
        with io.FileIO(old) as file:
            if file.read(len(content)) != content:
                return False
        os.link(old, new)
    except OSError:  # There is no such file, or the disk has no links.
        return False
    return True

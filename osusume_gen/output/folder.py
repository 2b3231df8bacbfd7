"""The output folder. A run drafts a new one beside it, and swaps the two when the draft is whole.

A marker in the folder lists the files that the run wrote. Every other file there is the user's, and stays.
"""

import filecmp
import os
import posixpath
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from osusume_gen.errors import OsusumeError
from osusume_gen.output.deleting import delete_folder
from osusume_gen.storage.atomic import beside, exchange, locked, rename

MARKER = ".osusume-output"
# File managers leave these unasked, and Git needs a placeholder to keep an empty folder.
_CLUTTER = re.compile(
    r"\.DS_Store|\._.*|\.localized|Icon\r|(eh)?Thumbs\.db|desktop\.ini|\.directory|\.(git|hg)?keep",
    re.IGNORECASE,
)


class _Marker(msgspec.Struct):
    format: int
    files: list[str]


def mark(draft: Path) -> list[str]:
    """Declares all that is in the draft ours. Returns the names, the marker's among them."""
    names = [MARKER]
    for folder, _, files in os.walk(draft):
        inside = Path(folder).relative_to(draft).parts
        names += ("/".join((*inside, file)) for file in files)
    names.sort()
    (draft / MARKER).write_bytes(msgspec.json.encode(_Marker(format=1, files=names)))
    return names


def listed_files(marker: bytes) -> list[str]:
    return msgspec.json.decode(marker, type=_Marker).files


def written_files(out: Path) -> list[str]:
    """What an earlier run wrote in `out`. Refuses anything but such a folder, an empty one, or nothing."""
    if not out.exists():
        return []
    if not out.is_dir():
        raise OsusumeError(f"{out} is a file; the output needs a folder")
    if all(_CLUTTER.fullmatch(entry.name) and entry.is_file() for entry in out.iterdir()):
        return []
    try:
        return listed_files((out / MARKER).read_bytes())
    except (FileNotFoundError, msgspec.DecodeError):
        raise OsusumeError(
            f"{out} is not empty, and osusume-gen did not write it, so it is left as it is; "
            "name a new or empty folder"
        ) from None


@contextmanager
def claimed(out: Path) -> Iterator[Path]:
    """The real place of `out`, which no other run touches until the block ends."""
    place = out.resolve()
    with locked(place):
        _recover(place)
        written_files(out)
        try:
            yield place
        finally:
            _recover(place)


def _recover(out: Path) -> None:
    """Clears away the draft and the replaced folder, whatever point a run had reached."""
    old = beside(out, "old")
    if old.exists() and not out.exists():
        rename(old, out)
    delete_folder(beside(out, "new"))
    if old.exists():
        # Renamed first, so that an old folder is whole for as long as it bears that name.
        rename(old, beside(out, "new"))
        delete_folder(beside(out, "new"))


@contextmanager
def replacing_folder(out: Path) -> Iterator[Path]:
    """An empty folder to fill and `mark`. It becomes the `claimed` one unless the block fails."""
    draft = beside(out, "new")
    draft.mkdir()
    yield draft
    if out.exists():
        ours = set(written_files(out))
        _carry_over(out, draft, ours, _folders_of(ours))
        shutil.copymode(out, draft)
        if exchange(draft, out):
            return
        try:
            rename(out, beside(out, "old"))
        except PermissionError:
            raise OsusumeError(
                f"{out} could not be replaced, and is as it was; close any program that has it or its files open"
            ) from None
    rename(draft, out)


def _folders_of(names: set[str]) -> set[str]:
    parents = set(map(posixpath.dirname, names)) - {""}
    return parents | _folders_of(parents) if parents else parents


def _carry_over(old: Path, new: Path, files: set[str], folders: set[str], inside: str = "") -> None:
    """Gives the draft the user's files without taking them from the old folder, which must stay whole."""
    for entry in list(os.scandir(old / inside)):
        name = posixpath.join(inside, entry.name)
        if name in folders and entry.is_dir(follow_symlinks=False):
            _carry_over(old, new, files, folders, name)
        elif name not in files or entry.is_dir(follow_symlinks=False):
            (new / inside).mkdir(parents=True, exist_ok=True)
            _duplicate(old / name, new / name)


def _duplicate(theirs: Path, copy: Path) -> None:
    if theirs.is_dir() and not theirs.is_symlink() and not copy.is_file():
        copy.mkdir(exist_ok=True)
        for entry in theirs.iterdir():
            _duplicate(entry, copy / entry.name)
        shutil.copymode(theirs, copy)
    elif copy.exists():
        if not filecmp.cmp(theirs, copy, shallow=False):
            raise OsusumeError(
                f"{theirs} is yours, and the new output has another of that name; move it away"
            )
    elif theirs.is_symlink():
        shutil.copy2(theirs, copy, follow_symlinks=False)
    else:
        try:
            copy.hardlink_to(theirs)
        except OSError:  # FAT and some network disks have no links.
            shutil.copy2(theirs, copy)

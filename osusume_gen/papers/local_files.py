"""The PDFs and slides that records name on the maintainer's disk, and which of them may be published."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from unicodedata import normalize
from urllib.parse import unquote

from osusume_gen.papers.details import FILE_SUFFIXES
from osusume_gen.papers.document import Findings
from osusume_gen.papers.record import Record
from osusume_gen.papers.source import Source, files_with_sources, is_hidden


class _NotPublishedError(Exception):
    """The message says why."""


def settle_files(findings: Findings) -> None:
    """Leaves in each record only the files that may be published, by their paths, and names the others."""
    records = [record for record in findings.records if record.files]
    folder = findings.source.published_folder
    if records and not folder and not findings.source.is_private:
        counts = Counter(kind for record in records for kind in record.files)
        named = ", ".join(f"{count:,} {kind}" for kind, count in counts.items())
        remark = f"links to local files ({named}); to publish them, give the source `publish_files`"
        findings.notes[records[0].file, remark] = records[0].line
    for record in records:
        record.files = dict(_published(record, folder, findings)) if folder else {}


def _published(record: Record, folder: Path, findings: Findings) -> Iterator[tuple[str, str]]:
    for kind, written in record.files.items():
        try:
            yield kind, _find(written, folder, Path(findings.file).parent).as_posix()
        except _NotPublishedError as error:
            findings.notes.setdefault((record.file, f"the file {written!r}, {error}"), record.line)


def _find(written: str, folder: Path, beside: Path) -> Path:
    if PurePosixPath(written).suffix.lower() not in FILE_SUFFIXES:
        raise _NotPublishedError(f"which is none of {', '.join(FILE_SUFFIXES)}")
    real_folder = folder.resolve()
    for place in _places(written, real_folder, beside):
        if _is_file(place) and (real := place.resolve()).is_relative_to(real_folder):
            name = real.relative_to(real_folder)
            if name.suffix.lower() not in FILE_SUFFIXES or any(map(is_hidden, name.parts)):
                raise _NotPublishedError("which is hidden, or is a link to another kind of file")
            # The owner is the source of any project around the file that keeps it private.
            if files_with_sources([Source(str(real))])[0][1].is_private:
                raise _NotPublishedError("which belongs to a training-only or link-only source")
            return folder / name
    raise _NotPublishedError(f"which is not in {folder}, the folder of `publish_files`")


def _places(written: str, folder: Path, beside: Path) -> Iterator[Path]:
    """A path starts in the folder, beside the record's file, or above the folder, as "/assets/pdf/a.pdf" does."""
    # macOS may store が as two characters.
    names = (normalize(form, name) for name in (written, unquote(written)) for form in ("NFC", "NFD"))
    for name in dict.fromkeys([written, *names]):
        yield folder / name
        yield beside / name
        yield from (above / name.lstrip("/") for above in folder.parents)


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # The name is too long, or leads through a folder that is closed to us.
        return False

"""The PDFs and slides that records name on the maintainer's disk, and which of them may be published."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from unicodedata import normalize
from urllib.parse import unquote

from osusume_gen.papers.details import FILE_SUFFIXES
from osusume_gen.papers.document import Findings
from osusume_gen.papers.record import Record
from osusume_gen.papers.source import Source, is_hidden, private_files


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
    if not folder:
        for record in records:
            record.files = {}
        return
    beside = Path(findings.file).parent
    for record in records:
        record.files = dict(_found(record, folder, beside, findings))
    _drop_private(records, findings)


def _found(record: Record, folder: Path, beside: Path, findings: Findings) -> Iterator[tuple[str, str]]:
    for kind, written in record.files.items():
        try:
            yield kind, _find(written, folder, beside).as_posix()
        except _NotPublishedError as error:
            findings.notes.setdefault((record.file, f"the file {written!r}, {error}"), record.line)


def _drop_private(records: Sequence[Record], findings: Findings) -> None:
    """The folder may hold another source, which its project keeps from the pages."""
    paths = {path for record in records for path in record.files.values()}
    private = {file.as_posix() for file in private_files([Source(path) for path in sorted(paths)])}
    for record in records if private else ():
        for path in sorted(private.intersection(record.files.values())):
            remark = f"the file {path!r}, which belongs to a training-only or link-only source"
            findings.notes.setdefault((record.file, remark), record.line)
        record.files = {kind: path for kind, path in record.files.items() if path not in private}


def _find(written: str, folder: Path, beside: Path) -> Path:
    if PurePosixPath(written).suffix.lower() not in FILE_SUFFIXES:
        raise _NotPublishedError(f"which is none of {', '.join(FILE_SUFFIXES)}")
    real_folder = folder.resolve()
    for place in _places(written, real_folder, beside):
        if _is_file(place) and (real := place.resolve()).is_relative_to(real_folder):
            name = real.relative_to(real_folder)
            if name.suffix.lower() not in FILE_SUFFIXES or any(map(is_hidden, name.parts)):
                raise _NotPublishedError("which is hidden, or is a link to another kind of file")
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

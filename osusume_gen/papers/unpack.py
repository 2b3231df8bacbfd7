"""From a file on disk, through gzip and zip, to the readers."""

import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, BinaryIO, cast

from osusume_gen.papers import formats, limits
from osusume_gen.papers.categories import category_in_type
from osusume_gen.papers.details import FILE_SUFFIXES
from osusume_gen.papers.document import BadFileError, Document, Findings, NotPapersError
from osusume_gen.papers.formats.unread import what_it_is
from osusume_gen.papers.local_files import settle_files
from osusume_gen.papers.markup import tidy
from osusume_gen.papers.paper_types import THESES, read_type
from osusume_gen.papers.projects import KEPT_FOR_LINKS, KEPT_FOR_TRAINING, members_marked
from osusume_gen.papers.record import BodyRecord, Record
from osusume_gen.papers.source import OUTPUT_MARK, Source, is_hidden
from osusume_gen.papers.supplements import FetchedRecord

_UNPACKING_ERRORS = (
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
)
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "META-INF/manifest.xml"}
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"


def read_file(path: Path, source: Source) -> Findings:
    findings = Findings(str(path), source)
    if _may_be_published(path, source):
        return findings
    unpacker = _Unpacker(findings, limits.unpacked_size(path.stat().st_size))
    unpacker.read(str(path), partial(_read_from_disk, path), named=path == Path(source.path))
    if source.year or source.venue or source.type:
        for record in findings.records:
            _fill_from_source(record, source)
    settle_files(findings)
    return findings


def _may_be_published(path: Path, source: Source) -> bool:
    """Such a file lies among the papers on purpose, so it is not named as skipped."""
    folder = source.published_folder
    is_linkable = path.suffix.lower() in FILE_SUFFIXES and path != Path(source.path)
    return bool(folder and is_linkable and path.resolve().is_relative_to(folder.resolve()))


def _fill_from_source(record: Record, source: Source) -> None:
    """A body, or what was fetched about another record, is no paper of this source."""
    if isinstance(record, BodyRecord | FetchedRecord):
        return
    record.year = record.year or source.year
    record.venue = record.venue or tidy(source.venue or "") or None
    if not record.category and read_type(record.type or "") not in (*THESES, "book"):
        record.category = category_in_type(record.type) or category_in_type(source.type)
    record.type = record.type or read_type(source.type or "")


def _read_from_disk(path: Path) -> bytes:
    if path.stat().st_size > limits.FILE_SIZE:
        raise BadFileError(f"the file is over the limit of {limits.FILE_SIZE // limits.MB} MB; split it")
    return path.read_bytes()


class _Unpacker:
    def __init__(self, findings: Findings, allowance: int) -> None:
        self.findings = findings
        self.allowance = allowance
        self.unpacked = 0

    def read(self, name: str, load: Callable[[], bytes], *, named: bool = False, depth: int = 0) -> None:
        """A file that the user `named` must hold papers. Any other may be of another kind."""
        document = Document(name, b"", self.findings)
        try:
            if not named and not formats.may_hold_papers(document.suffix):
                raise NotPapersError("not a paper format")
            document.data = load()
            self._open(document, depth)
        except NotPapersError as error:
            if named:
                document.refuse(error.line, str(error))
            else:
                document.note(None, str(error))
        except BadFileError as error:
            document.refuse(error.line, str(error))

    def _open(self, document: Document, depth: int) -> None:
        if depth > limits.ARCHIVE_DEPTH:
            raise BadFileError(f"archives are nested deeper than the limit of {limits.ARCHIVE_DEPTH}")
        if document.data.startswith(b"\x1f\x8b"):
            document.data = self._inflate(partial(gzip.open, io.BytesIO(document.data)))
            self._open(document, depth + 1)
        elif document.data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            self._open_zip(document, depth)
        else:
            formats.read(document, "workbook" if document.data.startswith(_OLD_WORKBOOK) else None)

    def _open_zip(self, document: Document, depth: int) -> None:
        try:
            archive = zipfile.ZipFile(io.BytesIO(document.data))
        except _UNPACKING_ERRORS as error:
            raise BadFileError(f"the zip is damaged or cut short ({error})") from None
        names = set(archive.namelist())
        if cause := what_it_is(document):
            raise NotPapersError(cause)
        if names & {OUTPUT_MARK, "search.html", "word/document.xml", "ppt/presentation.xml"}:
            raise NotPapersError("a site or a document, not a paper format")
        if names & _WORKBOOK_PARTS:
            self._spend(sum(member.file_size for member in archive.infolist()))
            formats.read(document, "workbook")
            return
        members = [
            (_member_name(member), partial(self._inflate, partial(archive.open, member)))
            for member in sorted(archive.infolist(), key=lambda member: member.filename)
            if not member.filename.endswith("/")
        ]
        source = self.findings.source
        kept: dict[str, str] = {}
        if not source.is_private:
            kept |= dict.fromkeys(members_marked("link_only", document.name, dict(members)), KEPT_FOR_LINKS)
        if not source.training_only:
            kept |= dict.fromkeys(
                members_marked("training_only", document.name, dict(members)), KEPT_FOR_TRAINING
            )
        for name, load in members:
            if name in kept:
                Document(f"{document.name}/{name}", b"", self.findings).note(None, kept[name])
            elif not any(map(is_hidden, PurePosixPath(name).parts)) and self.unpacked <= self.allowance:
                self.read(f"{document.name}/{name}", load, depth=depth + 1)

    def _inflate(self, open_stream: Callable[[], IO[bytes] | gzip.GzipFile]) -> bytes:
        data = io.BytesIO()
        try:
            with open_stream() as stream:
                while chunk := stream.read(limits.MB):
                    self._spend(data.write(chunk))
        except _UNPACKING_ERRORS as error:
            raise BadFileError(f"cannot unpack it: it is damaged, cut short or locked ({error})") from None
        return data.getvalue()

    def _spend(self, size: int) -> None:
        self.unpacked += size
        if self.unpacked > self.allowance:
            raise BadFileError(
                f"it unpacks to over the limit of {self.allowance // limits.MB} MB for its size"
            )


def _member_name(member: zipfile.ZipInfo) -> str:
    """Japanese Windows writes names in cp932, where the standard has cp437."""
    is_unicode = member.flag_bits & 0x800
    return (
        member.filename
        if is_unicode
        else member.filename.encode("cp437", "replace").decode("cp932", "replace")
    )


def packed_as(path: Path, stream: BinaryIO) -> AbstractContextManager[BinaryIO]:
    """The stream to write a file through: gzipped, the same at any date, if its name ends in .gz."""
    if path.suffix.lower() != ".gz":
        return nullcontext(stream)
    return cast(BinaryIO, gzip.GzipFile("", "wb", compresslevel=6, fileobj=stream, mtime=0))

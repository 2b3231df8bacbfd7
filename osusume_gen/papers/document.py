"""One file as a reader meets it, and what the reader makes of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath
from typing import TypeVar

import msgspec

from osusume_gen.errors import Problem
from osusume_gen.papers.controls import drop_controls, parsable
from osusume_gen.papers.encodings import UNKNOWN, EncodingNameError, as_utf8, likely_encoding
from osusume_gen.papers.record import BadRecordError, BodyRecord, Record
from osusume_gen.papers.source import Source
from osusume_gen.papers.spelling import find_doi
from osusume_gen.papers.values import is_blank

Item = TypeVar("Item")

NOT_PUBLIC = "entries that are marked as not public"
BAD_TEXT = (
    "the text is damaged, or its encoding is in doubt; save the file as UTF-8,"
    " or give its source an `encoding` in osusume.toml"
)


class BadFileError(Exception):
    """The rest of a file cannot be read."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


class NotPapersError(BadFileError):
    """A sound file of some other kind. In a folder or a zip, that is no fault."""


@dataclass
class Findings:
    """What one file on disk gave, with all that is packed in it."""

    file: str
    source: Source
    recognised: bool = False
    records: list[Record] = field(default_factory=list)
    deletions: list[tuple[str, str]] = field(default_factory=list)
    """A repository's id for each record that it has withdrawn, and the date."""
    problems: list[Problem] = field(default_factory=list)
    notes: dict[tuple[str, str], int | None] = field(default_factory=dict)
    """The first line at which each remark on each file applies."""
    matched: set[str] = field(default_factory=set)
    """The entries of its source's `columns` that some header or key has."""
    offered: set[str] = field(default_factory=set)
    """The fields for which some row of a table has a value."""
    unread_headers: list[str] = field(default_factory=list)
    misreadings: list[Problem] = field(default_factory=list)


@dataclass
class Document:
    name: str
    data: bytes
    findings: Findings

    @property
    def suffix(self) -> str:
        return PurePath(self.name.lower().removesuffix(".gz")).suffix

    @cached_property
    def utf8(self) -> bytes:
        try:
            return parsable(as_utf8(self.data, self.findings.source.encoding))
        except EncodingNameError as error:
            raise BadFileError(str(error)) from None

    @cached_property
    def is_garbled(self) -> bool:
        """Whether some bytes were no text. Only the records that they fall in are refused."""
        is_text = "utf8" in vars(self)  # a workbook is not
        return is_text and self.utf8.count(UNKNOWN.encode()) > self.data.count(UNKNOWN.encode())

    @cached_property
    def _bad_text(self) -> str:
        if named := self.findings.source.encoding:
            return f"the text is damaged, or is not in {named!r}, the `encoding` of its source"
        guess = likely_encoding(self.data)
        return f'{BAD_TEXT} (perhaps encoding = "{guess}")' if guess else BAD_TEXT

    def take(self, line: int | None, read: Callable[[Item], Record | None], item: Item) -> None:
        """Keeps the record that `read` makes of the item, or the reason why it makes none."""
        try:
            record = read(item)
        except (BadRecordError, msgspec.MsgspecError) as error:
            self.refuse(line, str(error))
        except RecursionError:
            self.refuse(line, "the record is nested deeper than the limit")
        else:
            if record:
                self.keep(line, record)

    def refuse(self, line: int | None, cause: str) -> None:
        if cause == BAD_TEXT:
            cause = self._bad_text
        elif self.is_garbled:
            cause = f"{cause}; also, {self._bad_text}"
        self.findings.problems.append(Problem(self.name, line, cause))

    def note(self, line: int | None, remark: str) -> None:
        """Tells the user, once a file, of something that was passed over."""
        self.findings.notes.setdefault((self.name, remark), line)

    def keep(self, line: int | None, record: Record) -> None:
        if self.is_garbled and UNKNOWN in repr(record):
            self.refuse(line, BAD_TEXT)
            return
        drop_controls(record)
        if not record.title and not isinstance(record, BodyRecord):
            self.refuse(line, "the record has no title")
            return
        record.file, record.line = self.name, line
        self.findings.records.append(record)
        self.findings.recognised = True
        # Real collections put handles and "N/A" in place of a DOI, and papers must not be merged on those.
        if written := record.doi:
            record.doi = find_doi(written)
            if not record.doi and not is_blank(written):
                record.url = record.url or (written if written.startswith("http") else None)
                self.note(line, "values of `doi` that are no DOI, such as 10.1234/abc")

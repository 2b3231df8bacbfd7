"""One file as a reader meets it, and what the reader makes of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

import chardet
import msgspec

from osusume_gen.errors import Problem
from osusume_gen.papers.record import BadRecordError, Record
from osusume_gen.papers.source import Source
from osusume_gen.papers.spelling import find_doi
from osusume_gen.papers.values import is_blank

Item = TypeVar("Item")

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932", "euc-jp")


class BadFileError(Exception):
    """The rest of a file cannot be read."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


class NotPapersError(BadFileError):
    """A sound file of some other kind. In a folder or a zip, that is no fault."""


@dataclass
class Document:
    name: str
    data: bytes
    source: Source
    records: list[Record] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: dict[str, int | None] = field(default_factory=dict)

    @cached_property
    def text(self) -> str:
        found = chardet.detect(
            self.data, max_bytes=len(self.data) + 1, include_encodings=_ENCODINGS, no_match_encoding="utf-8"
        )
        try:
            return self.data.decode(found["encoding"] or "utf-8")
        except UnicodeDecodeError as error:
            line = self.data.count(b"\n", 0, error.start) + 1
            raise BadFileError("damaged text, or not in UTF-8, UTF-16, cp932 or EUC-JP", line) from None

    def take(self, line: int | None, read: Callable[[Item], Record | None], item: Item) -> None:
        """Keeps the record that `read` makes of the item, or the reason why it makes none."""
        try:
            record = read(item)
        except (BadRecordError, msgspec.MsgspecError) as error:
            self.refuse(line, str(error))
        else:
            if record:
                record.file, record.line = self.name, line
                self._settle_doi(record)
                self.records.append(record)

    def refuse(self, line: int | None, cause: str) -> None:
        self.problems.append(Problem(self.name, line, cause))

    def note(self, line: int | None, remark: str) -> None:
        """Tells the user, once a file, of something that was passed over."""
        self.notes.setdefault(remark, line)

    def _settle_doi(self, record: Record) -> None:
        """Real collections put handles and "N/A" here, on which papers must not be merged."""
        if written := record.doi:
            record.doi = find_doi(written)
            if not record.doi and not is_blank(written):
                record.url = record.url or (written if written.startswith("http") else None)
                self.note(record.line, "values of `doi` that are no DOI (10.1234/abc) are left out")

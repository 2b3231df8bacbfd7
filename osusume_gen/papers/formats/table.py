"""Rows of cells, from a text file or a workbook, as papers."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from osusume_gen.papers.assemble import Draft, Tagged, untagged
from osusume_gen.papers.cited import cited_work
from osusume_gen.papers.document import Document
from osusume_gen.papers.formats.headers import Heading, read_header
from osusume_gen.papers.names import read_name, side_by_side, split_names
from osusume_gen.papers.paper import Reference
from osusume_gen.papers.record import BadRecordError, Record
from osusume_gen.papers.spelling import spelling_key
from osusume_gen.papers.values import is_blank, quoted, read_count, read_language, split_keywords

Row: TypeAlias = tuple[int, list[str]]
"""The cells, after the line on which they begin."""

HEADER_ROWS = 50
NO_HEADER = "no row has a header for the title, such as `title` or 「タイトル」; name yours under `columns`"
_TOTAL = re.compile(
    r"(?:(?:grand |sub)?totals?|[合小総]?計|以上|全)?[\s:：\d,.]*(?:件|編|rows?|records?)?", re.I
)


@dataclass(frozen=True)
class Header:
    line: int
    cells: list[str]
    headings: dict[int, Heading]
    """By column."""


def find_header(document: Document, rows: Iterable[Row]) -> Header | None:
    """The row with a title and the most known headers. A caption or notes may stand above it."""
    columns = _column_map(document)
    headers = []
    for line, cells in rows:
        headings = {
            at: found for at, cell in enumerate(cells) if (found := read_header(cell.strip(), columns))
        }
        if any(heading.field == "title" for heading in headings.values()):
            headers.append(Header(line, [cell.strip() for cell in cells], headings))
    return max(headers, key=lambda header: len(header.headings), default=None)


def read_rows(document: Document, header: Header, rows: Iterable[Row]) -> None:
    table = _Table(document, header)
    if unknown := [cell for at, cell in enumerate(header.cells) if cell and at not in header.headings]:
        document.note(
            header.line,
            f"the columns {', '.join(map(quoted, unknown[:8]))}" + ", …" * (len(unknown) > 8),
        )
    for line, cells in rows:
        if line > header.line:
            document.take(line, table.record, (line, [cell.strip() for cell in cells]))
        elif line < header.line and sum(map(bool, set(cells))) > max(2, len(header.headings) - 1):
            document.note(line, "what stands above the header")


def _column_map(document: Document) -> dict[str, str]:
    return {spelling_key(header): field for header, field in document.findings.source.columns.items()}


class _Table:
    def __init__(self, document: Document, header: Header) -> None:
        self.document = document
        self.header = header
        self.column_map = _column_map(document)
        self.columns = sorted(header.headings.items(), key=lambda column: _order(*column))

    def record(self, row: Row) -> Record | None:
        line, cells = row
        filled = [cell for cell in cells if cell]
        if not filled or self._is_header(cells, filled):
            return None
        if all(map(_TOTAL.fullmatch, filled)) and not self._is_titled_by_number(cells):
            self.document.note(line, "rows that hold only a number or a total")
            return None
        if any(cells[len(self.header.cells) :]):
            raise BadRecordError(
                "the row has more cells than the header; quote a value that holds the separator"
            )
        values: dict[str, list[Tagged]] = defaultdict(list)
        for at, heading in self.columns:
            if at < len(cells) and cells[at]:
                values[heading.field].append((heading.language, cells[at]))
        return _record(values)

    def _is_header(self, cells: Sequence[str], filled: Sequence[str]) -> bool:
        """Joined files repeat the header, and a second row may say 「和文」 and 「英文」 under one."""
        if not all(len(cell) < 30 or cell in self.header.cells for cell in filled):
            return False
        known = [cell for cell in filled if read_header(cell, self.column_map) or _is_language(cell)]
        repeats = all(cell in self.header.cells for cell in filled)
        return repeats or (len(known) > 1 and 2 * len(known) > len(filled) and self._title_in(cells, known))

    def _title_in(self, cells: Sequence[str], words: Sequence[str]) -> bool:
        titles = [cells[at] for at, heading in self.columns if heading.field == "title" and at < len(cells)]
        return any(title in words for title in titles)

    def _is_titled_by_number(self, cells: Sequence[str]) -> bool:
        """Such as "1984"."""
        return self._title_in(cells, [cell for cell in cells if cell.isdigit()]) and all(
            cell.isdigit() for cell in cells if cell
        )


def _is_language(cell: str) -> bool:
    return bool(read_language(cell))


def _order(at: int, heading: Heading) -> tuple[int, int]:
    return 0 if heading.field in ("authors", "keywords") else heading.rank, at


def _record(cells: dict[str, list[Tagged]]) -> Record:
    values = defaultdict(
        list, {field: [each for each in cells[field] if not is_blank(each[1])] for field in cells}
    )

    def first(field: str) -> str:
        return str(values[field][0][1]) if values[field] else ""

    return Draft(
        titles=values["title"] or [each for each in cells["title"] if each[1].isalpha()],
        subtitles=values["subtitle"],
        abstracts=values["abstract"],
        keywords=[
            (tag, word) for tag, cell in values["keywords"] for word in split_keywords(_unlisted(cell))
        ],
        authors=map(untagged, _people(values["authors"])),
        venues=values["venue"],
        language=first("language"),
        date=first("year"),
        id=first("id"),
        doi=first("doi"),
        url=first("url"),
        type=first("type"),
        field=first("field"),
        references=[cited for _, cell in values["references"] for cited in _references(_unlisted(cell))],
        citations=read_count(first("citations")) if values["citations"] else None,
    ).record()


def _unlisted(cell: str) -> str:
    """A script that saves a table writes a list as ['a', 'b']."""
    if cell[:2] in ("['", '["') and cell[-2:] in ("']", '"]'):
        return re.sub(r"""['"], ?['"]""", ";", cell[2:-2]) + ";"
    return cell


def _people(cells: Sequence[Tagged]) -> list[tuple[str, ...]]:
    """Columns with one language mark continue one list: 「著者1」, 「著者2」."""
    bylines: dict[str | None, list[str]] = defaultdict(list)
    for language, cell in cells:
        bylines[language] += map(read_name, split_names(_unlisted(cell)))
    return side_by_side(*bylines.values())


def _references(cell: str) -> list[str | Reference | None]:
    """One a line, or between semicolons. A single word is an id or a DOI."""
    entries = filter(
        None, map(str.strip, re.split("\n" if "\n" in cell else r"[;；|]|, ?(?=10\.\d+/)", cell))
    )
    return [entry if entry.isascii() and " " not in entry else cited_work(entry) for entry in entries]

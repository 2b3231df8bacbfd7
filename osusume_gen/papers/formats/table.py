"""Rows of cells, from a text file or a workbook, as papers."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, islice, pairwise
from typing import TypeAlias

from osusume_gen.papers.author_lists import (
    writes_family_first,
)
from osusume_gen.papers.columns import NAME_THE_TITLE
from osusume_gen.papers.document import NOT_PUBLIC, BadFileError, Document, NotPapersError
from osusume_gen.papers.formats.headers import NAMED, ColumnHeading, named_headings, read_header
from osusume_gen.papers.formats.researchmap import OTHER_KINDS, PAPER_KINDS
from osusume_gen.papers.formats.table_row import Values, is_public, row_record
from osusume_gen.papers.formats.table_services import RESEARCHMAP, TableService, service_of
from osusume_gen.papers.record import BadRecordError, Record
from osusume_gen.papers.spelling import spelling_key
from osusume_gen.papers.values import is_blank, quoted, read_language

Row: TypeAlias = tuple[int, list[str]]
"""The cells, after the line on which they begin."""

HEADER_ROWS = 50
_SAMPLE_ROWS = 200
# researchmap's words are the same whatever language its headers are in.
_ACTIONS = ("insert", "update", "delete")
_PRIVATE = {"closed", "researchers_only", "delete"}
_AS_TEXT = re.compile(r'="([^"]*)"')  # keeps a spreadsheet from taking the cell for a number
_AND_EMPLOYER = re.compile(r"[(（]所属[^()（）]*[)）]|(?:[・/／、,，]|と|および|及び)\s*所属.*")
_GLOSSARY = {"ja", "en"}
_TOTAL = re.compile(r"(?:(?:grand |sub)?totals?|[合小総]?計|以上|全)[\s:：\d,.]*[件編]?", re.IGNORECASE)
_COUNT = re.compile(r"[\d,.]+ ?(?:件|編|rows?|records?|papers?)?")
_FOOTNOTE = re.compile(r"※|# |\* |(?:注\d*|備考|出典|notes?|source) ?[:：)）]", re.IGNORECASE)


class NoHeaderError(BadFileError):
    """A table that may well hold papers. Passing over it would publish a site without them."""


@dataclass(frozen=True)
class Header:
    line: int
    cells: list[str]
    headings: dict[int, ColumnHeading]
    """By column."""
    service: TableService
    named: dict[str, ColumnHeading]


def find_header(document: Document, rows: Sequence[Row]) -> Header | None:
    """The row with a title and the most known headers. A caption or notes may stand above it."""
    headers = []
    for line, cells in chain(rows, _two_row_headers(rows)):
        cells = [cell.strip() for cell in cells]
        service = service_of(cells)
        named = named_headings(service.headers, document.findings.source.columns)
        headings = {at: found for at, cell in enumerate(cells) if (found := _heading(cell, named))}
        if any(heading.field == "title" for heading in headings.values()):
            headings = _with_byline(_useful(headings, cells), cells)
            headers.append(Header(line, cells, headings, service, named))
    return max(headers, key=_richness, default=None)


def no_header_error(rows: Sequence[Row]) -> BadFileError:
    """Why a table with these first rows cannot be read. An empty one, or a glossary, is no fault."""
    line, cells = max(rows, key=lambda row: sum(map(bool, row[1])), default=(1, []))
    headers = [cell.strip() for cell in cells if cell.strip()]
    if not headers:
        return NotPapersError("the table is empty", 1)
    if service_of(headers) is RESEARCHMAP and not any(cells and cells[0] in PAPER_KINDS for _, cells in rows):
        return NotPapersError(OTHER_KINDS, line)
    if set(map(str.lower, headers)) >= _GLOSSARY:
        return NotPapersError("a glossary, with no header for the title of a paper", line)
    return NoHeaderError(
        "no row has a header for the title, such as `title` or 「タイトル」; the fullest row has"
        f" {', '.join(map(quoted, headers[:12]))}. Rename the header, or {NAME_THE_TITLE}."
        " If the table holds no papers, move it out of the source, or name only the files of papers as sources",
        line,
    )


def read_rows(document: Document, header: Header, rows: Iterable[Row]) -> None:
    rows = iter(rows)
    sample = list(islice(rows, _SAMPLE_ROWS))
    if len(header.headings) == 1 and (turned := _turned(document, header, sample, rows)):
        header, sample = turned
    table = _Table(document, header, sample)
    if table.kind not in PAPER_KINDS:
        raise NotPapersError(OTHER_KINDS, header.line)
    keys = set(map(spelling_key, header.cells))
    document.findings.matched |= {
        each for each in document.findings.source.columns if spelling_key(each) in keys
    }
    if unknown := [cell for at, cell in enumerate(header.cells) if cell and at not in header.headings]:
        document.findings.unread_headers += unknown
        more = f" and {len(unknown) - 8} more" if len(unknown) > 8 else ""
        document.note(header.line, f"the columns {', '.join(map(quoted, unknown[:8]))}{more}")
    for line, cells in chain(sample, rows):
        if line > header.line:
            document.take(line, table.record, (line, list(map(_bare, cells))))
        elif line < header.line and any(cells) and not table.is_header(cells) and cells[0] != table.kind:
            document.note(line, "what stands above the header")


def _heading(cell: str, named: dict[str, ColumnHeading]) -> ColumnHeading | None:
    return (named and named.get(spelling_key(cell))) or read_header(cell)


def _bare(cell: str) -> str:
    cell = cell.strip()
    return text[1] if cell[:1] == "=" and (text := _AS_TEXT.fullmatch(cell)) else cell


def _turned(
    document: Document, header: Header, sample: list[Row], rest: Iterator[Row]
) -> tuple[Header, list[Row]] | None:
    """Embase can also write each field on a row of its own, with its name in the first cell."""
    below = [(line, cells) for line, cells in sample if line >= header.line and any(cells)]
    labels = list(dict.fromkeys(cells[0].strip() for _, cells in below))
    if 0 not in header.headings or len({each.field for each in map(read_header, labels) if each}) < 4:
        return None
    records: list[tuple[int, dict[str, str]]] = []
    for line, cells in chain(below, rest):
        if cells and cells[0].strip() == labels[0]:
            records.append((line, {}))
        if any(cells):
            records[-1][1][cells[0].strip()] = "; ".join(filter(None, cells[1:]))
    labels = list(dict.fromkeys(label for _, record in records for label in record))
    turned = find_header(document, [(0, labels)])
    rows = [(line, [each.get(label, "") for label in labels]) for line, each in records]
    return (turned, rows) if turned else None


def _two_row_headers(rows: Sequence[Row]) -> Iterator[Row]:
    """「タイトル」 across two columns, with 「和文」 and 「英文」 under it."""
    for (_, upper), (line, lower) in pairwise(rows):
        if sum(bool(read_language(cell)) for cell in lower if len(cell) < 10) > 1:
            spread: Iterable[str] = accumulate(upper, lambda left, cell: cell or left)
            cells = zip(spread, upper, lower, strict=False)
            yield (
                line,
                [f"{wide} {mark}" if read_language(mark) else top or mark for wide, top, mark in cells],
            )


def _richness(header: Header) -> tuple[int, int]:
    return len(header.headings), sum(1 for heading in header.headings.values() if heading.language)


class _Table:
    def __init__(self, document: Document, header: Header, sample: Sequence[Row]) -> None:
        self.document = document
        self.header = header
        self.kind = _researchmap_kind(header, sample)
        self.columns = sorted(header.headings.items(), key=lambda column: _order(*column))
        self.unnamed = [at for at, cell in enumerate(header.cells) if not cell]
        bylines = [at for at, heading in self.columns if heading.field == "authors"]
        self.family_first = writes_family_first(
            cells[at] for _, cells in sample for at in bylines if at < len(cells)
        )

    def record(self, row: Row) -> Record | None:
        line, cells = row
        cells += [""] * (len(self.header.cells) - len(cells))
        if not any(cells) or self.is_header(cells):
            return None
        values: Values = defaultdict(list)
        for at, heading in self.columns:
            if cells[at] and heading.field != "ignore":
                mend = self.header.service.menders.get(heading.field, str)
                values[heading.field].append((heading.language, mend(cells[at])))
        if self._is_aside([cell for cell in cells if cell], has_values=bool(values.keys() - {"id"})):
            self.document.note(line, "rows that hold only a row number, a total or a footnote")
            return None
        if not values.keys() - {"id"} and not any(cells[1:]):
            self.document.note(line, "rows that hold only a heading")
            return None
        if any(cells[len(self.header.cells) :]):
            raise BadRecordError(
                "the row has more cells than the header; quote a value that holds the separator"
            )
        if any(cells[at] and not cells[at].isdigit() for at in self.unnamed):
            self.document.note(line, "a column that has no header")
        if not is_public(values) or (cells[0] in _ACTIONS and not _PRIVATE.isdisjoint(cells)):
            self.document.note(line, NOT_PUBLIC)
            return None
        self.document.findings.offered.update(
            field for field, found in values.items() if found and not is_blank(found[0][1])
        )
        values["type"].append((None, PAPER_KINDS[self.kind]))
        return row_record(values, self.family_first, self.header.service.references)

    def is_header(self, cells: Sequence[str]) -> bool:
        """Joined files repeat the header, and some tables have it in both languages."""
        # A paper's longest cell is seldom a header, so it is tried first.
        longest_first = sorted(filter(None, cells), key=len, reverse=True)
        known = (_heading(cell, self.header.named) or cell in self.header.cells for cell in longest_first)
        return all(known) and (sum(map(bool, cells)) > 1 or cells == self.header.cells)

    def _is_aside(self, filled: Sequence[str], *, has_values: bool) -> bool:
        words = [cell for cell in filled if not _COUNT.fullmatch(cell)]
        if not words:
            return not has_values
        is_footnote = len(filled) == 1 < len(self.header.cells) and _FOOTNOTE.match(words[0])
        return bool(is_footnote or (len(words) == 1 and _TOTAL.fullmatch(words[0])))


def _researchmap_kind(header: Header, sample: Sequence[Row]) -> str:
    """researchmap names it on the line above the header. Any other table is one of papers."""
    if header.service is not RESEARCHMAP:
        return "published_papers"
    above = next((cells[0] for line, cells in sample if line < header.line and cells), "")
    if re.fullmatch("[a-z_]+", above):
        return above
    if not any(heading.field == "authors" for heading in header.headings.values()):
        return ""
    return "presentations" if any("講演者" in cell for cell in header.cells) else "published_papers"


def _useful(headings: dict[int, ColumnHeading], cells: Sequence[str]) -> dict[int, ColumnHeading]:
    """Beside a journal's column, "Source" names the database. Alone, it names the journal."""
    if sum(heading.field == "venue" for heading in headings.values()) < 2:
        return headings
    return {at: each for at, each in headings.items() if cells[at].lower() != "source" or each.rank == NAMED}


def _with_byline(headings: dict[int, ColumnHeading], cells: Sequence[str]) -> dict[int, ColumnHeading]:
    """Beside the authors' column, 「著者（所属）」 holds their employers. Alone, it holds the authors too."""
    if any(heading.field in ("authors", "full_names") for heading in headings.values()):
        return headings
    bare = {at: read_header(_AND_EMPLOYER.sub("", cell)) for at, cell in enumerate(cells)}
    return {at: each for at, each in bare.items() if each and each.field == "authors"} | headings


def _order(at: int, heading: ColumnHeading) -> tuple[int, int]:
    return 0 if heading.field in ("authors", "keywords") else heading.rank, at

"""CSV and TSV. The separator is the one under which the header makes most sense."""

import csv
import io
from collections.abc import Callable, Iterator
from itertools import islice

from osusume_gen.papers.document import Document
from osusume_gen.papers.formats.table import HEADER_ROWS, Row, find_header, no_header_error, read_rows
from osusume_gen.papers.limits import RECORD_SIZE

_HEAD = 500  # lines

csv.field_size_limit(max(csv.field_size_limit(), RECORD_SIZE))


def read(document: Document) -> None:
    lines = list(map(bytes.decode, io.BytesIO(document.utf8)))
    separators = "\t,;|" if document.suffix in (".tsv", ".tab") else ",\t;|"
    heads = {
        separator: list(islice(split_rows(lines[:_HEAD], separator, lambda *_: None), HEADER_ROWS))
        for separator in separators
    }
    headers = {each: header for each, rows in heads.items() if (header := find_header(document, rows))}
    if not headers:
        raise no_header_error([row for rows in heads.values() for row in rows[:5]])
    separator = max(headers, key=lambda each: (len(headers[each].headings), len(headers[each].cells)))
    read_rows(document, headers[separator], split_rows(lines, separator, document.refuse))


def split_rows(lines: list[str], separator: str, refuse: Callable[[int, str], None]) -> Iterator[Row]:
    start = width = 0
    while start < len(lines):
        offset = start
        rest = map(lines.__getitem__, range(offset, len(lines)))
        reader = csv.reader(rest, delimiter=separator, strict=True, skipinitialspace=True)
        try:
            for cells in reader:
                yield start + 1, cells
                start, width = offset + reader.line_num, max(width, len(cells))
        except csv.Error as error:
            # Many programs write TSV with no quoting at all, so that a title may just begin with a quote.
            is_one_line = "expected after" in str(error) and offset + reader.line_num == start + 1
            if separator == "\t" and (is_one_line or 2 < width <= lines[start].count("\t") + 1):
                yield start + 1, lines[start].split("\t")
            else:
                refuse(start + 1, f"a quote is not closed or not doubled, or a cell is too long ({error})")
            start += 1

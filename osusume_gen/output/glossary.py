"""Changing a glossary's file while keeping all that the maintainer put in it."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from osusume_gen.errors import OsusumeError
from osusume_gen.papers.glossary import ENTRY_COLUMNS, Sheet, as_cell, column_names, read_glossary_sheets
from osusume_gen.storage.atomic import replacing


class GlossaryFile:
    """A table with other columns, rows above its header, and any separator. A missing or empty file has no rows."""

    def __init__(self, path: Path) -> None:
        self.path = path
        data = path.read_bytes() if path.is_file() else b""
        sheet = read_glossary_sheets(path)[0] if data.strip() else _empty_sheet(path)
        if sheet.separator is None or path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods"):
            raise OsusumeError(
                f"{path}: a workbook is read and never written, as its formatting would be lost;"
                ' use a .csv file, such as Excel saves as "CSV UTF-8"'
            )
        self._sheet, self._separator = sheet, sheet.separator
        self._line_end = "\r\n" if b"\r" in data else "\n"
        self._names = list(sheet.header[1])
        self._headers = [
            cells
            for line, cells in sheet.rows
            if line >= sheet.header[0] and column_names(cells) == self._names
        ]
        self._added: list[list[str]] = []
        self._is_changed = not data.strip()

    def rows(self) -> Iterator[tuple[list[str], dict[str, str]]]:
        """The cells of each row that the file had, and their text by column."""
        return ((cells, values) for (_, cells), values in list(self._sheet.values()))

    def add(self, values: Mapping[str, str]) -> None:
        self._add_columns(ENTRY_COLUMNS)
        self._added.append([])
        self.set(self._added[-1], values)

    def set(self, cells: list[str], values: Mapping[str, str]) -> None:
        self._add_columns([name for name, text in values.items() if text])
        for place, name in enumerate(self._names):
            if name in values:
                cells += [""] * (place + 1 - len(cells))
                cells[place] = as_cell(values[name])
                self._is_changed = True

    def save(self) -> None:
        if not self._is_changed:
            return
        rows = [cells for _, cells in self._sheet.rows]
        while not any(map(str.strip, rows[-1])):
            rows.pop()
        above = sum(line < self._sheet.header[0] for line, _ in self._sheet.rows)
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self._separator, lineterminator=self._line_end)
        writer.writerows(rows[:above])
        for cells in [*rows[above:], *self._added]:
            writer.writerow(cells and cells + [""] * (len(self._names) - len(cells)))
        with replacing(self.path) as stream:
            # Without the byte order mark, Excel reads the file in the system's own encoding.
            stream.write(text.getvalue().encode("utf-8-sig"))

    def _add_columns(self, names: Sequence[str]) -> None:
        missing = [name for name in names if name not in self._names]
        self._names += missing
        for cells in self._headers:
            cells += missing


def _empty_sheet(path: Path) -> Sheet:
    separator = "\t" if path.suffix.lower() in (".tsv", ".tab") else ","
    return Sheet([(1, list(ENTRY_COLUMNS))], (1, list(ENTRY_COLUMNS)), separator)

"""The maintainer's glossary: a table of terms, their translations and their definitions."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, fields
from pathlib import Path

from osusume_gen.errors import InputError, Problem
from osusume_gen.papers.controls import without_controls
from osusume_gen.papers.document import BadFileError
from osusume_gen.papers.encodings import UNKNOWN, EncodingNameError, as_utf8
from osusume_gen.papers.formats.delimited import split_rows
from osusume_gen.papers.formats.table import HEADER_ROWS, Row
from osusume_gen.papers.formats.workbook import read_sheets
from osusume_gen.papers.paper import Language
from osusume_gen.papers.spelling import language_of, spelling_key
from osusume_gen.papers.values import quoted

ESTIMATED, WIKIPEDIA = "estimated", "wikipedia_note"
"""The columns that commands keep, beside those of an entry."""

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SOURCE_BREAK = re.compile(r"\s*\|\s*(?=(?:ja|en):)")
# A spreadsheet runs the first kind as a formula, and turns the others into numbers, dates or truth values.
_NOT_TAKEN_AS_TEXT = re.compile(
    r"'*(?:[-=+@＝＋－＠].*|\W*\d[\d\W]*|[\d.]+e[-+]?\d+|true|false|(?:\d+[年月日時分])+"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}[- ]?\d+)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class GlossaryEntry:
    """Any value may be empty, but not both `ja` and `en`."""

    ja: str = ""
    en: str = ""
    definition_ja: str = ""
    definition_en: str = ""
    source: str = ""


@dataclass(frozen=True)
class Sheet:
    """A glossary's cells as they were saved."""

    rows: list[Row]
    header: Row
    """Its line, and the name of each column. That of a column of the maintainer's own is empty."""
    separator: str | None
    """None in a workbook."""

    def values(self) -> Iterator[tuple[Row, dict[str, str]]]:
        """Each row that is neither empty nor a header, with its text by column."""
        first, names = self.header
        for line, cells in self.rows:
            if line > first and any(map(str.strip, cells)) and column_names(cells) != names:
                named = dict(zip(names, map(_text_of, cells), strict=False))
                yield (line, cells), dict.fromkeys(_COLUMNS.values(), "") | named


ENTRY_COLUMNS = tuple(column.name for column in fields(GlossaryEntry))
_COLUMNS = {spelling_key(name): name for name in (*ENTRY_COLUMNS, ESTIMATED, WIKIPEDIA)}


def read_glossary(path: Path) -> tuple[GlossaryEntry, ...]:
    """A row whose translation is only an estimate gives two entries, one for each language."""
    entries = []
    for sheet in read_glossary_sheets(path):
        for _, values in sheet.values():
            entry = _entry(values)
            if is_estimate(values):
                entries.append(GlossaryEntry(entry.ja, "", entry.definition_ja, "", entry.source))
                entry = GlossaryEntry("", entry.en, "", entry.definition_en, entry.source)
            entries.append(entry)
    return tuple(dict.fromkeys(entries))


def read_glossary_sheets(path: Path) -> list[Sheet]:
    """From CSV, TSV or a workbook. Raises InputError unless every row is sound."""
    try:
        tables = [
            (Sheet(rows, header, separator), faults)
            for rows, separator, faults in _tables(path.read_bytes())
            if (header := _header(rows))
        ]
    except (BadFileError, EncodingNameError, OSError) as error:
        raise InputError([Problem(str(path), None, f"cannot read the glossary: {error}")]) from error
    if not tables:
        cause = f"a glossary needs a header with `ja` and `en`; its columns are {', '.join(ENTRY_COLUMNS)}"
        raise InputError([Problem(str(path), 1, cause)])
    faults = [fault for _, own in tables for fault in own]
    for sheet, _ in tables:
        for (line, cells), values in sheet.values():
            if fault := _fault(_entry(values), cells[len(sheet.header[1]) :]):
                faults.append((line, fault))
    if faults:
        raise InputError(Problem(str(path), line, cause) for line, cause in sorted(faults))
    return [sheet for sheet, _ in tables]


def estimate_mark(ja: str, en: str) -> str:
    """The mark repeats the pair, so that it stops holding as soon as either word is corrected."""
    return f"{ja} = {en}"


def is_estimate(values: dict[str, str]) -> bool:
    return values[ESTIMATED] == estimate_mark(values["ja"], values["en"])


def source_in(source: str, language: Language) -> str:
    """The source of one language's definition: "Our textbook | en: Wikipedia" has one for each."""
    parts = _SOURCE_BREAK.split(source)
    own = [part[3:].strip() for part in parts if part.startswith(f"{language}:")]
    return "; ".join(own or [part for part in parts if not part.startswith(("ja:", "en:"))])


def with_wikipedia(source: str, language: Language, credit: str) -> str:
    """`source` with Wikipedia's credit for one language, in place of an earlier one."""
    earlier = f"{language}: Wikipedia"
    others = [part for part in _SOURCE_BREAK.split(source) if part and not part.startswith(earlier)]
    return " | ".join([*others, f"{earlier}, {credit}"])


def as_cell(text: str) -> str:
    """With an apostrophe before any text that a spreadsheet would run or change."""
    return f"'{text}" if _NOT_TAKEN_AS_TEXT.fullmatch(text) else text


def _text_of(cell: str) -> str:
    text = " ".join(without_controls(cell).split())
    return text.removeprefix("'") if _NOT_TAKEN_AS_TEXT.fullmatch(text) else text


def _entry(values: dict[str, str]) -> GlossaryEntry:
    return GlossaryEntry(*(values[name] for name in ENTRY_COLUMNS))


def _tables(data: bytes) -> Iterator[tuple[list[Row], str | None, list[tuple[int, str]]]]:
    """Each sheet, or the text under each separator, with the lines that cannot be split."""
    if data.startswith(_WORKBOOKS):
        yield from ((rows, None, []) for rows in read_sheets(data).values() if rows)
        return
    lines = list(map(bytes.decode, io.BytesIO(as_utf8(data))))

    def split(separator: str) -> tuple[list[Row], str, list[tuple[int, str]]]:
        faults: list[tuple[int, str]] = []
        rows = list(split_rows(lines, separator, lambda line, cause: faults.append((line, cause))))
        return rows, separator, faults

    yield from map(split, ",\t;|")


def _header(rows: list[Row]) -> Row | None:
    named = ((line, column_names(cells)) for line, cells in rows[:HEADER_ROWS])
    return next((row for row in named if {"ja", "en"} <= set(row[1])), None)


def column_names(cells: list[str]) -> list[str]:
    return [_COLUMNS.get(spelling_key(cell), "") for cell in cells]


def _fault(entry: GlossaryEntry, extra: list[str]) -> str | None:
    if any(UNKNOWN in value for value in vars(entry).values()):
        return "the text is damaged, or its encoding is in doubt; save the file as UTF-8"
    if any(map(str.strip, extra)):
        return "the row has more cells than the header; quote a value that holds the separator"
    if not entry.ja and not entry.en:
        return "the row names no term; fill in `ja`, `en` or both"
    if language_of(entry.en) == "ja" and language_of(entry.ja) == "en":
        return f"`en` has the Japanese {quoted(entry.en)}; swap it with `ja`"
    return None

"""Reads a list of a field's basic terms, made by someone who knows the field."""

import csv
from pathlib import Path
from unicodedata import normalize

from osusume_gen.errors import InputError, Problem
from osusume_gen.papers import as_utf8, spelling_key

_NAMES = {"term": ("term", "terms", "用語"), "level": ("level", "レベル")}
_HEADERS = {spelling_key(name): column for column, names in _NAMES.items() for name in names}


def read_gold_terms(path: Path) -> dict[str, int]:
    """Each term with its level, from a table with the columns `term` and `level`."""
    lines = as_utf8(path.read_bytes()).decode().splitlines()
    for separator in "\t,;":
        rows = [
            [normalize("NFKC", cell).strip() for cell in row]
            for row in csv.reader(lines, delimiter=separator)
        ]
        for place, row in enumerate(rows):
            columns = {
                _HEADERS.get(spelling_key(cell)): column for column, cell in reversed([*enumerate(row)])
            }
            if "term" in columns and "level" in columns:
                return _terms(path, rows, place + 1, columns["term"], columns["level"])
    raise InputError([Problem(str(path), 1, "no row has the headers `term` and `level`")])


def _terms(path: Path, rows: list[list[str]], first: int, term_at: int, level_at: int) -> dict[str, int]:
    terms, problems = {}, []
    for line, row in enumerate(rows[first:], first + 1):
        term, level = (row[at] if at < len(row) else "" for at in (term_at, level_at))
        if term and level.removesuffix(".0").isdecimal():
            terms[term] = int(float(level))
        elif term or level:
            problems.append(Problem(str(path), line, "a row needs a term, and a whole number as its level"))
    if problems or not terms:
        raise InputError(problems or [Problem(str(path), first, "there is no term below the header")])
    return terms

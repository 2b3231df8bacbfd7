"""Reading a maintainer's TOML file, with errors that name the line and the nearest right word."""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

import msgspec
from msgspec import inspect

from osusume_gen.errors import InputError, Problem
from osusume_gen.hints import closest_or_all
from osusume_gen.storage.text import read_utf8
from osusume_gen.storage.toml_slips import advice

Place: TypeAlias = tuple[str | int, ...]
"""The keys and indices that lead to a value."""
Mistake: TypeAlias = tuple[Place, str]


class TomlFile:
    def __init__(self, path: Path) -> None:
        self.path, self._text = path, read_utf8(path)
        try:
            self.table: dict[str, Any] = tomllib.loads(self._text)
        except tomllib.TOMLDecodeError as error:
            at = re.search(r"at line (\d+)", str(error))
            line = int(at[1]) if at else self._text.rstrip().count("\n") + 1
            cause = advice(self._text.split("\n")[line - 1], str(error)) or error
            raise InputError([Problem(str(path), line, f"not TOML: {cause}")]) from error

    def line_of(self, place: Place) -> int | None:
        """The line of the value, or else of the nearest table or list that holds it."""
        heads = (place[:length] for length in range(len(place), 0, -1))
        return next((self._lines[head] for head in heads if head in self._lines), None)

    def error(self, mistakes: Iterable[Mistake]) -> InputError:
        return InputError(Problem(str(self.path), self.line_of(place), cause) for place, cause in mistakes)

    def refuse_later_format(self, what: str, known: int) -> None:
        found = self.table.get("format")
        if isinstance(found, int) and found > known:
            cause = f"the {what} have format {found}, and this release reads up to {known}"
            raise self.error([(("format",), f"{cause}; upgrade osusume-gen")])

    @cached_property
    def _lines(self) -> dict[Place, int]:
        """tomllib keeps no positions, so each heading and each assignment is parsed again alone."""
        lines: dict[Place, int] = {}
        lengths: Counter[Place] = Counter()
        table: Place = ()
        for line, text, parsed in _statements(self._text):
            if text.lstrip().startswith("["):
                table, value = (), parsed
                while value and isinstance(value, dict):
                    [(key, value)] = value.items()
                    lines.setdefault(table := (*table, key), line)
                    lengths[table] += isinstance(value, list)
                    if lengths[table]:
                        lines.setdefault(table := (*table, lengths[table] - 1), line)
            else:
                for place in _places(parsed, table):
                    lines.setdefault(place, line)
        return lines


def _statements(text: str) -> Iterator[tuple[int, str, dict[str, Any]]]:
    """Each with its first line. A list or a string may run over several."""
    start, statement = 1, ""
    for number, line in enumerate(text.split("\n"), 1):
        statement += f"{line}\n"
        # No statement ends in a comma, and parsing a long list again at each of its lines is slow.
        if line.rstrip().endswith(",") and "#" not in line:
            continue
        try:
            parsed = tomllib.loads(statement)
        except tomllib.TOMLDecodeError:
            continue
        yield start, statement, parsed
        start, statement = number + 1, ""


def _places(table: dict[str, Any], place: Place) -> Iterator[Place]:
    for key, value in table.items():
        yield (*place, key)
        if isinstance(value, dict):
            yield from _places(value, (*place, key))


def misspellings(
    value: Any, kind: inspect.Type, unknown: Callable[[Place, list[str]], str], place: Place = ()
) -> Iterator[Mistake]:
    """Keys and choices that do not exist. msgspec would stop at the first, and suggest nothing.

    `unknown` words the cause for a key, given the keys that may stand in its place.
    """
    match kind, value:
        case inspect.Metadata(type=inner), _:
            yield from misspellings(value, inner, unknown, place)
        case inspect.UnionType(types=(inner, inspect.NoneType())), _:
            yield from misspellings(value, inner, unknown, place)
        case inspect.StructType(fields=fields), dict():
            kinds = {field.encode_name: field.type for field in fields}
            for key, item in value.items():
                if key in kinds:
                    yield from misspellings(item, kinds[key], unknown, (*place, key))
                else:
                    yield (*place, key), unknown((*place, key), list(kinds))
        case inspect.VarTupleType(item_type=inner), list():
            for index, item in enumerate(value):
                yield from misspellings(item, inner, unknown, (*place, index))
        case inspect.LiteralType(values=choices), str() if value not in choices:
            yield place, f'{dotted(place)} cannot be "{value}"; {closest_or_all(value, map(str, choices))}'


def wrong_value(error: msgspec.ValidationError, within: Place = ()) -> Mistake:
    cause, _, at = str(error).partition(" - at `$")
    place = (*within, *(int(step) if step.isdigit() else step for step in re.findall(r"\w+", at)))
    return place, f"{dotted(place)}: {cause}" if place else cause


def dotted(place: Place) -> str:
    return ".".join(step for step in place if isinstance(step, str))

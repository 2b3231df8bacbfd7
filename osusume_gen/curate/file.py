"""Reading the file of corrections."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import msgspec
from msgspec import inspect

from osusume_gen.curate.corrections import FORMAT, Corrections
from osusume_gen.curate.entry import Correction
from osusume_gen.curate.fields import field_name, read_field
from osusume_gen.curate.record_entries import Change
from osusume_gen.hints import closest_or_all
from osusume_gen.papers.record import BadRecordError
from osusume_gen.storage.toml_file import Mistake, Place, TomlFile, misspellings, wrong_value

_KINDS: dict[str, type[Correction]] = {
    field.encode_name: get_args(field.type)[0]
    for field in msgspec.structs.fields(Corrections)
    if field.name != "format"
}


def read_corrections(path: Path) -> Corrections:
    """Raises `InputError` with every malformed entry."""
    file = TomlFile(path)
    file.refuse_later_format("corrections", FORMAT)
    mistakes = list(_wrong_headings(file.table))
    entries: dict[str, list[Correction]] = {name: [] for name in _KINDS}
    for name, kind in _KINDS.items() if not mistakes else ():
        for index, written in enumerate(file.table.get(name, ())):
            place, table = (name, index), _as_entry(kind, written)
            if wrong := _wrong_keys(table, kind, place) or list(_wrong_fields(table, place)):
                mistakes += wrong
                continue
            try:
                origin = {"file": str(path), "line": file.line_of(place)}
                entries[name].append(msgspec.convert(table | origin, kind))
            except msgspec.ValidationError as error:
                mistakes.append(wrong_value(error, place))
    if mistakes:
        raise file.error(sorted(mistakes, key=lambda mistake: file.line_of(mistake[0]) or 0))
    return msgspec.convert(entries, Corrections)


def _wrong_headings(table: dict[str, Any]) -> Iterator[Mistake]:
    for name, value in table.items():
        if name == "format":
            if type(value) is not int or value < 1:
                yield (name,), f"format must be a number; write format = {FORMAT}"
        elif name not in _KINDS:
            yield (name,), f"no kind of correction is called {name}; {closest_or_all(name, _KINDS)}"
        elif not (isinstance(value, list) and all(isinstance(entry, dict) for entry in value)):
            yield (name,), f"begin each correction of this kind with the line [[{name}]], in double brackets"


def _as_entry(kind: type[Correction], table: dict[str, Any]) -> dict[str, Any]:
    """A change has the paper's fields beside its key."""
    if kind is not Change:
        return table
    fields = dict(table)
    return ({"paper": fields.pop("paper")} if "paper" in fields else {}) | {"fields": fields}


def _wrong_keys(table: dict[str, Any], kind: type[Correction], place: Place) -> list[Mistake]:
    def unknown(at: Place, keys: list[str]) -> str:
        choices = [key for key in keys if key not in Correction.__struct_fields__]
        return f"[[{place[0]}]] has no key {at[-1]}; {closest_or_all(str(at[-1]), choices)}"

    reserved = [(*place, key) for key in Correction.__struct_fields__ if key in table]
    mistakes = [(at, unknown(at, list(kind.__struct_encode_fields__))) for at in reserved]
    mistakes += misspellings(table, inspect.type_info(kind), unknown, place)
    needed = (field.encode_name for field in msgspec.structs.fields(kind) if field.required)
    return mistakes or [(place, f"[[{place[0]}]] needs {key} = …") for key in needed if key not in table]


def _wrong_fields(table: dict[str, Any], place: Place) -> Iterator[Mistake]:
    if table.get("fields") == {}:
        yield place, "[[change]] changes nothing; add a field, such as year = 2024"
    for key, value in table.get("fields", {}).items():
        try:
            read_field(field_name(key), value)
        except BadRecordError as error:
            yield (*place, key), str(error)

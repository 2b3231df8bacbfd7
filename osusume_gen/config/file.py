"""Reading `osusume.toml`."""

from pathlib import Path

import msgspec
from msgspec import inspect

from osusume_gen.config.settings import FORMAT, Settings
from osusume_gen.hints import VERY_NEAR, closest, closest_or_all
from osusume_gen.storage.toml_file import Place, TomlFile, dotted, misspellings, wrong_value


def read_settings(path: Path) -> Settings:
    file = TomlFile(path)
    file.refuse_later_format("settings", FORMAT)
    table = file.table
    if isinstance(sources := table.get("sources"), list):
        table["sources"] = [{"path": source} if isinstance(source, str) else source for source in sources]
    if mistakes := list(misspellings(table, inspect.type_info(Settings), _unknown)):
        raise file.error(mistakes)
    try:
        return msgspec.convert(table, Settings)
    except msgspec.ValidationError as error:
        raise file.error([wrong_value(error)]) from None


def _unknown(place: Place, keys: list[str]) -> str:
    return f"no setting is called {dotted(place)}; {_hint(str(place[-1]), keys)}"


def _hint(key: str, keys: list[str]) -> str:
    """A right key under the wrong heading is the commonest slip in TOML."""
    homes = [
        "at the top, before any [heading]" if field.name == key else f"under [{field.name}]"
        for field in msgspec.structs.fields(Settings)
        if key in (field.name, *getattr(field.type, "__struct_encode_fields__", ()))
    ]
    if homes and not closest(key, keys, VERY_NEAR):
        return f"{key} belongs {homes[0]}"
    return closest_or_all(key, keys)

"""The folder that `fetch enrich` keeps. Its files are sources, and are also all the memory that the next run has."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from osusume_gen.fetch.client import FetchError
from osusume_gen.papers.document import BadFileError
from osusume_gen.papers.formats import fetched
from osusume_gen.papers.formats.fetched import FetchedEntry, FetchedHeading, Kind
from osusume_gen.storage.atomic import replacing

DETAILS = Path("details.jsonl")
LIBRARY = Path("library")
WORKS = LIBRARY / "works.jsonl"
_ABSTRACTS = LIBRARY / "abstracts.jsonl"
"""The library's works that have an abstract, again and with it. Git ignores this file, as those are others' texts."""


def was_fetched(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return fetched.is_fetched(stream.read(100))


def load_files(folder: Path) -> tuple[list[FetchedEntry], list[FetchedEntry], int | None]:
    """The entries of the details, those of the library, and the size that the library was asked to have."""
    _, details = _load(folder / DETAILS, "details")
    heading, works = _load(folder / WORKS, "library")
    _, with_abstracts = _load(folder / _ABSTRACTS, "library")
    return details, works + with_abstracts, heading.limit


def save_files(
    folder: Path, details: Sequence[FetchedEntry], library: Sequence[FetchedEntry], limit: int
) -> None:
    works = [replace(one, paper=replace(one.paper, abstract={})) if one.paper else one for one in library]
    _save(folder / DETAILS, FetchedHeading("details"), details)
    _save(folder / WORKS, FetchedHeading("library", limit=limit), works)
    _ignore(folder / _ABSTRACTS)
    _save(
        folder / _ABSTRACTS,
        FetchedHeading("library"),
        (one for one in library if one.paper and one.paper.abstract),
    )


def _load(path: Path, kind: Kind) -> tuple[FetchedHeading, list[FetchedEntry]]:
    data = path.read_bytes() if path.exists() else b""
    if not data:
        return FetchedHeading(kind), []
    try:
        loaded = fetched.load(data) if fetched.is_fetched(data) else None
    except BadFileError as error:
        raise FetchError(f"{path}: {error}") from None
    if not loaded or loaded[0].kind != kind:
        raise FetchError(f"{path} was not written by this command, and would be lost; name another --out")
    return loaded[0], [_entry(path, number, line) for number, line in loaded[1]]


def _entry(path: Path, number: int, line: bytes) -> FetchedEntry:
    try:
        return msgspec.json.decode(line, type=FetchedEntry)
    except ValueError as error:
        raise FetchError(f"{path}:{number}: {error}; delete this line, or the file") from None


def _save(path: Path, heading: FetchedHeading, entries: Iterable[FetchedEntry]) -> None:
    data = fetched.dump(heading, sorted(entries, key=lambda entry: entry.key))
    if not path.exists() or path.read_bytes() != data:
        with replacing(path) as stream:
            stream.write(data)


def _ignore(path: Path) -> None:
    rules, rule = path.with_name(".gitignore"), f"/{path.name}".encode()
    written = rules.read_bytes() if rules.exists() else b""
    if rule not in written.splitlines():
        with rules.open("ab") as stream:
            stream.write((b"\n" if written else b"") + rule + b"\n")

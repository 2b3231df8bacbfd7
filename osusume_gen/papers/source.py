"""The files and folders that papers come from."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, TypeAlias

import msgspec
from msgspec import Meta, Struct

from osusume_gen.papers.columns import check_columns
from osusume_gen.papers.corpus import Credit
from osusume_gen.papers.details import FILE_SUFFIXES
from osusume_gen.papers.projects import SETTINGS_FILE, doubt, private_tables

_NEVER_PAPERS = {SETTINGS_FILE, "__MACOSX", "Thumbs.db", "desktop.ini"}
OUTPUT_MARK = ".osusume-output"
_Identity: TypeAlias = tuple[int, int] | Path


class Source(Struct, frozen=True, forbid_unknown_fields=True):
    path: str
    training_only: bool = False
    """Its papers teach the model, and never appear on the site."""
    link_only: bool = False
    """Its papers fill the lists, and link to the originals. They get no pages."""
    holds_rights: bool = False
    """Publish the abstracts that this source flags as not for reuse."""
    credit: str | None = None
    licence: str | None = None
    credit_url: str | None = None
    encoding: str | None = None
    """That of its text files, where it cannot be told from them."""
    columns: dict[str, str] = {}
    """A table's header or a key of JSON as written, and the field that it holds."""
    optional: bool = False
    """A project builds without it where it is absent, as in a repository that leaves it out."""
    year: Annotated[int, Meta(ge=1000, lt=2200)] | None = None
    """This and the next two stand for each record that has none of its own."""
    venue: str | None = None
    type: str | None = None
    publish_files: bool | str = False
    """The folder whose PDFs and slides go into the site, where a record links to them. True is the source's own."""

    def __post_init__(self) -> None:
        check_columns(self.columns)
        if self.training_only and self.link_only:
            raise ValueError("a source cannot be both link_only and training_only")
        if self.publish_files and self.is_private:
            raise ValueError("a link_only or training_only source cannot have publish_files")

    @property
    def folder(self) -> Path:
        path = Path(self.path)
        return path if path.is_dir() else path.parent

    @property
    def published_folder(self) -> Path | None:
        if self.publish_files is True:
            return self.folder
        return Path(self.publish_files) if self.publish_files else None

    @property
    def is_private(self) -> bool:
        """Whether its files hold text that is never published."""
        return self.training_only or self.link_only

    @property
    def attribution(self) -> Credit | None:
        text = self.credit or self.credit_url or (self.licence and Path(self.path).resolve().name)
        return Credit(text, self.licence, self.credit_url) if text else None


def source_files(sources: Sequence[Source]) -> list[Path]:
    """Every file that decides what reading these sources gives."""
    owners, settings_files = _survey(sources)
    folders = sorted(
        {folder for source in sources if (folder := source.published_folder) and folder.is_dir()}
    )
    linkable = sorted(
        file for folder in folders for file in _walk(folder, set()) if file.suffix.lower() in FILE_SUFFIXES
    )
    return list(dict.fromkeys([*(path for path, _ in owners), *settings_files, *linkable]))


def private_files(sources: Sequence[Source]) -> list[Path]:
    return [path for path, source in files_with_sources(sources) if source.is_private and path.exists()]


def files_with_sources(sources: Sequence[Source]) -> list[tuple[Path, Source]]:
    """Each file once, with the source that names it most closely.

    Training-only sources win, and then link-only ones. So do those of a project that is not named, but lies in
    or around a source.
    """
    return _survey(sources)[0]


def _survey(sources: Sequence[Source]) -> tuple[list[tuple[Path, Source]], list[Path]]:
    """Also gives the settings files that made some file training-only or link-only."""
    owners: dict[Path, tuple[Path, Source]] = {}
    folders: set[Path] = set()
    for source in sorted(sources, key=_claim):
        root = Path(source.path)
        for path in _walk(root, folders) if root.is_dir() else [root]:
            owners[path.resolve()] = path, source
    # A link belongs both where it lies and where it leads.
    folders |= {real.parent for real in owners}
    folders |= {folder.resolve() for folder in {path.parent for path, _ in owners.values()}}
    folders |= {Path(os.path.normpath(Path(source.path).absolute())) for source in sources}
    claims = dict(sorted(_private_claims(folders), key=lambda claim: claim[1][1].training_only))
    deciding = set()
    for real, (path, source) in owners.items() if claims else ():
        places = () if source.training_only else map(_identity, [real, *real.parents])
        found = (claims[place] for place in places if place in claims)
        claim = max(found, key=lambda claim: claim[1].training_only, default=None)
        if claim and (claim[1].training_only or not source.link_only):
            deciding.add(claim[0])
            owners[real] = path, claim[1]
    return sorted(owners.values(), key=lambda owner: owner[0]), sorted(deciding)


def _private_claims(folders: set[Path]) -> Iterator[tuple[_Identity, tuple[Path, Source]]]:
    """What the nearest project of each folder keeps from its pages, with its settings file and its source."""
    for file in sorted(set(filter(None, map(_nearest_settings, folders)))):
        for table in private_tables(str(file), file.read_bytes()):
            root = file.parent / table["path"]
            try:
                source = msgspec.convert(table | {"path": str(root)}, Source)
            except msgspec.ValidationError as error:
                raise doubt(str(file), str(error)) from None
            # A link in the folder may lead to a file elsewhere.
            for path in [root, *(_walk(root, set()) if root.is_dir() else ())]:
                if identity := _identity(path):
                    yield identity, (file, source)


def _nearest_settings(folder: Path) -> Path | None:
    files = (place / SETTINGS_FILE for place in (folder, *folder.parents))
    return next(filter(os.path.isfile, files), None)


def _identity(path: Path) -> _Identity | None:
    """The same for every name of a file: through links, and in any letter case that the disk accepts."""
    try:
        status = path.stat()
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if status.st_ino else path.resolve()


def is_hidden(name: str) -> bool:
    """Also what systems leave behind: Office's lock files, and the folder that macOS adds to a zip."""
    return name.startswith((".", "~$")) or name in _NEVER_PAPERS


def _claim(source: Source) -> tuple[bool, bool, int, bool]:
    return (
        source.training_only,
        source.link_only,
        len(Path(source.path).resolve().parts),
        source != Source(source.path),
    )


def _walk(root: Path, visited: set[Path]) -> Iterator[Path]:
    """Adds each folder that it enters to `visited`."""
    seen = set()  # links may lead in a circle
    for folder, folders, files in os.walk(root, onerror=_raise, followlinks=True):
        place = Path(folder).resolve()
        if place in seen or OUTPUT_MARK in files:
            folders.clear()
            continue
        seen.add(place)
        visited.add(place)
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        yield from filter(Path.is_file, (Path(folder, name) for name in files if not is_hidden(name)))


def _raise(error: OSError) -> None:
    raise error

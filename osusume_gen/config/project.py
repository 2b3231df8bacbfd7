"""From the sources that a user names to the settings that a run follows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec

from osusume_gen.config.file import read_settings
from osusume_gen.config.settings import Settings
from osusume_gen.errors import InputError, OsusumeError, Problem
from osusume_gen.papers import Source, source_files
from osusume_gen.papers.projects import SETTINGS_FILE

Table = TypeVar("Table", bound=msgspec.Struct)

CORRECTIONS_FILE = "corrections.toml"
_PATH_SETTINGS = (
    "model",
    "dictionary",
    "glossary",
    "corrections",
    "text.user_dictionary",
    "site.logo",
    "site.pages",
    "site.templates",
)


@dataclass(frozen=True)
class Project:
    settings: Settings
    """Its paths are ready to open: none is relative to the settings file any more."""
    file: Path | None = None
    outputs: tuple[Path, ...] = ()
    """The single files that a run writes. They may lie in a folder of sources."""

    @property
    def folder(self) -> Path:
        return self.file.parent if self.file else Path()

    @property
    def cache(self) -> Path:
        return self.folder / ".osusume-cache"

    @property
    def assets(self) -> dict[str, Path]:
        """The files and folders that settings name, other than sources, by their key."""
        values = {key: attrgetter(key)(self.settings) for key in _PATH_SETTINGS}
        return {key: Path(value) for key, value in values.items() if isinstance(value, str)}

    @property
    def inputs(self) -> list[Path]:
        sources = [Path(source.path) for source in self.settings.sources]
        return [*sources, *self.linked_folders, *self.assets.values(), *filter(None, [self.file])]

    @property
    def linked_folders(self) -> list[Path]:
        """The folders that sources name under `publish_files`."""
        named = (source.publish_files for source in self.settings.sources)
        return [Path(folder) for folder in named if folder and isinstance(folder, str)]

    @property
    def published(self) -> list[Path]:
        """The inputs whose files go into the site as they are."""
        return [path for key, path in self.assets.items() if key.startswith("site.")]

    def source_files(self) -> list[Path]:
        """Without the outputs, or each run would seem to change the input of the next."""
        written = {path.resolve() for path in self.outputs}
        return [file for file in source_files(self.settings.sources) if file.resolve() not in written]

    def changed(self, values: Mapping[str, object]) -> Self:
        """With other values for such keys as "topics.count". None leaves a setting as it is.

        Raises `msgspec.ValidationError` for a value that the settings file would refuse.
        """
        settings = self.settings
        for key, value in values.items():
            if value is not None:
                settings = _with(settings, key, value)
        return replace(self, settings=msgspec.convert(msgspec.to_builtins(settings), Settings))


def open_project(sources: Sequence[str | Path], to_write: str | None = None) -> Project:
    """One of the sources may be a project, or its settings file. The others are read after its own.

    `to_write` is the key of a setting whose file the command makes, and which may therefore be missing.
    """
    files = {path: _settings_file(path) for path in map(Path, sources)}
    projects = [file for file in files.values() if file]
    if len(projects) > 1:
        raise OsusumeError(f"{projects[0]} and {projects[1]} are both projects; name only one")
    project = _read_project(projects[0], to_write) if projects else Project(Settings())
    others = [Source(path=str(path)) for path, file in files.items() if not file]
    return project.changed({"sources": (*project.settings.sources, *others)})


def _settings_file(source: Path) -> Path | None:
    file = source if source.name == SETTINGS_FILE else source / SETTINGS_FILE
    return file if file.is_file() else None


def _read_project(file: Path, to_write: str | None) -> Project:
    written = Project(read_settings(file), file)
    if not written.settings.corrections and (file.parent / CORRECTIONS_FILE).exists():
        written = written.changed({"corrections": CORRECTIONS_FILE})
    assets = {key: file.parent / path for key, path in written.assets.items()}
    if absent := {key: path for key, path in assets.items() if key != to_write and not path.exists()}:
        raise InputError(
            Problem(str(file), None, f"{key}: {path} is missing") for key, path in absent.items()
        )
    sources = written.settings.sources or (Source(path="."),)
    placed = tuple(_placed(source, file) for source in sources)
    placed = tuple(source for source in placed if not source.optional or Path(source.path).exists()) or placed
    kept = written.settings.addresses and str(file.parent / written.settings.addresses)
    return written.changed(
        {"sources": placed, "addresses": kept} | {key: str(path) for key, path in assets.items()}
    )


def _placed(source: Source, file: Path) -> Source:
    source = _with(source, "path", str(file.parent / source.path))
    if not isinstance(source.publish_files, str) or not source.publish_files:
        return source
    folder = file.parent / source.publish_files
    if not any(folder.resolve().is_relative_to(place.resolve()) for place in (file.parent, source.folder)):
        fault = "lies outside both the project's folder and the source's"
    elif not folder.is_dir() and (Path(source.path).exists() or not source.optional):
        fault = "is no folder"
    else:
        return _with(source, "publish_files", str(folder))
    raise InputError([Problem(str(file), None, f"publish_files: {folder} {fault}")])


def _with(table: Table, key: str, value: Any) -> Table:
    name, _, rest = key.partition(".")
    return msgspec.structs.replace(
        table, **{name: _with(getattr(table, name), rest, value) if rest else value}
    )

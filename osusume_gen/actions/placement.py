"""Where the papers of a new project go, given that its folder will be pushed for all to see."""

import io
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from osusume_gen.actions.raw_files import files_on_disk
from osusume_gen.config import Settings
from osusume_gen.errors import InputError, OsusumeError, Problem
from osusume_gen.output.guard import holds
from osusume_gen.papers import Paper, Reading, Source, read_sources, write_papers
from osusume_gen.papers.columns import NAME_THE_TITLE
from osusume_gen.papers.projects import KEPT_PRIVATE
from osusume_gen.papers.reading import read_library
from osusume_gen.papers.source import files_with_sources, private_files
from osusume_gen.papers.unpack import read_file

RECORDS = Path("papers/published.jsonl")
LIBRARY_RECORDS = Path("papers/library-titles.jsonl")
_NEVER_FLAGGED = {".bib", ".bibtex", ".ris", ".csv", ".tsv", ".xlsx", ".xls", ".ods"}


@dataclass
class Placement:
    """Its names are relative to the project's folder."""

    sources: list[Source] = field(default_factory=list)
    copies: dict[Path, Path] = field(default_factory=dict)
    """The files to copy in, by their new names."""
    records: bytes = b""
    """What may be published of the `restricted` files."""
    restricted: list[Path] = field(default_factory=list)
    """Files with both papers to publish and text to withhold, as the user named them."""
    library_records: bytes = b""
    """The papers of the `library` files, without their abstracts."""
    library: list[Path] = field(default_factory=list)
    """Link-only files that may hold abstracts, as the user named them."""
    ignored: list[Path] = field(default_factory=list)
    """What is in the folder already, and must stay out of the repository."""
    awaiting_columns: list[Problem] = field(default_factory=list)
    """For each file that was named, and cannot be read until `columns` says which of its fields is the title."""
    left_out: list[Problem] = field(default_factory=list)
    """Such files in a folder. They may hold anything, so they are not copied."""


def place_papers(settings: Settings, folder: Path) -> Placement:
    """The settings that a file needs can be written only once there is a project, so it may not stop `init`."""
    untitled = {source.path: problem for source in settings.sources if (problem := _lacks_title(source))}
    readable = replace(
        settings, sources=tuple(each for each in settings.sources if each.path not in untitled)
    )
    placement = _place_readable(readable, folder, may_be_empty=bool(untitled))
    for path, problem in untitled.items():
        _place_source(placement, Source(path), [Path(path)], folder)
        placement.awaiting_columns.append(Problem(placement.sources[-1].path, problem.line, problem.cause))
    return placement


def _lacks_title(source: Source) -> Problem | None:
    path = Path(source.path)
    if not path.is_file() or source != Source(source.path) or private_files([source]):
        return None
    problems = read_file(path, source).problems
    return next((each for each in problems if NAME_THE_TITLE in each.cause and Path(each.file) == path), None)


def _place_readable(settings: Settings, folder: Path, may_be_empty: bool) -> Placement:
    reading = read_sources(settings.sources, skip_bad=True)
    owners = dict(files_with_sources(settings.sources))
    files = [Path(file.file) for file in reading.files]
    public = {file: owners[file] for file in files if not owners[file].is_private}
    if not public and not may_be_empty:
        raise OsusumeError("every source is for training only or links only, so the site would have no paper")
    unsafe = _unsafe(settings, reading)
    restricted, papers = _restricted(public, unsafe, reading) if unsafe else ([], [])
    placement = Placement(records=_as_records(papers), restricted=restricted)
    placement.left_out = [note for note in reading.skipped if NAME_THE_TITLE in note.cause]
    for source in settings.sources:
        if own := [file for file, owner in public.items() if owner is source]:
            _place_source(placement, source, own, folder)

    pushed = _place_library(
        placement, {file: owners[file] for file in files if owners[file].link_only}, folder
    )

    # Training-only sources stay where they are. A clone lacks them, and builds without them.
    training = {source.path: source for source in owners.values() if source.training_only}
    for path, source in training.items():
        placement.sources.append(
            replace(source, path=_name_from(folder, Path(path)).as_posix(), optional=True)
        )
    private = [
        *map(Path, training),
        *(
            file
            for file in private_files([*settings.sources, Source(str(folder))])
            if file.resolve() not in pushed
        ),
        *unsafe,
        *restricted,
    ]
    names = {_name_from(folder, path) for path in private if holds(folder, path)} - {Path()}
    placement.ignored = sorted(name for name in names if names.isdisjoint(name.parents))
    return placement


def _as_records(papers: Iterable[Paper]) -> bytes:
    records = io.BytesIO()
    # These records are pushed, and a file's other fields may hold private notes.
    write_papers((replace(paper, extra={}, files={}) for paper in papers), records)
    return records.getvalue()


def _place_library(placement: Placement, owners: dict[Path, Source], folder: Path) -> set[Path]:
    """Gives the real paths of the files that may be pushed, as they surely hold no abstract.

    Any other source stays where it is, for builds here. A clone has its papers without their abstracts.
    """
    pushed, kept = set(), []
    for source in {source.path: source for source in owners.values()}.values():
        files = [file for file, owner in owners.items() if owner.path == source.path]
        alone = read_library([(str(file), source) for file in files], skip_bad=True)
        has_abstracts = any(paper.abstract for paper in alone.library.papers)
        if has_abstracts or alone.skipped or any(file.withheld for file in alone.files):
            kept += files
            here = _name_from(folder, Path(source.path)).as_posix()
            placement.sources.append(replace(source, path=here, optional=True))
            placement.sources.append(Source(LIBRARY_RECORDS.as_posix(), link_only=True, **_credit(source)))
        else:
            pushed |= set(map(Path.resolve, files))
            _place_source(placement, source, files, folder)
    papers = read_library([(str(file), owners[file]) for file in kept], skip_bad=True).library.papers
    placement.library = kept
    placement.library_records = _as_records(replace(paper, abstract={}) for paper in papers)
    return pushed


def _credit(source: Source) -> dict[str, Any]:
    return {key: getattr(source, key) for key in ("credit", "licence", "credit_url")}


def _unsafe(settings: Settings, reading: Reading) -> set[Path]:
    """The files that hold flagged or training-only text, or that are too damaged to tell."""
    unsafe = {Path(file.file) for file in reading.files if file.withheld}
    problems = [note for note in reading.skipped if note.cause in KEPT_PRIVATE]
    if (
        unsafe
        or problems
        or any(Path(note.file).suffix.lower() not in _NEVER_FLAGGED for note in reading.skipped)
    ):
        try:
            read_sources(settings.sources)
        except InputError as error:
            if not settings.skip_bad:
                raise
            problems += error.problems
    return unsafe | set(files_on_disk(problems))


def _restricted(
    public: dict[Path, Source], unsafe: set[Path], reading: Reading
) -> tuple[list[Path], list[Paper]]:
    """The files that may hold withheld text, and their papers as the site shows them.

    An unflagged file can repeat a flagged abstract, so a file is safe only if its papers are published unchanged.
    """
    remaining = {msgspec.json.encode(paper): paper for paper in reading.corpus.papers}
    restricted = []
    for file, source in public.items():
        alone = read_sources([replace(source, path=str(file))], skip_bad=True).corpus.papers
        lines = set(map(msgspec.json.encode, alone))
        if file in unsafe or not lines <= remaining.keys():
            restricted.append(file)
        else:
            for line in lines:
                del remaining[line]
    return restricted, list(remaining.values())


def _place_source(placement: Placement, source: Source, files: Sequence[Path], folder: Path) -> None:
    path = Path(source.path).resolve()
    safe = sorted(set(files).difference(placement.restricted))
    if holds(folder, path):
        names = [_name_from(folder, file) for file in (safe if len(safe) < len(files) else [path])]
    else:
        names = [Path("papers", path.name)] if safe else []
        for file in safe:
            if placement.copies.setdefault(names[0] / file.relative_to(source.path), file) != file:
                raise OsusumeError(f"two sources are called {path.name}; rename one")
    if names and source.published_folder:
        source = replace(
            source, publish_files=_place_linked(placement, source, source.published_folder, folder)
        )
    placement.sources += [replace(source, path=name.as_posix()) for name in names]
    if len(safe) < len(files) and placement.records:
        placement.sources.append(Source(RECORDS.as_posix(), **_credit(source)))


def _place_linked(placement: Placement, source: Source, linked: Path, folder: Path) -> str:
    """Gives the project's name for the folder of `publish_files`. Only the files that records link to come along."""
    if holds(folder, linked):
        return _name_from(folder, linked).as_posix()
    # The folder keeps its place beside the source, or its name, as the records' paths may start with it.
    if holds(source.folder, linked):
        inside = Path(source.path).resolve().name if Path(source.path).is_dir() else ""
        name = Path("papers", inside, _name_from(source.folder, linked))
    else:
        name = Path(*(part for part in _name_from(source.folder, linked).parts if part != ".."))
    papers = read_sources([source], skip_bad=True).corpus.papers
    files = {Path(path) for paper in papers for path in paper.files.values()}
    placement.copies |= {name / file.relative_to(linked): file for file in sorted(files)}
    return name.as_posix() if files else ""


def _name_from(folder: Path, path: Path) -> Path:
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve()))
    except ValueError:  # It is on another drive.
        return path.resolve()

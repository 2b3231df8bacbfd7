"""Reading a project's sources, and applying its corrections to the records."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from osusume_gen.config import CORRECTIONS_FILE, SETTINGS_FILE, Project
from osusume_gen.curate import Corrections, read_corrections
from osusume_gen.curate.apart import keep_apart
from osusume_gen.curate.record_entries import Apart
from osusume_gen.curate.records import correct_records
from osusume_gen.errors import InputError, Problem
from osusume_gen.papers import Corpus, Reading, Source
from osusume_gen.papers.collector import collector_paused
from osusume_gen.papers.reading import library_files, read_collection, read_library
from osusume_gen.run import Run
from osusume_gen.storage.fingerprint import digest_of_files


def read_corrected(project: Project, run: Run) -> Reading:
    """The reading, with the corrections to records applied."""
    corrections = corrections_of(project)
    papers = (file for file in project.source_files() if not _holds_corrections(file, project))
    contents = digest_of_files(papers) if run.cache else ""
    around = _library_of(project, run)
    reading = run.stage("read", _read, project.settings.sources, project.settings.skip_bad, around, contents)
    as_read = reading.corpus
    if corrections.apart:
        reading = run.stage(
            "read apart", _read_apart, project.settings.sources, around, corrections.apart, contents
        )
    reading = replace(reading, library=around.library)
    if used := {project.assets[key].resolve() for key in project.assets.keys() & {"glossary", "corrections"}}:
        # They may lie in a folder of sources, and were not passed over.
        notes = tuple(note for note in reading.skipped if Path(note.file).resolve() not in used)
        reading = reading if notes == reading.skipped else replace(reading, skipped=notes)
    return corrected(reading, project, corrections, as_read, run)


def _holds_corrections(file: Path, project: Project) -> bool:
    corrections = project.assets.get("corrections")
    return corrections is not None and file.name == corrections.name and file.samefile(corrections)


def _library_of(project: Project, run: Run) -> Reading:
    if not (files := library_files(project.settings.sources)):
        return read_library([], skip_bad=False)
    contents = digest_of_files(Path(file) for file, _ in files) if run.cache else ""
    with collector_paused():
        return run.stage("read library", _read_library, files, project.settings.skip_bad, contents)


def _read_library(files: Sequence[tuple[str, Source]], skip_bad: bool, contents: str) -> Reading:
    return read_library(files, skip_bad)


def _read(sources: Sequence[Source], skip_bad: bool, around: Reading, contents: str) -> Reading:
    """`contents` is an argument so that the cache's key follows what the files hold."""
    return read_collection(sources, skip_bad, around)


def corrections_of(project: Project) -> Corrections:
    file = project.settings.corrections
    return read_corrections(Path(file)) if file else Corrections()


def corrected(
    reading: Reading, project: Project, corrections: Corrections, as_read: Corpus, run: Run
) -> Reading:
    if not project.settings.corrections:
        return replace(reading, unmatched=tuple(_unused_files(project)))
    with run.timed("corrections"):
        revised = correct_records(reading, corrections, as_read)
    if reading.corpus.papers and not revised.corpus.papers:
        raise InputError([Problem(project.settings.corrections, None, "hides every paper")])
    return revised


def _read_apart(
    sources: Sequence[Source], around: Reading, entries: Sequence[Apart], contents: str
) -> Reading:
    """The files are read again, since a reading keeps no records. The first reading has checked them."""
    return read_collection(sources, True, around, partial(keep_apart, entries=entries))


def _unused_files(project: Project) -> Iterator[Problem]:
    """Whoever names a project's papers and not the project would publish what it hides, without a word."""
    paths = [Path(source.path) for source in project.settings.sources]
    folders = dict.fromkeys(folder for path in paths for folder in (path, *path.parents[:2]))
    for file in filter(Path.is_file, (folder / CORRECTIONS_FILE for folder in folders)):
        yield Problem(
            str(file), None, f"not used; it counts beside an {SETTINGS_FILE}, when you name that folder"
        )

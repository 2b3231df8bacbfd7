"""From a project's files to its analysis or its model."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from osusume_gen import pipeline
from osusume_gen.analysis import Analysis
from osusume_gen.config import Project
from osusume_gen.curate import Corrections, read_corrections
from osusume_gen.errors import InputError, Problem
from osusume_gen.model import Model, load_model
from osusume_gen.output.guard import guard_files
from osusume_gen.papers import Reading, Source
from osusume_gen.papers.collector import collector_paused
from osusume_gen.papers.reading import library_files, read_collection, read_library
from osusume_gen.papers.source import private_files
from osusume_gen.run import Run
from osusume_gen.storage.cache import Cache
from osusume_gen.storage.fingerprint import digest_of_files, files_under


def start_run(project: Project, *, jobs: int | None = None, cache: bool = True) -> Run:
    run = Run(jobs) if jobs else Run()
    if cache and _can_cache(project):
        run.cache = Cache(project.cache)
        run.dictionary = digest_of_files(filter(None, [project.assets.get("text.user_dictionary")]))
    return run


def read_project(project: Project, run: Run) -> Reading:
    papers = (file for file in project.source_files() if not _holds_corrections(file, project))
    contents = digest_of_files(papers) if run.cache else ""
    around = _library_of(project, run)
    reading = run.stage("read", _read, project.settings.sources, project.settings.skip_bad, around, contents)
    reading = replace(reading, library=around.library)
    if used := {project.assets[key].resolve() for key in project.assets.keys() & {"glossary", "corrections"}}:
        # They may lie in a folder of sources, and were not passed over.
        notes = tuple(note for note in reading.skipped if Path(note.file).resolve() not in used)
        reading = reading if notes == reading.skipped else replace(reading, skipped=notes)
    # Only now is it known which files in a folder hold papers.
    guard_files(project.outputs, [Path(file.file) for file in reading.files])
    _guard_attachments(project, reading)
    if not reading.corpus.papers:
        why = ": all are for training only, by an osusume.toml" if reading.training else ""
        why = ": all are for links or training only, by an osusume.toml" if reading.library else why
        empty = [
            Problem(source.path, None, f"gives no paper to show{why}") for source in project.settings.sources
        ]
        raise InputError([*reading.skipped, *empty])
    return reading


def _holds_corrections(file: Path, project: Project) -> bool:
    corrections = project.assets.get("corrections")
    return corrections is not None and file.name == corrections.name and file.samefile(corrections)


def _guard_attachments(project: Project, reading: Reading) -> None:
    """A page can link any file in its folder, and that folder may overlap a source or hold a link to one."""
    if pages := project.assets.get("site.pages"):
        private = [Path(file.file) for file in reading.files if file.withheld]
        private += private_files([*project.settings.sources, Source(str(pages))])
        real = set(map(Path.resolve, private))
        if found := [file for file in files_under(pages) if file.resolve() in real]:
            cause = f"holds withheld, link-only or training-only papers, and all in {pages} goes into the site; move it"
            raise InputError(Problem(str(file), None, cause) for file in found)


def analyse_reading(reading: Reading, project: Project, run: Run) -> Analysis:
    return pipeline.analyse(reading, project.settings, run, saved_model(project), corrections_of(project))


def corrections_of(project: Project) -> Corrections:
    file = project.settings.corrections
    return read_corrections(Path(file)) if file else Corrections()


def saved_model(project: Project) -> Model | None:
    return load_model(Path(project.settings.model)) if project.settings.model else None


def _can_cache(project: Project) -> bool:
    """A pipe can be read only once, and the cache holds no file name that is not Unicode."""
    if not all(path.is_file() or path.is_dir() for path in project.inputs):
        return False
    return not any(
        re.search("[\ud800-\udfff]", str(path)) for path in [*project.inputs, *project.source_files()]
    )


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

"""From a project's files to its analysis or its model."""

import re
from pathlib import Path

from osusume_gen import pipeline
from osusume_gen.actions.read import corrections_of, read_corrected
from osusume_gen.analysis import Analysis
from osusume_gen.config import Project
from osusume_gen.errors import InputError, Problem
from osusume_gen.model import Model, load_model
from osusume_gen.output.guard import guard_files
from osusume_gen.papers import Reading, Source
from osusume_gen.papers.source import private_files
from osusume_gen.run import Run, wait_for_failed_runs
from osusume_gen.storage.cache import Cache
from osusume_gen.storage.fingerprint import digest_of_files, files_under


def start_run(project: Project, *, jobs: int | None = None, cache: bool = True) -> Run:
    wait_for_failed_runs()
    run = Run(jobs) if jobs else Run()
    if cache and _can_cache(project):
        run.cache = Cache(project.cache)
        run.dictionary = digest_of_files(filter(None, [project.assets.get("text.user_dictionary")]))
    return run


def read_project(project: Project, run: Run) -> Reading:
    """Refuses a reading with nothing to show, or one whose private files the site would publish."""
    reading = read_corrected(project, run)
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


def saved_model(project: Project) -> Model | None:
    return load_model(Path(project.settings.model)) if project.settings.model else None


def _can_cache(project: Project) -> bool:
    """A pipe can be read only once, and the cache holds no file name that is not Unicode."""
    if not all(path.is_file() or path.is_dir() for path in project.inputs):
        return False
    return not any(
        re.search("[\ud800-\udfff]", str(path)) for path in [*project.inputs, *project.source_files()]
    )

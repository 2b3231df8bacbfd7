"""Writing a site, an export or a model. Whatever happens, the old one or the new one is left whole."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from os.path import getsize
from pathlib import Path
from typing import TypeAlias

from osusume_gen import pipeline
from osusume_gen.actions.addresses import earlier_record, guard_kept
from osusume_gen.actions.analyse import analyse_reading, read_project
from osusume_gen.actions.freshness import Freshness
from osusume_gen.actions.hosts import size_warnings
from osusume_gen.actions.report import Report, Size, analysis_report, training_report
from osusume_gen.analysis import Analysis
from osusume_gen.config import Project
from osusume_gen.errors import Problem, abridged
from osusume_gen.model import write_model
from osusume_gen.output.archive import write_zip
from osusume_gen.output.export import write_export
from osusume_gen.output.folder import claimed, mark, replacing_folder
from osusume_gen.output.guard import guard_folder, guard_published
from osusume_gen.papers import Reading
from osusume_gen.render import RECORD_FILE, render_site
from osusume_gen.run import Run
from osusume_gen.storage.atomic import replacing

Writer: TypeAlias = Callable[[Reading, Analysis, Path], list[Problem]]
"""Fills a folder, and gives its warnings."""


def build(
    project: Project,
    run: Run,
    out: Path,
    zip_file: Path | None = None,
    *,
    preview: bool = False,
    set_aside: Path | None = None,
    previous: Path | None = None,
) -> Report:
    """A preview reads the kept record of addresses and leaves it alone.

    Where MkDocs has emptied `out`, `set_aside` is the site's earlier record and `previous` has its earlier files.
    """
    kept = Path(project.settings.addresses) if project.settings.addresses else None
    if kept:
        guard_kept(kept, project, out)

    def prepare() -> Writer:
        with run.timed("check"):
            earlier = earlier_record(out, kept, set_aside)

        def render(reading: Reading, analysis: Analysis, folder: Path) -> list[Problem]:
            return render_site(
                analysis,
                project.settings.site,
                folder,
                jobs=run.jobs,
                earlier=earlier,
                reading=reading,
                preview=preview,
                previous=(previous or out) if run.cache else None,
            )

        return render

    report = _write_folder("pages", prepare, project, run, out, zip_file, kept, preview)
    return replace(report, warnings=report.warnings + size_warnings(report.output))


def export(project: Project, run: Run, out: Path) -> Report:
    def write(_: Reading, analysis: Analysis, folder: Path) -> list[Problem]:
        write_export(analysis, project.settings.site, folder)
        return []

    return _write_folder("export", lambda: write, project, run, out)


def train(project: Project, run: Run, out: Path) -> Report:
    reading = read_project(project, run)
    model = pipeline.train(reading, project.settings, run)
    with run.timed("save"), replacing(out) as stream:
        write_model(model, stream)
    return replace(training_report(reading, model.topics, run), output=Size(1, out.stat().st_size))


def _write_folder(
    stage: str,
    prepare: Callable[[], Writer],
    project: Project,
    run: Run,
    out: Path,
    zip_file: Path | None = None,
    kept: Path | None = None,
    preview: bool = False,
) -> Report:
    """`prepare` runs once the folder is ours and before the long work, so that its errors come early."""
    guard_folder(out, [*project.inputs, project.cache, *project.outputs])
    private = [path for path in project.inputs if path not in project.published]
    for folder in project.linked_folders:
        if folder in private:
            private.remove(folder)
    guard_published(project.published, [*private, *project.outputs, out])
    with claimed(out) as place:
        # A preview shows the keys for corrections, so it must never pass for the site.
        freshness = Freshness("preview" if preview else stage, project, run, place, zip_file, kept)
        if report := freshness.earlier_report():
            return report
        write = prepare()
        reading = read_project(project, run)
        analysis = analyse_reading(reading, project, run)
        report = analysis_report(reading, analysis, project.settings, run)
        # All are finished before any takes its place, so a failure leaves all as they were.
        with ExitStack() as last, replacing_folder(place) as draft:
            with run.timed(stage):
                report.warnings += abridged(write(reading, analysis, draft))
            names = mark(draft)
            report.output = Size(len(names), sum(getsize(f"{draft}/{name}") for name in names))  # noqa: PTH202
            if kept and not preview:
                last.enter_context(replacing(kept)).write((draft / RECORD_FILE).read_bytes())
            if zip_file:
                with run.timed("zip"):
                    stream = last.enter_context(replacing(zip_file))
                    report.zip_bytes = write_zip(draft, names, stream, run.jobs)
        freshness.record(report)
    return report

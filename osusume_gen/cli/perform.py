"""What the commands that analyse share: options into settings, progress, the summary and the report."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
import msgspec

from osusume_gen.actions.analyse import start_run
from osusume_gen.actions.process import tune_allocator
from osusume_gen.actions.report import Report
from osusume_gen.cli.progress import stage_watcher
from osusume_gen.cli.summary import summary_lines
from osusume_gen.config import Project, open_project
from osusume_gen.output.guard import guard_files, guard_foreign
from osusume_gen.output.ours import OutputKind
from osusume_gen.run import Run
from osusume_gen.storage.atomic import replacing

_SETTING_OF_OPTION = {
    "seed": "seed",
    "topics": "topics.count",
    "sweeps": "topics.sweeps",
    "skip_bad": "skip_bad",
    "model": "model",
    "url": "site.url",
    "addresses": "addresses",
}


def perform(
    action: Callable[[Project, Run], Report],
    options: dict[str, Any],
    files: Mapping[OutputKind, Path | None] = {},
) -> None:
    report = action(*begin(options, files))
    save_report(report, options)
    click.echo("\n".join(summary_lines(report, options["out"])))


def begin(
    options: dict[str, Any], files: Mapping[OutputKind, Path | None] = {}, to_write: str | None = None
) -> tuple[Project, Run]:
    """`options` is what click parsed, and `files` are the single files that the command will write."""
    named: dict[OutputKind, Path | None] = {**files, "report": options.get("report")}
    outputs = {kind: path for kind, path in named.items() if path}
    project = replace(_project(options, to_write), outputs=tuple(outputs.values()))
    guard_files(project.outputs, project.inputs)
    for kind, path in outputs.items():
        guard_foreign(path, kind, project.settings.sources)
    tune_allocator(project.source_files())
    run = start_run(project, jobs=options["jobs"], cache=not options.get("no_cache"))
    run.watch = stage_watcher(run)
    return project, run


def save_report(report: object, options: dict[str, Any]) -> None:
    if options.get("report"):
        with replacing(options["report"]) as stream:
            # Python's encoder, unlike msgspec's, takes a file name that is not Unicode.
            stream.write(json.dumps(msgspec.to_builtins(report), indent=2).encode() + b"\n")


def _project(options: dict[str, Any], to_write: str | None) -> Project:
    project = open_project(options["sources"], to_write)
    for option, key in _SETTING_OF_OPTION.items():
        try:
            project = project.changed({key: options.get(option)})
        except msgspec.ValidationError as error:
            raise click.BadParameter(str(error).partition(" - at ")[0], param_hint=f"--{option}") from error
    return project

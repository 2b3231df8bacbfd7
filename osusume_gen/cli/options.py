"""Arguments and options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

PATH = click.Path(path_type=Path, readable=False)
"""Unchecked here: a file that is missing is bad input (status 1), not bad usage (status 2)."""
SOURCE_HELP = "SOURCE is a file of papers, a .gz of one, a folder of them, or a folder with an osusume.toml."
OUT_HELP = "The folder to write: a new one, an empty one, or one that an earlier run wrote."
GLOSSARY_HELP = "The table. [default: the project's `glossary`, else glossary.csv]"

sources = click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=PATH)
skip_bad = click.option(
    "--skip-bad", is_flag=True, default=None, help="Leave out records that cannot be read, and name them."
)
jobs = click.option(
    "--jobs",
    type=click.IntRange(1),
    metavar="N",
    help="Cores to use; never changes the result. [default: all]",
)
model = click.option(
    "--model", metavar="MODEL", help="Use a model saved by `train`, instead of training one."
)
_ANALYSIS = [
    click.option("--seed", type=click.IntRange(0, 2**32 - 1), metavar="N", help="Random seed. [default: 0]"),
    jobs,
    click.option(
        "--topics", type=click.IntRange(1), metavar="N", help="Topics. [default: by collection size]"
    ),
    click.option(
        "--sweeps", type=click.IntRange(1), metavar="N", help="Sampling sweeps. [default: by collection size]"
    ),
    skip_bad,
    click.option("--no-cache", is_flag=True, help="Neither read nor write .osusume-cache/."),
]
_REPORT = click.option(
    "--report", type=PATH, metavar="FILE", help="Save the run's figures and timings as JSON."
)


def analysis_options(command: Command) -> Command:
    return analysis_choices(_REPORT(command))


def analysis_choices(command: Command) -> Command:
    """The options of an analysis, for a command that makes no report."""
    for option in reversed(_ANALYSIS):
        command = option(command)
    return command

"""The command line: the only part that prints or exits."""

import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import click

from osusume_gen.actions.process import tune_process
from osusume_gen.errors import OsusumeError

# Listed here so that `--help` imports none of them. Each is `command` in the module NAME_command.
_COMMANDS = {
    "init": "Start a project: settings, papers and a publishing workflow.",
    "build": "Make the site.",
    "serve": "Preview the site, and rebuild it when a file changes.",
    "export": "Write the lists, keywords and terms as JSON Lines.",
    "import": "Read and merge files of any format into paper records.",
    "glossary": "Write the basic terms as a table of definitions to fill in.",
    "fetch": "Download paper records or definitions from a service.",
    "train": "Save the bilingual model, to use on another collection.",
    "evaluate": "Measure how good the lists are on a collection.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}_command").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly
        except (OsusumeError, OSError) as error:
            raise click.ClickException(describe(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="osusume-gen")
def main() -> None:
    """Turn Japanese and English papers into a static site that tells a newcomer what to read.

    \b
      osusume-gen build papers.bib --out site
      osusume-gen init my-site && osusume-gen serve my-site

    Exit status: 0 done, 1 bad input, 2 bad usage.
    """
    tune_process()
    if isinstance(sys.stdout, TextIOWrapper):
        # A Japanese file name must not fail the summary where the console has no Japanese.
        sys.stdout.reconfigure(errors="backslashreplace")


def describe(error: OsusumeError | OSError) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)

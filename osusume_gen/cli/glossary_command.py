from typing import Any

import click

from osusume_gen.cli import options


@click.command("glossary", epilog=options.SOURCE_HELP)
@options.sources
@click.option("--out", type=options.PATH, metavar="FILE", help=options.GLOSSARY_HELP)
@options.model
@options.analysis_choices
def command(**given: Any) -> None:
    """Write the basic terms as a table of definitions to fill in, most essential first.

    A table that exists keeps all that it has, and gains only the terms that it lacks.
    `osusume-gen fetch wikipedia` can fill its empty cells.
    """
    from osusume_gen.actions.glossary import glossary_path, how_to_turn_on, write_glossary
    from osusume_gen.cli.perform import begin
    from osusume_gen.papers.glossary import ESTIMATED

    project, run = begin(given, to_write="glossary")
    path = glossary_path(project, given["out"])
    kept, added = write_glossary(project, run, path)
    click.echo(f"{path}: {len(added):,} rows added, {kept:,} kept")
    if estimates := sum(ESTIMATED in row for row in added):
        click.echo(
            f"Translations that are only estimates: {estimates:,}. One counts as yours once you correct it,"
            f" or empty its cell in the column `{ESTIMATED}`."
        )
    if advice := how_to_turn_on(project, path):
        click.echo(advice)

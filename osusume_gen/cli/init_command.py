from dataclasses import replace
from pathlib import Path

import click

from osusume_gen.cli import options


@click.command("init", epilog=options.SOURCE_HELP)
@click.argument("folder", metavar="DIR", type=options.PATH)
@click.argument("papers", metavar="[SOURCE]...", nargs=-1, type=options.PATH)
def command(folder: Path, papers: tuple[Path, ...]) -> None:
    """Start a project in DIR: settings, papers, an about page, and a workflow that publishes to GitHub Pages.

    Your papers are copied in. With no SOURCE, a starter collection is. No file is overwritten.
    Training-only files, withheld abstracts and a library's abstracts stay out of what you will push.
    """
    from osusume_gen.actions.init import init_project
    from osusume_gen.actions.origin import install_source
    from osusume_gen.actions.placement import LIBRARY_RECORDS, RECORDS
    from osusume_gen.actions.suggestions import suggestions
    from osusume_gen.config import open_project
    from osusume_gen.papers import read_sources

    install = install_source()
    written, placement = init_project(folder, papers, install)
    for file in written:
        click.echo(f"Wrote {file}")
    for file in placement.restricted:
        click.echo(f"Kept out, as it may hold withheld text: {file}. Its papers are in {folder / RECORDS}.")
    for file in placement.library:
        click.echo(
            f"Kept out, as it may hold a library's abstracts: {file}. The rest is in {folder / LIBRARY_RECORDS}."
        )
    for source in placement.sources:
        if source.training_only:
            click.echo(f"Kept out, as training-only: {source.path}. The workflow builds without it.")
    if placement.ignored:
        click.echo(".gitignore names what is kept out. If Git tracks any of it already, remove that first.")
    for problem in placement.left_out:
        click.echo(f"Not copied: {problem.file}. If it holds papers, put it in {folder / 'papers'}.")
    for problem in placement.awaiting_columns:
        click.echo(f"\nTo do: {replace(problem, file=str(folder / problem.file))}")
    if papers and not placement.awaiting_columns:
        reading = read_sources(open_project([folder]).settings.sources, skip_bad=True)
        for suggestion in suggestions(reading, folder):
            click.echo(f"\nTip: {suggestion}")
    click.echo(f"\nPreview:  osusume-gen serve {folder}")
    click.echo("Publish:  push the folder to GitHub, and set Settings > Pages > Source to GitHub Actions.")
    if install is None:
        click.echo("          First name an address of osusume-gen in requirements.txt; this copy has none.")

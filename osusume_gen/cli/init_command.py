from pathlib import Path

import click

from osusume_gen.cli import options


@click.command("init", epilog=options.SOURCE_HELP)
@click.argument("folder", metavar="DIR", type=options.PATH)
@click.argument("papers", metavar="[SOURCE]...", nargs=-1, type=options.PATH)
def command(folder: Path, papers: tuple[Path, ...]) -> None:
    """Start a project in DIR: settings, papers, an about page, and a workflow that publishes to GitHub Pages.

    Your papers are copied in. With no SOURCE, a starter collection is. No file is overwritten.
    """
    from osusume_gen.actions.init import init_project
    from osusume_gen.actions.origin import install_source

    install = install_source()
    for file in init_project(folder, papers, install):
        click.echo(f"Wrote {file}")
    click.echo(f"\nPreview:  osusume-gen serve {folder}")
    click.echo("Publish:  push the folder to GitHub, and set Settings > Pages > Source to GitHub Actions.")
    if install is None:
        click.echo("          First name an address of osusume-gen in requirements.txt; this copy has none.")

"""`osusume-gen import`."""

import sys
from pathlib import Path

import click

from osusume_gen.cli import options
from osusume_gen.errors import OsusumeError


@click.command("import", epilog=options.SOURCE_HELP)
@options.sources
@click.option("--out", type=options.PATH, metavar="FILE", help="Where to write. [default: standard output]")
@options.skip_bad
def command(sources: tuple[Path, ...], out: Path | None, skip_bad: bool | None) -> None:
    """Read and merge files of any format, and write them as paper records (JSON Lines).

    A project's corrections to records are applied.
    Training-only and link-only sources and withheld abstracts are left out. A FILE that ends in .gz is compressed.
    """
    from osusume_gen.actions.read import read_corrected
    from osusume_gen.cli.summary import reading_lines
    from osusume_gen.config import open_project
    from osusume_gen.output.guard import guard_foreign
    from osusume_gen.papers import packed_as, source_files, write_papers
    from osusume_gen.run import Run
    from osusume_gen.storage.atomic import replacing

    project = open_project(sources).changed({"skip_bad": skip_bad})
    settings = project.settings
    if out and out.resolve() in {path.resolve() for path in source_files(settings.sources)}:
        raise OsusumeError(f"{out} is one of the sources, and would be lost; write to another place")
    if out:
        guard_foreign(out, "file of records", settings.sources)
    reading = read_corrected(project, Run())
    if out:
        with replacing(out) as file, packed_as(out, file) as stream:
            write_papers(reading.corpus.papers, stream)
    else:
        write_papers(reading.corpus.papers, sys.stdout.buffer)
        sys.stdout.buffer.flush()
    click.echo("\n".join(reading_lines(reading)), err=True)
    if reading.training:
        click.echo(f"Left out as training-only, by an osusume.toml: {len(reading.training):,}", err=True)
    if reading.library:
        click.echo(f"Left out as link-only, by an osusume.toml: {len(reading.library):,}", err=True)

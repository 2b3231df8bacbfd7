import signal
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from osusume_gen.cli import describe, options
from osusume_gen.errors import OsusumeError


@click.command("serve", epilog=options.SOURCE_HELP)
@click.argument("sources", metavar="[SOURCE]...", nargs=-1, type=options.PATH)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free one."
)
@options.jobs
@options.skip_bad
def command(sources: tuple[Path, ...], port: int, jobs: int | None, skip_bad: bool | None) -> None:
    """Preview the site on this computer alone, and rebuild it when papers, pages or settings change.

    With no SOURCE, serves the working folder. Ctrl+C stops it.
    """
    from osusume_gen.actions.serve import Watcher, serving
    from osusume_gen.actions.write import build
    from osusume_gen.cli.perform import perform
    from osusume_gen.config import open_project

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the preview's folder is removed
    sources = sources or (Path(),)
    given = {"sources": sources, "jobs": jobs, "skip_bad": skip_bad}
    watcher = Watcher(sources)
    with (
        TemporaryDirectory(prefix="osusume-") as scratch,
        serving(out := Path(scratch, "site"), port) as server,
    ):

        def rebuild() -> None:
            perform(lambda project, run: build(project, run, out, preview=True), given | {"out": server.url})
            server.reload_browsers()

        rebuild()
        if not open_project(sources).file:
            click.echo(
                "Corrections apply only in a project. Start one with `osusume-gen init DIR SOURCE...`."
            )
        while True:
            try:
                watcher.wait_for_change()
                rebuild()
            except (OsusumeError, OSError) as error:
                click.echo(f"Error: {describe(error)}\nThe last good site is still served.", err=True)
            except Exception:  # A maintainer's template can raise anything.
                click.echo(f"{traceback.format_exc()}The last good site is still served.", err=True)
            except KeyboardInterrupt:
                return

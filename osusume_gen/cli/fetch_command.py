"""`osusume-gen fetch`."""

import os
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import click

from osusume_gen.cli import options

if TYPE_CHECKING:
    from osusume_gen.fetch import Service

_DAY = click.DateTime(["%Y-%m-%d", "%Y/%m/%d"])
_SHARED = [
    click.option("--out", type=options.PATH, required=True, metavar="FILE", help="To write or update."),
    click.option("--full", is_flag=True, help="Fetch everything again, and not only what has changed."),
    click.option("--timeout", type=click.FloatRange(0, 3600, min_open=True), default=60, metavar="SECONDS",
                 show_default=True, help="How long to wait for an answer."),
    click.option("--retries", type=click.IntRange(0), default=5, metavar="N", show_default=True,
                 help="Further tries of a request that fails."),
]  # fmt: skip


def _shared(pause: float) -> Callable[[options.Command], options.Command]:
    between = click.option(
        "--pause", type=click.FloatRange(0, 3600), default=pause, metavar="SECONDS", show_default=True,
        help="Between requests.",
    )  # fmt: skip

    def decorate(function: options.Command) -> options.Command:
        for option in reversed([*_SHARED, between]):
            function = option(function)
        return function

    return decorate


def _address(_context: click.Context, _parameter: click.Parameter, url: str | None) -> str | None:
    try:
        if url is None or (urlsplit(url).scheme in ("http", "https") and urlsplit(url).hostname):
            return url
    except ValueError:
        pass
    raise click.BadParameter("give an address that begins with https:// or http://")


@click.group("fetch")
def command() -> None:
    """Download paper records from a service into a source file.

    Run the same command again to go on after an interruption, or to update the file.
    The file is replaced only by a finished harvest.

    \b
      osusume-gen fetch oai https://example.repo.nii.ac.jp/oai --out papers/repository.xml
      osusume-gen fetch openalex primary_location.source.issn:1340-7619 --out papers/journal.json
    """


@command.command()
@click.argument("url", callback=_address)
@click.option("--set", "set_", metavar="SPEC", help="Only this set.")
@click.option(
    "--from", "start", type=_DAY, metavar="DATE", help="Only records changed on or after YYYY-MM-DD."
)
@click.option("--until", type=_DAY, metavar="DATE", help="Only records changed on or before this day.")
@click.option("--prefix", help="The metadata format. [default: JPCOAR where offered, else oai_dc]")
@_shared(pause=1)
def oai(
    url: str,
    set_: str | None,
    start: datetime | None,
    until: datetime | None,
    prefix: str | None,
    **shared: Any,
) -> None:
    """Harvest the OAI-PMH endpoint at URL into FILE.xml or FILE.xml.gz."""
    from osusume_gen.fetch import OaiPmh

    if start and until and start > until:
        raise click.UsageError("--from is later than --until")
    days = (str(day.date()) if day else None for day in (start, until))
    _run(OaiPmh(url, set_, next(days), next(days), prefix), **shared)


@command.command()
@click.argument("filter_", metavar="FILTER")
@click.option("--url", callback=_address, help="The address of the list of works, if not OpenAlex's own.")
@_shared(pause=0.1)
def openalex(filter_: str, url: str | None, **shared: Any) -> None:
    """Harvest the works that match an OpenAlex FILTER into FILE.json or FILE.json.gz.

    The API key is read from the environment variable OPENALEX_API_KEY.
    """
    from osusume_gen.fetch import OpenAlex

    if ":" not in filter_ or "api_key" in filter_ or filter_.startswith("http"):
        raise click.UsageError("FILTER is NAME:VALUE,..., such as publication_year:2024,language:ja")
    _run(OpenAlex(filter_, os.environ.get("OPENALEX_API_KEY", "").strip(), url or OpenAlex.url), **shared)


def _run(service: "Service", out: Path, full: bool, **manners: Any) -> None:
    from osusume_gen.fetch import Client, harvest

    def say(message: str) -> None:
        click.echo(message, err=True)

    def progress(received: int, total: int | None) -> None:
        say(f"Received {received:,}" + (f" of {total:,}" if total else ""))

    if not out.name.lower().removesuffix(".gz").endswith(service.suffix):
        raise click.UsageError(
            f"this harvest is {service.suffix[1:].upper()}: end --out with {service.suffix}"
        )
    done = harvest(service, out, Client(say=say, **manners), full=full, progress=progress)
    changes = f"{done.added:,} new, {done.changed:,} changed, {done.removed:,} removed"
    say(f"Wrote {out}: {done.records:,} records ({changes})")

"""`osusume-gen fetch`."""

import os
import re
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import click

from osusume_gen.cli import options

if TYPE_CHECKING:
    from osusume_gen.fetch import Service
    from osusume_gen.fetch.enrich import Enrichment
    from osusume_gen.fetch.indexes import Index

_MOST_NAMED = 10
_DAY = click.DateTime(["%Y-%m-%d", "%Y/%m/%d"])
_OUT = click.option("--out", type=options.PATH, required=True, metavar="FILE", help="To write or update.")
_SHARED = [
    click.option("--full", is_flag=True, help="Fetch everything again, and not only what has changed."),
    click.option("--timeout", type=click.FloatRange(0, 3600, min_open=True), default=60, metavar="SECONDS",
                 show_default=True, help="How long to wait for an answer."),
    click.option("--retries", type=click.IntRange(0), default=5, metavar="N", show_default=True,
                 help="Further tries of a request that fails."),
]  # fmt: skip


def _shared(pause: float | str) -> Callable[[options.Command], options.Command]:
    """`pause` is the default, or words for one that the command works out."""
    between = click.option(
        "--pause", type=click.FloatRange(0, 3600), default=None if isinstance(pause, str) else pause,
        metavar="SECONDS", help=f"Between requests. [default: {pause}]",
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
    """Download paper records into a source file, or definitions into the glossary.

    Run the same command again to go on after an interruption, or to update the file.
    A source file is replaced only by a finished harvest.

    \b
      osusume-gen fetch oai https://example.repo.nii.ac.jp/oai --out papers/repository.xml
      osusume-gen fetch openalex primary_location.source.issn:1340-7619 --out papers/journal.json
      osusume-gen fetch enrich my-site
      osusume-gen fetch wikipedia my-site --contact me@example.ac.jp
    """


@command.command()
@click.argument("url", callback=_address)
@click.option("--set", "set_", metavar="SPEC", help="Only this set.")
@click.option(
    "--from", "start", type=_DAY, metavar="DATE", help="Only records changed on or after YYYY-MM-DD."
)
@click.option("--until", type=_DAY, metavar="DATE", help="Only records changed on or before this day.")
@click.option("--prefix", help="The metadata format. [default: JPCOAR where offered, else oai_dc]")
@_OUT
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
@_OUT
@_shared(pause=0.1)
def openalex(filter_: str, url: str | None, **shared: Any) -> None:
    """Harvest the works that match an OpenAlex FILTER into FILE.json or FILE.json.gz.

    The API key is read from the environment variable OPENALEX_API_KEY.
    """
    from osusume_gen.fetch import OpenAlex

    if ":" not in filter_ or "api_key" in filter_ or filter_.startswith("http"):
        raise click.UsageError("FILTER is NAME:VALUE,..., such as publication_year:2024,language:ja")
    _run(OpenAlex(filter_, _openalex_key(), url or OpenAlex.url), **shared)


@command.command(epilog=options.SOURCE_HELP)
@options.sources
@click.option(
    "--out",
    type=options.PATH,
    metavar="DIR",
    help="The folder to write or update. [default: as before, else fetched]",
)
@click.option(
    "--library", "limit", type=click.IntRange(0), metavar="N",
    help="The most works in the library; 0 for none. [default: as before, else 1000]",
)  # fmt: skip
@click.option(
    "--without", type=click.Choice(["crossref", "jalc", "openalex"], case_sensitive=False), multiple=True,
    help="A service not to ask.",
)  # fmt: skip
@click.option("--crossref-url", callback=_address, metavar="URL", help="If not Crossref's own list of works.")
@click.option("--jalc-url", callback=_address, metavar="URL", help="If not JaLC's own address for DOIs.")
@click.option("--openalex-url", callback=_address, metavar="URL", help="If not OpenAlex's own list of works.")
@options.skip_bad
@_shared(pause="1, and 0.1 for OpenAlex")
def enrich(
    sources: tuple[Path, ...],
    out: Path | None,
    limit: int | None,
    full: bool,
    skip_bad: bool | None,
    **rest: Any,
) -> None:
    """Fill in a collection by its DOIs, and gather a library around it.

    DIR/details.jsonl gets abstracts, references, citation counts and the titles of cited works.
    Your own fields always win. DIR/library gets works to recommend that have no page.
    In a project, both are added to osusume.toml.

    Crossref and JaLC need no key. With OPENALEX_API_KEY set, OpenAlex is asked too. Only then does the
    library have the works that cite the collection, and the most cited on its subjects.
    """
    from osusume_gen.config import open_project
    from osusume_gen.errors import OsusumeError
    from osusume_gen.fetch import enrich as enrichment
    from osusume_gen.fetch.collection import read_collection
    from osusume_gen.fetch.sources import (
        add_to_settings,
        as_lines,
        missing_sources,
        own_sources,
        usual_folder,
    )

    indexes = _indexes(**rest)
    project = open_project(sources).changed({"skip_bad": skip_bad})
    folder = out or usual_folder(project)
    collection = read_collection(own_sources(project, folder), project.settings.skip_bad)
    if not any(paper.doi or paper.references for paper in collection.papers):
        raise OsusumeError("no published paper has a DOI or references, so there is nothing to ask for")
    done = enrichment.enrich(collection, indexes, folder, limit=limit, full=full, say=_say)
    _say("\n".join(_enrichment_lines(done, folder)))
    if not _openalex_key():
        _say(
            "OPENALEX_API_KEY is not set, so the library gains only works that the collection cites. With a"
            " free key, OpenAlex adds those that cite it, the most cited on its subjects, and more abstracts."
        )
    if tables := missing_sources(project, folder):
        if project.file:
            add_to_settings(project.file, tables)
            _say(
                f"Added to the sources in {project.file}: {', '.join(str(table['path']) for table in tables)}"
            )
        else:
            _say("\nSave this here as osusume.toml, and run `osusume-gen build . --out site`:\n")
            _say(as_lines(tables))


def _contact(_context: click.Context, _parameter: click.Parameter, contact: str) -> str:
    if contact and not re.fullmatch(r"[!-~]+@[!-~]+|https?://[!-~]+", contact):
        raise click.BadParameter("give your e-mail address or web page, in ASCII")
    return contact


@command.command(epilog=options.SOURCE_HELP)
@options.sources
@click.option("--out", type=options.PATH, metavar="FILE", help=options.GLOSSARY_HELP)
@click.option(
    "--contact", default="", callback=_contact, metavar="ADDRESS",
    help="Your e-mail address or web page. Wikipedia asks for one, and then allows more requests.",
)  # fmt: skip
@click.option("--rows", type=click.IntRange(1), metavar="N", help="Only the table's first N rows.")
@click.option(
    "--url", callback=_address, help="If not Wikipedia's own api.php. {language} in it becomes ja or en."
)
@options.skip_bad
@_shared(pause="0.5 with --contact, else 6")
def wikipedia(
    sources: tuple[Path, ...],
    out: Path | None,
    contact: str,
    rows: int | None,
    url: str | None,
    full: bool,
    skip_bad: bool | None,
    pause: float | None,
    **manners: Any,
) -> None:
    """Fill the glossary's empty cells from Wikipedia, with credit.

    Run `osusume-gen glossary` first. Of a term's articles, the one whose words fit your papers is taken.
    In doubt the cell stays empty, and the column `wikipedia_note` says why. Only the terms are sent.
    """
    from osusume_gen.actions.analyse import read_project, start_run
    from osusume_gen.actions.glossary import glossary_path, how_to_turn_on
    from osusume_gen.config import open_project
    from osusume_gen.errors import OsusumeError
    from osusume_gen.fetch import Client
    from osusume_gen.fetch.mediawiki import WIKIPEDIA_API, Wiki
    from osusume_gen.fetch.senses import Usage
    from osusume_gen.fetch.wikipedia import fill_glossary
    from osusume_gen.papers import LANGUAGES
    from osusume_gen.text import tokenize

    project = open_project(sources, to_write="glossary").changed({"skip_bad": skip_bad})
    path = glossary_path(project, out)
    if not path.is_file():
        raise OsusumeError(f"{path} is missing; `osusume-gen glossary` writes the table to fill in")
    run, text = start_run(project, cache=False), project.settings.text
    tokens = tokenize(read_project(project, run).corpus, text, jobs=run.jobs)
    if pause is None and not contact:
        _say("Wikipedia allows ten requests a minute without --contact, so this will be slow.")
    pause = pause if pause is not None else 0.5 if contact else 6
    client = Client(pause=pause, has_daily_budget=False, contact=contact, say=_say, **manners)
    wikis = {language: Wiki(client, url or WIKIPEDIA_API, language) for language in LANGUAGES}
    usages = {language: Usage(tokens[language], text) for language in LANGUAGES}
    outcomes = fill_glossary(path, wikis, usages, rows=rows, full=full, say=_say)
    if outcomes:
        _say(f"Wrote {path}: " + ", ".join(f"{outcome} {count:,}" for outcome, count in outcomes.items()))
        _say(
            "Its column `wikipedia_note` tells of each term. Read the new definitions before you publish them."
        )
    else:
        _say(f"Nothing to ask: each definition in {path} is written or was looked for. --full looks again.")
    if advice := how_to_turn_on(project, path):
        _say(advice)


def _indexes(
    without: tuple[str, ...],
    crossref_url: str | None,
    jalc_url: str | None,
    openalex_url: str | None,
    pause: float | None,
    **manners: Any,
) -> "list[Index]":
    from osusume_gen.fetch import Client
    from osusume_gen.fetch.indexes import Crossref, Jalc, OpenAlexIndex

    def client(usual_pause: float, has_daily_budget: bool = False) -> Client:
        seconds = usual_pause if pause is None else pause
        return Client(pause=seconds, has_daily_budget=has_daily_budget, say=_say, **manners)

    indexes: list[Index] = [
        Crossref(client(1), crossref_url or Crossref.url),
        Jalc(client(1), jalc_url or Jalc.url),
    ]
    if key := _openalex_key():
        indexes.append(
            OpenAlexIndex(client(0.1, has_daily_budget=True), key, openalex_url or OpenAlexIndex.url)
        )
    if not (indexes := [index for index in indexes if index.name.lower() not in without]):
        raise click.UsageError("--without leaves no service to ask")
    return indexes


def _enrichment_lines(done: "Enrichment", folder: Path) -> Iterator[str]:
    from osusume_gen.fetch.files import DETAILS, LIBRARY

    yield (
        f"Wrote {folder / DETAILS}: {done.found:,} of {done.dois:,} DOIs found; new abstracts {done.abstracts:,},"
        f" new lists of references {done.references:,}, titles of cited works {done.titles:,}"
    )
    yield f"Wrote {folder / LIBRARY}: {done.library:,} works"
    gaps = {"No service knows": done.unknown, "Not used, as the DOI is that of another work": done.mismatched}
    for cause, dois in gaps.items():
        if dois:
            more = f", and {len(dois) - _MOST_NAMED:,} more" if len(dois) > _MOST_NAMED else ""
            yield f"{cause}: {', '.join(dois[:_MOST_NAMED])}{more}"


def _openalex_key() -> str:
    return os.environ.get("OPENALEX_API_KEY", "").strip()


def _say(message: str) -> None:
    click.echo(message, err=True)


def _run(service: "Service", out: Path, full: bool, **manners: Any) -> None:
    from osusume_gen.fetch import Client, harvest

    def progress(received: int, total: int | None) -> None:
        _say(f"Received {received:,}" + (f" of {total:,}" if total else ""))

    if not out.name.lower().removesuffix(".gz").endswith(service.suffix):
        raise click.UsageError(
            f"this harvest is {service.suffix[1:].upper()}: end --out with {service.suffix}"
        )
    done = harvest(service, out, Client(say=_say, **manners), full=full, progress=progress)
    changes = f"{done.added:,} new, {done.changed:,} changed, {done.removed:,} removed"
    _say(f"Wrote {out}: {done.records:,} records ({changes})")

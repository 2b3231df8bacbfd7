"""Writes the whole site."""

import shutil
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from jinja2 import Environment

from osusume_gen.analysis import Analysis
from osusume_gen.errors import Problem
from osusume_gen.papers import Reading
from osusume_gen.parallel import batches
from osusume_gen.render import runs
from osusume_gen.render.addresses import file_address
from osusume_gen.render.assets import write_assets
from osusume_gen.render.citing.targets import Targets
from osusume_gen.render.design import Design, design_site
from osusume_gen.render.frames import Frames, build_frames, vendored
from osusume_gen.render.moves.follow import Follower, Moves
from osusume_gen.render.moves.output import moved_pages, write_moved_papers
from osusume_gen.render.moves.record import NO_ADDRESSES, RECORD_FILE, AddressRecord, record_bytes
from osusume_gen.render.nearby import write_nearby
from osusume_gen.render.pages import Catalogue, Planned, plan_pages, searchable
from osusume_gen.render.pages.catalogue import Work
from osusume_gen.render.pages.correction_keys import CorrectionKeys
from osusume_gen.render.settings import SiteSettings
from osusume_gen.render.sitemap import write_sitemap
from osusume_gen.render.templates import naming_template_faults, page_environment
from osusume_gen.render.term_data import write_term_data
from osusume_gen.render.workers import run_tasks
from osusume_gen.search import write_search_index

PAGES_IN_A_TASK = 100


def plan_site(analysis: Analysis, earlier: AddressRecord | None) -> tuple[Catalogue, list[Planned], Moves]:
    catalogue = Catalogue(analysis)
    follower = Follower(earlier or NO_ADDRESSES, catalogue)
    catalogue.subjects.renumber(follower.topic_numbers)
    pages = plan_pages(catalogue)
    return catalogue, pages, follower.moves({page.address for page in pages})


def write_site(
    analysis: Analysis,
    settings: SiteSettings,
    folder: Path,
    jobs: int,
    earlier: AddressRecord | None,
    reading: Reading | None,
    preview: bool,
) -> list[Problem]:
    design = design_site(settings, analysis.corpus)
    catalogue, pages, moves = plan_site(analysis, earlier)
    addresses = {page.address for page in pages}
    pages += moved_pages(moves, catalogue, addresses)
    with naming_template_faults(settings.templates):
        frames = build_frames(design, Targets(catalogue, addresses, moves, reading), folder)
        environment = _environment(design, catalogue)
        # Compiled here, or every process would compile them.
        for template in {page.template for page in pages}:
            environment.get_template(f"pages/{template}.html")
    write_assets(design, vendored(), folder)
    write_term_data(catalogue, moves.redirects, folder)
    (folder / RECORD_FILE).write_bytes(record_bytes(moves.record))
    environment.globals.update(moved_papers=write_moved_papers(moves, catalogue, folder))
    if preview:
        environment.globals.update(correction_key=CorrectionKeys(catalogue).of)
    for name in {page.address.rpartition("/")[0] for page in pages}:
        (folder / name).mkdir(exist_ok=True)
    for paper in catalogue.papers:
        for kind, path in paper.files.items():
            shutil.copyfile(path, folder / file_address(paper, kind))

    departed = {old: catalogue.works_at(rows) for old, rows in moves.departed.items() if old in addresses}
    write = partial(_write_pages, design, environment, frames, departed, folder)
    tasks = [partial(write, pages[span]) for span in batches(len(pages), PAGES_IN_A_TASK)]
    data = [
        lambda: write_search_index(searchable(catalogue), folder / "search"),
        lambda: write_nearby(catalogue, folder),
    ]
    run_tasks([*data, *tasks], jobs)

    if settings.url:
        write_sitemap(
            [*frames.prose, *(page.address for page in pages if page.indexed)], settings.url, folder
        )
    return frames.notes


def _environment(design: Design, catalogue: Catalogue) -> Environment:
    environment = page_environment(design)
    lists = runs.WorkLists(catalogue.works, design.phrasebook, design.language)
    environment.filters.update(
        recommended=lists.recommended,
        cited=lists.cited,
        linked_text=runs.linked_text,
        word_items=runs.word_items,
    )
    return environment


def _write_pages(
    design: Design,
    environment: Environment,
    frames: Frames,
    departed: Mapping[str, list[Work]],
    folder: Path,
    pages: Sequence[Planned],
) -> None:
    for page in pages:
        place, is_in_folder, _ = page.address.partition("/")
        data = page.prepare()
        with naming_template_faults(design.settings.templates):
            html = environment.get_template(f"pages/{page.template}.html").render(
                page=data,
                frame=frames.by_place[place],
                address=page.address,
                indexed=page.indexed,
                departed=departed.get(page.address),
                root="../" if is_in_folder else "",
            )
        (folder / page.address).write_bytes(html.encode())

"""Writes the whole site."""

import shutil
from collections.abc import Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Literal, TypeAlias

from osusume_gen.analysis import Analysis
from osusume_gen.errors import Problem
from osusume_gen.papers import Reading
from osusume_gen.parallel import batches, process_map
from osusume_gen.render.addresses import file_address
from osusume_gen.render.assets import write_assets
from osusume_gen.render.citing.targets import Targets
from osusume_gen.render.design import design_site
from osusume_gen.render.moves.follow import Follower, Moves
from osusume_gen.render.moves.output import moved_pages, write_moved_papers
from osusume_gen.render.moves.record import NO_ADDRESSES, RECORD_FILE, AddressRecord, record_bytes
from osusume_gen.render.nearby import write_nearby
from osusume_gen.render.page_writer import PageWriter
from osusume_gen.render.pages import Catalogue, Planned, plan_pages, searchable
from osusume_gen.render.settings import SiteSettings
from osusume_gen.render.sitemap import write_sitemap
from osusume_gen.render.templates import Frame, Frames, naming_template_faults
from osusume_gen.render.term_data import write_term_data
from osusume_gen.search import write_search_index
from osusume_gen.storage.small_files import DraftFolder

PAGES_IN_A_TASK = 100
SECONDS_A_PAGE = 0.0005
"""A rough figure, which decides only whether workers are worth starting."""

_Task: TypeAlias = Literal["search", "nearby"] | tuple[slice, Mapping[str, Frame]]
"""The search index, the cards of nearby papers, or a span of the planned pages with their frames."""


def plan_site(analysis: Analysis, earlier: AddressRecord | None) -> tuple[Catalogue, list[Planned], Moves]:
    catalogue = Catalogue(analysis)
    follower = Follower(earlier or NO_ADDRESSES, catalogue)
    catalogue.subjects.renumber(follower.topic_numbers)
    pages = plan_pages(catalogue)
    return catalogue, pages, follower.moves({page.address for page in pages})


def write_site(
    analysis: Analysis,
    settings: SiteSettings,
    draft: DraftFolder,
    jobs: int,
    earlier: AddressRecord | None,
    reading: Reading | None,
    preview: bool,
) -> list[Problem]:
    folder = draft.path
    design = design_site(settings, analysis.corpus)
    catalogue, pages, moves = plan_site(analysis, earlier)
    addresses = {page.address for page in pages}
    pages += moved_pages(moves, catalogue, addresses)
    for name in {page.address.rpartition("/")[0] for page in pages} | {"assets"}:
        (folder / name).mkdir(exist_ok=True)
    moved_papers = write_moved_papers(moves, catalogue, folder)
    departed = {old: catalogue.works_at(rows) for old, rows in moves.departed.items() if old in addresses}
    writer = PageWriter(design, catalogue, pages, departed, moved_papers, preview, draft)
    writer.compile_templates()

    @cache
    def frames() -> Frames:
        # MkDocs is slow to import, so that too waits until a worker is busy.
        from osusume_gen.render.frames import build_frames, vendored

        with naming_template_faults(settings.templates):
            built = build_frames(design, Targets(catalogue, addresses, moves, reading), folder)
        write_assets(design, vendored(), folder)
        return built

    def tasks() -> Iterator[_Task]:
        """Between the yields, this process writes what only it needs to, while a worker has the first tasks."""
        yield from ("search", "nearby")
        by_place = frames().by_place
        _write_small_parts(catalogue, moves, folder)
        yield from ((span, by_place) for span in batches(len(pages), PAGES_IN_A_TASK))

    process_map(partial(_write_part, writer), tasks(), jobs, seconds=SECONDS_A_PAGE * len(pages))
    if settings.url:
        indexed = (page.address for page in pages if page.indexed)
        write_sitemap([*frames().prose, *indexed], settings.url, folder)
    return frames().notes


def _write_small_parts(catalogue: Catalogue, moves: Moves, folder: Path) -> None:
    write_term_data(catalogue, moves.redirects, folder)
    (folder / RECORD_FILE).write_bytes(record_bytes(moves.record))
    for paper in catalogue.papers:
        for kind, path in paper.files.items():
            shutil.copyfile(path, folder / file_address(paper, kind))


def _write_part(writer: PageWriter, task: _Task) -> None:
    if task == "search":
        write_search_index(searchable(writer.catalogue), *writer.folder.subfolder("search"))
    elif task == "nearby":
        write_nearby(writer.catalogue, writer.folder)
    else:
        writer.write(*task)

"""The static site: pages, search data and assets."""

from pathlib import Path
from typing import TYPE_CHECKING

from osusume_gen.errors import Problem
from osusume_gen.papers import Reading
from osusume_gen.render.moves.record import RECORD_FILE, AddressRecord, read_record, record_bytes
from osusume_gen.render.moves.recover import site_record
from osusume_gen.render.settings import MenuItem, SiteSettings
from osusume_gen.storage.small_files import DraftFolder

if TYPE_CHECKING:
    from osusume_gen.analysis import Analysis

__all__ = [
    "RECORD_FILE",
    "AddressRecord",
    "MenuItem",
    "SiteSettings",
    "read_record",
    "record_bytes",
    "render_site",
    "site_record",
]


def render_site(
    analysis: "Analysis",
    settings: SiteSettings,
    folder: Path,
    *,
    jobs: int,
    earlier: AddressRecord | None = None,
    reading: Reading | None = None,
    preview: bool = False,
    previous: Path | None = None,
) -> list[Problem]:
    """Writes the site into an empty folder. Outside it, only the temporary folder is written to.

    The addresses of the `earlier` site are kept. The maintainer's pages can cite the library of the `reading`.
    The pages of a `preview` show how to correct them.
    Files that are the same in the `previous` folder are linked to, and not written again.
    Returns notes on those of their links that do not lead where they were meant to.
    """
    # Every command imports the settings, and few of them need MkDocs.
    from osusume_gen.render.site import write_site

    return write_site(analysis, settings, DraftFolder(folder, previous), jobs, earlier, reading, preview)

"""The static site: pages, search data and assets."""

from pathlib import Path
from typing import TYPE_CHECKING

from osusume_gen.render.settings import MenuItem, SiteSettings

if TYPE_CHECKING:
    from osusume_gen.analysis import Analysis

__all__ = ["MenuItem", "SiteSettings", "render_site"]


def render_site(analysis: "Analysis", settings: SiteSettings, folder: Path, *, jobs: int) -> None:
    """Into an empty folder. Of the places outside it, only the temporary folder is written to."""
    # Every command imports the settings, and few of them need MkDocs.
    from osusume_gen.render.site import write_site

    write_site(analysis, settings, folder, jobs)

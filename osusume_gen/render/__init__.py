"""The static site: pages, search data and assets."""

from osusume_gen.render.settings import MenuItem, SiteSettings

__all__ = ["MenuItem", "SiteSettings"]

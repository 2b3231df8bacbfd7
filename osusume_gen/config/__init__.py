"""Settings, and the projects that keep them in a file."""

from osusume_gen.config.settings import Settings

__all__ = ["Settings"]

"""Settings, and the projects that keep them in a file."""

from osusume_gen.config.file import SETTINGS_FILE
from osusume_gen.config.project import Project, open_project
from osusume_gen.config.settings import Settings

__all__ = ["SETTINGS_FILE", "Project", "Settings", "open_project"]

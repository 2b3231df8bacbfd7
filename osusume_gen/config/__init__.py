"""Settings, and the projects that keep them in a file."""

from osusume_gen.config.project import CORRECTIONS_FILE, Project, open_project
from osusume_gen.config.settings import Settings
from osusume_gen.papers.projects import SETTINGS_FILE

__all__ = ["CORRECTIONS_FILE", "SETTINGS_FILE", "Project", "Settings", "open_project"]

"""Keeping an MkDocs site through a build that fails. MkDocs empties the folder before it reads any page."""

import os
import shutil
from pathlib import Path

from mkdocs.utils import clean_directory

from osusume_gen.output.deleting import delete_folder
from osusume_gen.storage.atomic import beside


class OldSite:
    """Hard links to the site's files, in a hidden folder beside it."""

    def __init__(self, site: Path) -> None:
        self._site, self.kept = site, beside(site, "kept")
        self.discard()
        # A mount point or a FAT disk allows no such links, and MkDocs then does as it would alone.
        try:
            shutil.copytree(site, self.kept, symlinks=True, ignore=self._spared, copy_function=os.link)
        except OSError:
            self.discard()

    def restore(self) -> None:
        if self.kept.exists():
            clean_directory(str(self._site))
            for entry in list(self.kept.iterdir()):
                entry.rename(self._site / entry.name)

    def discard(self) -> None:
        delete_folder(self.kept)

    def _spared(self, folder: str, names: list[str]) -> list[str]:
        """MkDocs leaves alone what is hidden at the top of the site, such as .git."""
        return [name for name in names if name.startswith(".")] if Path(folder) == self._site else []

"""The maintainer's corrections: their file, and what each kind does."""

from osusume_gen.curate.corrections import Corrections
from osusume_gen.curate.file import read_corrections

__all__ = ["Corrections", "read_corrections"]

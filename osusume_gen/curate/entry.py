"""What all corrections have."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from osusume_gen.errors import Problem

Text: TypeAlias = Annotated[str, Meta(pattern=r"\S")]
Key: TypeAlias = Text
"""Names a paper, as `PaperFinder` understands it."""


class Correction(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One table of the file. A `ValueError` in `__post_init__` is reported with its line."""

    file: str = ""
    line: int | None = None
    """The reader fills in both."""

    def problem(self, cause: str) -> Problem:
        return Problem(self.file, self.line, cause)

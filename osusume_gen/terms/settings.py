"""What a maintainer can say about the basic terms."""

from typing import Annotated

from msgspec import Meta, Struct


class TermSettings(Struct, frozen=True, forbid_unknown_fields=True):
    count: Annotated[int, Meta(ge=0, le=10_000)] = 500
    """The most basic terms in each language, besides those added."""
    add: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    join: tuple[Annotated[tuple[str, ...], Meta(min_length=2)], ...] = ()
    """Spellings that share a page, which is named after the first."""
    levels: dict[str, Annotated[int, Meta(ge=1, le=4)]] = {}

    @property
    def needed(self) -> tuple[str, ...]:
        """The names that must occur in the collection."""
        return (*self.add, *(name for group in self.join for name in group), *self.levels)

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.needed, *self.drop)

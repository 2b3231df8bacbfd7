"""Corrections to records, people and venues."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta

from osusume_gen.curate.entry import Correction, Key, Text

_Several: TypeAlias = Annotated[tuple[Text, ...], Meta(min_length=2)]


class Hide(Correction, frozen=True, kw_only=True):
    paper: Key
    all: bool = False
    """The key is meant to match several papers."""


class Join(Correction, frozen=True, kw_only=True):
    papers: _Several
    """The first keeps its address, and wins where they disagree."""


class Apart(Correction, frozen=True, kw_only=True):
    paper: Key | None = None
    """Each different record of this paper becomes a paper."""
    papers: _Several | None = None
    """The records that each key names become a paper."""

    def __post_init__(self) -> None:
        if (self.paper is None) == (self.papers is None):
            raise ValueError('write either paper = "KEY" or papers = ["KEY", "KEY"]')


class Change(Correction, frozen=True, kw_only=True):
    paper: Key
    fields: dict[str, Any]
    """All other keys of the table."""


class JoinAuthors(Correction, frozen=True, kw_only=True):
    names: _Several
    """The first keeps its address, and is shown."""


class SplitAuthor(Correction, frozen=True, kw_only=True):
    name: Text
    papers: Annotated[tuple[Key, ...], Meta(min_length=1)]
    """Those that are another person's."""


class JoinVenues(Correction, frozen=True, kw_only=True):
    names: _Several
    """The first is shown, and may be new."""

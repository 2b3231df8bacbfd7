"""Corrections to records, people and venues."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta

from osusume_gen.curate.entry import Entry, Key, Text

_Several: TypeAlias = Annotated[tuple[Text, ...], Meta(min_length=2)]


class Hide(Entry, frozen=True, kw_only=True):
    paper: Key
    all: bool = False
    """The key is meant to match several papers."""


class Join(Entry, frozen=True, kw_only=True):
    papers: _Several


class Apart(Entry, frozen=True, kw_only=True):
    paper: Key


class Change(Entry, frozen=True, kw_only=True):
    paper: Key
    fields: dict[str, Any] = {}
    """All other keys of the table."""


class JoinAuthors(Entry, frozen=True, kw_only=True):
    names: _Several


class SplitAuthor(Entry, frozen=True, kw_only=True):
    name: Text
    papers: Annotated[tuple[Key, ...], Meta(min_length=1)]


class JoinVenues(Entry, frozen=True, kw_only=True):
    names: _Several

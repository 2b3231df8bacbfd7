"""Corrections to recommendations, topics and reading paths."""

from osusume_gen.curate.entry import Entry, Key, Text
from osusume_gen.rank import ListName


class Pin(Entry, frozen=True, kw_only=True):
    paper: Key
    recommend: Key
    list: ListName = "similar"
    reason: Text | dict[str, Text] | None = None


class Remove(Entry, frozen=True, kw_only=True):
    paper: Key
    recommend: Key
    list: ListName | None = None


class Topic(Entry, frozen=True, kw_only=True):
    topic: Text
    name: Text | dict[str, Text]


class ReadingPath(Entry, frozen=True, kw_only=True):
    papers: tuple[Key, ...]
    term: Text | None = None
    title: Text | dict[str, Text] | None = None

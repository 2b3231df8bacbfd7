"""Corrections to recommendations, topics and reading paths."""

import re
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from osusume_gen.curate.entry import Correction, Key, Text
from osusume_gen.papers import Language
from osusume_gen.rank import ListName

_Name: TypeAlias = Text | Annotated[dict[Language, Text], Meta(min_length=1)]
_Remark: TypeAlias = str | dict[Language, Text]

_ADDRESS = re.compile(r"[a-z0-9][a-z0-9_-]{0,59}")


class Pin(Correction, frozen=True, kw_only=True):
    paper: Key
    recommend: Key
    list: ListName = "similar"
    reason: _Remark = ""


class Remove(Correction, frozen=True, kw_only=True):
    recommend: Key
    paper: Key | None = None
    """None means every paper."""
    list: ListName | None = None
    """None means every list."""


class NameTopic(Correction, frozen=True, kw_only=True):
    name: _Name
    topic: Text | None = None
    """One of its present names, or a basic term whose papers are mostly in it."""
    paper: Key | None = None

    def __post_init__(self) -> None:
        if (self.topic is None) == (self.paper is None):
            raise ValueError("say which topic, with either topic = … or paper = …")


class PathStep(Struct, frozen=True, forbid_unknown_fields=True):
    paper: Key
    note: _Remark = ""


class ReadingPath(Correction, frozen=True, kw_only=True):
    steps: Annotated[tuple[Key | PathStep, ...], Meta(min_length=1)]
    term: Text | None = None
    course: _Name | None = None
    address: str | None = None
    introduction: _Remark = ""

    def __post_init__(self) -> None:
        if (self.term is None) == (self.course is None):
            raise ValueError("say what the path is for, with either term = … or course = …")
        if self.term and self.address is not None:
            raise ValueError("only a course has an address; a term's path is on the term's page")
        if self.course and not _ADDRESS.fullmatch(self.address or ""):
            raise ValueError(
                'a course needs a name for its page, such as address = "seminar-2027",'
                " of at most 60 lower-case ASCII letters, digits and hyphens"
            )

    @property
    def noted_steps(self) -> list[PathStep]:
        return [PathStep(step) if isinstance(step, str) else step for step in self.steps]

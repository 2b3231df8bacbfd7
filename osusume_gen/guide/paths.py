"""A short course of reading for each basic term and each topic, and the paths that the maintainer wrote."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from osusume_gen.papers import Language

Part: TypeAlias = Literal["overview", "origin", "step", "newest", "chosen"]
"""A step is "chosen" if the maintainer wrote the path."""
OwnText: TypeAlias = str | dict[Language, str]
"""The maintainer's words: one text for all readers, or one for each language. It may be empty."""


def in_each_language(text: OwnText) -> tuple[str, str]:
    """Japanese, then English. Where one is missing, the other serves for it."""
    if isinstance(text, str):
        return text, text
    return text.get("ja") or text.get("en", ""), text.get("en") or text.get("ja", "")


class Step(NamedTuple):
    work: int
    """Numbered as in the lists: the collection's papers, then a library's, then cited works with no record."""
    part: Part


@dataclass(frozen=True)
class Commentary:
    """What the maintainer says of a path."""

    introduction: OwnText
    notes: tuple[OwnText, ...]
    """One for each step."""


@dataclass(frozen=True)
class Course:
    name: str
    """It is lower-case ASCII, and makes the page's address."""
    title: OwnText
    steps: tuple[Step, ...]
    commentary: Commentary


@dataclass(frozen=True)
class ReadingPaths:
    """Each path is in the order of reading. It is never padded, so it may have one work, or none."""

    of_terms: tuple[tuple[Step, ...], ...]
    of_topics: tuple[tuple[Step, ...], ...]
    commentaries: dict[int, Commentary] = field(default_factory=dict)
    """For each term whose path the maintainer wrote."""
    courses: tuple[Course, ...] = ()

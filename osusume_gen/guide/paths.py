"""A short course of reading for each basic term and each topic."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

Part: TypeAlias = Literal["overview", "origin", "step", "newest"]


class Step(NamedTuple):
    work: int
    """Numbered as in the lists: the collection's papers, then a library's, then cited works with no record."""
    part: Part


@dataclass(frozen=True)
class ReadingPaths:
    """Each path is in the order of reading. It is never padded, so it may have one work, or none."""

    of_terms: tuple[tuple[Step, ...], ...]
    of_topics: tuple[tuple[Step, ...], ...]

"""The values that results are filtered by, for every paper, so that counts are exact."""

from collections.abc import Sequence
from typing import TypeAlias

from msgspec import Struct

from osusume_gen.search.packing import pack

Label: TypeAlias = str | int | tuple[str, str] | None
"""A value as written, or in Japanese and English."""


class Facet(Struct):
    labels: list[Label]
    values: str
    """For each paper, the index of its label in `labels`, as `packing.py` packs numbers."""


def facet(labels: Sequence[Label]) -> Facet:
    places = {label: place for place, label in enumerate(dict.fromkeys(labels))}
    return Facet(list(places), pack([places[label] for label in labels]))

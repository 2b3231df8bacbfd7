"""Who cites what, inside the collection and outside it."""

from dataclasses import dataclass

from osusume_gen.arrays import Sparse
from osusume_gen.papers.paper import Reference


@dataclass(frozen=True)
class Citations:
    cites: Sparse
    """Papers by works, a float32 one for each citation. Work i < len(corpus) is paper i; the rest are `outside`."""
    outside: tuple[Reference, ...]
    """The cited works that have no record, each once, in its commonest spelling. Each has a title or a DOI."""

"""Who cites what, inside the collection and outside it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import Sparse, tally
from osusume_gen.papers.corpus import Corpus
from osusume_gen.papers.paper import Reference
from osusume_gen.papers.spelling import find_doi
from osusume_gen.papers.works import Works


@dataclass(frozen=True)
class Citations:
    cites: Sparse
    """Papers by works, 1 for each citation. Work i < len(corpus) is paper i; the rest are `outside`."""
    outside: tuple[Reference, ...]
    """The cited works that have no record, each in its commonest spelling. Each has a title or a DOI."""


def resolve_citations(corpus: Corpus) -> Citations:
    """By id, DOI or title. An id that no paper has tells a reader nothing, and is left out."""
    links, described = _sort_references(corpus)
    uses = Counter(reference for _, reference in described)
    work_of = Works(corpus.papers, uses).number() if uses else {}
    links.update((row, work_of[reference]) for row, reference in described)
    spellings = defaultdict(list)
    for reference, work in work_of.items():
        if work >= len(corpus):
            spellings[work].append(reference)
    outside = tuple(_commonest(spellings[work], uses) for work in sorted(spellings))
    pairs = np.array([link for link in links if link[0] != link[1]], np.int32).reshape(-1, 2)
    return Citations(tally(pairs[:, 0], pairs[:, 1], (len(corpus), len(corpus) + len(outside))), outside)


def _sort_references(corpus: Corpus) -> tuple[set[tuple[int, int]], list[tuple[int, Reference]]]:
    """The links that an id settles, and the references that only describe a work."""
    links, described = set(), []
    for row, paper in enumerate(corpus.papers):
        for cited in paper.references:
            if isinstance(cited, Reference):
                if cited.title or cited.doi:
                    described.append((row, cited))
            elif cited in corpus.row_of:
                links.add((row, corpus.row_of[cited]))
            elif doi := find_doi(cited):
                described.append((row, Reference(doi=doi)))
    return links, described


def _commonest(spellings: Iterable[Reference], uses: Counter[Reference]) -> Reference:
    fields = {}
    for name in Reference.__struct_fields__:
        votes: Counter[object] = Counter()
        for reference in spellings:
            votes[getattr(reference, name)] += uses[reference]
        fields[name] = max(filter(None, votes), key=votes.__getitem__, default=None)
    return Reference(**fields)  # type: ignore[arg-type]

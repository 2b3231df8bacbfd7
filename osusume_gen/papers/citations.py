"""Who cites what, inside the collection and outside it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from osusume_gen.arrays import Sparse, tally
from osusume_gen.papers.corpus import Corpus
from osusume_gen.papers.paper import Paper, Reference
from osusume_gen.papers.spelling import find_doi, spelling_key
from osusume_gen.papers.works import Works


@dataclass(frozen=True)
class Citations:
    cites: Sparse
    """Papers by works, 1 for each citation. The works are the papers, any library papers, and then `outside`."""
    outside: tuple[Reference, ...]
    """The cited works that have no record, each in its commonest spelling. Each has a title or a DOI."""


def resolve_citations(corpus: Corpus) -> Citations:
    """By id, DOI or title. An id that no paper has tells a reader nothing, and is left out."""
    links, described = _sort_references(corpus)
    spellings = defaultdict(list)
    for (row, reference), work in (Works(corpus.papers, described).number() if described else {}).items():
        links.add((row, work))
        if work >= len(corpus):
            spellings[work].append(reference)
    outside = tuple(_commonest(spellings[work]) for work in sorted(spellings))
    pairs = np.array([link for link in links if link[0] != link[1]], np.int32).reshape(-1, 2)
    return Citations(tally(pairs[:, 0], pairs[:, 1], (len(corpus), len(corpus) + len(outside))), outside)


def redirect_references(papers: Sequence[Paper], targets: Mapping[int, str | None]) -> list[Paper]:
    """Each reference to the paper at one of these rows becomes that id, or goes.

    With the latter go those that only bear the paper's title, such as one that might mean either of two papers.
    """
    if not targets:
        return list(papers)
    corpus = Corpus(tuple(papers))
    described = _sort_references(corpus)[1]
    works = Works(papers, described).number() if described else {}
    gone = {
        spelling_key(title) for row in targets if not targets[row] for title in papers[row].title.values()
    }

    def redirected(row: int, cited: str | Reference) -> str | Reference | None:
        if isinstance(cited, Reference):
            work = works.get((row, cited), -1)
            if gone and work >= len(papers) and spelling_key(cited.title or "") in gone:
                return None
        elif (work := corpus.row_of.get(cited, -1)) < 0:
            work = works.get((row, Reference(doi=find_doi(cited))), -1)
        return targets.get(work, cited)

    def with_references(row: int, paper: Paper) -> Paper:
        cited = tuple(redirected(row, one) for one in paper.references)
        if cited == paper.references:
            return paper
        return replace(
            paper, references=tuple(dict.fromkeys(one for one in cited if one and one != paper.id))
        )

    return [with_references(row, paper) for row, paper in enumerate(papers)]


def _sort_references(corpus: Corpus) -> tuple[set[tuple[int, int]], dict[Reference, list[int]]]:
    """The links that an id settles, and the papers that give each reference that only describes a work."""
    links, described = set(), defaultdict(list)
    for row, paper in enumerate(corpus.papers):
        for cited in paper.references:
            if isinstance(cited, Reference):
                if cited.title or cited.doi:
                    described[cited].append(row)
            elif cited in corpus.row_of:
                links.add((row, corpus.row_of[cited]))
            elif doi := find_doi(cited):
                described[Reference(doi=doi)].append(row)
    return links, described


def _commonest(spellings: Sequence[Reference]) -> Reference:
    if len(spellings) == 1:
        return spellings[0]
    fields = {}
    for name in Reference.__struct_fields__:
        votes = Counter(getattr(reference, name) for reference in spellings)
        fields[name] = max(filter(None, votes), key=votes.__getitem__, default=None)
    return Reference(**fields)

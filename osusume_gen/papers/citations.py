"""Who cites what, inside the collection and outside it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from msgspec.structs import replace

from osusume_gen.arrays import Sparse, tally
from osusume_gen.papers.corpus import Corpus
from osusume_gen.papers.paper import Paper, Reference
from osusume_gen.papers.spelling import find_doi, spelling_key
from osusume_gen.papers.works import Cited, Works


@dataclass(frozen=True)
class Citations:
    cites: Sparse
    """Papers by works, 1 for each citation. The works are the papers, any library papers, and then `outside`."""
    outside: tuple[Reference, ...]
    """The cited works that have no record, each in its commonest spelling. Each has a title or a DOI."""


def resolve_citations(corpus: Corpus) -> Citations:
    """By id, DOI or title. An id that no paper has tells a reader nothing, and is left out."""
    by_id, described = _cited_works(corpus)
    spellings = defaultdict(list)
    for cited in described:
        if cited.work >= len(corpus):
            spellings[cited.work].append(cited)
    outside = tuple(_commonest(spellings[work]) for work in sorted(spellings))

    citers = [*by_id.values(), *(cited.citers for cited in described)]
    works = np.array([*by_id, *(cited.work for cited in described)], np.int32)
    rows = np.fromiter(chain.from_iterable(citers), np.int32)
    columns = np.repeat(works, np.fromiter(map(len, citers), np.intp))
    others, shape = rows != columns, (len(corpus), len(corpus) + len(outside))
    return Citations(tally(rows[others], columns[others], shape).sign(), outside)


def redirect_references(papers: Sequence[Paper], targets: Mapping[int, str | None]) -> list[Paper]:
    """Each reference to the paper at one of these rows becomes that id, or goes.

    With the latter go those that only bear the paper's title, such as one that might mean either of two papers.
    """
    if not targets:
        return list(papers)
    corpus = Corpus(tuple(papers))
    by_id, described = _cited_works(corpus)
    gone = {
        spelling_key(title) for row in targets if not targets[row] for title in papers[row].title.values()
    }
    changes: dict[int, dict[int | Reference | None, str | None]] = defaultdict(dict)
    for work, target in targets.items():
        for row in by_id.get(work, ()):
            changes[row][work] = target
    for description, work, citers in described:
        if work in targets or (work >= len(papers) and spelling_key(description.title or "") in gone):
            for row in citers:
                changes[row][description] = targets.get(work)

    redirected = list(papers)
    for row, changed in changes.items():
        paper = papers[row]
        cited = tuple(changed.get(_meaning(one, corpus), one) for one in paper.references)
        if cited != paper.references:
            kept = dict.fromkeys(one for one in cited if one and one != paper.id)
            redirected[row] = replace(paper, references=tuple(kept))
    return redirected


def _meaning(cited: str | Reference, corpus: Corpus) -> int | Reference | None:
    """The row that an id names, or the description of a work. None where the reference gives neither."""
    if isinstance(cited, Reference):
        return cited if cited.title or cited.doi else None
    if cited in corpus.row_of:
        return corpus.row_of[cited]
    return Reference(doi=doi) if (doi := find_doi(cited)) else None


def _cited_works(corpus: Corpus) -> tuple[dict[int, list[int]], list[Cited]]:
    """The citers of each row that is cited by its id, and the works that references only describe."""
    citers: dict[int | Reference | None, list[int]] = defaultdict(list)
    for row, paper in enumerate(corpus.papers):
        for cited in paper.references:
            rows = citers[_meaning(cited, corpus)]
            if not rows or rows[-1] != row:
                rows.append(row)
    by_id = {work: rows for work, rows in citers.items() if isinstance(work, int)}
    described = {work: rows for work, rows in citers.items() if isinstance(work, Reference)}
    return by_id, Works(corpus.papers, described).number() if described else []


def _commonest(spellings: Sequence[Cited]) -> Reference:
    if len(spellings) == 1:
        return spellings[0].description
    fields = {}
    for name in Reference.__struct_fields__:
        votes = Counter[Any]()
        for cited in spellings:
            votes[getattr(cited.description, name)] += len(cited.citers)
        fields[name] = max(filter(None, votes), key=votes.__getitem__, default=None)
    return Reference(**fields)

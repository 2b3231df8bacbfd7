"""Each paper's card and nearest papers, which pages load on demand. `scripts/nearby.js` reads them.

Papers are numbered so that those alike lie in the same files. An index gives the number of each page's name.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from math import ceil

import msgspec
import numpy as np
from scipy.sparse.csgraph import connected_components, depth_first_order, minimum_spanning_tree

from osusume_gen.arrays import Ints, TopK, entry_rows, starts_of, tally
from osusume_gen.parallel import batches
from osusume_gen.render.bibtex import bibtex
from osusume_gen.render.pages import Catalogue
from osusume_gen.render.pages.catalogue import ListTitles
from osusume_gen.search.files import Files
from osusume_gen.storage.small_files import DraftFolder

FOLDER = "assets/nearby"
NEAREST = 25
SIMILAR = 10
CARDS_IN_A_FILE = 16
NAMES_IN_A_FILE = 128
ENTRIES_IN_A_FILE = 128
"""BibTeX entries, which are loaded only when a paper is saved."""
_ROWS_AT_ONCE = 1024


class _Card(msgspec.Struct, array_like=True):
    """Other papers are given by how far their numbers are from this one's, which takes fewer digits."""

    name: str
    id: str
    titles: ListTitles
    year: int
    standing: list[int]
    """Citations within the collection and from outside it, and whether it is a survey, retracted, recommendable."""
    cites: list[int]
    nearest: list[int]
    likeness: list[int]
    """How alike each of `nearest` is, in hundredths."""
    similar: list[int]
    """The first of its list of similar papers."""
    scores: list[int]
    """The score of each of `similar`, in hundredths."""
    removed: list[int]
    """Those that the maintainer has ruled out, which it may still cite."""


def write_nearby(catalogue: Catalogue, site: DraftFolder) -> None:
    nearest = catalogue.analysis.neighbours.first(NEAREST)
    rows = _alike_together(nearest)
    names = [catalogue.paper_addresses[row].removeprefix("papers/").removesuffix(".html") for row in rows]
    files = Files(*site.subfolder(FOLDER))
    cards = _cards(catalogue, nearest, rows, names)
    for number in range(ceil(len(rows) / CARDS_IN_A_FILE)):
        files.write(f"cards-{number}", list(islice(cards, CARDS_IN_A_FILE)))
    for number, span in enumerate(batches(len(rows), ENTRIES_IN_A_FILE)):
        papers = (catalogue.papers[row] for row in rows[span])
        files.write(f"bibtex-{number}", [bibtex(paper, catalogue.form_of(paper)) for paper in papers])
    index = _index(names)
    for number, shard in enumerate(index):
        files.write(f"names-{number}", shard)
    files.finish({"cards": CARDS_IN_A_FILE, "entries": ENTRIES_IN_A_FILE, "indexFiles": len(index)})


def _alike_together(nearest: TopK) -> Ints:
    """The rows in the order of a walk over the tree of greatest likeness."""
    count = len(nearest.columns)
    # A likeness is at most 1, so every distance is above zero, which would mean no link.
    tree = minimum_spanning_tree(nearest.matrix(count, 2 - nearest.scores))
    parts = connected_components(tree, directed=False)[1]
    # Bridges let one walk reach every unconnected part. Sorting then puts each part in one piece.
    starts = np.unique(parts, return_index=True)[1]
    bridges = tally(starts[:-1], starts[1:], (count, count))
    walk = depth_first_order(tree + bridges, 0, directed=False, return_predecessors=False)
    return np.asarray(walk[np.argsort(parts[walk], kind="stable")])


def _cards(catalogue: Catalogue, nearest: TopK, rows: Ints, names: Sequence[str]) -> Iterator[_Card]:
    """The papers' cards, in the order of `rows`. `names` has their pages' names in that order."""
    metadata, numbers = catalogue.analysis.metadata, np.argsort(rows)
    # The later columns are works outside the collection, which have no card.
    cites = catalogue.analysis.citations.cites[:, : len(rows)]
    cited = numbers[cites.indices] - numbers[entry_rows(cites)]
    near = _offsets_and_hundredths(nearest, rows, numbers)
    similar = _offsets_and_hundredths(catalogue.analysis.ranking.similar_within.first(SIMILAR), rows, numbers)
    removed = catalogue.analysis.ranking.removed
    standing = np.column_stack(
        [
            np.diff(catalogue.cited_by.indptr),
            metadata.citations,
            metadata.is_survey,
            metadata.is_retracted,
            metadata.is_recommendable,
        ]
    )
    cite_starts = cites.indptr.tolist()
    for row, name, own_standing, own_near, own_similar in zip(
        rows.tolist(), names, standing[rows].tolist(), near, similar, strict=True
    ):
        paper = catalogue.papers[row]
        yield _Card(
            name,
            paper.id,
            catalogue.works[row].list_titles,
            paper.year or 0,
            own_standing,
            cited[cite_starts[row] : cite_starts[row + 1]].tolist(),
            *own_near,
            *own_similar,
            [int(numbers[other] - numbers[row]) for other in removed.get(row, ())],
        )


def _offsets_and_hundredths(best: TopK, rows: Ints, numbers: Ints) -> Iterator[tuple[list[int], list[int]]]:
    """The papers and scores of each of the rows in turn, as a card holds them."""
    filled = best.filled
    for span in batches(len(rows), _ROWS_AT_ONCE):
        some = rows[span]
        hundredths = np.rint(100 * best.scores[some]).astype(np.int32)
        kept = filled[some] & (hundredths > 0)
        offsets = (numbers[best.columns[some]] - numbers[some, None])[kept].tolist()
        scores = hundredths[kept].tolist()
        for start, end in pairwise(starts_of(kept.sum(axis=1)).tolist()):
            yield offsets[start:end], scores[start:end]


def _index(names: Sequence[str]) -> list[dict[str, int]]:
    """A name is a hash, so its first letters, read as a number, spread the names evenly."""
    shards: list[dict[str, int]] = [{} for _ in range(ceil(len(names) / NAMES_IN_A_FILE))]
    for number, name in enumerate(names):
        shards[int(name[:6], 36) % len(shards)][name] = number
    return shards

"""Keeps the last build's cuts, so that the next build cuts only the papers that are new or reworded."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from osusume_gen.papers import LANGUAGES, Language, Paper
from osusume_gen.storage.codec import encode
from osusume_gen.storage.memo import Memo
from osusume_gen.text.analyser import Analyser
from osusume_gen.text.cutting import Cut, cut_papers, spliced
from osusume_gen.text.layout import Layout


@dataclass(frozen=True)
class _KnownCuts:
    digests: list[bytes]
    """For each paper, a digest of the text that was cut."""
    cuts: dict[Language, Cut]


def recut_papers(
    papers: Sequence[Paper], analysers: dict[Language, Analyser], jobs: int, layout: Layout, memo: Memo
) -> dict[Language, Cut]:
    """Gives what cutting every paper would give. A memo serves one layout."""
    known = memo.load(_KnownCuts)
    digests = [hashlib.sha256(encode(layout.inputs(paper))).digest() for paper in papers]
    if known and digests == known.digests:
        return known.cuts
    row_of = {each: row for row, each in enumerate(known.digests)} if known else {}
    rows = np.array([row_of.get(each, -1) for each in digests], np.int64)
    new = [papers[row] for row in np.flatnonzero(rows < 0).tolist()]
    cuts = cut_papers(new, analysers, jobs, layout)
    if known and len(new) < len(papers):
        cuts = {one: spliced(known.cuts[one], cuts[one], rows, len(layout.fields)) for one in LANGUAGES}
    memo.save(_KnownCuts(digests, cuts))
    return cuts

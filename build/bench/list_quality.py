"""How much of the exact top ten the pruned search keeps."""

from pathlib import Path

import numpy as np
from measure import print_header, print_row

from osusume_gen import pipeline
from osusume_gen.arrays import Bools, TopK
from osusume_gen.config import Settings
from osusume_gen.papers import Reading, Source, read_sources
from osusume_gen.rank.candidates import first_recent_year
from osusume_gen.run import Run
from osusume_gen.signals import Space, blend, read_metadata

_SAMPLE = 300
_LEAST_SIMILARITY = 0.15
"""A paper that is farther than this is seldom listed."""


def pruning(data: Path) -> None:
    """The search in the whole collection and in a part, against comparing a sample with every paper."""
    print_header("collection", "papers", "among all", "among the recent")
    for name in ("jnlp.jsonl", "kaken.jsonl.gz", "acl.jsonl.gz"):
        run = Run()
        study = pipeline.study(Reading(read_sources([Source(str(data / name))]).corpus), Settings(), run)
        years = read_metadata(study.corpus).years
        recent = years >= first_recent_year(years)
        searches = [
            (study.neighbours, np.ones(len(years), bool)),
            (study.space.nearest(30, study.neighbours, pool=recent, jobs=run.jobs), recent),
        ]
        print_row([name, f"{len(years):,}", *(f"{_recall(study.space, *one):.1%}" for one in searches)])


def _recall(space: Space, found: TopK, pool: Bools) -> float:
    rows = np.random.default_rng(0).choice(len(pool), min(_SAMPLE, len(pool)), replace=False)
    embedded = space.embedded.values.astype(np.float32) * space.embedded.step
    exact = blend((space.words[rows] @ space.words.T).toarray(), embedded[rows] @ embedded.T)
    exact[np.arange(len(rows)), rows] = 0
    best = np.sort(exact * pool)[:, -10:]
    wanted = (best >= _LEAST_SIMILARITY).sum(axis=1)
    kept = (found.scores[rows, :10] >= np.maximum(best[:, :1], _LEAST_SIMILARITY) - 1e-4).sum(axis=1)
    return float(np.minimum(kept, wanted).sum() / max(wanted.sum(), 1))

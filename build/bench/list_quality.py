"""What each signal adds to the lists, and how much of the exact top ten the pruned search keeps."""

import inspect
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from measure import print_header, print_row

from osusume_gen import pipeline
from osusume_gen.arrays import Best, Bools, Ints
from osusume_gen.config import Settings
from osusume_gen.evaluate.scores import score_trial
from osusume_gen.evaluate.trials import trials
from osusume_gen.papers import Reading, Source, read_sources
from osusume_gen.recommend import LISTS
from osusume_gen.recommend.context import LEAST_SIMILARITY, RELATED_SHARE
from osusume_gen.recommend.space import Space
from osusume_gen.run import Run

_NEARLY_ALL = 1 - 1e-6
_WITHOUT: dict[str, dict[str, float]] = {
    "Everything": {},
    "No lexicon": {"lexicon.parallel_text._MOST_LINKS": 0, "lexicon.compounds._LEAST_CONFIDENCE": 2},
    "No embedding": {"recommend.context._BY_MEANING": 0.05},
    "No topics": {"recommend.context._BY_TOPICS": 0},
    "No compounds": {"recommend.features._COMPOUND_WEIGHT": 0},
    "No word parts": {"recommend.features._PART_WEIGHT": 0},
    "No authors or shared references": {
        "recommend.votes._SAME_AUTHORS": 0,
        "recommend.context._BY_REFERENCES": 0,
    },
    "Topics alone": {
        "recommend.context._BY_MEANING": _NEARLY_ALL,
        "recommend.context._BY_TOPICS": _NEARLY_ALL,
    },
}
_QUESTIONS = {
    "jnlp.jsonl": [
        "Japanese text finds its English version",
        "English keywords from Japanese text",
        "Foundational finds what a paper cites",
    ],
    "kaken.jsonl.gz": ["Similar finds papers with the same keywords"],
}
_SAMPLE = 300


def signals(data: Path) -> None:
    """nDCG@10 on the trials of `osusume-gen evaluate`, with one signal turned off at a time."""
    readings = {name: _read(data / name) for name in _QUESTIONS}
    print_header("signals", *(f"{question} ({name})" for name in _QUESTIONS for question in _QUESTIONS[name]))
    for label, constants in _WITHOUT.items():
        with _changed(constants):
            found = [
                f"{score.ndcg:.3f}"
                for name, reading in readings.items()
                for trial in trials(reading.corpus)
                if any(question.name in _QUESTIONS[name] for question in trial.questions)
                for score in score_trial(trial, reading, Settings(), Run(), None)
                if score.question in _QUESTIONS[name]
            ]
        print_row([label, *found])


def pruning(data: Path) -> None:
    """Every search of a real analysis, against comparing a sample of the papers with all the others."""
    print_header("collection", "papers", "search", "pool", "of the exact top ten")
    for name in ("jnlp.jsonl", "kaken.jsonl.gz", "acl.jsonl.gz"):
        reading = _read(data / name)
        with _checked_searches(name):
            pipeline.analyse(reading, Settings(), Run())


def _read(path: Path) -> Reading:
    return read_sources([Source(str(path))])


@contextmanager
def _changed(constants: dict[str, float]) -> Iterator[None]:
    with ExitStack() as patches:
        for name, value in constants.items():
            module, _, constant = name.rpartition(".")
            patches.enter_context(patch.object(import_module(f"osusume_gen.{module}"), constant, value))
        yield


@contextmanager
def _checked_searches(name: str) -> Iterator[None]:
    nearest = Space.nearest

    def checked(space: Space, count: int, friends: Any = None, pool: Any = None, apart: Any = None) -> Best:
        found, papers = nearest(space, count, friends, pool, apart), space.words.shape[0]
        pool = np.ones(papers, bool) if pool is None else pool
        share = _recall(space, found, pool, np.arange(papers) if apart is None else apart)
        print_row([name, f"{papers:,}", _asker(), f"{pool.sum():,}", f"{share:.1%}"])
        return found

    with patch.object(Space, "nearest", checked):
        yield


def _asker() -> str:
    """The list, or the part of the context, that is searching."""
    names = {name: name for name in LISTS} | {"_count_votes": "voters"}
    return next((names[frame.function] for frame in inspect.stack(0) if frame.function in names), "similar")


def _recall(space: Space, found: Best, pool: Bools, groups: Ints) -> float:
    """Of the exact top ten, only those near enough for a list to show count."""
    rows = np.random.default_rng(0).choice(len(pool), min(_SAMPLE, len(pool)), replace=False)
    meaning = space.meaning.values.astype(np.float32) * space.meaning.step
    exact = (space.words[rows] @ space.words.T).toarray() + meaning[rows] @ meaning.T
    exact[np.arange(len(rows)), rows] = 0
    least = np.maximum(RELATED_SHARE * np.sort(exact)[:, -3:-2], LEAST_SIMILARITY)
    best = np.sort(exact * (pool & (groups != groups[rows, None])))[:, -10:]
    wanted = (best >= least).sum(axis=1)
    kept = (found.scores[rows, :10] >= np.maximum(best[:, :1], least) - 1e-4).sum(axis=1)
    return float(np.minimum(kept, wanted).sum() / max(wanted.sum(), 1))

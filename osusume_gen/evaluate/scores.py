"""Runs the trials, and scores the answers."""

import math
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from statistics import fmean

import msgspec

from osusume_gen import pipeline
from osusume_gen.config import Settings
from osusume_gen.evaluate.trials import Trial, trials
from osusume_gen.model import Model
from osusume_gen.papers import Corpus, LinkOnlyPapers, Overlap, Reading
from osusume_gen.rank import ListSettings
from osusume_gen.run import Run
from osusume_gen.terms import TermSettings

DEPTH = 10


@dataclass(frozen=True)
class Score:
    question: str
    needs: str
    papers: int
    """How many were asked about. With none, the figures are None."""
    ndcg: float | None
    found: float | None
    """The share of papers with a right answer among the first ten."""


def ndcg(answers: Iterable[Hashable], right: set[Hashable]) -> float:
    """Järvelin and Kekäläinen (2002), over the first ten answers: 1 when the right ones come first."""
    gains = [1 / math.log2(place + 2) for place in range(DEPTH)]
    gained = sum(gain for gain, answer in zip(gains, dict.fromkeys(answers), strict=False) if answer in right)
    return gained / sum(gains[: len(right)])


def score_lists(reading: Reading, settings: Settings, run: Run, model: Model | None) -> Iterator[Score]:
    for trial in trials(reading.corpus):
        yield from score_trial(trial, reading, settings, run, model)


def score_trial(
    trial: Trial, reading: Reading, settings: Settings, run: Run, model: Model | None
) -> Iterator[Score]:
    # A term that the settings name may be in the hidden text alone.
    terms = TermSettings(count=settings.terms.count)
    settings = msgspec.structs.replace(settings, terms=terms, lists=ListSettings(trial.lists, DEPTH))
    analysis = None
    for question in trial.questions:
        if not question.right:
            yield Score(question.name, question.needs, 0, None, None)
            continue
        # The right answers are the collection's own papers, so a library's would count as wrong ones.
        alone = replace(
            reading,
            corpus=Corpus(tuple(trial.papers)),
            library=LinkOnlyPapers(),
            overlap=Overlap(),
            revision=None,
        )
        analysis = analysis or pipeline.analyse(alone, settings, run, model)
        scores = [ndcg(question.answer(analysis, row), right) for row, right in question.right.items()]
        yield Score(question.name, question.needs, len(scores), fmean(scores), fmean(map(bool, scores)))

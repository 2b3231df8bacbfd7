"""The recommendation stage."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from osusume_gen.parallel import thread_map
from osusume_gen.recommend.context import Context
from osusume_gen.recommend.guide import Guide, make_guide
from osusume_gen.recommend.knowledge import Knowledge
from osusume_gen.recommend.lists import MAKERS
from osusume_gen.recommend.ranking import Ranking
from osusume_gen.recommend.settings import ListSettings
from osusume_gen.recommend.wording import ListName


@dataclass(frozen=True)
class Advice:
    guide: Guide
    ranking: Ranking


def recommend(known: Knowledge, settings: ListSettings, *, seed: int = 0, jobs: int = 1) -> Advice:
    context = Context(known, settings.length, seed, jobs)
    names: list[ListName] = list(dict.fromkeys([*settings.names, "similar"]))
    # Side by side, one list's array work overlaps with another's kernels.
    makers: list[Callable[[Context], Any]] = [make_guide, *(MAKERS[name] for name in names)]
    guide, *picks = thread_map(lambda make: make(context), makers, min(jobs, 2))
    lists = dict(zip(names, picks, strict=True))
    return Advice(guide, Ranking({name: lists[name] for name in settings.names}, lists["similar"]))

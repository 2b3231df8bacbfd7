"""The recommendation stage."""

from dataclasses import dataclass

from osusume_gen.recommend.context import Context
from osusume_gen.recommend.guide import Guide, make_guide
from osusume_gen.recommend.knowledge import Knowledge
from osusume_gen.recommend.lists import MAKERS
from osusume_gen.recommend.ranking import Ranking
from osusume_gen.recommend.settings import ListSettings


@dataclass(frozen=True)
class Advice:
    guide: Guide
    ranking: Ranking


def recommend(known: Knowledge, settings: ListSettings, *, seed: int = 0, jobs: int = 1) -> Advice:
    context = Context(known, settings.length, seed, jobs)
    lists = {name: MAKERS[name](context) for name in dict.fromkeys([*settings.names, "similar"])}
    return Advice(
        make_guide(context), Ranking({name: lists[name] for name in settings.names}, lists["similar"])
    )

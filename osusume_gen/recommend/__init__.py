"""The eight lists of each paper, and the guidance around them."""

from osusume_gen.recommend.guide import Counterpart, Guide
from osusume_gen.recommend.knowledge import Knowledge
from osusume_gen.recommend.ranking import Item, Ranking
from osusume_gen.recommend.settings import ListSettings
from osusume_gen.recommend.stage import Advice, recommend
from osusume_gen.recommend.wording import LIST_PURPOSES, LIST_TITLES, LISTS, ListName, Wording

__all__ = [
    "LISTS",
    "LIST_PURPOSES",
    "LIST_TITLES",
    "Advice",
    "Counterpart",
    "Guide",
    "Item",
    "Knowledge",
    "ListName",
    "ListSettings",
    "Ranking",
    "Wording",
    "recommend",
]

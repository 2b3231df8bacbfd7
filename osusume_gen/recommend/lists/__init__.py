"""The eight lists. Each is a function from the shared context to its picks for every paper."""

from collections.abc import Callable

from osusume_gen.recommend.context import Context
from osusume_gen.recommend.lists.discovery import discovery
from osusume_gen.recommend.lists.foundational import foundational
from osusume_gen.recommend.lists.international import international
from osusume_gen.recommend.lists.introductory import introductory
from osusume_gen.recommend.lists.latest import latest
from osusume_gen.recommend.lists.same_role import method, target
from osusume_gen.recommend.lists.similar import similar
from osusume_gen.recommend.ranking import Picks
from osusume_gen.recommend.wording import ListName

MAKERS: dict[ListName, Callable[[Context], Picks]] = {
    "international": international,
    "similar": similar,
    "latest": latest,
    "discovery": discovery,
    "target": target,
    "method": method,
    "introductory": introductory,
    "foundational": foundational,
}

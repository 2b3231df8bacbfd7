"""The map of topics: a tile for each, with an area in proportion to its count, beside those most like it."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from osusume_gen.arrays import Floats, Ints

WIDTH = 1100
# The first tiles get more room than the rest, so that a map of very many is not very long.
ROOMY_TILES, AREA_OF_A_ROOMY_TILE, AREA_OF_A_TILE = 32, 19_000, 10_000
FAMILIES = 8
# Tiles are wider than high, as their words are.
ASPECT = 2.0
# The map grows by these factors where that lets more tiles hold their names.
GROWTHS = (1, 1.25, 1.5)
# For so few topics every cut is tried, and for these many both directions of one cut.
FEW, SEVERAL = 4, 8
# In units of distortion: a tile without its name is worse than an ill-shaped one.
COST_OF_NO_NAME = 10


class Tile(NamedTuple):
    topic: int
    x: float
    y: float
    width: float
    height: float


def arrange(distances: Floats) -> tuple[Ints, Ints]:
    """An order in which like topics are neighbours, and each topic's family, numbered along that order."""
    from scipy.cluster.hierarchy import fcluster, leaves_list, linkage

    count = len(distances)
    if count < 2:
        return np.arange(count), np.zeros(count, np.int64)
    tree = linkage(distances[np.triu_indices(count, 1)], "ward", optimal_ordering=True)
    order = leaves_list(tree)
    clusters = fcluster(tree, FAMILIES, "maxclust")[order]
    families = np.empty(count, np.int64)
    families[order] = np.cumsum(np.diff(clusters, prepend=clusters[0]) != 0)
    return order, families


def lay_out(
    order: Sequence[int], counts: Sequence[int], families: Sequence[int], holds_name: Callable[[Tile], bool]
) -> tuple[int, list[Tile]]:
    """The map's height, and a tile for each topic of `order`. Every count must be positive."""
    if not order:
        return 0, []
    divider = _Divider(counts, families, holds_name)
    roomy = min(len(order), ROOMY_TILES)
    area = roomy * AREA_OF_A_ROOMY_TILE + (len(order) - roomy) * AREA_OF_A_TILE
    least = max(min(340, 60 * len(order) + 60), area // WIDTH)
    tried = []
    for growth in GROWTHS:
        height = round(least * growth)
        tiles = divider.divide(order, Tile(0, 0, 0, WIDTH, height)).tiles
        unnamed = sum(not holds_name(tile) for tile in tiles)
        tried.append((unnamed, height, tiles))
        if not unnamed:
            break
    _, height, tiles = min(tried)
    return height, tiles


class _Division(NamedTuple):
    cost: float
    tiles: list[Tile]


@dataclass(frozen=True)
class _Divider:
    """Cuts a room in two, again and again. Only the shapes are free: the counts fix the areas."""

    counts: Sequence[int]
    families: Sequence[int]
    holds_name: Callable[[Tile], bool]

    def divide(self, topics: Sequence[int], room: Tile) -> _Division:
        if len(topics) == 1:
            tile = room._replace(topic=topics[0])
            return _Division(_distortion(tile) ** 2 + COST_OF_NO_NAME * (not self.holds_name(tile)), [tile])
        return min(self._divisions(topics, room))

    def _divisions(self, topics: Sequence[int], room: Tile) -> Iterator[_Division]:
        before = [0, *accumulate(self.counts[topic] for topic in topics)]

        def badness(cut: int) -> float:
            """A cut is best near the middle, and between families unless that would leave a sliver."""
            parts_family = self.families[topics[cut - 1]] == self.families[topics[cut]]
            return abs(before[cut] / before[-1] - 0.5) + 0.22 * parts_family

        cuts = sorted(range(1, len(topics)), key=badness)
        for cut in cuts if len(topics) <= FEW else cuts[:1]:
            halves = sorted(
                _halves(room, before[cut] / before[-1]), key=lambda pair: max(map(_distortion, pair))
            )
            for first, second in halves if len(topics) <= SEVERAL else halves[:1]:
                one, other = self.divide(topics[:cut], first), self.divide(topics[cut:], second)
                yield _Division(one.cost + other.cost, one.tiles + other.tiles)


def _halves(room: Tile, share: float) -> list[tuple[Tile, Tile]]:
    """Side by side, and one above the other."""
    _, x, y, width, height = room
    left, top = width * share, height * share
    return [
        (Tile(0, x, y, left, height), Tile(0, x + left, y, width - left, height)),
        (Tile(0, x, y, width, top), Tile(0, x, y + top, width, height - top)),
    ]


def _distortion(tile: Tile) -> float:
    return abs(math.log(tile.width / tile.height / ASPECT))

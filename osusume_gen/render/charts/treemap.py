"""The map of topics: a tile for each, sized by its share, beside those most like it."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from osusume_gen.arrays import Floats, Ints

WIDTH = 1100
AREA_OF_A_TILE = 19_000
FAMILIES = 8
# Tiles are wider than high, as their words are.
ASPECT = 2.0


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


def map_height(topics: int) -> int:
    return max(min(340, 60 * topics + 60), topics * AREA_OF_A_TILE // WIDTH)


def tiles(order: Ints, shares: Floats, families: Ints) -> list[Tile]:
    # A floor leaves the smallest tile room for its words.
    areas = np.maximum(shares, 0.65 * shares.mean())
    return list(_divide(order.tolist(), areas, families, Tile(0, 0, 0, WIDTH, map_height(len(order)))))


def _halves(room: Tile, share: float) -> list[tuple[Tile, Tile]]:
    """Side by side, and one above the other."""
    left, top = room._replace(width=room.width * share), room._replace(height=room.height * share)
    return [
        (left, room._replace(x=room.x + left.width, width=room.width - left.width)),
        (top, room._replace(y=room.y + top.height, height=room.height - top.height)),
    ]


def _distortion(tile: Tile) -> float:
    return abs(math.log(tile.width / tile.height / ASPECT))


def _divide(topics: Sequence[int], areas: Floats, families: Ints, room: Tile) -> Iterator[Tile]:
    if len(topics) == 1:
        yield room._replace(topic=topics[0])
        return
    before = np.cumsum(areas[topics])[:-1] / areas[topics].sum()
    # Cut near the middle, and between families unless that would leave a sliver.
    cut = int(np.argmin(np.abs(before - 0.5) + 0.22 * (np.diff(families[topics]) == 0)))
    first, second = min(_halves(room, float(before[cut])), key=lambda pair: max(map(_distortion, pair)))
    yield from _divide(topics[: cut + 1], areas, families, first)
    yield from _divide(topics[cut + 1 :], areas, families, second)

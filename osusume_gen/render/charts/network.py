"""A term among its related terms: two arcs of labels around it, so that none can overlap."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from osusume_gen.render.charts.labels import width, wrapped

WIDTH = 390
FONT_SIZE = 13
ROW_HEIGHT = 50
LABEL_EMS = 12
PADDING = 20


class Node(NamedTuple):
    x: int
    y: int
    width: int
    lines: list[str]


@dataclass(frozen=True)
class Network:
    width: int
    height: int
    centre: Node
    nodes: list[Node]
    ties: list[tuple[Node, Node]]
    """The lines that join related terms to one another."""


def network(centre: str, labels: Sequence[str], ties: Collection[tuple[int, int]]) -> Network:
    """The closest terms come first, and lie nearest the middle row, which the centre has to itself."""
    rings = math.ceil(len(labels) / 4)
    height = (2 * rings + 1) * ROW_HEIGHT
    nodes = []
    for place, label in enumerate(labels):
        ring, corner = divmod(place, 4)
        side, level = ((-1, -1), (1, 1), (1, -1), (-1, 1))[corner]
        node = _node(label, 0, height // 2 + level * (ring + 1) * ROW_HEIGHT)
        reach = WIDTH * 0.39 * math.cos(math.asin((ring + 1) / (rings + 0.2)))
        reach = min(max(reach, node.width / 2 + 8), (WIDTH - node.width) / 2 - 2)
        nodes.append(node._replace(x=round(WIDTH / 2 + side * reach)))
    middle = _node(centre, WIDTH // 2, height // 2, 2 * LABEL_EMS)
    return Network(WIDTH, height, middle, nodes, [(nodes[one], nodes[other]) for one, other in sorted(ties)])


def _node(text: str, x: int, y: int, ems: int = LABEL_EMS) -> Node:
    lines = wrapped(text, ems)
    return Node(x, y, round(max(map(width, lines)) * FONT_SIZE) + PADDING, lines)

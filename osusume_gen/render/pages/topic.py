"""A page for each topic, and the map of them all."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from osusume_gen.papers import LANGUAGES, Language
from osusume_gen.render.addresses import topic_listing_address
from osusume_gen.render.charts import treemap
from osusume_gen.render.charts.labels import clipped, width, wrapped
from osusume_gen.render.charts.trend import Bars
from osusume_gen.render.pages.catalogue import Catalogue, TermLink
from osusume_gen.render.pages.path import Readings, readings
from osusume_gen.render.pages.plan import Planned
from osusume_gen.render.pages.subjects import Topic

TERMS = 10
NEIGHBOURS = 5
# The tiles' lettering, as styles/charts.css sets it.
FONT_SIZE, LINE_HEIGHT, MARGIN = 13, 19, 10
BOLD_WIDTH = 1.08
MOST_LINES = 4
MOST_ZOOM = 1.6


class MapTile(NamedTuple):
    topic: Topic
    shape: treemap.Tile
    zoom: float
    lines: dict[Language, tuple[list[str], list[str]]]
    """Those of its first name, and its other names."""


@dataclass(frozen=True)
class TopicMap:
    width: int
    height: int
    tiles: list[MapTile]


@dataclass(frozen=True)
class TopicPage:
    topic: Topic
    words: dict[Language, list[TermLink | str]]
    terms: dict[Language, list[TermLink]]
    counts: Bars | None
    shares: Bars | None
    readings: Readings
    listing_address: str
    neighbours: list[Topic]


def topic_pages(catalogue: Catalogue) -> Iterator[Planned]:
    yield Planned("topics.html", "topics", partial(topic_map, catalogue))
    for topic in catalogue.subjects.topics:
        yield Planned(topic.address, "topic", partial(_topic_page, catalogue, topic))


def topic_map(catalogue: Catalogue, most: int | None = None) -> TopicMap:
    """Of every topic, or of the largest."""
    subjects = catalogue.subjects
    largest = np.argsort(-subjects.shares, kind="stable")[:most]
    order = subjects.order[np.isin(subjects.order, largest)]
    families = np.array([topic.family for topic in subjects.topics])
    shapes = treemap.tiles(order, subjects.shares, families)
    tiles = [_tile(subjects.topics[shape.topic], shape) for shape in shapes]
    return TopicMap(treemap.WIDTH, treemap.map_height(len(order)), tiles)


def _tile(topic: Topic, shape: treemap.Tile) -> MapTile:
    zoom = min(max(min(shape.width / 200, shape.height / 105), 1), MOST_ZOOM)
    count = min(max(int((shape.height / zoom - 1.5 * MARGIN) // LINE_HEIGHT), 1), MOST_LINES)
    ems = (shape.width / zoom - 2 * MARGIN) / FONT_SIZE
    lines = {}
    for language, (name, *others) in (topic.names or {"en": [topic.label.en]}).items():
        heading = wrapped(name, ems / BOLD_WIDTH) if count > 1 else [clipped(name, ems / BOLD_WIDTH)]
        lines[language] = heading, [other for other in others if width(other) <= ems][: count - len(heading)]
    return MapTile(topic, shape, zoom, lines)


def _topic_page(catalogue: Catalogue, topic: Topic) -> TopicPage:
    subjects = catalogue.subjects
    terms = [catalogue.terms[number] for number in subjects.terms_of(topic.number)]
    nearest = np.argsort(subjects.distances[topic.number], kind="stable")
    return TopicPage(
        topic=topic,
        words={language: catalogue.linked(words) for language, words in topic.words.items()},
        terms={each: own for each in LANGUAGES if (own := [t for t in terms if t.language == each][:TERMS])},
        counts=catalogue.timeline.counts(topic.rows),
        shares=catalogue.timeline.shares(topic.rows),
        readings=readings(catalogue, catalogue.analysis.paths.of_topics[topic.number]),
        listing_address=topic_listing_address(topic.public_number),
        neighbours=[subjects.topics[other] for other in nearest[nearest != topic.number][:NEIGHBOURS]],
    )

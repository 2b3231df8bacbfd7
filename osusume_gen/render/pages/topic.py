"""A page for each topic, and the map of them all."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from osusume_gen.papers import LANGUAGES, Language
from osusume_gen.render.addresses import topic_listing_address
from osusume_gen.render.charts import treemap
from osusume_gen.render.charts.lettering import Lettering, TileLabel
from osusume_gen.render.charts.trend import Bars
from osusume_gen.render.pages.catalogue import Catalogue, TermLink
from osusume_gen.render.pages.path import Readings, readings
from osusume_gen.render.pages.plan import Planned
from osusume_gen.render.pages.subjects import Topic

TERMS = 10
NEIGHBOURS = 5


class MapTile(NamedTuple):
    topic: Topic
    shape: treemap.Tile
    lettering: dict[Language, Lettering]
    """For each language of the interface in which anything fits."""


@dataclass(frozen=True)
class TopicMap:
    width: int
    height: int
    tiles: list[MapTile]
    topics: list[Topic]
    """In the order of the tiles, and with those that have no paper, and so no tile."""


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
    """The map of every topic, or of the largest few."""
    subjects = catalogue.subjects
    topics = subjects.largest(most)
    counts = [len(topic.rows) for topic in subjects.topics]
    labels = {topic.number: _labels(topic) for topic in topics}
    height, shapes = treemap.lay_out(
        [topic.number for topic in topics if counts[topic.number]],
        counts,
        [topic.family for topic in subjects.topics],
        lambda shape: all(label.fits(shape) for label in labels[shape.topic].values()),
    )
    tiles = [
        MapTile(
            subjects.topics[shape.topic],
            shape,
            {each: words for each, label in labels[shape.topic].items() if (words := label.on(shape))},
        )
        for shape in shapes
    ]
    return TopicMap(treemap.WIDTH, height, tiles, topics)


def _labels(topic: Topic) -> dict[Language, TileLabel]:
    """Where a language has no names, the other's serve."""
    spare = next(iter(topic.names.values()), [topic.label.en])
    return {each: TileLabel(topic.names.get(each, spare), len(topic.rows)) for each in LANGUAGES}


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

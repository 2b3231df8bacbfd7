"""The words on a topic's tile. They are whole or absent: a line ends only between words, and nothing is cut."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from osusume_gen.papers.spelling import HIRAGANA
from osusume_gen.render.charts.labels import width
from osusume_gen.render.charts.treemap import Tile

# As styles/charts.css and pages/charts.html set them.
FONT_SIZE, LINE_HEIGHT, MARGIN = 14, 18, 8
BOLD_WIDTH = 1.08
MOST_LINES = 5
LEAST_ZOOM, MOST_ZOOM, ZOOM_STEP = 0.8, 1.6, 0.1
# A tile of this size has lettering of the usual size.
USUAL_WIDTH, USUAL_HEIGHT = 200, 105
# A maintainer may name a topic with a Japanese phrase. It can be broken after a particle or a mark.
LONGEST_TERM = 12
_PHRASE_BREAK = re.compile(rf"(?<=[のとやをにるびへで・、，／：])(?![{HIRAGANA}・、，]|$)")


class _Word(NamedTuple):
    text: str
    ems: float
    gap: str = " "
    """What parts it from the word before, on one line."""


class Lettering(NamedTuple):
    zoom: float
    name: list[str]
    """The lines of the topic's first name. The count follows the last, which is empty if it stands alone."""
    others: list[str]
    """Those of its other names that have room, one a line."""


class TileLabel:
    """A topic's names in one language, and its count."""

    def __init__(self, names: Sequence[str], count: int) -> None:
        name, *self._others = names
        self._words = list(_words(name))
        self._count = _Word("", width(f" {count:,}"))

    def fits(self, tile: Tile) -> bool:
        return self._lines([*self._words, self._count], tile, LEAST_ZOOM) is not None

    def on(self, tile: Tile) -> Lettering | None:
        """The largest lettering that suits the tile: with the name, else the count alone, else none."""
        largest = min(max(min(tile.width / USUAL_WIDTH, tile.height / USUAL_HEIGHT), 1), MOST_ZOOM)
        for step in range(round((largest - LEAST_ZOOM) / ZOOM_STEP), -1, -1):
            zoom = LEAST_ZOOM + step * ZOOM_STEP
            if name := self._lines([*self._words, self._count], tile, zoom):
                ems, lines = _room(tile, zoom)
                others = [other for other in self._others if width(other) <= ems]
                return Lettering(zoom, name, others[: lines - len(name)])
        return Lettering(LEAST_ZOOM, [""], []) if self._lines([self._count], tile, LEAST_ZOOM) else None

    @staticmethod
    def _lines(words: Sequence[_Word], tile: Tile, zoom: float) -> list[str] | None:
        ems, most = _room(tile, zoom)
        left = 0.0
        lines: list[str] = []
        for word, size, gap in words:
            if size > ems:
                return None
            if width(gap) + size <= left:
                lines[-1] = f"{lines[-1]}{gap}{word}".rstrip()
                left -= width(gap) + size
            else:
                lines.append(word)
                left = ems - size
        return lines if len(lines) <= most else None


def _words(name: str) -> Iterator[_Word]:
    for word in name.split():
        for place, piece in enumerate(_PHRASE_BREAK.split(word) if len(word) > LONGEST_TERM else [word]):
            yield _Word(piece, width(piece) * BOLD_WIDTH, "" if place else " ")


def _room(tile: Tile, zoom: float) -> tuple[float, int]:
    """In ems across, and in lines down."""
    lines = int((tile.height / zoom - MARGIN) // LINE_HEIGHT)
    return (tile.width / zoom - 1.5 * MARGIN) / FONT_SIZE, min(lines, MOST_LINES)

"""Bars over the years: how many papers, and what share of all papers."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from osusume_gen.arrays import Floats, Ints

MOST_BARS = 60
MOST_LABELS = 7


class Bar(NamedTuple):
    place: int
    height: float
    """The bar's share of the chart's height, from 0 to 1."""
    years: str
    value: str


@dataclass(frozen=True)
class Bars:
    bars: list[Bar]
    places: int
    labels: list[tuple[int, int]]
    """The places that are labelled on the axis, each with its year."""
    top: str


class Timeline:
    """The collection's years, in at most MOST_BARS steps. A paper without a year has year 0."""

    def __init__(self, years: Ints) -> None:
        dated = years[years > 0]
        self._first, last = (int(dated.min()), int(dated.max())) if len(dated) else (0, 0)
        self._step = (last - self._first) // MOST_BARS + 1
        self._place = np.where(years > 0, (years - self._first) // self._step, -1)
        self._totals = np.bincount(self._place[years > 0], minlength=1)
        places = len(self._totals)
        every = next(gap for gap in (1, 2, 5, 10) if places <= gap * MOST_LABELS)
        starts = self._first + self._step * np.arange(places)
        self._labels = [(p, int(year)) for p, year in enumerate(starts) if year // self._step % every == 0]
        self._names = [f"{y}–{y + self._step - 1}" if self._step > 1 else str(y) for y in starts.tolist()]

    def counts(self, rows: Ints) -> Bars | None:
        """The bars for the papers at these rows, or None if there are no two periods to compare."""
        return self._bars(self._count(rows), "{:,.0f}")

    def shares(self, rows: Ints) -> Bars | None:
        return self._bars(100 * self._count(rows) / np.maximum(self._totals, 1), "{:.3g}%")

    def _count(self, rows: Ints) -> Floats:
        places = self._place[rows]
        return np.bincount(places[places >= 0], minlength=len(self._totals)).astype(np.float64)

    def _bars(self, values: Floats, form: str) -> Bars | None:
        if len(values) < 2 or not values.any():
            return None
        top = _round_up(float(values.max()))
        bars = [
            Bar(place, value / top, self._names[place], form.format(value))
            for place, value in enumerate(values.tolist())
            if value
        ]
        return Bars(bars, len(values), self._labels, form.format(top))


def _round_up(value: float) -> float:
    unit = 10.0 ** math.floor(math.log10(value))
    return math.ceil(value / unit) * unit

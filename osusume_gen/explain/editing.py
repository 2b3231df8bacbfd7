"""Changes to finished lists: taking items out, and putting the maintainer's choices first."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from osusume_gen.arrays import Bools, Ints, TopK
from osusume_gen.explain.ranking import PINNED, ExplainedList
from osusume_gen.explain.shared_terms import SharedTerms


class PinnedItem(NamedTuple):
    work: int
    reason: tuple[str, str]
    """For a Japanese and for an English reader. Both may be empty."""


def without(explained: ExplainedList, dropped: Bools) -> ExplainedList:
    """`dropped` is papers by places. The items that are left close up, and an emptied list says why."""
    if not dropped.any():
        return explained
    places = np.argsort(dropped, axis=1, kind="stable")
    rest = _in_order(replace(explained, best=explained.best.where(~dropped)), places)
    is_emptied = dropped.any(axis=1) & (rest.best.sizes == 0)
    return replace(
        rest, notes=(*rest.notes, "removed"), note_of=np.where(is_emptied, len(rest.notes), rest.note_of)
    )


def with_pins(explained: ExplainedList, pins: Mapping[int, Sequence[PinnedItem]]) -> ExplainedList:
    """Each paper's pins come first. Its list keeps its length, unless the pins alone are more."""
    if not pins:
        return explained
    papers, length = explained.best.columns.shape
    places = np.tile(np.arange(max(length, *map(len, pins.values()))), (papers, 1))
    for row, items in pins.items():
        pinned = {item.work for item in items}
        kept = [place for place, work in enumerate(explained.best.row(row)) if work not in pinned]
        # Every place from `length` on is an empty one.
        places[row] = ([length] * len(items) + kept + [length] * length)[: places.shape[1]]
        places[row, length:] = length
    moved = _in_order(explained, places)
    labels, note_of = list(moved.terms.labels), moved.note_of.copy()
    for row, items in pins.items():
        for place, item in enumerate(items):
            moved.best.columns[row, place], moved.best.scores[row, place] = item.work, 1
            moved.reason_of[row, place] = len(moved.reasons)
            moved.terms.label_of[row, place] = [[len(labels), -1], [len(labels) + 1, -1]]
            labels += item.reason
        # A note tells why the list is empty, or what its computed items are.
        if len(moved.best.row(row)) == len(items):
            note_of[row] = -1
    terms = SharedTerms(tuple(labels), moved.terms.label_of)
    return replace(moved, reasons=(*moved.reasons, PINNED), terms=terms, note_of=note_of)


def _in_order(explained: ExplainedList, places: Ints) -> ExplainedList:
    """A copy with each paper's items taken from `places`. A place past the last gives an empty one."""
    rows, length = np.arange(len(places))[:, None], explained.best.columns.shape[1]
    taken = rows, np.minimum(places, length - 1)
    best = TopK(explained.best.columns[taken], explained.best.scores[taken]).where(places < length)
    terms = replace(explained.terms, label_of=explained.terms.label_of[taken])
    return replace(explained, best=best, reason_of=explained.reason_of[taken], terms=terms)

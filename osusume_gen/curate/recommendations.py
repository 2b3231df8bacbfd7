"""Pinning and removing recommendations."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from osusume_gen.arrays import Bools, TopK
from osusume_gen.curate.guidance_entries import Pin, Remove
from osusume_gen.curate.work_finder import WorkFinder
from osusume_gen.explain import Ranking
from osusume_gen.explain.editing import PinnedItem, with_pins, without
from osusume_gen.guide.paths import in_each_language
from osusume_gen.papers.values import quoted
from osusume_gen.rank import ListName


class Removal(NamedTuple):
    entry: Remove
    row: int | None
    """None for every paper."""
    work: int

    @property
    def is_total(self) -> bool:
        return self.row is None and self.entry.list is None

    def covers(self, name: ListName) -> bool:
        return self.entry.list in (None, name)


def find_removals(entries: Sequence[Remove], finder: WorkFinder) -> list[Removal]:
    removals = []
    for entry in entries:
        row = None if entry.paper is None else finder.paper(entry.paper, entry)
        work = finder.work(entry.recommend, entry)
        if work is not None and (row is not None or entry.paper is None):
            removals.append(Removal(entry, row, work))
    return removals


def removed_places(best: TopK, removals: Sequence[Removal], name: ListName) -> Bools:
    """Papers by places: where `best` holds what is removed from the list of that name."""
    covering = [removal for removal in removals if removal.covers(name)]
    places = np.isin(best.columns, [work for _, row, work in covering if row is None])
    for _, row, work in covering:
        if row is not None:
            places[row] |= best.columns[row] == work
    return places


def remove_recommendations(ranking: Ranking, removals: Sequence[Removal], papers: int) -> Ranking:
    lists = {
        name: without(one, removed_places(one.best, removals, name)) for name, one in ranking.lists.items()
    }
    within = ranking.within and without(
        ranking.within, removed_places(ranking.within.best, removals, "similar")
    )
    removed: dict[int, tuple[int, ...]] = {}
    for removal in removals:
        if removal.row is not None and removal.work < papers and removal.covers("similar"):
            removed[removal.row] = (*removed.get(removal.row, ()), removal.work)
    return replace(ranking, lists=lists, within=within, removed=removed)


def pin_recommendations(ranking: Ranking, entries: Sequence[Pin], finder: WorkFinder, papers: int) -> Ranking:
    pins: dict[ListName, dict[int, list[PinnedItem]]] = {name: {} for name in ranking.lists}
    for entry in entries:
        row, work = finder.paper(entry.paper, entry), finder.work(entry.recommend, entry)
        if row is None or work is None:
            continue
        if entry.list not in ranking.names:
            finder.report(
                entry, f'the site has no list "{entry.list}"; add it to lists.names, or choose another'
            )
        elif work == row:
            finder.report(entry, f"{quoted(entry.recommend)} is the paper itself")
        elif any(item.work == work for item in pins[entry.list].get(row, ())):
            finder.report(entry, f"{quoted(entry.recommend)} is pinned to this list already")
        else:
            pins[entry.list].setdefault(row, []).append(PinnedItem(work, in_each_language(entry.reason)))
    own = {row: [item for item in items if item.work < papers] for row, items in pins["similar"].items()}
    return replace(
        ranking,
        lists={name: with_pins(one, pins[name]) for name, one in ranking.lists.items()},
        within=ranking.within and with_pins(ranking.within, {row: some for row, some in own.items() if some}),
        removed={
            row: tuple(work for work in works if all(item.work != work for item in own.get(row, ())))
            for row, works in ranking.removed.items()
        },
    )

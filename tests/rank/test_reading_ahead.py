from dataclasses import replace

import pytest
from support import analysed_starter

from osusume_gen.explain.ranking import ExplainedList


@pytest.fixture
def similar():
    return replace(analysed_starter().ranking.lists["similar"])


@pytest.fixture
def unpacked(monkeypatch):
    """The number of rows in each unpacking."""
    counts, unpack = [], ExplainedList._unpacked

    def counting(self, rows):
        counts.append(rows.stop - rows.start)
        return unpack(self, rows)

    monkeypatch.setattr(ExplainedList, "_unpacked", counting)
    return counts


def test_papers_asked_for_out_of_order_are_unpacked_alone(similar, unpacked):
    for row in 70, 3, 3, 120, 69:
        similar.items(row)
    assert unpacked == [1] * 5


def test_papers_asked_for_in_order_are_unpacked_together(similar, unpacked):
    for row in range(20, 120):
        similar.items(row)
    assert len(unpacked) == 3


def test_the_order_of_asking_changes_no_item(similar):
    rows = range(len(similar.note_of))
    assert [similar.items(row) for row in rows] == [similar.items(row) for row in reversed(rows)][::-1]

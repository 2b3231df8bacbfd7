"""Reads the installed dictionary, which is JMdict as an SQLite database."""

import sqlite3
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from osusume_gen.arrays import Ints, spread
from osusume_gen.lexicon.entries import Entries

AFTER_KANA = "\u3100"
"""No reading starts with this character or a later one, such as a kanji."""
_HEADS = """
    SELECT json_group_array(head.ID), json_group_array(head.idseq), json_group_array(head.text),
        json_group_array(EXISTS(SELECT 1 FROM {priorities} WHERE kid = head.ID))
    FROM json_each(?) AS wanted CROSS JOIN {spellings} AS head ON head.text = wanted.value
"""
_SENSES = """
    SELECT json_group_array(sense.ID), json_group_array(sense.idseq)
    FROM json_each(?) AS wanted CROSS JOIN Sense AS sense ON sense.idseq = wanted.value
"""
_OF_SENSES = """
    SELECT json_group_array(own.rowid), json_group_array(own.sid), json_group_array(own.text)
    FROM json_each(?) AS wanted CROSS JOIN {table} AS own ON own.sid = wanted.value
"""


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def columns(self, query: str, *lists: Collection[str | int]) -> list[list[Any]]:
        """The query takes each list as JSON, and must give one row, with a JSON array for each column.

        SQLite then does all its work in one step, during which other threads run. Each further row would wait
        for them.
        """
        parameters = [msgspec.json.encode(values).decode() for values in lists]
        return list(map(msgspec.json.decode, self._connection.execute(query, parameters).fetchone()))


@contextmanager
def open_database() -> Iterator[Database]:
    # An immutable database takes no lock and writes no journal, so the installation may be read-only.
    address = Path(str(files("jamdict_data") / "jamdict.db")).absolute().as_uri() + "?immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as connection:
        yield Database(connection)


def read_entries(headwords: Collection[str], is_left_out: Callable[[str], object]) -> Entries:
    """The entries of these distinct spellings, less the senses that have a tag for which `is_left_out` holds."""
    with open_database() as database:
        spelling, entry, is_common = _heads(database, list(headwords))
        senses, entry_of_sense = (
            np.array(column, np.int64) for column in database.columns(_SENSES, np.unique(entry).tolist())
        )
        (_, tagged, tags), (_, in_field, fields), (gloss_rows, glossed, glosses) = (
            database.columns(_OF_SENSES.format(table=table), senses.tolist())
            for table in ("misc", "field", "SenseGloss")
        )
    unwanted = set(filter(is_left_out, set(tags)))
    left_out = [sense for sense, tag in zip(tagged, tags, strict=True) if tag in unwanted]
    sense_of_gloss = np.array(glossed, np.int64)
    kept = np.isin(senses, sense_of_gloss) & ~np.isin(senses, left_out)
    sense_counts, places = _matches(entry, entry_of_sense[kept], senses[kept])
    senses = senses[kept][places]
    gloss_counts, places = _matches(senses, sense_of_gloss, np.array(gloss_rows, np.int64))
    # Of a sense's several fields, the first in the alphabet counts.
    field_of = dict(sorted(zip(in_field, fields, strict=True), reverse=True))
    return Entries(
        spelling[sense_counts > 0].tolist(),
        is_common[sense_counts > 0] > 0,
        sense_counts[sense_counts > 0],
        [field_of.get(sense, "") for sense in senses.tolist()],
        gloss_counts,
        np.array(glosses, object)[places].tolist(),
    )


def _heads(database: Database, headwords: list[str]) -> tuple[Any, Ints, Ints]:
    """Each spelling that an entry has, that entry's number, and whether the spelling is common there."""
    # Words that start alike are near each other in the index, and sorting by one character is quick.
    initials = np.array(headwords, "U1")
    order = np.argsort(initials.view(np.uint32))
    wanted = np.array(headwords, object)[order]
    readings = wanted[initials[order] < AFTER_KANA]
    found = []
    for spellings, priorities, asked in ("Kanji", "KJP", wanted), ("Kana", "KNP", readings):
        query = _HEADS.format(spellings=spellings, priorities=priorities)
        rows, entries, texts, is_common = database.columns(query, asked.tolist())
        order = np.argsort(rows)
        columns = np.array(texts, object), np.array(entries, np.int64), np.array(is_common, np.int64)
        found.append([column[order] for column in columns])
    spelling, entry, common = map(np.concatenate, zip(*found, strict=True))
    return spelling, entry, common


def _matches(wanted: Ints, owners: Ints, rows: Ints) -> tuple[Ints, Ints]:
    """How many of `owners` equal each wanted value, and their places, each value's in the order of `rows`."""
    order = np.lexsort((rows, owners))
    first, last = np.searchsorted(owners[order], [wanted, wanted + 1])
    return last - first, order[spread(first, last - first)]

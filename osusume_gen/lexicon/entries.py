"""What a dictionary says of some spellings, whatever format it was read from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from osusume_gen.arrays import Bools, Ints


class Sense(NamedTuple):
    glosses: list[str]
    """In English."""
    field: str = ""
    """The dictionary's tag for the subject that has this sense, such as "linguistics" or "ling"."""


class DictionaryEntry(NamedTuple):
    headword: str
    is_common: bool
    senses: list[Sense]
    """Commonest first. Slang and archaic senses are left out."""


@dataclass(frozen=True)
class Entries:
    """Many entries as columns. Their senses follow one another, and so do the senses' glosses."""

    headwords: list[str]
    is_common: Bools
    sense_counts: Ints
    """For each entry, how many senses it has."""
    fields: list[str]
    gloss_counts: Ints
    """For each sense, how many glosses it has."""
    glosses: list[str]

    @staticmethod
    def of(entries: Iterable[DictionaryEntry]) -> "Entries":
        entries = list(entries)
        senses = [sense for entry in entries for sense in entry.senses]
        return Entries(
            [entry.headword for entry in entries],
            np.array([entry.is_common for entry in entries], bool),
            np.array([len(entry.senses) for entry in entries], np.int64),
            [sense.field for sense in senses],
            np.array([len(sense.glosses) for sense in senses], np.int64),
            [gloss for sense in senses for gloss in sense.glosses],
        )

    def __iter__(self) -> Iterator[DictionaryEntry]:
        glosses = iter(self.glosses)
        senses = map(
            Sense, (list(islice(glosses, count)) for count in self.gloss_counts.tolist()), self.fields
        )
        own = (list(islice(senses, count)) for count in self.sense_counts.tolist())
        return map(DictionaryEntry, self.headwords, self.is_common.tolist(), own)

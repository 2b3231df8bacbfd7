"""Collections of a given size and shape, from two real ones."""

import gzip
import json
import random
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

Record: TypeAlias = dict[str, Any]


class Samples:
    """Each collection is shuffled once, so that its head is a fair sample."""

    def __init__(self, data: Path) -> None:
        self._data = data

    @cached_property
    def english(self) -> list[Record]:
        return self._shuffled("acl.jsonl.gz")

    @cached_property
    def japanese(self) -> list[Record]:
        return self._shuffled("kaken.jsonl.gz")

    def abstracts(self, count: int) -> list[Record]:
        return [record for record in self.english if "abstract" in record][:count]

    def _shuffled(self, name: str) -> list[Record]:
        with gzip.open(self._data / name, "rb") as lines:
            records = list(map(json.loads, lines))
        random.Random(0).shuffle(records)
        return records


def resized(records: list[Record], count: int) -> list[Record]:
    """Past the collection's own size, records repeat under new ids, with no DOI to merge them by."""
    again = (records[row % len(records)] | {"id": f"copy-{row}"} for row in range(len(records), count))
    return records[:count] + [{key: value for key, value in copy.items() if key != "doi"} for copy in again]


def with_long_abstracts(records: list[Record], pool: list[Record], joined: int = 10) -> list[Record]:
    texts = [record["abstract"]["en"] for record in pool if "abstract" in record]
    choose = random.Random(0)
    return [record | {"abstract": {"en": " ".join(choose.sample(texts, joined))}} for record in records]


def with_references(records: list[Record], pool: list[Record], each: int = 100) -> list[Record]:
    works = [{"title": record["title"]["en"], "year": record["year"]} for record in pool]
    choose = random.Random(0)
    return [record | {"references": choose.sample(works, each)} for record in records]

"""The library around a collection: what it cites, what cites it, and the most cited on its subjects."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

from msgspec.structs import replace

from osusume_gen.fetch.answers import Answers
from osusume_gen.fetch.indexes import OpenAlexIndex, any_of
from osusume_gen.papers import Paper
from osusume_gen.papers.formats.fetched import FetchedEntry

_MOST_SUBJECTS = 10
_RAREST_SUBJECT = 0.05
"""A topic with a smaller share of the papers than this, beside the commonest, is likely a slip of OpenAlex's."""


@dataclass
class Surroundings:
    answers: Answers
    own: Sequence[FetchedEntry]
    """What is known of each paper of the collection."""
    citers: Counter[str]
    """For each cited work, how many papers cite it."""
    limit: int

    def fetch_lists(self, openalex: OpenAlexIndex) -> None:
        """The newest works that cite the collection, and the most cited of each of its subjects."""
        ids = [each for entry in self.own for each in entry.openalex_ids]
        waiting = [each for each in ids if self._is_due(f"cites:{any_of([each])}")]
        for start in range(0, len(waiting), openalex.batch_size):
            batch = waiting[start : start + openalex.batch_size]
            self._fetch(openalex, "cites", batch, "publication_date:desc", len(batch) / len(ids))
            self.answers.say(f"Asked OpenAlex what cites {start + len(batch):,} of {len(waiting):,} papers")
        for topic, share in self._subjects().items():
            if self._is_due(f"primary_topic.id:{any_of([topic])}"):
                self._fetch(openalex, "primary_topic.id", [topic], "cited_by_count:desc", share)
                self.answers.say(f"Asked OpenAlex for the most cited on the subject {any_of([topic])}")

    def lists_asked(self) -> list[FetchedEntry]:
        keys = [f"cites:{any_of([each])}" for entry in self.own for each in entry.openalex_ids]
        keys += [f"primary_topic.id:{any_of([topic])}" for topic in self._subjects()]
        asked = (self.answers.entries[key] for key in keys if key in self.answers.entries)
        return [replace(entry, limit=min(entry.limit, self.limit)) for entry in asked]

    def choose(self) -> list[str]:
        """The three kinds take turns, so that each has a third, and the others use what one leaves."""
        works = [entry.paper for entry in self.answers.entries.values() if entry.paper]
        outside = {work.id: work for work in works if not self.answers.collection.has(work)}
        whole = [work for key, work in outside.items() if self.answers.knows(key, "library")]
        cited = sorted(
            (work for key, work in outside.items() if key in self.citers),
            key=lambda work: (-self.citers[work.id], *_most_cited_first(work)),
        )
        turns = zip_longest(cited, self._citing(whole), self._on_subjects(whole))
        return list(islice(dict.fromkeys(work.id for turn in turns for work in turn if work), self.limit))

    def _citing(self, works: Iterable[Paper]) -> list[Paper]:
        own = {key for entry in self.own for key in (entry.key, *entry.openalex_ids)}
        counted = ((len(own.intersection(map(self.answers.key, work.references))), work) for work in works)
        ranked = sorted(counted, key=lambda pair: (-pair[0], -(pair[1].year or 0), pair[1].id))
        return [work for count, work in ranked if count]

    def _on_subjects(self, works: Iterable[Paper]) -> Iterator[Paper]:
        """Each subject gets places in proportion to its share of the collection."""
        shares, taken, placed = self._subjects(), Counter[str](), []
        for work in sorted(works, key=_most_cited_first):
            if (topic := self.answers.get(work.id).topic or "") in shares:
                taken[topic] += 1
                placed.append((taken[topic] / shares[topic], work.id, work))
        return (work for *_, work in sorted(placed))

    def _subjects(self) -> dict[str, float]:
        topics = Counter(sorted(entry.topic for entry in self.own if entry.topic)).most_common(_MOST_SUBJECTS)
        common = {topic: count for topic, count in topics if count >= _RAREST_SUBJECT * topics[0][1]}
        return {topic: count / sum(common.values()) for topic, count in common.items()}

    def _is_due(self, key: str) -> bool:
        return self.answers.get(key).limit < self.limit

    def _fetch(self, openalex: OpenAlexIndex, name: str, ids: list[str], order: str, share: float) -> None:
        for page in openalex.ranked(f"{name}:{any_of(ids)}", order, max(1, round(self.limit * share))):
            self.answers.keep(page)
        self.answers.keep(
            FetchedEntry(f"{name}:{any_of([each])}", (openalex.name,), limit=self.limit) for each in ids
        )


def _most_cited_first(work: Paper) -> tuple[int, str]:
    return -(work.citations or 0), work.id

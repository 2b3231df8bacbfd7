"""All that the services have said, in earlier runs and in this one. Nothing that is here is asked again."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from osusume_gen.fetch.client import FetchError, RefusedError
from osusume_gen.fetch.collection import Collection
from osusume_gen.fetch.indexes import Index
from osusume_gen.fetch.journal import HarvestPlan, Journal
from osusume_gen.fetch.service import ReplyPage
from osusume_gen.papers import Paper, Reference, language_of
from osusume_gen.papers.formats.fetched import FetchedEntry
from osusume_gen.papers.supplements import Role, filled, work_key

_FULLNESS: dict[Role, int] = {"cited": 0, "library": 1, "paper": 2}
"""How much of a work each role keeps: its title; all but the references that lead elsewhere; everything."""
_MOST_REFUSALS = 5


@dataclass
class Answers:
    collection: Collection
    journal: Journal
    plan: HarvestPlan
    say: Callable[[str], None]
    entries: dict[str, FetchedEntry] = field(default_factory=dict)
    _key_of_id: dict[str, str] = field(default_factory=dict)
    _has_journal: bool = False
    _refusals: int = 0

    def key(self, cited: str | Reference) -> str | None:
        """A work's DOI where one is known, else its OpenAlex id."""
        key = work_key(cited)
        return key and self._key_of_id.get(key, key)

    def get(self, key: str) -> FetchedEntry:
        return self.entries.get(self._key_of_id.get(key, key)) or FetchedEntry(key)

    def recall(self, entries: Iterable[FetchedEntry]) -> None:
        """Takes in the entries of a file or of the journal, as far as the collection now permits."""
        for entry in filter(None, map(self.collection.permitted, entries)):
            self._key_of_id |= dict.fromkeys(entry.openalex_ids, entry.key)
            old = self.entries.get(entry.key)
            self.entries[entry.key] = _joined(old, entry) if old else entry

    def resume(self, pages: Sequence[ReplyPage]) -> None:
        lines = (line for page in pages for line in page.records.values() if line)
        self.recall(msgspec.json.decode(line, type=FetchedEntry) for line in lines)
        self._has_journal = bool(pages)

    def keep(self, entries: Iterable[FetchedEntry]) -> None:
        """Takes in new answers. The journal gets them at once, and gets nothing that a file may not hold."""
        permitted = list(filter(None, map(self.collection.permitted, entries)))
        lines = {str(place): msgspec.json.encode(entry) for place, entry in enumerate(permitted)}
        self.journal.add(self.plan, ReplyPage({**lines}, None, None), first=not self._has_journal)
        self._has_journal = True
        self.recall(permitted)

    def knows(self, key: str, role: Role) -> bool:
        entry = self.get(key)
        return bool(entry.paper) and _FULLNESS[entry.role] >= _FULLNESS[role]

    def ask(self, index: Index, keys: Iterable[str], role: Role, whole: Container[str] = ()) -> None:
        """Asks for the keys that are new to this service. Of a cited work that is not in `whole`, the title is kept."""
        kinds = defaultdict(list)
        for key in dict.fromkeys(keys):
            entry = self.get(key)
            is_cut_short = entry.paper and not self.knows(key, role)
            is_new = is_cut_short or index.name not in entry.asked
            if is_new and (kind := index.batch_kind(key)) and not self.collection.is_training_only(key):
                kinds[kind].append(key)
        done, total = 0, sum(map(len, kinds.values()))
        for waiting in kinds.values():
            for start in range(0, len(waiting), index.batch_size):
                batch = waiting[start : start + index.batch_size]
                self._ask_batch(index, batch, whole if role == "cited" else batch)
                done += len(batch)
                if len(batch) > 1 or done % 20 == 0 or done == total:
                    self.say(f"Asked {index.name} for {done:,} of {total:,} {_NOUNS[role]}")

    def _ask_batch(self, index: Index, keys: Sequence[str], whole: Container[str]) -> None:
        try:
            found = index.look_up(keys)
        except RefusedError as error:
            if error.status not in (400, 414):
                raise
            # One malformed DOI fails the whole request, so the others are asked for without it.
            if len(keys) > 1:
                self._ask_batch(index, keys[: len(keys) // 2], whole)
                self._ask_batch(index, keys[len(keys) // 2 :], whole)
                return
            self._refusals += 1
            if self._refusals == _MOST_REFUSALS:
                raise FetchError(str(error)) from None
            self.say(f"Passed over {keys[0]}: {error}")
            return
        self._refusals = 0
        kept = [
            entry if any(name in whole for name in _names(entry)) else title_only(entry)
            for entry in filter(None, map(self.collection.permitted, found))
        ]
        known = {name for entry in kept for name in _names(entry)}
        self.keep([*kept, *(FetchedEntry(key, (index.name,)) for key in keys if key not in known)])


_NOUNS: dict[Role, str] = {"paper": "papers", "cited": "cited works", "library": "works for the library"}


def title_only(entry: FetchedEntry) -> FetchedEntry:
    if not (paper := entry.paper):
        return entry
    brief = Paper(
        id=paper.id,
        title=paper.title,
        language=paper.language,
        year=paper.year,
        doi=paper.doi,
        citations=paper.citations,
    )
    return replace(entry, role="cited", topic=None, paper=brief)


def _names(entry: FetchedEntry) -> tuple[str, ...]:
    return entry.key, *entry.openalex_ids


def _joined(old: FetchedEntry, new: FetchedEntry) -> FetchedEntry:
    """The earlier answer stands and the later fills its gaps, unless only a part of the earlier was kept."""
    ids = tuple(sorted({*old.openalex_ids, *new.openalex_ids}))
    asked = tuple(sorted({*old.asked, *new.asked}))
    if not (old.paper and new.paper):
        return replace(old if old.paper else new, asked=asked, openalex_ids=ids)
    if _FULLNESS[old.role] != _FULLNESS[new.role]:
        return replace(max(old, new, key=lambda entry: _FULLNESS[entry.role]), openalex_ids=ids)
    counts = [paper.citations for paper in (old.paper, new.paper) if paper.citations is not None]
    paper = replace(
        filled(old.paper, new.paper),
        references=_best_references(old.paper.references, new.paper.references),
        citations=max(counts, default=None),
    )
    return replace(old, asked=asked, openalex_ids=ids, topic=old.topic or new.topic, paper=paper)


def _best_references(*lists: tuple[str | Reference, ...]) -> tuple[str | Reference, ...]:
    """The list that identifies the most works, since two lists would name many works twice.

    Japanese works with no DOI are added from the other, as only JaLC has them.
    """
    best, other = sorted(lists, key=lambda listed: (-sum(map(bool, map(work_key, listed))), -len(listed)))
    japanese = (
        cited
        for cited in other
        if isinstance(cited, Reference) and not cited.doi and language_of(cited.title or "") == "ja"
    )
    return tuple(dict.fromkeys([*best, *japanese]))

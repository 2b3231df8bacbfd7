"""An abstract that is flagged as not for reuse withholds its paper's abstracts and body, in any record or language."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence

from rapidfuzz.fuzz import partial_ratio, ratio

from osusume_gen.papers.grouping import Group
from osusume_gen.papers.identity import address_key, first_number, is_other_work
from osusume_gen.papers.names import name_parts
from osusume_gen.papers.record import Record
from osusume_gen.papers.spelling import language_of, spelling_key
from osusume_gen.papers.supplements import FetchedRecord
from osusume_gen.papers.titles import is_reworded

_SHINGLE_LETTERS = {"ja": 5, "en": 16}
_TRIED = 3
_REWORDED_PERCENT = 70
_EXCERPT_PERCENT = 90
_EXCERPT_SHINGLES = 6
"""A shorter text may be a stock phrase."""
_TITLE_ENDS = {"ja": 6, "en": 16}
_CROWD = 200


def withhold(groups: Sequence[Group]) -> None:
    """Moves abstracts from `abstract` to `restricted`, and drops bodies, but for a source that holds the rights.

    Merging asks for proof that two records are one paper. Here a doubt is enough, since a leak cannot be undone.
    """
    flagged = [
        group for group in groups if any(one.restricted or one.abstract_withheld for one in group.records)
    ]
    if not flagged:
        return
    texts = _FlaggedTexts(
        [text for group in flagged for one in group.records for text in one.restricted.values()]
    )
    withheld = set(flagged)
    namesakes: defaultdict[Hashable, list[tuple[Group, Record]]] = defaultdict(list)
    for group in groups:
        if group in withheld:
            continue
        for record in (*group.distinct, *group.supplements):
            # A body may open with the abstract.
            openings = [*record.abstract.values(), *(section.text for section in record.sections[:1])]
            if any(map(texts.is_copied_in, openings)):
                withheld.add(group)
            for key in _keys(record):
                namesakes[key].append((group, record))
    # A copy with both titles links the flagged record to one that has only the translation.
    waiting = list(withheld)
    while waiting:
        source = waiting.pop()
        for record in (*source.distinct, *source.supplements):
            for key in _keys(record):
                # Titles that many papers begin or end with are told apart by their whole text.
                kind = key[0] if isinstance(key, tuple) else None
                crowded = len(namesakes[key]) > _CROWD and kind in ("start", "end", "author")
                for group, other in () if crowded else namesakes[key]:
                    if kind == "author" and not is_reworded(record.title, other.title):
                        continue
                    if group not in withheld and not is_other_work(record, other):
                        withheld.add(group)
                        waiting.append(group)
    for record in (record for group in withheld for record in (*group.records, *group.supplements)):
        # A record that bears the mark already was written by `import`, with only what may be published.
        may_publish = record.rights_held or record.abstract_withheld
        if not may_publish or isinstance(record, FetchedRecord):
            record.restricted, record.abstract = record.abstract | record.restricted, {}
        if not record.rights_held:
            withhold_body(record)
        record.abstract_withheld = True


def withhold_body(record: Record) -> None:
    if record.sections:
        record.sections, record.body_withheld = (), True


def _keys(record: Record) -> Iterator[Hashable]:
    """Whatever a copy may have in common with it. A slip or a subtitle leaves one end of a title whole."""
    for title in record.title.values():
        key, length = spelling_key(title), _TITLE_ENDS[language_of(title)]
        yield from (("title", key), ("start", key[:length]), ("end", key[-length:]))
    yield from filter(
        None, (record.doi and record.doi.lower(), address_key(record), record.id or record.foreign_id)
    )
    for name in record.authors[:1]:
        if "ja" in name:
            yield "author", spelling_key(name["ja"]), record.year
        if "en" in name:
            yield "author", spelling_key(name_parts(name).family), record.year
    if record.volume and record.pages:
        yield record.year, first_number(record.volume), first_number(record.pages)


class _FlaggedTexts:
    """Finds a flagged abstract under another title, starting from the runs of letters (shingles) that it keeps."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._languages = set(map(language_of, texts))
        self._holders: defaultdict[str, list[str]] = defaultdict(list)
        for text in sorted(set(texts)):
            key, length = spelling_key(text), _SHINGLE_LETTERS[language_of(text)]
            # These need not overlap, since a copy is searched at every letter.
            for shingle in set(_shingles(key, length, step=length)):
                self._holders[shingle].append(key)

    def is_copied_in(self, text: str) -> bool:
        if (language := language_of(text)) not in self._languages:
            return False
        key, length = spelling_key(text), _SHINGLE_LETTERS[language]
        holders = (
            self._holders[shingle] for shingle in sorted(self._holders.keys() & _shingles(key, length))
        )
        shared = Counter(flagged for some in holders if len(some) <= _CROWD for flagged in some)
        return any(
            ratio(key, flagged, score_cutoff=_REWORDED_PERCENT)
            or (count >= _EXCERPT_SHINGLES and partial_ratio(key, flagged, score_cutoff=_EXCERPT_PERCENT))
            for flagged, count in shared.most_common(_TRIED)
        )


def _shingles(key: str, length: int, step: int = 1) -> list[str]:
    return [key[start : start + length] for start in range(0, max(len(key) - length, 0) + 1, step)]

"""Authors, as far as names tell. A name is not a person, and the pages say so."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from osusume_gen.papers import Language, Paper
from osusume_gen.papers.spelling import spelling_key
from osusume_gen.render.addresses import page_name
from osusume_gen.search import in_common_kanji

FEWEST_PAPERS = 2


@dataclass(eq=False)
class Author:
    key: str
    """From the name on the earliest paper, so that later papers leave the address alone."""
    names: dict[Language, str] = field(default_factory=dict)
    rows: list[int] = field(default_factory=list)
    """Oldest first."""

    @cached_property
    def address(self) -> str | None:
        """For when all the papers have been counted."""
        return f"authors/{page_name(self.key)}.html" if len(self.rows) >= FEWEST_PAPERS else None


def authors_by_paper(papers: Sequence[Paper], oldest_first: Iterable[int]) -> list[list[Author]]:
    """A Japanese spelling tells people apart. A Latin one joins it where no other is paired with it."""
    key_of = cache(lambda name: spelling_key(in_common_kanji(name)) or name)
    paired: defaultdict[str, set[str]] = defaultdict(set)
    for paper in papers:
        for names in paper.authors:
            if len(names) == 2:
                paired[key_of(names["en"])].add(key_of(names["ja"]))
    japanese = {latin: next(iter(keys)) for latin, keys in paired.items() if len(keys) == 1}

    authors: dict[str, Author] = {}
    by_paper: list[list[Author]] = [[] for _ in papers]
    for row in oldest_first:
        for names in papers[row].authors:
            key = key_of(names.get("ja") or names["en"])
            person = key if "ja" in names else japanese.get(key, key)
            author = authors.get(person) or authors.setdefault(person, Author(key))
            author.names |= names
            if author.rows[-1:] != [row]:
                author.rows.append(row)
            by_paper[row].append(author)
    return by_paper

"""For a preview: the key by which each page is corrected, and tables to copy into the file of corrections."""

import json
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from osusume_gen.papers.finder import PaperFinder
from osusume_gen.render.pages.browse import page_count, shelf_page_address, venue_address
from osusume_gen.render.pages.catalogue import Catalogue
from osusume_gen.render.pages.people import Author
from osusume_gen.render.pages.subjects import Topic

_ANY_WORK = '"TITLE, DOI OR KEY"'
_OTHER_SPELLING = '"OTHER SPELLING"'
_OWN_WORDS = '{ ja = "…", en = "…" }'


class CorrectionKey(NamedTuple):
    key: str
    snippets: dict[str, str]
    """Tables of TOML, each under a NAME for the phrase `correct_NAME`."""


class CorrectionKeys:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._finder = catalogue, PaperFinder.of(catalogue.analysis.corpus)
        venues = Counter(paper.venue for paper in catalogue.papers if paper.venue)
        self._makers: dict[str | None, Callable[[], CorrectionKey | None]] = {
            **{address: partial(self._paper, row) for row, address in enumerate(catalogue.paper_addresses)},
            **{author.address: partial(self._author, author) for author in catalogue.authors},
            **{topic.address: partial(self._topic, topic) for topic in catalogue.subjects.topics},
            **{term.address: partial(self._term, number) for number, term in enumerate(catalogue.terms)},
            **{
                shelf_page_address(venue_address(venue), page + 1): partial(self._venue, venue)
                for venue, papers in venues.items()
                for page in range(page_count(papers))
            },
        }

    def of(self, address: str) -> CorrectionKey | None:
        return self._makers[address]() if address in self._makers else None

    def _paper(self, row: int) -> CorrectionKey:
        key, record = self._finder.key_of(row), self._catalogue.papers[row]
        paper = f"paper = {_string(key)}"
        field = f"year = {record.year}" if record.year else f"title = {_string(record.own_title)}"
        pair = f"{paper}\nrecommend = {_ANY_WORK}"
        return CorrectionKey(
            key,
            {
                "pin": f'[[pin]]\n{pair}\nlist = "similar"\nreason = {_OWN_WORDS}',
                "remove": f"[[remove]]\n{pair}",
                "change": f"[[change]]\n{paper}\n{field}",
                "hide": f"[[hide]]\n{paper}",
            },
        )

    def _author(self, author: Author) -> CorrectionKey:
        name = author.spellings[0]
        return CorrectionKey(
            name,
            {
                "author": f"[[join_authors]]\nnames = [{_string(name)}, {_OTHER_SPELLING}]",
                "split": f"[[split_author]]\nname = {_string(name)}\npapers = [{_ANY_WORK}]",
            },
        )

    def _venue(self, venue: str) -> CorrectionKey:
        return CorrectionKey(
            venue, {"venue": f"[[join_venues]]\nnames = [{_string(venue)}, {_OTHER_SPELLING}]"}
        )

    def _topic(self, topic: Topic) -> CorrectionKey | None:
        if key := self._catalogue.analysis.named_topics.key_of(topic.number):
            which = f"topic = {_string(key)}"
        elif len(topic.rows):
            key = self._finder.key_of(int(topic.rows[topic.shares.argmax()]))
            which = f"paper = {_string(key)}"
        else:
            return None
        name = f"name = {{ ja = {_string(topic.label.ja)}, en = {_string(topic.label.en)} }}"
        return CorrectionKey(key, {"topic": f"[[topic]]\n{which}\n{name}"})

    def _term(self, number: int) -> CorrectionKey:
        """The present path is there to start from."""
        term, works = self._catalogue.terms[number].text, self._catalogue.works
        keys = [
            self._finder.key_of(work) if works[work].has_page else works[work].title
            for work, _ in self._catalogue.analysis.paths.of_terms[number]
        ]
        steps = "".join(
            f'  {{ paper = {key}, note = "" }},\n' for key in [*map(_string, keys)] or [_ANY_WORK]
        )
        return CorrectionKey(term, {"path": f"[[path]]\nterm = {_string(term)}\nsteps = [\n{steps}]"})


def _string(text: str) -> str:
    """JSON's escapes are TOML's too."""
    return json.dumps(text, ensure_ascii=False)

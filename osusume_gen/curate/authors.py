"""Joining and splitting authors, after the people stage has given its estimate."""

from collections import defaultdict
from functools import cached_property

from osusume_gen.curate.corrections import Corrections
from osusume_gen.curate.keys import each_named
from osusume_gen.curate.record_entries import JoinAuthors, SplitAuthor
from osusume_gen.errors import Problem
from osusume_gen.hints import closest
from osusume_gen.papers import Corpus, in_common_kanji, name_key, spellings
from osusume_gen.papers.details import find_orcid
from osusume_gen.papers.finder import PaperFinder
from osusume_gen.papers.values import quoted
from osusume_gen.people import People
from osusume_gen.people.editing import PeopleEditor

_MOST_NAMED = 3


def correct_people(people: People, corpus: Corpus, corrections: Corrections) -> tuple[People, list[Problem]]:
    if not (corrections.join_authors or corrections.split_author):
        return people, []
    authors = _Authors(people, corpus)
    for join in corrections.join_authors:
        authors.join(join)
    for split in corrections.split_author:
        authors.split(split)
    return authors.editor.finished(), authors.problems


class _Authors:
    def __init__(self, people: People, corpus: Corpus) -> None:
        self._corpus, self._finder = corpus, PaperFinder.of(corpus)
        self.editor = PeopleEditor(people, corpus)
        self.problems: list[Problem] = []

    def join(self, entry: JoinAuthors) -> None:
        persons, failed = each_named(entry.names, self._find)
        self.problems += (entry.problem(self._fault(name)) for name in failed)
        if persons:
            is_name = entry.names[0] not in failed and not find_orcid(entry.names[0])
            self.editor.join(persons, self._spelling(entry.names[0]) if is_name else None)

    def split(self, entry: SplitAuthor) -> None:
        if not (persons := self._find(entry.name)):
            self.problems.append(entry.problem(self._fault(entry.name)))
            return
        rows, failed = each_named(entry.papers, self._finder.find)
        self.problems += (entry.problem(self._finder.fault(key)) for key in failed)
        places = []
        for row in rows:
            byline = self.editor.bylines[row]
            own = [(row, position) for position, person in enumerate(byline) if person in persons]
            if len(own) != 1:
                count = "several authors" if own else "no author"
                cause = f"{self._finder.named([row])} has {count} called {quoted(entry.name)}"
                self.problems.append(entry.problem(cause))
            else:
                places += own
        if places:
            self.editor.split(places)

    def _find(self, name: str) -> list[int]:
        bylines = self.editor.bylines
        return sorted({bylines[row][position] for row, position, _ in self._uses.get(_key(name), ())} - {-1})

    def _spelling(self, name: str) -> str:
        """As a paper has it, so that a name which was typed loosely is still shown well."""
        used = [spelling for _, _, spelling in self._uses[_key(name)]]
        return name if name in used else max(used, key=used.count)

    def _fault(self, name: str) -> str:
        if persons := self._find(name):
            described = (self.editor.persons[person] for person in persons[:_MOST_NAMED])
            listed = ", ".join(repr(" / ".join(person.names.values())) for person in described)
            return (
                f"{quoted(name)} matches {len(persons)} people ({listed}); write a name or an ORCID that only"
                f" one has, or write this name {len(persons)} times to join them all"
            )
        near = closest(_key(name), self._uses)
        hint = f"; did you mean {self._uses[near][0][2]!r}?" if near else ""
        return f"no author is called {quoted(name)}{hint}"

    @cached_property
    def _uses(self) -> dict[str, list[tuple[int, int, str]]]:
        """For each name and ORCID: the row, the place in the byline, and the spelling there."""
        uses, keys = defaultdict(list), {}
        for row, paper in enumerate(self._corpus.papers):
            for position, name in enumerate(paper.authors):
                for spelling in filter(None, [*spellings(name).values(), name.get("orcid")]):
                    if spelling not in keys:
                        keys[spelling] = _key(spelling)
                    uses[keys[spelling]].append((row, position, spelling))
        return dict(uses)


def _key(name: str) -> str:
    return find_orcid(name) or name_key(in_common_kanji(name.strip()))

"""Overruling the estimate of who is who."""

from collections.abc import Sequence
from typing import TypeAlias

from msgspec.structs import replace

from osusume_gen.papers import Corpus, Language, language_of
from osusume_gen.people.mentions import NameForm
from osusume_gen.people.naming import names_of
from osusume_gen.people.people import NEAR_NAMES, People, Person
from osusume_gen.people.signatures import real_spellings, signature_of

Place: TypeAlias = tuple[int, int]
"""A paper's row, and a position in its byline."""


class PeopleEditor:
    """Joins and splits persons. They keep their numbers until `finished` renumbers them."""

    def __init__(self, people: People, corpus: Corpus) -> None:
        self._corpus = corpus
        self._age = {row: age for age, row in enumerate(corpus.newest_first[::-1])}
        self._joined_to: dict[int, int] = {}
        self._shown: dict[int, dict[Language, str]] = {}
        self.persons = list(people.persons)
        self.bylines = list(people.bylines)

    def join(self, persons: Sequence[int], shown: str | None) -> None:
        """Makes the persons one, with the first's key and names. `shown` replaces the name in its language."""
        first, *others = persons
        names = self.persons[first].names | ({language_of(shown): shown} if shown else {})
        self._shown[first] = names
        near = tuple(other for person in persons for other in self.persons[person].near)
        self.persons[first] = replace(self.persons[first], near=near)
        self._joined_to |= dict.fromkeys(others, first)
        self._move([place for person in others for place in self._places(person)], first)

    def split(self, places: Sequence[Place]) -> None:
        """Takes the names at these places from their persons, and gives them to a new one."""
        owners = sorted({self.bylines[row][position] for row, position in places})
        if len(owners) == 1 and set(places) == set(self._places(owners[0])):
            return
        earliest, position = min(places, key=lambda place: self._age[place[0]])
        # The key comes from the earliest paper, so that adding later ones leaves the address alone.
        key = f"{self.persons[self.bylines[earliest][position]].key}/{self._corpus.papers[earliest].id}"
        self.persons.append(Person(key, {}, [], near=tuple(owners)))
        for owner in owners:
            self.persons[owner] = replace(
                self.persons[owner], near=(len(self.persons) - 1, *self.persons[owner].near)
            )
        self._move(places, len(self.persons) - 1)

    def finished(self) -> People:
        in_order = (person for row in self._age for person in self.bylines[row] if person >= 0)
        numbers = {person: number for number, person in enumerate(dict.fromkeys(in_order))}

        def renumbered(person: int) -> Person:
            near = dict.fromkeys(map(self._successor, self.persons[person].near))
            others = [numbers[other] for other in near if other != person and other in numbers]
            return replace(self.persons[person], near=tuple(others[:NEAR_NAMES]))

        bylines = (tuple([numbers.get(person, -1) for person in byline]) for byline in self.bylines)
        return People(tuple(map(renumbered, numbers)), tuple(bylines))

    def _successor(self, person: int) -> int:
        return self._successor(self._joined_to[person]) if person in self._joined_to else person

    def _places(self, person: int) -> list[Place]:
        rows = self.persons[person].rows
        return [(row, at) for row in rows for at, other in enumerate(self.bylines[row]) if other == person]

    def _move(self, places: Sequence[Place], owner: int) -> None:
        touched = {owner, *(self.bylines[row][position] for row, position in places)}
        for row, position in places:
            self.bylines[row] = (*self.bylines[row][:position], owner, *self.bylines[row][position + 1 :])
        for person in touched:
            rows = {*self.persons[person].rows, *(row for row, _ in places)}
            own = sorted((row for row in rows if person in self.bylines[row]), key=self._age.__getitem__)
            self.persons[person] = replace(self.persons[person], rows=own)
            if own:
                self._rename(person)

    def _rename(self, person: int) -> None:
        written = (self._corpus.papers[row].authors[position] for row, position in self._places(person))
        forms = [NameForm(real := real_spellings(name), signature_of(name, real)) for name in written]
        names, others = names_of(forms)
        used = {*names.values(), *others}
        names = names | {
            language: name for language, name in self._shown.get(person, {}).items() if name in used
        }
        spelt = tuple(sorted(used.difference(names.values())))
        self.persons[person] = replace(self.persons[person], names=names, other_spellings=spelt)

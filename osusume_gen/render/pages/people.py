"""People as the pages name and link them."""

from dataclasses import dataclass

from osusume_gen.papers import Language
from osusume_gen.people import People
from osusume_gen.render.addresses import page_name

FEWEST_PAPERS = 2


@dataclass(frozen=True, eq=False, slots=True)
class Author:
    key: str
    names: dict[Language, str]
    rows: list[int]
    """The rows of their papers, oldest first."""
    address: str | None
    other_spellings: tuple[str, ...] = ()
    near: tuple[int, ...] = ()
    """The numbers of the persons with a like name."""

    @property
    def spellings(self) -> list[str]:
        """Every way in which the papers write the name."""
        return [*self.names.values(), *self.other_spellings]


def authors_of(people: People) -> list[Author]:
    """One for each person. Only those with enough papers have a page."""
    return [
        Author(
            person.key,
            person.names,
            person.rows,
            f"authors/{page_name(person.key)}.html" if len(person.rows) >= FEWEST_PAPERS else None,
            person.other_spellings,
            person.near,
        )
        for person in people.persons
    ]

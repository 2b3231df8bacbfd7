"""What the text stage needs of a language."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from osusume_gen.arrays import Ints
from osusume_gen.papers import Language
from osusume_gen.text.forms import Form


@dataclass(frozen=True)
class Analyser:
    language: Language
    cut: Callable[[str], list[Any]]
    """Cuts text into pieces, which may be any hashable values."""
    forms_of: Callable[[Any], list[Form]]
    """Gives the forms of one piece. It costs more than `cut`, but it is called once for each distinct piece."""
    settle_roles: Callable[[list[Form], Ints], Ints]
    """Takes the distinct forms and each token's form, and gives each token's `Role`."""
    characters_a_second: int
    """Roughly how fast `cut` is, to tell whether a collection is worth several processes."""

    def forms(self, text: str) -> list[Form]:
        """The forms of one short text, such as a name."""
        return [form for piece in self.cut(text) for form in self.forms_of(piece)]

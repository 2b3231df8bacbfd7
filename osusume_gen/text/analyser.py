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
    """Text into hashable pieces. Pieces repeat, so the costlier `forms_of` sees each distinct one once."""
    forms_of: Callable[[Any], list[Form]]
    settle_roles: Callable[[list[Form], Ints], Ints]
    """From the distinct forms and each token's form, each token's role."""
    characters_a_second: int
    """Roughly how fast `cut` is, to tell whether a collection is worth several processes."""

    def forms(self, text: str) -> list[Form]:
        """The forms of one short text, such as a name."""
        return [form for piece in self.cut(text) for form in self.forms_of(piece)]

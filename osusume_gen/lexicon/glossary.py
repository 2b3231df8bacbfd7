"""The glossary's pairs, keyed as a collection's phrases are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from osusume_gen.papers import LANGUAGES, Language
from osusume_gen.papers.glossary import GlossaryEntry
from osusume_gen.text import TextSettings
from osusume_gen.text.tokens import analysers_for


def _no_pairs() -> dict[Language, tuple[str, ...]]:
    return dict.fromkeys(LANGUAGES, ())


@dataclass(frozen=True)
class Glossary:
    """It holds no definitions, so that editing one leaves the cached translations valid."""

    spellings: dict[Language, tuple[str, ...]] = field(default_factory=_no_pairs)
    """Of each entry that has both languages, in the file's order."""
    keys: dict[Language, tuple[str, ...]] = field(default_factory=_no_pairs)

    def __len__(self) -> int:
        return len(self.keys["ja"])


def key_glossary(entries: Sequence[GlossaryEntry], settings: TextSettings) -> Glossary:
    pairs = dict.fromkeys((entry.ja, entry.en) for entry in entries if entry.ja and entry.en)
    spellings: dict[Language, tuple[str, ...]] = {
        "ja": tuple(ja for ja, _ in pairs),
        "en": tuple(en for _, en in pairs),
    }
    keys = {one: tuple(map(phrase_keyer(one, settings), spellings[one])) for one in LANGUAGES}
    return Glossary(spellings, keys)


def phrase_keyer(language: Language, settings: TextSettings) -> Callable[[str], str]:
    """Gives the key that a text would have as a phrase in that language's papers."""
    analyser = analysers_for(settings)[language]
    return lambda text: " ".join(form.unit for form in analyser.forms(text))

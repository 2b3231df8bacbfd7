"""The glossary's pairs, keyed as a collection's phrases are."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from osusume_gen.papers import LANGUAGES, Language
from osusume_gen.papers.glossary import GlossaryEntry
from osusume_gen.text import TextSettings
from osusume_gen.text.english import ENGLISH
from osusume_gen.text.japanese import japanese_analyser


def _no_pairs() -> dict[Language, tuple[str, ...]]:
    return dict.fromkeys(LANGUAGES, ())


@dataclass(frozen=True)
class Glossary:
    """It holds no definitions, so that editing one leaves the cached translations valid."""

    spellings: dict[Language, tuple[str, ...]] = field(default_factory=_no_pairs)
    """Of each entry that has both languages, in the file's order."""
    keys: dict[Language, tuple[str, ...]] = field(default_factory=_no_pairs)


def key_glossary(entries: Sequence[GlossaryEntry], settings: TextSettings) -> Glossary:
    pairs = dict.fromkeys((entry.ja, entry.en) for entry in entries if entry.ja and entry.en)
    spellings: dict[Language, tuple[str, ...]] = {
        "ja": tuple(ja for ja, _ in pairs),
        "en": tuple(en for _, en in pairs),
    }
    return Glossary(spellings, {one: phrase_keys(spellings[one], one, settings) for one in LANGUAGES})


def phrase_keys(texts: Sequence[str], language: Language, settings: TextSettings) -> tuple[str, ...]:
    """The key that each text would have as a phrase in that language's text."""
    analyser = japanese_analyser(settings.user_dictionary) if language == "ja" else ENGLISH
    return tuple(
        " ".join(form.unit for piece in analyser.cut(text) for form in analyser.forms_of(piece))
        for text in texts
    )

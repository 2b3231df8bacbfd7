"""Japanese and English text as tokens, words and compound nouns."""

from osusume_gen.text.bodies import Bodies, tokenize_bodies
from osusume_gen.text.forms import SEPARATORS, Role
from osusume_gen.text.section_kinds import SECTION_KINDS, SectionKind
from osusume_gen.text.stream import ABSTRACT, FIELDS, KEYWORDS, TITLE, Field, FieldWeights, Stream
from osusume_gen.text.tokens import TextSettings, Tokens, tokenize, with_names

__all__ = [
    "ABSTRACT",
    "FIELDS",
    "KEYWORDS",
    "SECTION_KINDS",
    "SEPARATORS",
    "TITLE",
    "Bodies",
    "Field",
    "FieldWeights",
    "Role",
    "SectionKind",
    "Stream",
    "TextSettings",
    "Tokens",
    "tokenize",
    "tokenize_bodies",
    "with_names",
]

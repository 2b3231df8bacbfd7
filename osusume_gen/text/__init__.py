"""Japanese and English text as tokens, words and compound nouns."""

from osusume_gen.text.bodies import Bodies, tokenize_bodies
from osusume_gen.text.forms import SEPARATORS, Role
from osusume_gen.text.stream import ABSTRACT, FIELDS, KEYWORDS, TITLE, Field, Stream
from osusume_gen.text.tokens import TextSettings, Tokens, tokenize

__all__ = [
    "ABSTRACT",
    "FIELDS",
    "KEYWORDS",
    "SEPARATORS",
    "TITLE",
    "Bodies",
    "Field",
    "Role",
    "Stream",
    "TextSettings",
    "Tokens",
    "tokenize",
    "tokenize_bodies",
]

"""What both languages' analysers make of a piece of text."""

from typing import NamedTuple


class Role:
    """Bits for the places that a token can take in a compound noun. An IntFlag would double the cost of a form."""

    NONE = 0
    INSIDE = 1
    FIRST = 2
    LAST = 4
    ENDS_SENTENCE = 8
    MODIFIER = INSIDE | FIRST
    SUFFIX = INSIDE | LAST
    NOUN = INSIDE | FIRST | LAST


class Form(NamedTuple):
    surface: str
    """As written, with the space or hyphen before it, so that a text's surfaces add up to the text."""
    unit: str
    """Spelling variants and plurals joined. Compounds are compared by their units."""
    word: str
    """The stem that topics and similarity count. Empty for function words, numbers and punctuation."""
    role: int
    doubtful: bool = False
    """Whether the role is a guess, for the collection's usage to settle."""


BOUNDARY = Form("", "", "", Role.ENDS_SENTENCE)
"""Ends each title, abstract and keyword, so that no compound runs on into the next."""

JOINING_MARKS = ("・", "-", "‐", "=")
"""As units. A loanword is spelt with these or without."""

SEPARATORS = " \t\r\n\xa0\u3000-‐‑－"


def bare(surface: str) -> str:
    return surface.strip(SEPARATORS)

"""What both languages' analysers make of a piece of text."""

from msgspec import Struct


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


class Form(Struct, frozen=True, array_like=True, gc=False):
    """What is known of a token before its neighbours are looked at. Many tokens share one form."""

    surface: str
    """The token as written, with the space or hyphen before it, so that a text's surfaces add up to the text."""
    unit: str
    """The normalised form, which spelling variants and plurals share. Phrases are compared by their units."""
    word: str
    """The stem that topics and similarity count. Empty for function words, numbers and punctuation."""
    role: int
    """Bits of `Role`."""
    doubtful: bool = False
    """Whether the role is a guess, for the collection's usage to settle."""


BOUNDARY = Form("", "", "", Role.ENDS_SENTENCE)
"""Ends each title, abstract and keyword, so that no compound runs on into the next."""

JOINING_MARKS = ("・", "-", "‐", "=")
"""The units that may stand inside a loanword, which is spelt with them or without."""

SEPARATORS = " \t\r\n\xa0\u3000-‐‑－"


def bare(surface: str) -> str:
    return surface.strip(SEPARATORS)

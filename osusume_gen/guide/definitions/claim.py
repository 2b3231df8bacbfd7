"""What both languages' patterns make of a sentence."""

import re
from collections.abc import Iterator
from operator import add
from typing import NamedTuple

MEASURES = re.compile(r"割合|比率|割った|尺度|\b(?:ratio|proportion|fraction|percentage) of\b")
"""The words with which a measure is defined."""

_BRACKETS = {"(": ")", "（": "）", "「": "」", "『": "』", "[": "]"}


class Claim(NamedTuple):
    """A sentence that has the form of a definition."""

    name: str
    """What it defines."""
    alias: str
    """What stands in brackets after the name, such as its abbreviation."""
    account: str
    """The part that says what the thing is."""
    text: str
    """The sentence, less any opening word such as 「また，」, which would tie it to the one before.

    It may also stop where the definition does, but is always an unbroken stretch of the paper's text.
    """
    strength: float
    """How surely its form makes it a definition: 3 for 「Xとは」, down to 1."""
    padding: float
    """Grows with its length, and with what it says besides the definition."""
    is_hedged: bool = False
    """It says "here", or quotes the name as a label, so the sense may be the paper's own."""


def split_after(ending: re.Pattern[str], text: str) -> Iterator[str]:
    """The text in parts, each with its ending. The whole of `ending` must be its only group.

    A pattern that starts with the marks themselves is found far sooner than one that looks back at them.
    """
    parts = [*ending.split(text), ""]
    return map(add, parts[::2], parts[1::2])


def has_open_bracket(sentence: str) -> bool:
    """Such a sentence was cut in the wrong place, or has lost a part."""
    return any(sentence.count(left) != sentence.count(right) for left, right in _BRACKETS.items())

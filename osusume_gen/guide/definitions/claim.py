"""What both languages' patterns make of a sentence."""

from typing import NamedTuple

_BRACKETS = ("()", "（）", "「」", "『』", "[]")


class Claim(NamedTuple):
    """A sentence that has the form of a definition."""

    name: str
    """What it defines."""
    alias: str
    """What stands in brackets after the name, such as its abbreviation."""
    account: str
    """The part that says what the thing is."""
    text: str
    """The sentence, less any opening word such as 「また，」, which would tie it to the one before."""
    strength: float
    """How surely its form makes it a definition: 3 for 「Xとは」, down to 1."""
    is_hedged: bool = False
    """It says "here", or quotes the name as a label, so the sense may be the paper's own."""


def has_open_bracket(sentence: str) -> bool:
    """Such a sentence was cut in the wrong place, or has lost a part."""
    return any(sentence.count(left) != sentence.count(right) for left, right in _BRACKETS)

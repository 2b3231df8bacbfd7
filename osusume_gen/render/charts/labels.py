"""Fitting text into shapes, without knowing the reader's fonts."""

from functools import cache
from unicodedata import east_asian_width


def width(text: str) -> float:
    """Estimates the width in ems, erring on the wide side."""
    return sum(map(_character_width, text))


def clipped(text: str, ems: float) -> str:
    if width(text) <= ems:
        return text
    used = _character_width("…")
    for end, character in enumerate(text):
        used += _character_width(character)
        if used > ems:
            return f"{text[:end].rstrip()}…"
    return text


def wrapped(text: str, ems: float) -> list[str]:
    """Lays the text on one line, or on two if it is too wide."""
    if width(text) <= ems:
        return [text]
    head = clipped(text, ems).removesuffix("…")
    if text[len(head)] != " ":
        head = head.rpartition(" ")[0] or head
    return [head, clipped(text[len(head) :].lstrip(), ems)]


@cache
def _character_width(character: str) -> float:
    if east_asian_width(character) in "WF" or character in "…mwMW":
        return 1.0
    return 0.72 if character.isupper() else 0.34 if character in "fijlrt -." else 0.6

"""What a word that matches nothing may have meant."""

from collections.abc import Iterable

from rapidfuzz import fuzz, process

NEAR = 65
"""How alike two spellings must be, in percent. It allows one wrong character in three."""
VERY_NEAR = 80
"""For where a wrong guess would mislead, as among the titles of papers."""


def closest(written: str, choices: Iterable[str], least: int = NEAR) -> str | None:
    """The choice that is spelt most like it in any letter case, if one is near enough."""
    found = process.extractOne(
        written, list(choices), scorer=fuzz.ratio, processor=str.lower, score_cutoff=least
    )
    return found[0] if found else None


def did_you_mean(written: str, choices: Iterable[str]) -> str:
    """A clause that ends a message with the closest choice, or "" if none is close."""
    near = closest(written, choices)
    return f"; did you mean {near!r}?" if near else ""


def closest_or_all(written: str, choices: Iterable[str]) -> str:
    """For a few fixed choices, such as the keys of a table: it asks after the closest, or lists them all."""
    known = list(choices)
    near = closest(written, known)
    return f'did you mean "{near}"?' if near else f"choose from {', '.join(known)}"

"""What a correction that matches nothing may have meant."""

from collections.abc import Iterable
from difflib import get_close_matches


def did_you_mean(written: str, choices: Iterable[str]) -> str:
    """A clause that ends a message with the closest choice, or "" if none is close."""
    return "".join(f"; did you mean {near!r}?" for near in get_close_matches(written, choices, n=1))

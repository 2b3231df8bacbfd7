"""Pandoc's citation syntax, as its manual gives it in "Citation syntax"."""

import re
from typing import NamedTuple

_PLAIN_KEY = r"\w(?:\w|[:.#$%&+?<>~/-](?=\w)|[:/](?=/))*"
_BRACED_KEY = r"\{[^{}]+\}"

# An @ that follows a letter belongs to an e-mail address, and one that follows a slash to a web address.
_KEY = re.compile(rf"(?<![\w/@.+])(-?)@({_BRACED_KEY}|{_PLAIN_KEY})")
_ITEM = re.compile(rf"(?:@{_BRACED_KEY}|[^;；])+")

BRACKETED = rf"\[((?:@{_BRACED_KEY}|[^\[\]])++)\]"
# Japanese puts no space around a key in a sentence, so such a key ends where its ASCII does.
IN_TEXT = rf"(?a:(?<![\w/@.+-])@({_BRACED_KEY}|{_PLAIN_KEY}))"


class CitedItem(NamedTuple):
    """One work of `[see @one, p. 3; -@other]`."""

    prefix: str
    hides_author: bool
    key: str
    """As it is written, with its braces if it has them."""
    suffix: str


def read_items(text: str) -> list[CitedItem]:
    """From what stands between the brackets. A part that has no key belongs to the text around it."""
    items: list[CitedItem] = []
    prefix = ""
    for part in _ITEM.findall(text):
        keys = list(_KEY.finditer(part))
        if not keys and items:
            items[-1] = items[-1]._replace(suffix=f"{items[-1].suffix};{part.rstrip()}")
        elif not keys:
            prefix += f"{part};"
        for number, key in enumerate(keys):
            before = "" if number else (prefix + part[: key.start()]).lstrip()
            # Pandoc asks for a semicolon, but people who know LaTeX write a comma.
            is_last = number + 1 == len(keys)
            after = part[key.end() :] if is_last else part[key.end() : keys[number + 1].start()]
            items.append(
                CitedItem(before, bool(key[1]), key[2], after.rstrip().rstrip("" if is_last else ",、，"))
            )
            prefix = ""
    return items


def bare_key(written: str) -> str:
    """Without its braces, and on one line."""
    return " ".join((written[1:-1] if re.fullmatch(_BRACED_KEY, written) else written).split())

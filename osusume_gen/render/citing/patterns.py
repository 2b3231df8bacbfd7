"""Python-Markdown's patterns for citations. They run after those for code, escapes, links and HTML."""

import re
from collections.abc import Callable
from typing import TypeAlias
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.util import ETX, INLINE_PLACEHOLDER_RE, STX

from osusume_gen.render.citing.syntax import BRACKETED, IN_TEXT, bare_key, read_items

FORM = "data-osusume"
"""An attribute that says what an element is to show. It is removed when the element is filled in."""
GROUP, AUTHOR_YEAR, YEAR, AUTHOR_IN_TEXT = "group", "author-year", "year", "author-in-text"

_Found: TypeAlias = tuple[Element | None, int | None, int | None]
_NOTHING: _Found = None, None, None
_ESCAPE = re.compile(rf"{STX}(\d+){ETX}")
_ESCAPED_OPENING = f"{STX}{ord('[')}{ETX}"


def unescaped(text: str) -> str:
    """The parser holds an escaped character as its number until the very end."""
    return _ESCAPE.sub(lambda escape: chr(int(escape[1])), text)


class BracketedPattern(InlineProcessor):
    ANCESTOR_EXCLUDES = ("a",)

    def __init__(self, md: Markdown) -> None:
        super().__init__(BRACKETED, md)

    def handleMatch(self, m: re.Match[str], data: str) -> _Found:  # type: ignore[override]  # noqa: N802
        items = read_items(re.sub(r"@\S+", self._with_underscores, m[1]))
        if not items:
            return _NOTHING
        group = Element("span", {"class": "citation", FORM: GROUP})
        group.text = items[0].prefix
        for item, following in zip(items, [*items[1:], None], strict=True):
            form = YEAR if item.hides_author else AUTHOR_YEAR
            link = SubElement(group, "a", {"href": f"@{self.unescape(item.key)}", FORM: form})
            link.tail = f"{item.suffix}; {following.prefix}" if following else item.suffix
        return group, m.start(), m.end()

    def _with_underscores(self, key: re.Match[str]) -> str:
        """Editors that format Markdown escape an underscore, also within a key."""
        return INLINE_PLACEHOLDER_RE.sub(
            lambda held: "_" if unescaped(self.unescape(held[0])) == "_" else held[0], key[0]
        )


class InTextPattern(InlineProcessor):
    ANCESTOR_EXCLUDES = ("a",)

    def __init__(self, md: Markdown, is_key: Callable[[str], bool]) -> None:
        super().__init__(IN_TEXT, md)
        self._is_key = is_key

    def handleMatch(self, m: re.Match[str], data: str) -> _Found:  # type: ignore[override]  # noqa: N802
        # Whoever escapes the bracket of a citation wants all of it shown as it is.
        _, is_escaped, since = self.unescape(data[: m.start()]).rpartition(_ESCAPED_OPENING)
        if is_escaped and "]" not in unescaped(since):
            return _NOTHING
        if not self._is_key(bare_key(m[1])):
            return _NOTHING
        link = Element("a", {"href": f"@{m[1]}", "class": "citation", FORM: AUTHOR_IN_TEXT})
        return link, m.start(), m.end()

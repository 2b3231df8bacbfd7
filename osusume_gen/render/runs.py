"""The markup that pages repeat most: lists of works, linked text and words.

These loops run some hundreds of times a page. Written as templates they would take most of a build.
Everything that comes from a paper is escaped here.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape

from markupsafe import Markup

from osusume_gen.papers import Language, language_of
from osusume_gen.recommend import Item
from osusume_gen.render.pages.catalogue import TermLink, Work
from osusume_gen.render.wording import switchable

_why = lru_cache(4096)(lambda why: str(switchable(why)))


class WorkLists:
    """Items for an `<ol lang=language>` on a page in `folder`."""

    def __init__(self, works: Sequence[Work]) -> None:
        self._works = works

    def recommended(self, items: Iterable[Item], language: Language, folder: str) -> Markup:
        lines = []
        for item in items:
            work, detail = self._works[item.work], escape(item.detail, quote=False)
            if detail and (own := language_of(detail)) != work.language:
                detail = f'<span lang="{own}">{detail}</span>'
            lines.append(f"{_opening(work, language, folder)}<p>{_why(item.why)} {detail}</p></li>")
        return Markup("".join(lines))

    def cited(self, works: Iterable[Work], language: Language, folder: str) -> Markup:
        return Markup("".join([f"{_opening(work, language, folder)}</li>" for work in works]))


def linked_text(pieces: Iterable[tuple[str, str | None]]) -> Markup:
    return Markup(
        "".join(
            [
                f'<a href="../{address}">{escape(text, quote=False)}</a>'
                if address
                else escape(text, quote=False)
                for text, address in pieces
            ]
        )
    )


def word_items(words: Iterable[TermLink | str], root: str) -> Markup:
    return Markup("".join([_word_item(word, root) for word in words]))


@lru_cache(50_000)
def _word_item(word: TermLink | str, root: str) -> str:
    if isinstance(word, str):
        return f"<li>{escape(word, quote=False)}</li>"
    return f'<li><a href="{root}{word.address}">{escape(word.text, quote=False)}</a></li>'


@lru_cache(50_000)
def _opening(work: Work, language: Language, folder: str) -> str:
    title = escape(work.title, quote=False)
    if work.address is None:
        link = f"<cite>{title}</cite>"
    elif work.paper is None:
        link = f'<a href="{escape(work.address)}" rel="external">{title}</a>'
    else:
        address = f"../{work.address}".removeprefix(f"../{folder}/")
        link = f'<a href="{address}">{title}</a>'
    mark = "" if work.language == language else f' lang="{work.language}"'
    return f"<li{mark}>{link} {work.year or ''}"

"""The markup that pages repeat most: lists of works, linked text and words.

These loops run some hundreds of times a page. Written as templates they would take most of a build.
Everything that comes from a paper is escaped here.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape

from markupsafe import Markup

from osusume_gen.explain import Item
from osusume_gen.papers import Language, LanguageCode, language_of
from osusume_gen.render.pages.catalogue import TermLink, Work
from osusume_gen.render.wording import Phrasebook, Wording, marked, switchable

CACHED_FRAGMENTS = 50_000


class WorkLists:
    """Items for an `<ol lang=language>` on a page in `folder`. HTML lets their end tags be left out."""

    def __init__(self, works: Sequence[Work], phrasebook: Phrasebook, interface: Language) -> None:
        self._works = works
        self._word = lru_cache(CACHED_FRAGMENTS)(phrasebook.reason)
        self._interface = interface
        self._badges = switchable(phrasebook.wording("outside")), switchable(phrasebook.wording("retracted"))

    def recommended(
        self, items: Iterable[Item], language: LanguageCode, folder: str, listed: set[Work] | None = None
    ) -> Markup:
        """`listed` gathers the works that the page has shown, whose translated titles need no repeating."""
        lines, said = [], set()
        listed = set() if listed is None else listed
        for number, _, reason, terms in items:
            work, why = self._works[number], self._word(reason)
            because = _because(why, self._interface if why in said else None)
            said.add(why)
            opening = _opening(work, language, folder, work in listed, *self._badges)
            listed.add(work)
            lines.append(f"{opening}<p>{because}{_terms(terms, work.language)}")
        return Markup("".join(lines))

    def cited(self, works: Iterable[Work], language: LanguageCode, folder: str) -> Markup:
        return Markup("".join([_opening(work, language, folder, False, *self._badges) for work in works]))


@lru_cache(CACHED_FRAGMENTS)
def title_data(work: Work) -> Markup:
    """The attributes from which `elements.js` shows a title in the interface's language."""
    titles = work.list_titles
    values = {
        **{str(code): title for code, title in titles.get("translations", {}).items()},
        "in": titles.get("writtenIn"),
        "model": " ".join(titles.get("modelWritten", ())),
    }
    return Markup("".join([f' data-{name}="{escape(value)}"' for name, value in values.items() if value]))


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


@lru_cache(CACHED_FRAGMENTS)
def _because(why: Wording, only: Language | None) -> str:
    """A reason that a list repeats comes in one language only. The page's script copies the other to it."""
    return f'<i lang="{only}">{escape(why.of(only), quote=False)}</i>' if only else str(switchable(why))


@lru_cache(CACHED_FRAGMENTS)
def _terms(terms: tuple[str, str], language: LanguageCode) -> str:
    text, english = terms
    if text != english:
        return f' <b lang="ja">{escape(text, quote=False)}</b><b lang="en">{escape(english, quote=False)}</b>'
    if not text:
        return ""
    return f" {escape(text, quote=False) if language_of(text) == language else marked(text)}"


@lru_cache(CACHED_FRAGMENTS)
def _word_item(word: TermLink | str, root: str) -> str:
    if isinstance(word, str):
        return f"<li>{escape(word, quote=False)}</li>"
    return f'<li><a href="{root}{word.address}">{escape(word.text, quote=False)}</a></li>'


@lru_cache(CACHED_FRAGMENTS)
def _opening(
    work: Work, language: LanguageCode, folder: str, is_repeat: bool, outside: str, retracted: str
) -> str:
    """`outside` and `retracted` are the badges' words, as markup."""
    title = escape(work.title, quote=False)
    # The script finds a repeated work's first link by its address.
    data = "" if is_repeat and work.address else title_data(work)
    if work.address is None:
        link = f"<cite{data}>{title}</cite>"
    elif not work.has_page:
        link = f'<a href="{escape(work.address)}" rel="external"{data}>{title}</a>'
    else:
        address = f"../{work.address}".removeprefix(f"../{folder}/")
        link = f'<a href="{address}"{data}>{title}</a>'
    mark = "" if work.language == language else f' lang="{work.language}"'
    facts = [f'<b class="badge retracted">{retracted}</b>'] if work.is_retracted else []
    if work.paper is None or work.has_page:
        return f"<li{mark}>{link} {' '.join([*facts, str(work.year or '')])}"
    byline, venue = work.byline, work.paper.venue
    details = [byline and switchable(byline), venue and marked(venue), work.year]
    facts += [f'<b class="badge">{outside}</b>', " · ".join(map(str, filter(None, details)))]
    return f'<li{mark} class="outside">{link} <small>{" ".join(facts)}</small>'

"""The markup that pages repeat most: lists of works, linked text and words.

These loops run some hundreds of times a page. Written as templates they would take most of a build.
Everything that comes from a paper is escaped here.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from osusume_gen.explain import Item, Reason
from osusume_gen.papers import Language, LanguageCode, language_of
from osusume_gen.render.escaping import escaped_text
from osusume_gen.render.pages.catalogue import TermLink, Work
from osusume_gen.render.wording import Phrasebook, marked, switchable

CACHED_FRAGMENTS = 50_000
_NOTHING = Markup()


class _Openings(NamedTuple):
    """How a list item begins the first time that a page shows the work, and after that."""

    first: str
    repeat: str
    language: LanguageCode


class _ReasonMarkup(NamedTuple):
    """A reason that a list repeats comes in one language only. The page's script copies the other to it."""

    in_both: str
    in_one: str


class WorkLists:
    """Items for an `<ol lang=language>` on a page in `folder`. HTML lets their end tags be left out."""

    def __init__(self, works: Sequence[Work], phrasebook: Phrasebook, interface: Language) -> None:
        self._works = works
        self._interface = interface
        self._wording = phrasebook.reason
        self._badges = switchable(phrasebook.wording("outside")), switchable(phrasebook.wording("retracted"))
        self._reasons: dict[Reason, _ReasonMarkup] = {}
        self._openings: dict[tuple[LanguageCode, str], dict[int, _Openings]] = defaultdict(dict)

    def recommended(
        self, items: Iterable[Item], language: LanguageCode, folder: str, listed: set[int] | None = None
    ) -> Markup:
        """`listed` gathers the works that the page has shown, whose translated titles need no repeating."""
        pieces: list[str] = []
        said = set()
        listed = set() if listed is None else listed
        openings, reasons = self._openings[language, folder], self._reasons
        if len(openings) > CACHED_FRAGMENTS:
            openings.clear()
        for number, _, reason, (terms, english_terms) in items:
            if (known := openings.get(number)) is None:
                known = openings[number] = self._new_openings(self._works[number], language, folder)
            first, repeat, work_language = known
            in_both, in_one = reasons.get(reason) or self._new_reason(reason)
            pieces += (
                repeat if number in listed else first,
                in_one if in_both in said else in_both,
                _same_terms(terms, work_language)
                if terms == english_terms
                else f' <b lang="ja">{escaped_text(terms)}</b><b lang="en">{escaped_text(english_terms)}</b>',
            )
            listed.add(number)
            said.add(in_both)
        return _joined(pieces)

    def cited(self, works: Iterable[Work], language: LanguageCode, folder: str) -> Markup:
        return _joined([_cited_item(work, language, folder, *self._badges) for work in works])

    def _new_openings(self, work: Work, language: LanguageCode, folder: str) -> _Openings:
        data = title_data(work)
        first = _opening(work, data, language, folder, *self._badges)
        # The script finds a repeated work's first link by its address.
        repeat = _opening(work, "", language, folder, *self._badges) if data and work.address else first
        return _Openings(first, repeat, work.language)

    def _new_reason(self, reason: Reason) -> _ReasonMarkup:
        wording, only = self._wording(reason), self._interface
        in_one = f'<p><i lang="{only}">{escaped_text(wording.of(only))}</i>'
        markup = self._reasons[reason] = _ReasonMarkup(f"<p>{switchable(wording)}", in_one)
        return markup


@lru_cache(CACHED_FRAGMENTS)
def title_data(work: Work) -> Markup:
    """The attributes from which `elements.js` shows a title in the interface's language."""
    titles = work.list_titles
    if titles.keys() == {"title", "language"}:
        return _NOTHING
    values = {
        **{str(code): title for code, title in titles.get("translations", {}).items()},
        "in": titles.get("writtenIn"),
        "model": " ".join(titles.get("modelWritten", ())),
    }
    return Markup("".join([f' data-{name}="{escape(value)}"' for name, value in values.items() if value]))


def linked_text(pieces: Iterable[tuple[str, str | None]]) -> Markup:
    return _joined(
        [
            f'<a href="../{address}">{escaped_text(text)}</a>' if address else escaped_text(text)
            for text, address in pieces
        ]
    )


def word_items(words: Iterable[TermLink | str], root: str) -> Markup:
    """Items for a `<ul>`, without their end tags."""
    return _joined(
        [
            f"<li>{escaped_text(word)}"
            if isinstance(word, str)
            else f'<li><a href="{root}{word.address}">{escaped_text(word.text)}</a>'
            for word in words
        ]
    )


def _joined(markup: list[str]) -> Markup:
    # Markup's own constructor would first ask, in Python, whether a string has an `__html__` method.
    return str.__new__(Markup, "".join(markup))


def _same_terms(terms: str, language: LanguageCode) -> str:
    """Terms that readers of both languages see, within an item in this language."""
    if not terms:
        return ""
    return f" {escaped_text(terms) if language_of(terms) == language else marked(terms)}"


@lru_cache(CACHED_FRAGMENTS)
def _cited_item(work: Work, language: LanguageCode, folder: str, outside: str, retracted: str) -> str:
    return _opening(work, title_data(work), language, folder, outside, retracted)


def _opening(work: Work, data: str, language: LanguageCode, folder: str, outside: str, retracted: str) -> str:
    """A list item as far as its year. `data` is the title's attributes, and the last two are the badges' words."""
    title = escaped_text(work.title)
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

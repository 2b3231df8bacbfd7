"""What a Wikipedia says of some titles, by the MediaWiki Action API with TextExtracts and Disambiguator."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import requests
from msgspec import Struct
from msgspec import field as json_field

from osusume_gen.fetch.client import Client, PassingError, RefusedError, busy, decoded
from osusume_gen.papers import OTHER_LANGUAGE, Language

WIKIPEDIA_API = "https://{language}.wikipedia.org/w/api.php"
_BATCH = 20
"""TextExtracts gives this many introductions in one reply."""
_LONGEST_TITLE = 250  # bytes
# "C#" would be read as a section of "C", and "en:X" as a page of another wiki.
_NOT_IN_A_TITLE = re.compile(r"[#<>\[\]|{}:\x00-\x1f\x7f]|%[0-9A-Fa-f]{2}|&\w+;|~~~|(?:^|/)\.\.?(?:/|$)")
_COMMON = {"action": "query", "format": "json", "formatversion": "2", "maxlag": "5"}


@dataclass
class Article:
    title: str
    address: str = ""
    introduction: str = ""
    is_disambiguation: bool = False
    other_title: str = ""
    """That of the same article in the other language."""


class WikiTarget(NamedTuple):
    """Where a title leads."""

    article: Article
    is_section: bool


class _Titled(Struct):
    title: str


class _Page(Struct):
    title: str
    pageid: int = 0
    """A page that is missing or invalid has none."""
    ns: int = 0
    fullurl: str = ""
    extract: str = ""
    pageprops: dict[str, str] = {}
    langlinks: list[_Titled] = []
    links: list[_Titled] = []


class _Step(Struct):
    start: str = json_field(name="from")
    to: str = ""
    tofragment: str = ""


class _Query(Struct):
    pages: list[_Page] = []
    normalized: list[_Step] = []
    redirects: list[_Step] = []
    allpages: list[_Titled] = []


class _Error(Struct):
    code: str
    info: str = ""


class _Reply(Struct):
    query: _Query | None = None
    error: _Error | None = None
    more: dict[str, str | int] = json_field(name="continue", default_factory=dict)


def can_be_title(text: str) -> bool:
    return 0 < len(text.encode()) <= _LONGEST_TITLE and not _NOT_IN_A_TITLE.search(text)


@dataclass
class Wiki:
    """No title is asked for twice."""

    client: Client
    url: str
    language: Language
    _targets: dict[str, WikiTarget | None] = field(default_factory=dict)

    def look_up(self, titles: Iterable[str]) -> dict[str, WikiTarget]:
        """Those of the titles that lead to an article."""
        wanted = list(dict.fromkeys(titles))
        new = [title for title in wanted if title not in self._targets]
        for start in range(0, len(new), _BATCH):
            self._targets |= self._ask_for(new[start : start + _BATCH])
        return {title: target for title in wanted if (target := self._targets[title])}

    def qualified_titles(self, name: str) -> list[str]:
        """Those of the form "name (qualifier)"."""
        query = {"list": "allpages", "apprefix": f"{name} (", "aplimit": "max"}
        return [page.title for part in self._parts(query) for page in part.allpages]

    def links(self, title: str) -> list[str]:
        query = {"titles": title, "prop": "links", "plnamespace": "0", "pllimit": "max"}
        return [link.title for part in self._parts(query) for page in part.pages for link in page.links]

    def _ask_for(self, titles: list[str]) -> dict[str, WikiTarget | None]:
        query = {
            "titles": "|".join(titles),
            "redirects": "1",
            "prop": "extracts|info|langlinks|pageprops",
            "exintro": "1",
            "explaintext": "1",
            "exlimit": "max",
            "inprop": "url",
            "lllang": OTHER_LANGUAGE[self.language],
            "lllimit": "max",
            "ppprop": "disambiguation",
        }
        articles: dict[str, Article] = {}
        steps: dict[str, _Step] = {}
        for part in self._parts(query):
            steps |= {step.start: step for step in [*part.normalized, *part.redirects]}
            for page in part.pages:
                if page.pageid and page.ns == 0:
                    # Each of a page's properties may come in another part.
                    article = articles.setdefault(page.title, Article(page.title))
                    article.address = page.fullurl or article.address
                    article.introduction = page.extract or article.introduction
                    article.is_disambiguation |= "disambiguation" in page.pageprops
                    article.other_title = page.langlinks[0].title if page.langlinks else article.other_title
        return {title: _target(title, dict(steps), articles) for title in titles}

    def _parts(self, query: Mapping[str, str]) -> Iterator[_Query]:
        url = self.url.replace("{language}", self.language)
        followed: list[dict[str, str]] = [{}]
        while True:
            reply = self.client.get(url, {**_COMMON, **query, **followed[-1]}, _parsed)
            yield reply.query or _Query()
            if not reply.more:
                return
            if (more := {name: str(value) for name, value in reply.more.items()}) in followed:
                raise RefusedError(f"{url} continues its reply in a circle")
            followed.append(more)


def _target(title: str, steps: dict[str, _Step], articles: Mapping[str, Article]) -> WikiTarget | None:
    is_section = False
    while step := steps.pop(title, None):
        title, is_section = step.to, is_section or bool(step.tofragment)
    return WikiTarget(articles[title], is_section) if title in articles else None


def _parsed(response: requests.Response) -> _Reply:
    place = response.url.partition("?")[0]
    if not response.ok:
        advice = "; give --contact" if response.status_code == 403 else ""
        raise RefusedError(f"{place} refused the request (HTTP {response.status_code}){advice}")
    reply = decoded(response, _Reply)
    if reply.query:
        return reply
    if not reply.error:
        raise RefusedError(f"{place} is not MediaWiki's api.php")
    # The API gives its errors with HTTP 200.
    if reply.error.code in ("maxlag", "ratelimited"):
        raise busy(response, reply.error.code)
    if reply.error.code.startswith("internal_api_error"):
        raise PassingError(reply.error.code)
    raise RefusedError(f"{place} refused the request: {reply.error.info} ({reply.error.code})")

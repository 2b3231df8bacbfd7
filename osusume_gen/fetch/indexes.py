"""The services that look works up by DOI: Crossref, JaLC and OpenAlex. Their replies become clean papers."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol, TypeAlias
from urllib.parse import quote

import msgspec
import requests
from msgspec import Struct

from osusume_gen.fetch import openalex
from osusume_gen.fetch.client import Client, RefusedError, decoded
from osusume_gen.papers.controls import drop_controls
from osusume_gen.papers.formats import csl, jalc
from osusume_gen.papers.formats import openalex as openalex_format
from osusume_gen.papers.formats.fetched import FetchedEntry
from osusume_gen.papers.paper import Paper
from osusume_gen.papers.record import BadRecordError, Record
from osusume_gen.papers.spelling import find_doi
from osusume_gen.papers.supplements import OPENALEX_WORK, work_key

_Item: TypeAlias = dict[str, Any]
# Crossref refuses a request that selects any field outside its own list, such as `language`.
_CROSSREF_FIELDS = (
    "DOI,title,original-title,subtitle,abstract,author,container-title,volume,issue,page,article-number,"
    "publisher,issued,type,reference,is-referenced-by-count"
)
_FILTER_MARKS = re.compile("[,|+]")


class Index(Protocol):
    name: ClassVar[str]
    batch_size: ClassVar[int]

    def batch_kind(self, key: str) -> str | None:
        """Keys of one kind can share a request. None for a key that this service cannot be asked for."""

    def look_up(self, keys: Sequence[str]) -> list[FetchedEntry]:
        """The works that it knows among these."""


class _CrossrefMessage(Struct):
    items: list[_Item]


class _CrossrefList(Struct):
    message: _CrossrefMessage


class _CrossrefWork(Struct):
    message: _Item


@dataclass(frozen=True)
class Crossref:
    client: Client
    url: str = "https://api.crossref.org/works"
    name: ClassVar[str] = "Crossref"
    batch_size: ClassVar[int] = 40

    def batch_kind(self, key: str) -> str | None:
        if key.startswith(OPENALEX_WORK):
            return None
        return key if "," in key else "doi"

    def look_up(self, keys: Sequence[str]) -> list[FetchedEntry]:
        if "," in keys[0]:  # A comma would end the filter, so this DOI goes in the path.
            items = self.client.get(_address(self.url, keys[0]), {}, self._parse_work)
        else:
            query = {
                "filter": ",".join(f"doi:{key}" for key in keys),
                "select": _CROSSREF_FIELDS,
                "rows": str(len(keys)),
            }
            items = self.client.get(self.url, query, self._parse_list)
        return _entries(self.name, csl.record, items)

    def _parse_list(self, response: requests.Response) -> list[_Item]:
        return decoded(_accepted(self.name, response), _CrossrefList).message.items

    def _parse_work(self, response: requests.Response) -> list[_Item]:
        if response.status_code == 404:
            return []
        return [decoded(_accepted(self.name, response), _CrossrefWork).message]


class _JalcReply(Struct):
    data: _Item | None = None


@dataclass(frozen=True)
class Jalc:
    client: Client
    url: str = "https://api.japanlinkcenter.org/v2/dois"
    name: ClassVar[str] = "JaLC"
    batch_size: ClassVar[int] = 1

    def batch_kind(self, key: str) -> str | None:
        return None if key.startswith(OPENALEX_WORK) else "doi"

    def look_up(self, keys: Sequence[str]) -> list[FetchedEntry]:
        return _entries(self.name, jalc.record, self.client.get(_address(self.url, keys[0]), {}, self._parse))

    def _parse(self, response: requests.Response) -> list[_Item]:
        if response.status_code == 404:
            return []
        data = decoded(_accepted(self.name, response), _JalcReply).data
        return [data] if data else []


class _OpenAlexMeta(Struct):
    next_cursor: str | None = None


class _OpenAlexList(Struct):
    meta: _OpenAlexMeta
    results: list[_Item]


@dataclass(frozen=True)
class OpenAlexIndex:
    client: Client
    key: str = field(repr=False)
    url: str = openalex.WORKS
    name: ClassVar[str] = "OpenAlex"
    batch_size: ClassVar[int] = 50

    def batch_kind(self, key: str) -> str | None:
        if key.startswith(OPENALEX_WORK):
            return "openalex"
        return None if _FILTER_MARKS.search(key) else "doi"

    def look_up(self, keys: Sequence[str]) -> list[FetchedEntry]:
        condition = f"{self.batch_kind(keys[0])}:{any_of(keys)}"
        # OpenAlex can hold several works of one DOI, so there may be more works than keys.
        return [entry for page in self._pages({"filter": condition}, 10 * len(keys)) for entry in page]

    def ranked(self, condition: str, order: str, count: int) -> Iterator[list[FetchedEntry]]:
        """Page by page, about `count` works that meet the filter."""
        return self._pages(
            {"filter": f"{condition},is_retracted:false,is_paratext:false", "sort": order}, count
        )

    def _pages(self, query: dict[str, str], count: int) -> Iterator[list[FetchedEntry]]:
        fixed = query | {"select": openalex.FIELDS, "per_page": str(openalex.PAGE_SIZE), "api_key": self.key}
        cursor = "*"
        for _ in range(0, count, openalex.PAGE_SIZE):
            reply = self.client.get(self.url, fixed | {"cursor": cursor}, self._parse)
            yield _entries(self.name, openalex_format.record, reply.results)
            if not reply.meta.next_cursor or len(reply.results) < openalex.PAGE_SIZE:
                return
            cursor = reply.meta.next_cursor

    def _parse(self, response: requests.Response) -> _OpenAlexList:
        openalex.check_status(response, self.key)
        return decoded(response, _OpenAlexList)


def any_of(keys: Sequence[str]) -> str:
    """The value of an OpenAlex filter that any of these DOIs or ids meets."""
    return "|".join(key.removeprefix("https://openalex.org/") for key in keys)


def _address(url: str, doi: str) -> str:
    return f"{url.rstrip('/')}/{quote(doi, safe='')}"


def _accepted(service: str, response: requests.Response) -> requests.Response:
    if not response.ok:
        said, status = response.text.strip()[:300], response.status_code
        raise RefusedError(f"{service} answers HTTP {status}: {said}", status)
    return response


def _entries(service: str, read: Callable[[_Item], Record], items: Sequence[_Item]) -> list[FetchedEntry]:
    """A work with no title, or one that cannot be read, counts as one that the service does not know."""
    entries = []
    for item in items:
        try:
            record = read(item)
        except (BadRecordError, msgspec.ValidationError):
            continue
        drop_controls(record)
        doi, openalex_id = find_doi(record.doi or ""), work_key(record.foreign_id or "")
        if record.title and (key := doi.lower() if doi else openalex_id):
            fields = {name: getattr(record, name) for name in Paper.__struct_fields__}
            fields.update(id=key, doi=doi, language=record.written_in)
            topic = (item.get("primary_topic") or {}).get("id")
            ids = (openalex_id,) if openalex_id else ()
            entries.append(
                FetchedEntry(key, (service,), openalex_ids=ids, topic=topic, paper=Paper(**fields))
            )
    return entries

"""OpenAlex's list of works. The harvest is one reply that holds every work, a line each."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from email.utils import parsedate
from urllib.parse import quote_plus

import msgspec
import requests
from msgspec import Struct

from osusume_gen.fetch.client import Client, RefusedError, decoded
from osusume_gen.fetch.service import ReplyPage, Stamp, announced_total
from osusume_gen.papers.formats.openalex import OpenAlexWork

WORKS = "https://api.openalex.org/works"
PAGE_SIZE = 100
# One field that OpenAlex does not offer fails the whole request, and its present works have neither of these.
FIELDS = ",".join(
    name for name in OpenAlexWork.__struct_fields__ if name not in ("type_crossref", "is_authors_truncated")
)


class _Meta(Struct):
    next_cursor: str | None
    count: int | None = None


class _Reply(Struct):
    meta: _Meta
    results: list[OpenAlexWork]


class _Harvest(Struct):
    harvest: Stamp
    results: list[OpenAlexWork]


@dataclass(frozen=True)
class OpenAlex:
    filter: str
    key: str | None = field(default=None, repr=False)
    url: str = WORKS
    suffix = ".json"

    @property
    def query(self) -> dict[str, str]:
        return {"filter": self.filter}

    def page(self, client: Client, since: str | None, token: str | None) -> ReplyPage:
        arguments = {
            "filter": f"{self.filter},from_updated_date:{since}" if since else self.filter,
            "select": FIELDS,
            "per_page": str(PAGE_SIZE),
            "cursor": token or "*",
        }
        return client.get(self.url, arguments | ({"api_key": self.key} if self.key else {}), self._parse)

    def is_whole(self, pages: Sequence[ReplyPage]) -> bool:
        return len({key for page in pages for key in page.records}) >= announced_total(pages)

    def passed_over(self, client: Client, pages: Sequence[ReplyPage], absent: Collection[str]) -> list[str]:
        return []

    def load(self, data: bytes) -> tuple[Stamp, dict[str, bytes]]:
        saved = msgspec.json.decode(data, type=_Harvest)
        return saved.harvest, _by_id(saved.results)

    def dump(self, stamp: Stamp, records: Iterable[bytes]) -> Iterator[bytes]:
        yield b'{"harvest":%b,"results":[\n' % msgspec.json.encode(stamp)
        yield b",\n".join(records)
        yield b"\n]}\n"

    def _parse(self, response: requests.Response) -> ReplyPage:
        check_status(response, self.key)
        reply = decoded(response, _Reply)
        day = parsedate(response.headers.get("Date", ""))
        date = day and "{:04}-{:02}-{:02}".format(*day)
        return ReplyPage({**_by_id(reply.results)}, reply.meta.next_cursor, date, reply.meta.count)


def check_status(response: requests.Response, key: str | None) -> None:
    """OpenAlex may quote the request in a refusal, so the key is taken out of it."""
    if not response.ok:
        said, status = response.text, response.status_code
        for form in (key, quote_plus(key)) if key else ():
            said = said.replace(form, "KEY")
        hint = "; set OPENALEX_API_KEY to a valid key" if status in (401, 403, 409) else ""
        raise RefusedError(f"OpenAlex answers HTTP {status}{hint}: {said.strip()[:300]}", status)


def _by_id(works: Iterable[OpenAlexWork]) -> dict[str, bytes]:
    """With only the fields that are read: the rest is nine tenths of a work."""
    return {work.id or "": msgspec.json.encode(work) for work in works}

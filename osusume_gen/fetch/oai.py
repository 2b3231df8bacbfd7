"""OAI-PMH 2.0. The harvest is one ListRecords reply that holds every record."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode, urlsplit
from xml.sax.saxutils import quoteattr

import msgspec
import requests
from lxml import etree

from osusume_gen.fetch.client import Client, FetchError, PassingError, RefusedError
from osusume_gen.fetch.service import ReplyPage, Stamp, announced_total
from osusume_gen.papers.formats.elements import PARSER_OPTIONS, Element, name_of, text_of

_ARGUMENTS = ("verb", "metadataPrefix", "set", "from", "until", "identifier", "resumptionToken")
_CONTROLS = re.compile(
    rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#(?:[0-8]|1[124-9]|2\d|3[01]|x0?[0-8bcef]|x1[\da-f]);", re.I
)
_NAMESPACE = "http://www.openarchives.org/OAI/2.0/"


@dataclass(frozen=True)
class OaiPmh:
    url: str
    set: str | None = None
    start: str | None = None
    until: str | None = None
    prefix: str | None = None
    suffix = ".xml"

    @property
    def endpoint(self) -> str:
        """People paste the address of a reply. Some endpoints have arguments of their own, which stay."""
        parts = urlsplit(self.url)
        own = [pair for pair in parse_qsl(parts.query) if pair[0] not in _ARGUMENTS]
        return parts._replace(query=urlencode(own), fragment="").geturl()

    @property
    def query(self) -> dict[str, str]:
        parts = urlsplit(self.endpoint)
        without_password = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
        return {"url": without_password, **self._selection}

    @property
    def _selection(self) -> dict[str, str]:
        given = {"set": self.set, "from": self.start, "until": self.until, "metadataPrefix": self.prefix}
        pasted = {name: value for name, value in parse_qsl(urlsplit(self.url).query) if name in given}
        return pasted | {name: value for name, value in given.items() if value}

    def page(self, client: Client, since: str | None, token: str | None) -> ReplyPage:
        arguments = {"resumptionToken": token} if token else self._first_arguments(client, since)
        reply = client.get(self.endpoint, {"verb": "ListRecords", **arguments}, _parse)
        resumption = reply.find("{*}ListRecords/{*}resumptionToken")
        total = "" if resumption is None else resumption.get("completeListSize", "")
        return ReplyPage(
            records=_records(reply),
            token=text_of(resumption) or None,
            date=text_of(reply.find("{*}responseDate"))[:10],
            total=int(total) if total.isdecimal() else None,
        )

    def is_whole(self, pages: Sequence[ReplyPage]) -> bool:
        """The announced size is an estimate, and WEKO3's counts the records that it hides."""
        return True

    def passed_over(self, client: Client, pages: Sequence[ReplyPage], absent: Collection[str]) -> list[str]:
        """WEKO3 ends a list with noRecordsMatch after a full last page, but also at a page that is all hidden.

        Where more pages were due, each absent record is asked for by itself.
        """
        page_size = max(len(page.records) for page in pages)
        if pages[-1].records or announced_total(pages) <= len(pages) * page_size:
            return []
        client.say(
            "The list ended before its announced size. If records are missing, harvest by --set or by dates."
        )
        if not absent:
            return []
        client.say(f"Asking whether {len(absent):,} earlier records are still public")
        prefix = self._prefix(client)
        return [key for key in sorted(absent) if self._offers(client, key, prefix)]

    def load(self, data: bytes) -> tuple[Stamp, dict[str, bytes]]:
        try:
            root = _xml(data)
        except etree.XMLSyntaxError as error:
            raise ValueError from error
        stamp = msgspec.json.decode(root.get("harvest", ""), type=Stamp)
        return stamp, {key: record for key, record in _records(root).items() if record}

    def dump(self, stamp: Stamp, records: Iterable[bytes]) -> Iterator[bytes]:
        attribute = quoteattr(msgspec.json.encode(stamp).decode())
        yield b'<?xml version="1.0" encoding="UTF-8"?>\n'
        yield f'<OAI-PMH xmlns="{_NAMESPACE}" harvest={attribute}><ListRecords>\n'.encode()
        yield from (record + b"\n" for record in records)
        yield b"</ListRecords></OAI-PMH>\n"

    def _first_arguments(self, client: Client, since: str | None) -> dict[str, str]:
        arguments = self._selection
        if since and arguments.get("from", "") < since <= arguments.get("until", since):
            arguments["from"] = since
        return arguments | {"metadataPrefix": self._prefix(client)}

    def _offers(self, client: Client, identifier: str, prefix: str) -> bool:
        arguments = {"verb": "GetRecord", "identifier": identifier, "metadataPrefix": prefix}
        try:
            reply = client.get(self.endpoint, arguments, _parse)
        except RefusedError:
            return False
        return reply.find("{*}error") is None and reply.find("{*}GetRecord/*/*[@status='deleted']") is None

    def _prefix(self, client: Client) -> str:
        return self._selection.get("metadataPrefix") or self._best_prefix(client)

    def _best_prefix(self, client: Client) -> str:
        """The newest JPCOAR, which goes by several prefixes; else oai_dc, which every repository has."""
        reply = client.get(self.endpoint, {"verb": "ListMetadataFormats"}, _parse)
        formats = [
            (text_of(each.find("{*}metadataNamespace")), text_of(each.find("{*}metadataPrefix")))
            for each in reply.iter("{*}metadataFormat")
        ]
        jpcoar = [each for each in formats if "jpcoar" in "".join(each).lower()]
        return max(jpcoar)[1] if jpcoar else "oai_dc"


def _xml(data: bytes) -> Element:
    root: Element = etree.fromstring(data, etree.XMLParser(**PARSER_OPTIONS))
    return root


def _parse(response: requests.Response) -> Element:
    """An error comes in the body, with status 200 or, from WEKO3, 422."""
    if not re.search(rb"<(?:\w+:)?OAI-PMH\b", response.content[:4096]):
        if response.ok and len(response.content) < 200 and b"<html" not in response.content.lower():
            raise PassingError("the reply is cut short")
        raise RefusedError(f"the reply (HTTP {response.status_code}) is not OAI-PMH; check the address")
    try:
        # Control characters, pasted from a PDF into one abstract, would make the whole page unreadable.
        reply = _xml(_CONTROLS.sub(b" ", response.content).lstrip())
    except etree.XMLSyntaxError as error:
        raise PassingError(f"the reply is damaged or cut short ({error.msg})") from None
    for fault in reply.iterfind("{*}error"):
        if fault.get("code") != "noRecordsMatch":
            raise RefusedError(f"the repository answers {fault.get('code')}: {text_of(fault)[:300]}")
    if not any(name_of(part).startswith(("List", "GetRecord", "error")) for part in reply):
        raise PassingError("the reply has neither a list nor an error")
    return reply


def _records(reply: Element) -> dict[str, bytes | None]:
    records: dict[str, bytes | None] = {}
    for record in reply.iterfind("{*}ListRecords/{*}record"):
        identifier = text_of(record.find("{*}header/{*}identifier"))
        if not identifier:
            raise FetchError("the repository gives a record without an identifier")
        is_deleted = record.find("{*}header[@status='deleted']") is not None
        records[identifier] = (
            None if is_deleted else etree.tostring(record, encoding="UTF-8", with_tail=False)
        )
    return records

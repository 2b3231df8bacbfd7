"""JSON and JSON Lines: finding the records in a file, and the format of each."""

import json
import re
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from typing import Any, TypeAlias

import msgspec
from msgspec import Raw

from osusume_gen.papers.document import BadFileError, Document, NotPapersError
from osusume_gen.papers.formats import own
from osusume_gen.papers.limits import RECORD_SIZE, check_record_size
from osusume_gen.papers.record import BadRecordError, Record

_Parts: TypeAlias = list[Raw] | dict[str, Raw]

_MARKS = {
    "jalc": {"title_list", "creator_list"},
    "cinii": {"rdfs:seeAlso", "dc:title", "dc:creator", "prism:publicationName", "productIdentifier"},
    "openalex": {
        "authorships",
        "abstract_inverted_index",
        "referenced_works",
        "cited_by_count",
        "publication_year",
    },
    "csl": {"issued", "container-title", "citation-key", "accessed"},
}
_CSL_VALUE = re.compile(rb'"(?:article-journal|paper-conference)"|"(?:family|literal|date-parts)"\s*:')
_ENVELOPES = ("results", "items", "data", "response", "message", "@graph", "papers", "records")
_FIRST_OF_MANY = re.compile(r"\s*\{.*\}[ \t]*\n\s*\S")
_OPENS_ALONE = re.compile(r"\s*(?:\[|\{\s*\n|\{.*[\[{][ \t]*\n)")
_decode_parts = msgspec.json.Decoder(_Parts).decode


def read(document: Document) -> None:
    text = document.text
    if _OPENS_ALONE.match(text) or not (
        document.suffix in (".jsonl", ".ndjson") or _FIRST_OF_MANY.match(text)
    ):
        _read_whole(document)
        return
    for line, item in enumerate(text.split("\n"), 1):
        if item and not item.isspace():
            document.take(line, partial(_read_line, document, line), item)


def _read_line(document: Document, line: int, text: str) -> Record | None:
    if len(text) <= RECORD_SIZE and (record := own.clean_record(text)):
        return record
    check_record_size(len(text))
    data = text.strip().removesuffix(",").encode()
    for item in _items(data):
        document.take(line, partial(_read_item, document, line, bool(_CSL_VALUE.search(data))), item)
    return None


def _read_whole(document: Document) -> None:
    data = document.text.encode()
    try:
        items = list(_items(data))
    except RecursionError:
        raise BadFileError("the JSON is nested deeper than the limit", 1) from None
    except _SyntaxError as error:
        raise BadFileError(str(error), error.line) from None
    if items and not any(map(_is_paper, map(_parts, items))):
        raise NotPapersError("no record in this JSON has a title", 1)
    is_csl = bool(_CSL_VALUE.search(data))
    line, place = 1, 0
    for item in items:
        found = max(data.find(item, place), place)
        line += data.count(b"\n", place, found)
        document.take(line, partial(_read_item, document, line, is_csl), item)
        line, place = line + item.count(b"\n"), found + len(item)


class _SyntaxError(BadRecordError):
    def __init__(self, data: bytes, reason: Exception) -> None:
        """Our decoder is the faster, but the standard one says better what is wrong, and where."""
        self.line, cause = 1, str(reason)
        try:
            json.loads(data)
        except json.JSONDecodeError as error:
            self.line, cause = error.lineno, f"{error.msg.removesuffix(' at')} at column {error.colno}"
        except ValueError:
            pass
        super().__init__(f"the JSON is damaged or cut short: {cause}")


def _parts(data: bytes) -> _Parts | None:
    try:
        parts: _Parts = _decode_parts(data)
    except msgspec.ValidationError:
        return None
    except msgspec.DecodeError as error:
        raise _SyntaxError(data, error) from None
    return parts


def _items(data: bytes) -> Iterator[bytes]:
    """The records in a list, in a service's reply, or in a map by id; else the value itself."""
    parts = _parts(data)
    if isinstance(parts, dict):
        inner = (bytes(parts[key]) for key in _ENVELOPES if key in parts)
        is_reply = "opensearch:totalResults" in parts or "items" in parts or not _is_paper(parts)
        if is_reply and (envelope := next((each for each in inner if each[:1] in b"[{"), None)):
            yield from _items(envelope)
            return
        if not _is_paper(parts) and parts and all(bytes(part)[:1] == b"{" for part in parts.values()):
            parts = list(parts.values())
    if isinstance(parts, list):
        for part in parts:
            yield from _items(bytes(part))
    else:
        yield data.strip()


def _format_of(item: dict[str, Any]) -> str | None:
    return next((name for name, marks in _MARKS.items() if not marks.isdisjoint(item)), None)


def _is_paper(parts: _Parts | None) -> bool:
    return isinstance(parts, dict) and bool(_format_of(parts) or own.has_paper_keys(parts))


def _read_item(document: Document, line: int, is_csl: bool, data: bytes) -> Record:
    check_record_size(len(data))
    item = msgspec.json.decode(data)
    if not isinstance(item, dict):
        raise BadRecordError('a record must be a JSON object, such as {"title": "..."}')
    # Our own records may carry other formats' keys along.
    is_own = isinstance(item.get("title"), dict) or "authors" in item or "year" in item
    name = None if is_own else _format_of(item) or ("csl" if is_csl else None)
    if not name:
        return own.record(item, partial(document.note, line))
    record: Record = import_module(f"{__package__}.{name}").record(item)
    return record

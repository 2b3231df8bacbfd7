"""JSON and JSON Lines: finding the records in a file, and the format of each."""

import io
import json
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from types import ModuleType
from typing import TypeAlias

import msgspec
from msgspec import Raw

from osusume_gen.papers.columns import NAME_THE_TITLE
from osusume_gen.papers.document import BadFileError, Document, NotPapersError
from osusume_gen.papers.formats import keyed, own, researchmap
from osusume_gen.papers.limits import RECORD_SIZE, check_record_size
from osusume_gen.papers.record import BadRecordError, Record
from osusume_gen.papers.values import quoted

_Parts: TypeAlias = list[Raw] | dict[str, Raw]

_MARKS = {
    "jalc": {"title_list", "creator_list"},
    "cinii": {"dc:title", "dc:creator", "dc:identifier", "prism:publicationDate", "abstractLicenseFlag"},
    "openalex": {"authorships", "abstract_inverted_index", "referenced_works", "publication_year"},
    "csl": {"issued", "container-title", "citation-key", "accessed"},
}
_CSL_VALUE = re.compile(rb'"(?:article-journal"|paper-conference"|(?:family|literal|date-parts)"\s*:)')
# Crossref lists a journal's issues and a paper's figures among its works.
_CONTAINERS = ("journal", "journal-issue", "journal-volume", "component", "book-series", "proceedings")
_NOT_CSL = {"venue", "field", "keywords", "references", "citations", "sections"}
_ENVELOPES = ("results", "items", "data", "response", "message", "@graph", "papers", "records")
_FIRST_OF_MANY = re.compile(rb"\s*\{.*\}[ \t]*\n\s*\S")
_SPANS_LINES = re.compile(rb"\s*(?:\{|\[.*[^\]\s]|\[)[ \t]*\n")
_NEAR = 2**15  # bytes
_KEY_OF_TEXT = re.compile(rb'"((?:[^"\\\n]|\\u[0-9a-fA-F]{4}){1,40})"\s*:\s*"')
_MOST_KEYS = 12
_decode_parts = msgspec.json.Decoder(_Parts).decode


class _SyntaxError(BadRecordError):
    def __init__(self, data: bytes, reason: Exception) -> None:
        """Our decoder is the faster, but the standard one says better what is wrong, and where."""
        self.line, cause = 1, str(reason)
        try:
            json.loads(data.decode(), parse_int=len)
        except json.JSONDecodeError as error:
            self.line, cause = error.lineno, f"{error.msg.removesuffix(' at')} at column {error.colno}"
        super().__init__(f"the JSON is damaged or cut short: {cause}")


def read(document: Document) -> None:
    data = document.utf8
    by_line = _FIRST_OF_MANY.match(data) or (
        document.suffix in (".jsonl", ".ndjson") and not _SPANS_LINES.match(data)
    )
    if keys := _key_map(document, bool(by_line)):
        _read_keyed(document, keys, enumerate(io.BytesIO(data), 1) if by_line else [(1, data)])
    elif by_line:
        _read_lines(document, data)
    else:
        _read_whole(document, data)


def _key_map(document: Document, by_line: bool) -> keyed.KeyMap | None:
    """The source's `columns`, if the file has one of its keys and is in no service's format."""
    if not document.findings.source.columns:
        return None
    keys, data = keyed.KeyMap(document.findings.source.columns), document.utf8
    if not any(spelling in data for key in keys.last_keys for spelling in _spellings(key)):
        return None
    with suppress(BadRecordError, RecursionError):
        first = _parts(next(_items(data.partition(b"\n")[0] if by_line else data), b"{}"))
        if isinstance(first, dict) and (_format_of(first) or researchmap.is_entry(first)):
            return None
    return keys


def _spellings(text: str) -> set[bytes]:
    return {json.dumps(text, ensure_ascii=escaped).encode(errors="replace") for escaped in (False, True)}


def _read_keyed(document: Document, keys: keyed.KeyMap, parts: Iterable[tuple[int, bytes]]) -> None:
    before = len(document.findings.records) + len(document.findings.problems)
    for line, data in parts:
        if data.strip():
            document.take(line, partial(_read_keyed_part, document, keys, line), data)
    document.findings.matched |= keys.matched
    if before == len(document.findings.records) + len(document.findings.problems):
        # The maintainer has named a key of this file, so passing over it would lose papers.
        raise BadFileError(_no_title(document.utf8), 1)


def _read_keyed_part(document: Document, keys: keyed.KeyMap, line: int, data: bytes) -> None:
    try:
        value = json.loads(data.rstrip().removesuffix(b","), parse_constant=lambda _: None)
    except ValueError as error:
        fault = _SyntaxError(data.rstrip(), error)
        document.refuse(line + fault.line - 1, str(fault))
        return
    items = keyed.find_items(value, keys)
    if not items and data is not document.utf8 and isinstance(value, dict):
        items = [keyed.KeyedObject(value, (), [])]  # a line of JSON Lines is a paper, with a title or without
    place = 0
    for item in items:
        # The decoder keeps no positions, so a paper is placed by its longest text.
        text = max((each for each in item.fields.values() if isinstance(each, str)), key=len, default="")
        found = max(data.find(spelling, place + 1, place + _NEAR) for spelling in _spellings(text))
        if found > 0:
            line, place = line + data.count(b"\n", place, found), found
        document.take(line, partial(keyed.record, keys=keys, note=partial(document.note, line)), item)


def _read_lines(document: Document, data: bytes) -> None:
    with suppress(BadRecordError, RecursionError):  # a damaged line is reported below
        _check_for_papers(item for line in io.BytesIO(data) if line.strip() for item in _items(line))
    for number, line in enumerate(io.BytesIO(data), 1):
        if len(line) <= RECORD_SIZE and (record := own.clean_record(line)):
            document.keep(number, record)
        elif stripped := line.decode().strip():
            document.take(number, partial(_read_line, document, number), stripped.removesuffix(",").encode())


def _read_line(document: Document, number: int, data: bytes) -> None:
    check_record_size(len(data))
    if b"NaN" in data:  # how Python writes a table's empty cell
        with suppress(ValueError):
            data = msgspec.json.encode(json.loads(data.decode()))
    for item in _items(data):
        document.take(number, partial(_read_item, document, number, bool(_CSL_VALUE.search(data))), item)


def _read_whole(document: Document, data: bytes) -> None:
    try:
        items = list(_items(data))
    except RecursionError:
        raise BadFileError("the JSON is nested deeper than the limit", 1) from None
    except _SyntaxError as error:
        raise BadFileError(str(error), error.line) from None
    _check_for_papers(items)
    is_csl = bool(_CSL_VALUE.search(data))
    line, place = 1, 0
    for item in items:
        found = data.find(item[:200], place)
        line += data.count(b"\n", place, found)
        document.take(line, partial(_read_item, document, line, is_csl), item)
        line, place = line + item.count(b"\n"), found + len(item)


def _check_for_papers(items: Iterable[bytes]) -> None:
    first = b""
    for item in items:
        if _is_paper(_parts(item)):
            return
        first = first or item
    if first:
        raise NotPapersError(_no_title(first), 1)


def _no_title(data: bytes) -> str:
    found = dict.fromkeys(_KEY_OF_TEXT.findall(data, 0, _NEAR))
    keys = [quoted(json.loads(b'"%b"' % key, strict=False)) for key in found][:_MOST_KEYS]
    return (
        "no record in this JSON has a title"
        + f"; its keys include {', '.join(keys)}" * bool(keys)
        + f". If one holds the titles of papers, {NAME_THE_TITLE}"
    )


def _parts(data: bytes) -> _Parts | None:
    """The members of a list or an object, not yet decoded."""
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
    members = _members(parts) if isinstance(parts, dict) else parts
    if members is None:
        yield data.strip()
    for member in members or ():
        yield from _items(bytes(member))


def _members(parts: dict[str, Raw]) -> list[Raw] | None:
    is_channel = "items" in parts and ("@context" in parts or "opensearch:totalResults" in parts)
    is_channel |= "@graph" in parts and "permalink" in parts  # researchmap's reply for one person
    if _is_paper(parts) and not is_channel:  # CiNii's list of results has a title of its own
        return None
    if envelopes := [parts[key] for key in _ENVELOPES if key in parts and _opens(parts[key], b"[{")]:
        return envelopes[:1]
    return list(parts.values()) if parts and all(_opens(part, b"{") for part in parts.values()) else None


def _opens(part: Raw, brackets: bytes) -> bool:
    return memoryview(part)[0] in brackets


def _format_of(keys: Collection[str]) -> str | None:
    return next((name for name, marks in _MARKS.items() if not marks.isdisjoint(keys)), None)


def _is_paper(parts: _Parts | None) -> bool:
    return isinstance(parts, dict) and bool(
        "title" in parts or _format_of(parts) or researchmap.is_entry(parts) or own.has_paper_keys(parts)
    )


def _read_item(document: Document, line: int, is_csl: bool, data: bytes) -> Record | None:
    check_record_size(len(data))
    item = msgspec.json.decode(data)
    if not isinstance(item, dict):
        raise BadRecordError('a record must be a JSON object, such as {"title": "..."}')
    if researchmap.is_entry(item):
        return researchmap.record(item, partial(document.note, line))
    if "DOI" in item and item.get("type") in _CONTAINERS:
        document.note(line, "entries that are a journal, an issue, a volume or a figure, and no paper")
        return None
    # Our own records may carry another format's keys along.
    is_own = isinstance(item.get("title"), dict) or "authors" in item or "year" in item
    name = None if is_own else _format_of(item) or ("csl" if is_csl and _NOT_CSL.isdisjoint(item) else None)
    record: Record = _reader(name).record(item) if name else own.record(item, partial(document.note, line))
    return record


@cache
def _reader(name: str) -> ModuleType:
    return import_module(f"{__package__}.{name}")

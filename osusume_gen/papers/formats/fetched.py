"""The files of `fetch enrich`: a heading, then a line for each thing that a service was asked.

The heading marks a library wherever the file lies, so that it never becomes pages by accident.
"""

import codecs
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

from osusume_gen.papers.document import BadFileError, Document, NotPapersError
from osusume_gen.papers.formats import own
from osusume_gen.papers.paper import Paper
from osusume_gen.papers.record import Record
from osusume_gen.papers.supplements import FetchedRecord, Role

FORMAT = 1
Kind: TypeAlias = Literal["details", "library"]
_OPENING = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"osusume_fetched"\s*:')


class FetchedHeading(Struct, frozen=True):
    kind: Kind = msgspec.field(name="osusume_fetched")
    format: int = FORMAT
    limit: int | None = None
    """The most works that a library may hold."""


class FetchedEntry(Struct, frozen=True, omit_defaults=True):
    key: str
    """A DOI in lower case, an OpenAlex id, or the filter of a list that OpenAlex was asked for."""
    asked: tuple[str, ...] = ()
    """The services that have answered, even if only to say that they do not know it."""
    role: Role = "paper"
    openalex_ids: tuple[str, ...] = ()
    topic: str | None = None
    """The id of its primary topic in OpenAlex."""
    limit: int = 0
    """For a list: the size of the library that it was fetched for."""
    paper: Paper | None = None


def is_fetched(data: bytes) -> bool:
    return bool(_OPENING.match(data))


def dump(heading: FetchedHeading, entries: Iterable[FetchedEntry]) -> bytes:
    return msgspec.json.Encoder().encode_lines([heading, *entries])


def load(data: bytes) -> tuple[FetchedHeading, Iterator[tuple[int, bytes]]]:
    """The heading, and the other lines with their numbers. They are UTF-8, whatever their source's encoding."""
    first, *lines = data.removeprefix(codecs.BOM_UTF8).lstrip().splitlines()
    try:
        version = msgspec.json.decode(first).get("format")
        if isinstance(version, int) and version > FORMAT:
            raise BadFileError("a later release of osusume-gen wrote this file; upgrade", 1)
        heading = msgspec.json.decode(first, type=FetchedHeading)
    except ValueError as error:
        raise BadFileError(f"the heading is damaged ({error}); delete the file, and fetch again", 1) from None
    return heading, ((number, line) for number, line in enumerate(lines, 2) if line.strip())


def read(document: Document) -> None:
    heading, lines = load(document.data)
    source = document.findings.source
    is_shown = not source.is_private
    if heading.kind == "library" and is_shown:
        raise NotPapersError(
            "a fetched library gets no pages; to recommend from it, name it under [[sources]]"
            " in osusume.toml, with link_only = true"
        )
    if heading.kind == "details" and not is_shown:
        document.note(None, "fetched details fill in the collection only as a source that is published")
    for number, line in lines:
        document.take(number, partial(_record, document, number, heading.kind), line)


class _Line(Struct):
    role: Role = "paper"
    openalex_ids: tuple[str, ...] = ()
    paper: msgspec.Raw = msgspec.Raw(b"null")


def _record(document: Document, number: int, kind: Kind, data: bytes) -> Record | None:
    line = msgspec.json.decode(data, type=_Line)
    paper = bytes(line.paper)
    if paper == b"null":
        return None
    record = own.clean_record(paper) or own.record(
        msgspec.json.decode(paper, type=dict), partial(document.note, number)
    )
    # Only a library may add a paper.
    role = line.role if kind == "library" or line.role != "library" else "paper"
    fields = msgspec.structs.asdict(record)
    fields.update(id=None, foreign_id=record.id)
    return FetchedRecord(**fields, role=role, openalex_ids=line.openalex_ids)

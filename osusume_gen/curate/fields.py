"""Giving a paper's field another value, written as our own records may write it."""

from collections.abc import Mapping
from datetime import date
from typing import Any

import msgspec
from msgspec.structs import replace

from osusume_gen.hints import closest_or_all
from osusume_gen.papers import Paper
from osusume_gen.papers.details import LINK_KINDS
from osusume_gen.papers.formats import own
from osusume_gen.papers.record import BadRecordError, Record, in_language_order
from osusume_gen.papers.spelling import find_doi
from osusume_gen.papers.tagged import language_code

TEXT_FIELDS = ("title", "abstract", "keywords", "language", "sections")
"""Those that the tokens are made from."""
_BY_LANGUAGE = ("title", "abstract", "keywords")
_FIXED = {
    "id": "the id cannot change, since the page's address comes from it; name the paper with paper = …",
    "abstract_withheld": 'to take an abstract away, write abstract = ""',
    "files": "a local file is published only by its source: name it in the record, and set publish_files",
}
_NO_TITLE = "a paper needs a title; to take the paper away, use [[hide]]"
_BLANK = Record(title={})


def field_name(key: str) -> str:
    if not (name := own.field_name(key)):
        if key in LINK_KINDS:
            raise BadRecordError(f'a paper has no field {key}; write links.{key} = "https://…"')
        choices = (name for name in Paper.__struct_fields__ if name not in _FIXED)
        raise BadRecordError(f"a paper has no field {key}; {closest_or_all(key, choices)}")
    if name in _FIXED:
        raise BadRecordError(_FIXED[name])
    return name


def read_field(name: str, written: Any) -> Record:
    """A record with this field filled in. Raises `BadRecordError` for a value that would be lost or misread."""

    def refuse(remark: str) -> None:
        raise BadRecordError(f"{name}: cannot use {remark}")

    if name == "title" and _is_empty(written):
        raise BadRecordError(_NO_TITLE)
    if _is_empty(written) or _only_clears(written):
        return _BLANK
    value = written.isoformat() if isinstance(written, date) else written
    try:
        record = own.record({"title": "Untitled", name: value}, refuse)
    except msgspec.ValidationError as error:
        raise BadRecordError(f"{name}: {str(error).partition(' - at `$')[0]}") from None
    if record.files or not all(link.startswith(("http://", "https://")) for link in record.links.values()):
        raise BadRecordError(
            f"{name}: give a web address under links; only a source can publish a local file"
        )
    if record.doi and not (doi := find_doi(record.doi)):
        raise BadRecordError(f"{record.doi!r} is not a DOI, such as 10.1234/abc")
    return replace(record, doi=doi) if record.doi else record


def changed(paper: Paper, fields: Mapping[str, Any]) -> Paper:
    """A field with a value for each language or kind keeps those that are not given. An empty value clears."""
    values: dict[str, Any] = {}
    marks = set(paper.model_written)
    for key, written in fields.items():
        record = read_field(name := field_name(key), written)
        old, new = values.get(name, getattr(paper, name)), getattr(record, name)
        if isinstance(old, dict) and not _is_empty(written):
            gone = {*_emptied(name, written), *new}
            both = {part: value for part, value in old.items() if part not in gone} | new
            if name in marks:
                marks |= {f"{name}.{part}" for part in old}
            marks -= {f"{name}.{part}" for part in gone}
            new = {part: both[part] for part in in_language_order(both)}
        else:
            marks = {mark for mark in marks if not mark.startswith(f"{name}.")}
        marks.discard(name)
        values[name] = new
        if name == "links":
            # A local file of the same kind would be shown in the link's place.
            kinds = {*_emptied(name, written), *record.links} if not _is_empty(written) else paper.files
            files = values.get("files", paper.files)
            values["files"] = {kind: file for kind, file in files.items() if kind not in kinds}
        if name == "authors":
            values.setdefault("more_authors", record.more_authors)
    if marks != set(paper.model_written):
        values.setdefault("model_written", tuple(sorted(marks)))
    if not (title := values.get("title", paper.title)):
        raise BadRecordError(_NO_TITLE)
    values["language"] = values.get("language", paper.language) or Record(title=title).written_in
    return replace(paper, **values)


def _is_empty(written: Any) -> bool:
    return not written.strip() if isinstance(written, str) else written in ([], {})


def _emptied(name: str, written: Any) -> list[str]:
    parts = [part for part in written if _is_empty(written[part])] if isinstance(written, dict) else []
    return [language_code(part) or part for part in parts] if name in _BY_LANGUAGE else parts


def _only_clears(written: Any) -> bool:
    return isinstance(written, dict) and all(map(_is_empty, written.values()))

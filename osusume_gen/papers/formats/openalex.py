"""OpenAlex works. Their keywords are a machine's and not the authors', so they are not read."""

from typing import Any

from msgspec import Struct, convert

from osusume_gen.papers.assemble import Draft
from osusume_gen.papers.author_lists import Author, WrittenName
from osusume_gen.papers.record import Record
from osusume_gen.papers.tagged import untagged


class _Named(Struct):
    display_name: str | None = None


class _Person(_Named):
    orcid: str | None = None


class _Venue(_Named):
    type: str | None = None
    host_organization_name: str | None = None


class _Numbering(Struct):
    volume: str | int | None = None
    issue: str | int | None = None
    first_page: str | int | None = None
    last_page: str | int | None = None


class _Authorship(Struct):
    author: _Person | None = None
    raw_author_name: str | None = None


class _Location(Struct):
    landing_page_url: str | None = None
    pdf_url: str | None = None
    source: _Venue | None = None
    raw_type: str | None = None


class _Topic(Struct):
    subfield: _Named | None = None


class OpenAlexWork(Struct):
    id: str | None = None
    doi: str | None = None
    title: str | None = None
    display_name: str | None = None
    abstract_inverted_index: dict[str, list[int]] | None = None
    authorships: list[_Authorship] | None = None
    publication_year: int | None = None
    language: str | None = None
    type: str | None = None
    type_crossref: str | None = None
    biblio: _Numbering | None = None
    is_authors_truncated: bool | None = None
    best_oa_location: _Location | None = None
    primary_location: _Location | None = None
    primary_topic: _Topic | None = None
    referenced_works: list[str] | None = None
    cited_by_count: int | None = None


def record(fields: dict[str, Any]) -> Record:
    work = convert(fields, OpenAlexWork)
    location = work.primary_location or _Location()
    venue, numbering = location.source or _Venue(), work.biblio or _Numbering()
    return Draft(
        titles=untagged([work.title or work.display_name]),
        abstracts=untagged([_abstract(work.abstract_inverted_index or {})]),
        authors=map(_names, work.authorships or ()),
        more_authors=bool(work.is_authors_truncated),
        venues=untagged([venue.display_name]),
        volume=str(numbering.volume or ""),
        issue=str(numbering.issue or ""),
        pages=str(numbering.first_page or ""),
        last_page=str(numbering.last_page or ""),
        # A repository's host only keeps a copy.
        publishers=untagged([None if venue.type == "repository" else venue.host_organization_name]),
        links=[("pdf", each.pdf_url) for each in (location, work.best_oa_location) if each],
        language=work.language,
        date=str(work.publication_year or ""),
        id=work.id,
        doi=work.doi,
        url=location.landing_page_url,
        type=work.type,
        # OpenAlex calls a conference paper an article too.
        type_detail=work.type_crossref or location.raw_type or venue.type,
        field=_name(work.primary_topic.subfield) if work.primary_topic else None,
        references=work.referenced_works or (),
        citations=work.cited_by_count,
    ).record()


def _names(authorship: _Authorship) -> Author:
    person = authorship.author or _Person()
    names = (person.display_name, authorship.raw_author_name)
    return [WrittenName(name, orcid=person.orcid) for name in names if name]


def _name(named: _Named | None) -> str | None:
    return named.display_name if named else None


def _abstract(places_of: dict[str, list[int]]) -> str:
    words = {place: word for word, places in places_of.items() for place in places}
    return " ".join(map(words.__getitem__, sorted(words)))

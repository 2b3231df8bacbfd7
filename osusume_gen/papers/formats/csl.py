"""CSL-JSON, as Zotero, Mendeley and pandoc write it, and Crossref's works. Its ids are only citation keys."""

from typing import Any

from msgspec import Struct, convert, field

from osusume_gen.papers.assemble import Draft
from osusume_gen.papers.author_lists import WrittenName
from osusume_gen.papers.cited import cited_work
from osusume_gen.papers.markup import without_markup
from osusume_gen.papers.names import NameParts
from osusume_gen.papers.paper import Reference
from osusume_gen.papers.record import Record
from osusume_gen.papers.spelling import language_of
from osusume_gen.papers.tagged import Tagged, untagged


class _Name(Struct, rename="kebab"):
    family: str | None = None
    given: str | None = None
    dropping_particle: str | None = None
    non_dropping_particle: str | None = None
    suffix: str | None = None
    literal: str | None = None
    name: str | None = None
    """Crossref's key for a body."""
    orcid: str | None = field(default=None, name="ORCID")


class _Date(Struct, rename="kebab"):
    date_parts: list[list[float | str | None]] | None = None
    raw: str | None = None
    literal: str | None = None


class _Cited(Struct, rename="kebab"):
    unstructured: str = ""
    article_title: str = ""
    volume_title: str = ""
    year: str | int = ""
    doi: str = field(default="", name="DOI")


class _Link(Struct, rename="kebab"):
    url: str | None = field(default=None, name="URL")
    content_type: str | None = None


class _Item(Struct, rename="kebab"):
    id: Any = None
    citation_key: str | None = None
    title: str | list[str] | None = None
    original_title: str | list[str] | None = None
    subtitle: str | list[str] | None = None
    abstract: str | None = None
    keyword: str | list[str] | None = None
    categories: list[str] | None = None
    author: list[_Name | str] | None = None
    container_title: str | list[str] | None = None
    event_title: str | None = None
    event: str | _Name | None = None
    institution: list[_Name] | _Name | str | None = None
    degree: list[str] | str | None = None
    subtype: str | None = None
    volume: str | int | None = None
    issue: str | int | None = None
    number: str | int | None = None
    page: str | int | None = None
    article_number: str | int | None = None
    publisher: str | _Name | None = None
    genre: str | None = None
    link: list[_Link] | str | None = None
    issued: _Date | str | int | None = None
    published: _Date | str | int | None = None
    approved: _Date | str | int | None = None
    language: str | None = None
    type: str | None = None
    doi: str | None = field(default=None, name="DOI")
    url: str | None = field(default=None, name="URL")
    reference: list[_Cited] = []
    is_referenced_by_count: int | None = None


def record(fields: dict[str, Any]) -> Record:
    item = convert(fields, _Item)
    links = item.link if isinstance(item.link, list) else []
    # In CSL a plain "article" is one that no journal has published, and Zotero gives it to preprints.
    kind = None if item.type == "article" and not item.container_title else item.type
    is_preprint = item.type == "posted-content" and item.subtype == "preprint"
    return Draft(
        titles=_texts(item.title) + _texts(item.original_title),
        subtitles=_texts(item.subtitle),
        abstracts=_texts(item.abstract),
        keywords=_texts(item.keyword or item.categories),
        authors=[[_name(person)] for person in item.author or ()],
        venues=_texts(item.container_title or item.event_title) or _named(item.event or item.institution),
        volume=str(item.volume or ""),
        issue=str(item.issue or (item.type == "report" and item.number) or ""),
        pages=str(item.page or item.article_number or ""),
        publishers=_named(item.publisher),
        key=item.citation_key or (None if item.id is None else str(item.id)),
        links=[("pdf", link.url) for link in links if link.content_type == "application/pdf"],
        language=item.language,
        date=_date(item.issued) or _date(item.published) or _date(item.approved),
        doi=item.doi,
        url=item.url,
        type="preprint" if is_preprint else kind,
        type_detail=item.genre or " ".join(text for _, text in _texts(item.degree)),
        references=map(_reference, item.reference),
        citations=item.is_referenced_by_count,
    ).record()


def _texts(value: str | list[str] | None) -> list[Tagged]:
    return untagged(value if isinstance(value, list) else [value])


def _named(value: list[_Name] | _Name | str | None) -> list[Tagged]:
    """Crossref gives an object with a name where CSL has plain text."""
    first = next(iter(value), None) if isinstance(value, list) else value
    return _texts(first.name if isinstance(first, _Name) else first)


def _reference(cited: _Cited) -> Reference | None:
    # With a DOI, the volume may be the proceedings that the paper is in.
    book = "" if cited.unstructured or cited.doi else cited.volume_title
    title = without_markup(cited.article_title or book)
    return cited_work(cited.unstructured, title=title, date=str(cited.year), doi=cited.doi)


def _name(person: _Name | str) -> WrittenName:
    if isinstance(person, str):
        return WrittenName(person)
    particle = " ".join(filter(None, (person.dropping_particle, person.non_dropping_particle)))
    if person.given:
        parts = NameParts(person.family or "", person.given, particle, person.suffix or "")
        return WrittenName(parts=parts, orcid=person.orcid)
    if person.family:
        return WrittenName(f"{particle} {person.family}", orcid=person.orcid)
    # Zotero's users also keep Japanese names, and names that came in unparted, in a single field.
    literal = person.literal or ""
    is_body = not literal or (language_of(literal) == "en" and literal.count(",") != 1)
    return WrittenName(literal or person.name or "", body=is_body, orcid=person.orcid)


def _date(issued: _Date | str | int | None) -> str:
    if not isinstance(issued, _Date):
        return str(issued or "")
    first = issued.date_parts[0] if issued.date_parts else []
    return str((first and first[0]) or issued.raw or issued.literal or "").removesuffix(".0")

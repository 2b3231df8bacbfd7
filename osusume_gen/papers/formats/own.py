"""Our own paper records. Values are plain text, and stay as written."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any, BinaryIO, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import FieldInfo

from osusume_gen.papers.author_lists import OTHERS, split_names
from osusume_gen.papers.details import as_doi, find_orcid
from osusume_gen.papers.names import NameParts, join_name
from osusume_gen.papers.paper import LANGUAGES, Paper, PaperFields, Reference, Section
from osusume_gen.papers.record import BadRecordError, BodyRecord, Record, in_language_order
from osusume_gen.papers.spelling import find_doi, language_of, spelling_key
from osusume_gen.papers.tagged import language_code, plain_texts
from osusume_gen.papers.values import find_year, read_count, read_year, split_keywords

Value = TypeVar("Value")

_Text: TypeAlias = Annotated[str, Meta(pattern=r"\A\S(?s:.*)(?<=\S)\Z")]
_Code: TypeAlias = Annotated[str, Meta(pattern=r"\A[a-z]{2,3}\Z")]
_Texts: TypeAlias = Annotated[dict[_Code, _Text], Meta(min_length=1)]
_Year: TypeAlias = Annotated[int, Meta(ge=1000, lt=2200)]

_KEYS = {spelling_key(name): name for name in Paper.__struct_fields__}
_KEYS |= {"author": "authors", "keyword": "keywords", "journal": "venue", "number": "issue"}
_NAME_PARTS = NameParts._fields
_SECTION_KEYS = {name: name for name in (*Section.__struct_fields__, "sections")}
_SECTION_KEYS |= {"title": "heading", "paragraphs": "text", "subsections": "sections"}


class _CleanReference(Struct, forbid_unknown_fields=True, gc=False):
    title: _Text | None = None
    year: _Year | None = None
    doi: _Text | None = None


class _CleanName(Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    ja: _Text | None = None
    en: _Text | None = None
    family: _Text | None = None
    given: _Text | None = None
    particle: _Text | None = None
    suffix: _Text | None = None
    body: bool = False
    orcid: Annotated[str, Meta(pattern=r"\A(?:\d{4}-){3}\d{3}[\dX]\Z")] | None = None

    def __post_init__(self) -> None:
        if not (self.ja or self.en):
            raise ValueError("an author has no name")


class _CleanSection(Struct, forbid_unknown_fields=True, gc=False):
    heading: _Text | None = None
    text: _Text | None = None
    level: Annotated[int, Meta(ge=1)] = 1


class _CleanBody(Struct, gc=False):
    id: _Text | None = None
    doi: _Text | None = None
    sections: tuple[_CleanSection, ...] | None = None


_STRICT_TYPES: dict[object, object] = {
    str | None: _Text | None,
    tuple[str, ...]: tuple[_Text, ...],
    dict[str, str]: dict[_Text, _Text],
}
_STRICT_FIELDS: dict[str, object] = {
    "title": _Texts,
    "abstract": dict[_Code, _Text],
    "keywords": dict[_Code, Annotated[tuple[_Text, ...], Meta(min_length=1)]],
    "authors": tuple[_CleanName, ...],
    "language": _Code | None,
    "year": _Year | None,
    "references": tuple[_Text | _CleanReference, ...],
    "citations": Annotated[int, Meta(ge=0, lt=10**9)] | None,
    "sections": tuple[_CleanSection, ...],
}


def _strict(field: FieldInfo) -> tuple[str, Any, Any]:
    strict = _STRICT_FIELDS.get(field.name) or _STRICT_TYPES.get(field.type, field.type)
    return field.name, strict, {} if field.default_factory is dict else field.default


# A record that needs no mending, which the decoder alone can tell.
_Clean = msgspec.defstruct(
    "_Clean",
    map(_strict, msgspec.structs.fields(PaperFields)),
    kw_only=True,
    forbid_unknown_fields=True,
    gc=False,
)
_decode_clean: Callable[[bytes], Any] = msgspec.json.Decoder(_Clean).decode


def write_papers(papers: Iterable[Paper], stream: BinaryIO) -> None:
    encoder = msgspec.json.Encoder()
    stream.writelines(encoder.encode(paper) + b"\n" for paper in papers)


def clean_record(line: bytes) -> Record | None:
    """None where the line needs `record`."""
    try:
        clean = _decode_clean(line)
    except ValueError:
        return None
    keys = {*clean.title, *clean.abstract, *clean.keywords, clean.language or "en"}.difference(LANGUAGES)
    return _from_clean(clean) if all(language_code(key) == key for key in keys) else None


def has_paper_keys(item: dict[str, Any]) -> bool:
    names = _names(item)
    return names >= {"id", "sections"} or not names.isdisjoint(
        ("title", "abstract", "authors", "doi", "year")
    )


def _names(item: dict[str, Any]) -> set[str | None]:
    return {_KEYS.get(spelling_key(key)) for key in item}


def field_name(key: str) -> str | None:
    return key if key in Paper.__struct_fields__ else _KEYS.get(spelling_key(key))


def record(item: dict[str, Any], note: Callable[[str], None]) -> Record:
    """Accepts what people and their scripts write: a string for a list, "2024年", null, a key in capitals."""
    fields: dict[str, Any] = {}
    for key, value in item.items():
        name = field_name(key)
        if not name or (name != key and name in item):
            note(f"the unknown key {key!r}")
        elif (value := _without_empties(value)) is not None:
            fields[name] = _without_empties(_MENDERS[name](value, note)) if name in _MENDERS else value
    if not fields.get("title"):
        if "sections" in _names(item) and fields.keys() <= {"id", "doi", "sections"}:
            return _body_record(msgspec.convert(fields, _CleanBody))
        raise BadRecordError("the record has no title")
    if (fields.get("authors") or [None])[-1] == OTHERS:
        fields |= {"authors": fields["authors"][:-1], "more_authors": True}
    return _from_clean(
        msgspec.convert({name: value for name, value in fields.items() if value is not None}, _Clean)
    )


def _from_clean(clean: Any) -> Record:
    record = Record(**msgspec.structs.asdict(clean))
    record.title = _in_order(clean.title)
    record.abstract = _in_order(clean.abstract)
    record.keywords = _in_order(clean.keywords)
    record.links = _in_order(clean.links)
    record.files = _in_order(clean.files)
    record.extra = _in_order(clean.extra)
    record.authors = msgspec.to_builtins(clean.authors)
    record.doi = clean.doi or as_doi(clean.id or "")
    if clean.references:
        record.references = tuple(filter(None, map(_reference, clean.references)))
    if clean.sections:
        record.sections = _from_clean_sections(clean.sections)
    return record


def _body_record(clean: _CleanBody) -> BodyRecord:
    if not (clean.id or clean.doi):
        raise BadRecordError("the record has sections, but no title, and no id or DOI to find its paper by")
    sections = _from_clean_sections(clean.sections or ())
    return BodyRecord(title={}, id=clean.id, doi=clean.doi or as_doi(clean.id or ""), sections=sections)


def _from_clean_sections(sections: Iterable[_CleanSection]) -> tuple[Section, ...]:
    return tuple(
        Section(one.heading or "", one.text or "", one.level) for one in sections if one.heading or one.text
    )


def _in_order(values: dict[str, Value]) -> dict[str, Value]:
    """So that the order of a file's keys changes nothing."""
    if len(values) < 2:
        return values
    return {key: values[key] for key in in_language_order(values)}


def _reference(cited: str | _CleanReference) -> str | Reference | None:
    if isinstance(cited, str):
        return cited
    doi = cited.doi and find_doi(cited.doi)
    return Reference(cited.title, cited.year, doi) if cited.title or doi else None


def _without_empties(value: Any) -> Any:
    if isinstance(value, str):
        return value.strip() or None
    if isinstance(value, list):
        return [kept for kept in map(_without_empties, value) if kept is not None] or None
    if isinstance(value, dict):
        return {key: kept for key in value if (kept := _without_empties(value[key])) is not None} or None
    return value


# Each mender returns a value that it does not know as it is, for the decoder to name the fault.
_Note: TypeAlias = Callable[[str], None]


def _texts(value: Any, note: _Note) -> Any:
    if isinstance(value, str):
        return plain_texts(value)
    if not isinstance(value, dict):
        return value
    for key in value:
        if not language_code(key):
            note(f"text under {key!r}, which names no language")
    # The plain key goes last, and so wins over such as "ja-Kana".
    keys = sorted(value, key=lambda key: (language_code(key) == key, key))
    return {code: value[key] for key in keys if (code := language_code(key))}


def _keywords(value: Any, note: _Note) -> Any:
    if isinstance(value, dict):
        lists = _texts(value, note).items()
        return {key: split_keywords(words) if isinstance(words, str) else words for key, words in lists}
    words = split_keywords(value) if isinstance(value, str) else value
    if isinstance(words, list) and all(isinstance(word, str) for word in words):
        found: dict[str, list[str]] = {}
        for word in words:
            found.setdefault(next(iter(plain_texts(word))), []).append(word)
        return found
    return value


def _authors(value: Any, note: _Note) -> Any:
    people = split_names(value) if isinstance(value, str) else _listed(value)
    names = [_author(person, note) for person in people if person != OTHERS]
    return names + [OTHERS] * (OTHERS in people)


def _author(person: Any, note: _Note) -> Any:
    if isinstance(person, str):
        return {language_of(person): person}
    if not isinstance(person, dict):
        return person
    stated = {key: person[key] for key in (*_NAME_PARTS, "body") if key in person}
    orcid = str(person.get("orcid", ""))
    if orcid and not find_orcid(orcid):
        note("values of `orcid` that are no ORCID iD, such as 0000-0002-1825-0097")
    written = person.get("name") or {key: person[key] for key in person.keys() - {*stated, "orcid"}}
    texts = _texts(written, note) if isinstance(written, dict) else {"": written}
    # A name has only two spellings. One in a third language stands in where neither is given.
    name: dict[str, Any] = {key: texts[key] for key in LANGUAGES if key in texts}
    if not name and texts:
        name = {language_of(str(texts[min(texts)])): texts[min(texts)]}
    if not name and stated.keys() & _NAME_PARTS:
        name, stated = dict(join_name(NameParts(*(str(stated.get(part, "")) for part in _NAME_PARTS)))), {}
    return name and name | stated | {"orcid": find_orcid(orcid)}


def _references(value: Any, note: _Note) -> Any:
    return [
        _cited(cited, note) if isinstance(cited, dict) else _string(cited, note) for cited in _listed(value)
    ]


def _cited(cited: dict[str, Any], note: _Note) -> Any:
    cited = {spelling_key(key): value for key, value in cited.items()}
    title = cited.get("title")
    if not title and "id" in cited:
        return _string(cited["id"], note)
    title = title.get("ja") or title.get("en") if isinstance(title, dict) else title
    return {"title": title, "year": find_year(str(cited.get("year"))), "doi": cited.get("doi")}


def _sections(value: Any, note: _Note, level: int = 1) -> Iterator[Any]:
    """Also takes a body as one string, as a map from heading to text, or with sections within sections."""
    if isinstance(value, dict) and not any(spelling_key(key) in _SECTION_KEYS for key in value):
        value = [{"heading": heading, "text": text} for heading, text in value.items()]
    for written in _listed(value):
        section = {"text": written} if isinstance(written, str) else written
        if not isinstance(section, dict):
            yield section
            continue
        for key in section:
            if spelling_key(key) not in _SECTION_KEYS:
                note(f"the unknown key {key!r} of a section")
        parts = {name: section[key] for key in section if (name := _SECTION_KEYS.get(spelling_key(key)))}
        text = parts.get("text")
        if isinstance(text, list) and all(isinstance(paragraph, str) for paragraph in text):
            text = "\n\n".join(text)
        yield {
            "heading": _string(parts.get("heading"), note),
            "text": text,
            "level": parts.get("level", level),
        }
        yield from _sections(parts.get("sections", []), note, level + 1)


def _language(value: Any, note: _Note) -> Any:
    if isinstance(value, str) and not language_code(value):
        note(f"the language {value!r}, which is not known")
    return language_code(value) if isinstance(value, str) else value


def _string(value: Any, _: _Note) -> Any:
    return str(value).removesuffix(".0") if type(value) in (int, float) else value


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


_MENDERS: dict[str, Callable[[Any, _Note], Any]] = {
    **dict.fromkeys(("id", "volume", "issue", "pages", "session"), _string),
    "citation_keys": lambda value, note: [_string(key, note) for key in _listed(value)],
    "title": _texts,
    "abstract": _texts,
    "keywords": _keywords,
    "authors": _authors,
    "language": _language,
    "year": lambda value, _: read_year(str(value)),
    "references": _references,
    "sections": lambda value, note: list(_sections(value, note)),
    "citations": lambda value, _: read_count(str(value)),
}

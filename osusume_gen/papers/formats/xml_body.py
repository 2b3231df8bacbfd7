"""The sections of a body in JATS or TEI, as running text. Figures, tables and displayed formulas are left out."""

import re
from collections.abc import Iterator
from html.entities import html5

from lxml import etree

from osusume_gen.papers.formats.elements import Element, name_of, text_of
from osusume_gen.papers.limits import check_record_size
from osusume_gen.papers.paper import Section

_SECTIONS = ("sec", "div")
_HEADINGS = ("label", "title", "head")
_NOT_PROSE = (
    "fig", "fig-group", "figure", "graphic", "media", "table", "table-wrap", "table-wrap-group", "array",
    "disp-formula", "disp-formula-group", "formula", "chem-struct-wrap", "code", "preformat", "boxed-text",
    "supplementary-material", "sec-meta", "fn", "fn-group", "note", "ack", "app", "glossary", "ref-list", "listBibl",
)  # fmt: skip
_POINTERS = ("bibr", "fn", "foot")
_NAMED_IN_PROSE = re.compile(r"[^\W\d].*[(（][12]\d{3}")
_GONE = "\ufffc"
_POINTER_RUN = rf"{_GONE}(?:[ ,;，、–-]{{0,3}}{_GONE})*"
_LEFT_BY_POINTERS = re.compile(rf" ?(?:[(\[（［] ?{_POINTER_RUN} ?[)\]）］]|{_POINTER_RUN})")


def read_sections(body: Element | None) -> tuple[Section, ...]:
    if body is None:
        return ()
    _keep_prose(body)
    sections = tuple(section for section in _sections(body, 0) if section.heading or section.text)
    check_record_size(sum(len(section.text.encode()) for section in sections))
    return sections


def _keep_prose(body: Element) -> None:
    for entity in list(body.iter(etree.Entity)):
        # No DTD is loaded, and one odd character in a body should not cost the paper.
        if (entity.text or "")[1:] not in html5:
            _replace(entity, entity.text or "")
    for element in list(body.iter(*(f"{{*}}{name}" for name in _NOT_PROSE))):
        _replace(element, "\n")
    for pointer in list(body.iter("{*}xref", "{*}ref")):
        text = text_of(pointer) if name_of(pointer) == "ref" else "".join(map(str, pointer.itertext()))
        # "Figure 2" and "Mori (2004)" are part of their sentence. "[3]" and "(Mori, 2004)" are not.
        is_aside = pointer.get("ref-type", pointer.get("type")) in _POINTERS and not _NAMED_IN_PROSE.match(
            text
        )
        _replace(pointer, _GONE if is_aside else text)
    for raised in list(body.iter("{*}sup")):
        if _GONE in (raised.text or ""):
            _replace(raised, _GONE)


def _replace(element: Element, text: str) -> None:
    parent, before = element.getparent(), element.getprevious()
    text += element.tail or ""
    if before is not None:
        before.tail = (before.tail or "") + text
    elif parent is not None:
        parent.text = (parent.text or "") + text
    if parent is not None:
        parent.remove(element)


def _sections(element: Element, level: int) -> Iterator[Section]:
    """At level 0, the body itself, whose own paragraphs have no heading."""
    parts = [child for child in element if name_of(child) not in (*_SECTIONS, *_HEADINGS)]
    paragraphs = (paragraph for part in parts for paragraph in _paragraphs(part))
    yield Section(_heading(element), "\n\n".join(filter(None, paragraphs)), max(level, 1))
    for child in element:
        if name_of(child) in _SECTIONS:
            yield from _sections(child, level + 1)


def _heading(section: Element) -> str:
    """With its number, which alone shows a subsection in GROBID's flat list."""
    parts = {name_of(child): child for child in reversed(section)}
    title = parts.get("title", parts.get("head"))
    if title is None:
        return section.get("sec-type", "").replace("|", " and ").replace("-", " ").strip()
    number = "".join(map(str, parts["label"].itertext())) if "label" in parts else title.get("n", "")
    return " ".join([*number.split(), _prose(title)]).strip()


def _paragraphs(element: Element) -> Iterator[str]:
    if name_of(element) == "p" or element.find(".//{*}p") is None:
        yield _prose(element)
    else:
        for child in element:
            yield from _paragraphs(child)


def _prose(element: Element) -> str:
    return _LEFT_BY_POINTERS.sub("", text_of(element)).strip()

"""What the XML formats share: a safe parser's settings, and an element's text and language."""

from collections.abc import Iterable
from html.entities import html5
from typing import Any, TypeAlias

from lxml import etree

from osusume_gen.papers.markup import tidy
from osusume_gen.papers.mathml import mathml_to_text
from osusume_gen.papers.raised import SCRIPTS
from osusume_gen.papers.record import BadRecordError
from osusume_gen.papers.tagged import Tagged
from osusume_gen.papers.tex_math import math_to_text

Element: TypeAlias = etree._Element

PARSER_OPTIONS: dict[str, Any] = {
    "load_dtd": False,
    "resolve_entities": False,
    "no_network": True,
    "remove_comments": True,
    "remove_pis": True,
}
_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_ASIDES = {"xref", "fn", "rt", "rp", "label", "object-id", "annotation", "fig", "table-wrap", "contrib-group"}
_BLOCKS = {"p", "title", "sec", "break", "br", "par", "list-item", "head", "s"}


def name_of(element: Element) -> str:
    """Without the namespace, which varies from version to version and from repository to repository."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def children_by_name(element: Element) -> dict[str, list[Element]]:
    children: dict[str, list[Element]] = {}
    for child in element:
        children.setdefault(name_of(child), []).append(child)
    return children


def text_of(element: Element | None) -> str:
    return "" if element is None else tidy(_text(element) if len(element) else element.text or "")


def first_text(elements: Iterable[Element]) -> str:
    return next(filter(None, map(text_of, elements)), "")


def language_tag(element: Element | None) -> str | None:
    while element is not None and (tag := element.get(_LANG)) is None:
        element = element.getparent()
    return None if element is None else tag


def tagged(elements: Iterable[Element]) -> list[Tagged]:
    return [(language_tag(element), text_of(element)) for element in elements]


def _text(element: Element) -> str:
    name = name_of(element)
    if isinstance(element, etree._Entity):
        return _entity(element.text or "")
    if name in _ASIDES:
        return ""
    if name == "tex-math":
        return math_to_text(element.text or "")
    if name == "math":
        return mathml_to_text(element, _entity)
    if name == "alternatives":
        return next(filter(str.strip, map(_text, element)), "")
    text = (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
    if name in SCRIPTS:
        return SCRIPTS[name](text)
    return f"\n{text}\n" if name in _BLOCKS else text


def _entity(reference: str) -> str:
    """The entities in JATS's DTD are those of HTML, so there is no need to load it."""
    if reference[1:] not in html5:
        raise BadRecordError(f"the entity {reference} is not a standard character, and no DTD is ever loaded")
    return html5[reference[1:]]

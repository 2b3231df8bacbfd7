"""XML: finding the records in a file, bare or in an OAI-PMH reply, one at a time."""

import io
import re
from collections.abc import Callable
from functools import partial

from lxml import etree

from osusume_gen.papers.document import BadFileError, Document, NotPapersError
from osusume_gen.papers.formats import acl, dublin_core, jats, jpcoar, tagged_xml, tei
from osusume_gen.papers.formats.elements import PARSER_OPTIONS, Element, name_of, text_of
from osusume_gen.papers.record import BadRecordError, Record

_READERS: dict[str, Callable[[Element], Record]] = {
    "article": jats.record,
    "TEI": tei.record,
    "jpcoar": jpcoar.record,
    "dc": dublin_core.record,
    "paper": acl.record,
    "PubmedArticle": tagged_xml.pubmed_record,
    "PubmedBookArticle": tagged_xml.pubmed_record,
}
_LATE_DECLARATION = re.compile(rb"\s+<\?xml")


def read(document: Document) -> None:
    data = document.utf8
    if _LATE_DECLARATION.match(data):
        data = data.lstrip()
    tags = [f"{{*}}{name}" for name in (*_READERS, "record", "error")]
    parser = etree.iterparse(io.BytesIO(data), tag=tags, encoding="utf-8", **PARSER_OPTIONS)
    try:
        found = sum(_read_element(document, element) for _, element in parser)
    except etree.XMLSyntaxError as error:
        # The exception may name only the last of a chain of errors.
        first = next(iter(parser.error_log.filter_from_fatals()), None)
        cause, line = (first.message, first.line) if first else (error.msg, error.lineno)
        raise BadFileError(f"the XML is damaged, cut short or past a limit: {cause}", line or 1) from None
    root = "" if parser.root is None else name_of(parser.root)
    if not found and root not in ("OAI-PMH", "PubmedArticleSet"):
        raise NotPapersError(
            f"XML with the root <{root}> is not JATS, GROBID's TEI, JPCOAR, oai_dc,"
            " or that of PubMed, EndNote or the ACL Anthology"
        )


def _read_element(document: Document, element: Element) -> bool:
    """Whether the element was a record."""
    name = name_of(element)
    parent = "" if (above := element.getparent()) is None else name_of(above)
    if name == "error" and parent == "OAI-PMH" and element.get("code") != "noRecordsMatch":
        cause = f"the reply is the OAI-PMH error {element.get('code')}: {element.text}"
        raise BadFileError(cause, element.sourceline)
    if name == "record" and element.find("{*}header") is not None:
        document.take(element.sourceline, partial(_oai_record, document), element)
    elif name == "record" and tagged_xml.is_endnote_record(element):
        document.take(element.sourceline, tagged_xml.endnote_record, element)
    elif name in _READERS and not _is_harvested(above) and _is_record(element, name, parent):
        document.take(element.sourceline, _READERS[name], element)
    else:
        return False
    element.clear()
    return True


def _is_harvested(parent: Element | None) -> bool:
    return parent is not None and any(
        record.find("{*}header") is not None for record in parent.iterancestors("{*}record")
    )


def _is_record(element: Element, name: str, parent: str) -> bool:
    """Other kinds of XML use these names too."""
    if name == "article":
        return element.find("{*}front") is not None
    if name == "TEI":  # Editions of novels and letters are TEI too.
        return element.find("{*}teiHeader/{*}fileDesc/{*}sourceDesc/{*}biblStruct") is not None
    return name != "paper" or parent == "volume"


def _oai_record(document: Document, element: Element) -> Record | None:
    identifier = text_of(element.find("{*}header/{*}identifier"))
    date = text_of(element.find("{*}header/{*}datestamp"))
    if element.find("{*}header[@status='deleted']") is not None:
        document.findings.deletions.append((identifier, date))
        return None
    metadata = element.find("{*}metadata/*")
    if metadata is None:
        raise BadRecordError("the record has no metadata, and is not marked as deleted")
    if name_of(metadata) not in _READERS:
        cause = f"the records are in the format <{name_of(metadata)}>; harvest them as JPCOAR or oai_dc"
        raise (
            BadRecordError(cause) if document.findings.records else NotPapersError(cause, metadata.sourceline)
        )
    record = _READERS[name_of(metadata)](metadata)
    record.foreign_id, record.revised = identifier or None, date
    return record

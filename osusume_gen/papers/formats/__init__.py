"""Telling a file's format from its content. A reader is imported only when a file needs it."""

import re
from importlib import import_module

from osusume_gen.papers.document import BAD_TEXT, BadFileError, Document, NotPapersError
from osusume_gen.papers.formats import tagged_text
from osusume_gen.papers.formats.fetched import is_fetched
from osusume_gen.papers.formats.table import NoHeaderError
from osusume_gen.papers.formats.unread import what_it_is
from osusume_gen.papers.misreadings import check_file

_SYNTAX_BY_SUFFIX = {
    **dict.fromkeys((".json", ".jsonl", ".ndjson", ".jsonld"), "json_file"),
    **dict.fromkeys((".xml", ".nxml", ".tei"), "xml_file"),
    **dict.fromkeys((".bib", ".bibtex"), "bibtex"),
    **dict.fromkeys((".csv", ".tsv", ".tab"), "delimited"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), "workbook"),
    **dict.fromkeys((".ris", ".nbib", ".ciw", ".enw"), "tagged_text"),
}
# A README often quotes a BibTeX entry, and a scan can be large: these are not even opened.
_OTHER_SUFFIXES = re.compile(
    r"\.(pdf|md|rst|html?|tex|bst|sty|cls|docx?|pptx?|od[tp]|png|jpe?g|gif|svg|tiff?|eps|webp|ico|mp[34]|mov"
    r"|css|js|map|py|sh|toml|ya?ml|log|bak|orig|tmp|\w*~)"
)
_OPENINGS = {
    "xml_file": re.compile(r"\A\s*<(?!\d)[?!\w]"),
    "json_file": re.compile(r"""\A\s*(?:\{\s*["}]|\[\s*[\[{\]])"""),
    "tagged_text": tagged_text.OPENING,
    "bibtex": re.compile(r"^[ \t]*@[a-zA-Z]+\s*[{(]", re.MULTILINE),
}
_HEAD = 2**16
_FORMATS = "RIS, BibTeX, CSL-JSON, a table, JATS, JPCOAR, or another that docs/inputs.md lists"


def may_hold_papers(suffix: str) -> bool:
    return not _OTHER_SUFFIXES.fullmatch(suffix)


def read(document: Document, syntax: str | None = None) -> None:
    try:
        _read(document, syntax)
    except BadFileError as error:
        if not (cause := what_it_is(document)):
            raise
        raise (NotPapersError if isinstance(error, NotPapersError) else BadFileError)(cause) from error


def _read(document: Document, syntax: str | None) -> None:
    expected = _SYNTAX_BY_SUFFIX.get(document.suffix)
    syntax = syntax or _syntax(document, expected)
    # Text with "Title" on a line of its own would pass for a table.
    if syntax == "delimited" and not expected and (cause := what_it_is(document)):
        raise NotPapersError(cause)
    before = len(document.findings.records)
    try:
        import_module(f"{__name__}.{syntax}").read(document)
    except (NotPapersError, NoHeaderError) as error:
        if syntax == "delimited" and not expected:
            raise NotPapersError(f"not a paper format ({_FORMATS})") from error
        if document.is_garbled:
            raise BadFileError(BAD_TEXT, error.line) from error
        raise
    document.findings.recognised = True
    check_file(document, document.findings.records[before:], syntax)


def _syntax(document: Document, expected: str | None) -> str:
    """The content decides, and the name only where the content says nothing."""
    if is_fetched(document.data):
        return "fetched"
    if not document.utf8 or document.utf8.isspace():
        raise NotPapersError("the file is empty")
    head = document.utf8[:_HEAD].decode(errors="ignore").replace("\r", "\n")
    # A cell of a table may quote another format.
    find = re.Pattern.match if expected == "delimited" else re.Pattern.search
    return next((name for name, opening in _OPENINGS.items() if find(opening, head)), expected or "delimited")

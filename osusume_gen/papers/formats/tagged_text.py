"""Text in which a tag opens each value: RIS, MEDLINE and their kin.

It is read here, as the parsers on offer lose repeated tags, line numbers and unended records.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from osusume_gen.papers.document import BadFileError, Document
from osusume_gen.papers.formats import tag_vocabularies as vocabularies
from osusume_gen.papers.formats.tags import Tags, Vocabulary


class _Dialect(NamedTuple):
    vocabulary: Vocabulary
    opening: str
    """A pattern for the lines that show a file to be in this dialect."""
    tag: str
    """A pattern for the start of a line that has a tag, with the tag as its one group."""
    opens: tuple[str, ...]
    """The tags that may come first in a record. A file keeps to one of them."""
    closes: tuple[str, ...] = ()


# Where a value's later lines are not indented, "AI is" would pass for a tag, so the tags are listed.
_REFWORKS_TAGS = (
    r"RT|SR|ID|A[1-6BDNV]|T[1-3]|JF|JO|YR|FD|VO|IS|SP|OP|K1|NO|ED|PB|PP|U[1-9L]|U1\d|SN|LA|CL|SF|OT|LK|DO|CN|DB|DS"
    r"|IP|RD|ST|SL|LL|CR|WT|WV|WP|OL|PMID|PMCID"
)
_COCHRANE_TAGS = "ID|AU|TI|SO|YR|VL|NO|PG|PM|XR|PT|KY|DOI|AB|US|CC|PB|SN|AN|ED|LA|DE"
_RIS = _Dialect(vocabularies.RIS, r"TY {1,2}- ", r"[ \t]*([A-Z][A-Z0-9])[ \t]+[-–]", ("TY",), ("ER",))
# Two spaces before the dash are the rule. Where a file keeps to it, "AI - a view" is running text.
_STRICT_RIS = _RIS._replace(tag=r"[ \t]*([A-Z][A-Z0-9])  [-–]")
_DIALECTS = (
    _RIS,
    _Dialect(
        vocabularies.MEDLINE,
        r"PMID ?- ?\d|PMC - PMC|OWN - [A-Z]",
        r"(?=[A-Z ]{4}[-–]|PMID -)([A-Z]{2,4}) *[-–]",
        ("PMID", "PMC", "OWN"),
    ),
    _Dialect(
        vocabularies.WEB_OF_SCIENCE,
        r"FN .*\n\s*VR \d|PT [A-Z] *\n\s*[A-Z]{2} ",
        r"([A-Z][A-Z0-9])(?: |$)",
        ("PT",),
        ("ER", "EF"),
    ),
    _Dialect(vocabularies.ENDNOTE, r"%0 \S.*\n\s*%\S ", r"%(\S)(?: |$)", ("0",)),
    _Dialect(
        vocabularies.REFWORKS,
        rf"RT [A-Z].*\n\s*(?:{_REFWORKS_TAGS}) ",
        rf"({_REFWORKS_TAGS})(?: |$)",
        ("RT",),
    ),
    _Dialect(
        vocabularies.OVID,
        r"<\d+\.? ?>\s*\n(?!TY)[A-Z]{2} +- ",
        r"(<(?=\d+\.? ?>)|Link to the|[A-Z][A-Z0-9](?= {1,2}[-–](?: |$)))(?: +[-–])?",
        ("<",),
        ("Link to the",),
    ),
    _Dialect(
        vocabularies.COCHRANE,
        r"Record #\d+ of \d+\s*\nID: ",
        rf"(Record(?= #\d+ of)|(?:{_COCHRANE_TAGS})(?=:)):?",
        ("Record",),
    ),
)
OPENING = re.compile("^(?:{})".format("|".join(f"({each.opening})" for each in _DIALECTS)), re.MULTILINE)
# A record that lacks its first tag is known by these.
_OF_A_PAPER = {"TI", "T1", "TT", "CT", "BT", "AU", "A1", "AB", "N2", "T", "A"}


def read(document: Document) -> None:
    # Files that were joined have a byte order mark within. Cochrane's hyphen is one that nobody types in a search.
    text = document.utf8.decode().replace("\ufeff", "").replace("\u2010", "-").replace("\r\n", "\n")
    text = text.replace("\r", "\n").replace("\xa0", " ")
    opening = OPENING.search(text)
    dialect = _DIALECTS[opening.lastindex - 1] if opening and opening.lastindex else _RIS
    if dialect is _RIS and re.search("^TY  -", text, re.MULTILINE):
        dialect = _STRICT_RIS
    found = False
    for line, pairs in _records(text, dialect):
        # Ovid writes its search strategy between the records, with a tag in it.
        if any(tag in dialect.opens or tag in _OF_A_PAPER for tag, _ in pairs):
            document.take(line, dialect.vocabulary.record, Tags(pairs))
            found = True
    if not found and not opening:
        raise BadFileError("no line is a RIS tag, such as `TY  - JOUR`", 1)


def _records(text: str, dialect: _Dialect) -> Iterator[tuple[int, list[tuple[str, str]]]]:
    """A record ends at its last tag, where the next opens, or with the file. A line without a tag continues."""
    before, *pieces = re.split(f"^{dialect.tag}", text, flags=re.MULTILINE)
    opener = next((tag for tag in pieces[::2] if tag in dialect.opens), None)
    line = start = before.count("\n") + 1
    pairs: list[tuple[str, str]] = []
    for tag, value in zip(pieces[::2], pieces[1::2], strict=True):
        closes = tag in dialect.closes
        if pairs and (closes or tag == opener):
            yield start, pairs
            pairs = []
        if not closes:
            start = start if pairs else line
            pairs.append((tag, value.strip()))
        line += value.count("\n")
    if pairs:
        yield start, pairs

"""BibTeX and biblatex. Keys repeat and hold spaces in real files, so they name no paper."""

import logging
import re
from collections.abc import Iterator
from functools import partial

from bibtexparser import model
from bibtexparser.entrypoint import parse_string

from osusume_gen.papers.assemble import Draft
from osusume_gen.papers.author_lists import (
    Author,
    WrittenName,
    gather_spellings,
    names_in_field,
    side_by_side,
)
from osusume_gen.papers.categories import read_category
from osusume_gen.papers.details import link_address, local_path, web_address
from osusume_gen.papers.document import Document, NotPapersError
from osusume_gen.papers.formats.bibtex_links import is_link_field, links_in
from osusume_gen.papers.formats.tex import tex_to_text
from osusume_gen.papers.limits import check_record_size
from osusume_gen.papers.markup import tidy
from osusume_gen.papers.names import NameParts
from osusume_gen.papers.record import BadRecordError, Record
from osusume_gen.papers.spelling import language_of
from osusume_gen.papers.tagged import Tagged
from osusume_gen.papers.venues import arxiv_in_venue

logging.getLogger("bibtexparser").addHandler(logging.NullHandler())  # we report what it logs

_COMMENT = re.compile(r"^(?:%|[ \t]+%+[ \t]*(?:@|\w+[ \t]*=|\}|$)).*", re.MULTILINE)
_STRAY_FIELD = re.compile(r"^[ \t]*(?:title|author|year|abstract)[ \t]*=", re.MULTILINE | re.IGNORECASE)
_VALUE_MARK = re.compile(r'\\.|[{}"#]')
_AND = re.compile(r"\sand\s", re.IGNORECASE)
_NAME_MARK = re.compile(rf"\\.|[{{}}]|{_AND.pattern}", re.IGNORECASE)
_COMMA = re.compile(r"\\.|[{},]")
_NAME_KEY = re.compile(r"\b(?:family|given)\s*=")
_SPACE = re.compile(r"\\.|[{}]|\s")
_INHERITED = ("year", "date", "journal", "volume", "publisher")
_NOT_PAPERS = ("set", "xdata", "control", "ieeetranbstctl")
_READ = frozenset(
    """title jtitle etitle subtitle author jauthor eauthor abstract jabstract eabstract keywords keyword jkeywords
    author_keywords journal journaltitle jjournal booktitle jbooktitle school institution volume number issue
    pages eid articleno publisher langid language year date doi url type entrysubtype crossref session
    award award_name""".split()  # noqa: SIM905
)
_CATEGORY_FIELDS = ("category", "pubtype", "kind")
# Zotero, JabRef, Mendeley and BibDesk keep here the paths of a reader's own copies.
_ATTACHMENT = re.compile(r"files?|local-url|localfile|bdsk-file-\d+")
_MARKDOWN = re.compile(r"\[([^][]*)\]\([^()]*\)|\*\*")


def read(document: Document) -> None:
    blocks = parse_string(_COMMENT.sub("", document.utf8.decode()), parse_stack=[]).blocks
    # An entry with a repeated key or field is sound for our purpose.
    blocks = [getattr(block, "ignore_error_block", None) or block for block in blocks]
    library = _Library(blocks)
    for block in blocks:
        line = (block.start_line or 0) + 1
        if isinstance(block, model.ParsingFailedBlock):
            reason = getattr(block.error, "abort_reason", block.error)
            document.refuse(line, f"the entry is damaged or cut short: {str(reason).strip()}")
        elif isinstance(block, model.ImplicitComment) and _STRAY_FIELD.search(block.comment):
            document.refuse(line, "fields stand outside any entry: an @ is missing, or a } is one too many")
        elif isinstance(block, model.Entry) and block.entry_type not in _NOT_PAPERS:
            document.take(line, library.record, block)
    if all(
        isinstance(block, model.ImplicitComment) and not _STRAY_FIELD.search(block.comment)
        for block in blocks
    ):
        raise NotPapersError("the file holds no BibTeX entry, such as @article{...}", 1)
    if library.attachments and not document.findings.source.is_private:
        document.note(None, f"a reference manager's attachments: {', '.join(sorted(library.attachments))}")
    if library.unshown and not document.findings.source.is_private:
        document.note(
            None, f"fields that only your own templates can show: {', '.join(sorted(library.unshown))}"
        )


class _Library:
    def __init__(self, blocks: list[model.Block]) -> None:
        self.entries = {block.key.lower(): block for block in blocks if isinstance(block, model.Entry)}
        self.strings = {block.key.lower(): block.value for block in blocks if isinstance(block, model.String)}
        self.expanded: dict[str, str] = {}
        self.attachments: set[str] = set()
        self.unshown: set[str] = set()

    def record(self, entry: model.Entry) -> Record:
        check_record_size(len(entry.raw or ""))
        fields = self._fields(entry)
        if parent := self.entries.get("".join(fields.get("crossref", ())).lower()):
            inherited = self._fields(parent)
            fields = {"booktitle": inherited.get("booktitle") or inherited.get("title", [])} | fields
            fields = {name: inherited[name] for name in _INHERITED if name in inherited} | fields
        self.attachments.update(filter(_ATTACHMENT.fullmatch, fields))
        record = _record(entry, fields)
        self.unshown.update(record.extra)
        return record

    def _fields(self, entry: model.Entry) -> dict[str, list[str]]:
        fields: dict[str, list[str]] = {}
        for field in entry.fields:
            name = field.key.rpartition("\n")[2].strip().lower()  # a comment may stand before it
            if value := self._value(field.value).strip():
                fields.setdefault(name, []).append(value)
        return fields

    def _value(self, written: str) -> str:
        """Without its braces or quotes, and with abbreviations and `#` worked out."""
        if written.count("{") == 1 == written.count("}") and written[0] == "{" and written[-1] == "}":
            return written[1:-1]
        if written.isdigit():
            return written
        value = "".join(self._piece(piece.strip()) for piece in _split(written, _VALUE_MARK))
        check_record_size(len(value))
        return value

    def _piece(self, piece: str) -> str:
        if piece.startswith(("{", '"')):
            end = _closing(piece)
            if not re.fullmatch(r"\s*(?:%.*)?", piece[end + 1 :]):
                raise BadRecordError(f"a comma or a brace is missing after {tidy(piece[: end + 1])[-40:]}")
            return piece[1:end]
        if "=" in piece:
            raise BadRecordError(f"a comma is missing in {tidy(piece)[:40]}")
        name = piece.lower()
        if name in self.strings:
            self.expanded[name] = self._value(self.strings.pop(name))
        return self.expanded.get(name, piece)


def _outer_marks(text: str, marks: re.Pattern[str]) -> Iterator[re.Match[str]]:
    """The marks that stand outside braces and quotes, and each brace or quote that returns there."""
    depth, quoted = 0, False
    for mark in marks.finditer(text):
        depth += (mark[0] == "{") - (mark[0] == "}")
        quoted ^= mark[0] == '"' and not depth
        if not depth and not quoted and not mark[0].startswith("\\"):
            yield mark


def _closing(piece: str) -> int:
    return next((mark.start() for mark in _outer_marks(piece, _VALUE_MARK)), len(piece))


def _split(text: str, marks: re.Pattern[str]) -> list[str]:
    cuts = [mark for mark in _outer_marks(text, marks) if mark[0] not in '}"']
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(text)]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


def _record(entry: model.Entry, fields: dict[str, list[str]]) -> Record:
    texts, first = partial(_texts, fields), partial(_first, fields)
    # With their own year or publisher, the j- fields describe a translation, and jauthor its translators.
    is_translated = "jyear" in fields or "jpublisher" in fields
    others = [] if is_translated else _names(first("jauthor", "eauthor"))
    names = _names(" and ".join(fields.get("author", ())))
    titles = texts("title", "jtitle", "etitle")
    venues = texts("journal", "journaltitle", "jjournal", "booktitle", "jbooktitle", "school", "institution")
    published_at = [value for value in texts("howpublished") if "://" not in value[1]]
    links = _links(fields)
    category = next((name for name in _CATEGORY_FIELDS if read_category(first(name))), "")
    venue = tex_to_text(first("journal", "journaltitle"))
    used = {category, *(name for name, _, _ in links)}
    if any(kind == "arxiv" for _, kind, _ in links):
        used |= {"archiveprefix", "eprinttype"}
    # A talk names its event. In biblatex, `venue` is then the event's town.
    event = "eventtitle" if "eventtitle" in fields else "venue"
    if not venues:
        used.add(next((name for name in ("howpublished", event, "series") if name in fields), ""))
    return Draft(
        titles=titles,
        subtitles=texts("subtitle"),
        abstracts=texts("abstract", "jabstract", "eabstract"),
        keywords=texts("keywords", "keyword", "jkeywords", "author_keywords"),
        authors=_authors(names, others),
        venues=venues or published_at or texts(event) or texts("series"),
        volume=tex_to_text(first("volume")),
        issue=tex_to_text(first("number", "issue")),
        pages=tex_to_text(first("pages", "eid", "articleno")),
        publishers=texts("publisher"),
        language=first("langid", "language") or (language_of(first("title")) if is_translated else None),
        date=tex_to_text(first("year", "date")),
        doi=_verbatim(first("doi")),
        key=entry.key,
        url=_verbatim(first("url")) or web_address(_verbatim(first("howpublished"))),
        links=[
            *((kind, target) for _, kind, target in links),
            ("arxiv", arxiv_in_venue(venue, first("volume"))),
        ],
        links_may_be_files=True,
        type=tex_to_text(first("entrysubtype")) or entry.entry_type,
        type_detail=first("type"),
        category=first(category),
        session=tex_to_text(first("session")),
        award=_award(first("award_name"), first("award")),
        extra={
            name: "; ".join(value if "://" in value else tex_to_text(value) for value in values)
            for name, values in fields.items()
            if name not in _READ and name not in used and not _ATTACHMENT.fullmatch(name)
        },
    ).record()


def _links(fields: dict[str, list[str]]) -> list[tuple[str, str, str]]:
    """A value that is neither an address nor a file's name, such as "available on request", is no link."""
    values = {name: _link_text(written[0]) for name, written in fields.items() if is_link_field(name)}
    found = links_in(values, _first(fields, "archiveprefix", "eprinttype")) if values else ()
    return [link for link in found if link_address(link[2]) or local_path(link[2])]


def _link_text(value: str) -> str:
    """A backslash before a letter parts the folders of a Windows path."""
    is_windows_path = "://" not in value and not re.search(r"\\(?:url|textunderscore)\b", value)
    return _verbatim(re.sub(r"\\+(?=[^\W_])", "/", value) if is_windows_path else value)


def _award(name: str, description: str) -> str:
    """al-folio has a short name, and a description in Markdown that may be a bare "true"."""
    name, description = (_MARKDOWN.sub(r"\1", tex_to_text(text)) for text in (name, description))
    if description.lower() in ("true", "yes", "1"):
        return name or "Award"
    if description.lower() in ("", "false", "no", "0"):
        return name
    return description if name.lower() in description.lower() else f"{name}: {description}"


def _texts(fields: dict[str, list[str]], *names: str) -> list[Tagged]:
    return [(None, tex_to_text(value)) for name in names for value in fields.get(name, ())]


def _first(fields: dict[str, list[str]], *names: str) -> str:
    return next((fields[name][0] for name in names if name in fields), "")


def _verbatim(value: str) -> str:
    return re.sub(r"\\(?:url|doi)\b|[{}\\]", "", value.replace("\\textunderscore ", "_"))


def _authors(names: list[WrittenName], others: list[WrittenName]) -> list[Author]:
    """Without a second list, a repository may have put both scripts in the first."""
    return side_by_side(names, others) if others else gather_spellings(names)


def _names(value: str) -> list[WrittenName]:
    names = _split(value, _NAME_MARK) if "{" in value else _AND.split(value)
    return [each for name in map(str.strip, names) if name for each in _written(name)]


def _written(name: str) -> list[WrittenName]:
    """pBibTeX also parts authors at 「，」 and 「、」, so one name may be several."""
    text = tex_to_text(name)
    if name[0] == "{" and _closing(name) == len(name) - 1:
        # Japanese people's names are braced too, to keep their order.
        return [WrittenName(text, body=language_of(text) == "en" or name.startswith("{{"))]
    if "=" in name and _NAME_KEY.search(name):
        pairs = (part.partition("=") for part in _split(name, _COMMA))
        stated = {key.strip(): tex_to_text(value).strip() for key, _, value in pairs}
        parts = NameParts(*(stated.get(key, "") for key in ("family", "given", "prefix", "suffix")))
        return [WrittenName(parts=parts)]
    if "{" not in name or language_of(text) == "ja":
        return names_in_field(text)
    if "," in text:
        return [WrittenName(text)]
    # Braces hold a family name of several words together: "Ana {García Llano}".
    *given, family = _split(name, _SPACE)
    parts = NameParts(tex_to_text(family), tex_to_text(" ".join(given)))
    return [WrittenName(parts=parts) if " " in parts.family else WrittenName(text)]

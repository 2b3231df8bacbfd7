"""A paper as a BibTeX entry."""

import re

from osusume_gen.papers import Name, Paper, language_of
from osusume_gen.papers.details import arxiv_address
from osusume_gen.papers.names import NameParts, is_body, name_parts
from osusume_gen.papers.paper_types import THESES, read_type
from osusume_gen.render.addresses import page_name, web_link
from osusume_gen.render.citation import cited_name, page_range
from osusume_gen.render.publication import publication_form
from osusume_gen.search import fold

# By the paper's form: the entry's type, and the field that holds the venue.
_ENTRIES = {
    "article": ("article", "journal"),
    "conference paper": ("inproceedings", "booktitle"),
    "chapter": ("incollection", "booktitle"),
    "book": ("book", "series"),
    "report": ("techreport", "institution"),
    "doctoral thesis": ("phdthesis", "school"),
    "master's thesis": ("mastersthesis", "school"),
    "bachelor's thesis": ("mastersthesis", "school"),
}
_OTHER_ENTRY = ("misc", "howpublished")
_CITED_LINKS = ("pdf", "code", "data", "slides", "poster", "video")
# BibTeX counts even an escaped brace, so one that has no partner goes by name.
_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_"}
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)
_BRACE_PAIR = re.compile(r"\\textbraceleft\{\}(.*?)\\textbraceright\{\}")
_LIGATURE = re.compile(r"([-`'])(?=\1)")
_NEEDS_CARE = re.compile(f"[{re.escape(''.join(map(chr, _ESCAPES)))}]|--|``|''")
_NAME_SEPARATOR = re.compile(r"[,=]|(?:^|\s)and(?:\s|$)", re.IGNORECASE)


def bibtex(paper: Paper, form: str | None = None) -> str:
    """`form` is the paper's `publication_form`, where the caller knows it better from the collection."""
    form = form or publication_form(paper)
    entry, venue_field = _ENTRIES.get(form or "", _OTHER_ENTRY)
    kind = read_type(paper.type or "")
    venue, publisher = paper.venue, paper.publisher
    if form == "book" and not publisher:
        venue, publisher = None, venue
    elif form in (*THESES, "report") and not venue:
        venue, publisher = publisher, None
    names = [_name(author, paper) for author in paper.authors]
    pages = _text(page_range(paper)).replace("–", "--")
    fields = {
        "title": f"{{{_text(paper.own_title)}}}",
        "author": " and ".join([*names, "others"] if names and paper.more_authors else names),
        venue_field: _text(venue),
        "volume": _text(paper.volume),
        "number": _text(paper.issue),
        "pages": pages,
        "publisher": _text(publisher),
        "year": paper.year,
        # Styles print `type` in place of "Master's thesis". They pass over biblatex's `entrysubtype`.
        "type": "Bachelor's thesis" if form == "bachelor's thesis" else None,
        "entrysubtype": _text(kind) if kind != form or entry == "misc" else None,
        "note": _note(paper, form, pages) if entry == "misc" else None,
        "doi": _verbatim(paper.doi),
        "url": _verbatim(web_link(paper.url)),
        **{link: _verbatim(web_link(paper.links[link])) for link in _CITED_LINKS if link in paper.links},
        **_eprint(paper),
    }
    lines = [f"  {field} = {{{value}}}" for field, value in fields.items() if value]
    return f"@{entry}{{{_key(paper)},\n" + ",\n".join(lines) + "\n}"


def _eprint(paper: Paper) -> dict[str, str]:
    address = arxiv_address(paper.links.get("arxiv", ""))
    return {"eprint": address.partition("/abs/")[2], "archiveprefix": "arXiv"} if address else {}


def _note(paper: Paper, form: str | None, pages: str) -> str:
    """What the styles would not print of a @misc."""
    number = _text(paper.volume) + (f"({_text(paper.issue)})" if paper.issue else "")
    parts = ("Thesis" if form == "thesis" else "", number, pages, _text(paper.venue and paper.publisher))
    return ", ".join(filter(None, parts))


def _text(text: str | None) -> str:
    if not text:
        return ""
    if not _NEEDS_CARE.search(text):
        return " ".join(text.split())
    escaped = _BRACE_PAIR.sub(r"\\{\1\\}", " ".join(text.split()).translate(_ESCAPES))
    return _LIGATURE.sub(r"\1{}", escaped)


def _verbatim(address: str | None) -> str:
    return address.replace("{", "%7B").replace("}", "%7D").replace("\\", "%5C") if address else ""


def _name(author: Name, paper: Paper) -> str:
    """Braces keep a body's words, and a Japanese name's, in their order in both BibTeX and pBibTeX."""
    name = cited_name(author, paper)
    if isinstance(name, NameParts):
        return _in_parts(name)
    if language_of(name) == "ja":
        is_unmarked_body = author.get("body") and not is_body(name)
        return f"{{{{{_text(name)}}}}}" if is_unmarked_body else f"{{{_text(name)}}}"
    return _part(name) if name.isalpha() and not author.get("body") else f"{{{_text(name)}}}"


def _in_parts(name: NameParts) -> str:
    """The name must have a given part."""
    if name.family and not (name.particle or name.suffix):
        return f"{_part(name.family)}, {_part(name.given)}"
    family = f"{_part(name.particle)} {_part(name.family)}".strip()
    return ", ".join(filter(None, (family, _part(name.suffix), _part(name.given))))


def _part(text: str) -> str:
    if (not text or text.isalpha()) and text.lower() != "and":
        return text
    return f"{{{_text(text)}}}" if _NAME_SEPARATOR.search(text) else _text(text)


def _key(paper: Paper) -> str:
    family = name_parts(paper.authors[0]).family if paper.authors else ""
    # The last word alone, so that a body's key is short too.
    word = re.sub("[^a-z]", "", fold(family.rpartition(" ")[2]))
    return f"{word or 'paper'}{paper.year or ''}-{page_name(paper.id)[:5]}"

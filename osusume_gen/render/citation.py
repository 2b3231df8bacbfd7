"""What a paper's page says of where it appeared, for readers and for reference managers."""

from collections.abc import Iterator
from typing import NamedTuple

from osusume_gen.papers import Name, Paper
from osusume_gen.papers.details import LINK_KINDS, read_pages
from osusume_gen.papers.names import NameParts, name_parts
from osusume_gen.papers.paper_types import THESES, read_type
from osusume_gen.render.addresses import doi_link, file_address, original_link, web_link
from osusume_gen.render.publication import stated_category

_VENUE_TAGS = {
    "article": "journal_title",
    "conference paper": "conference_title",
    "chapter": "inbook_title",
    "report": "technical_report_institution",
    **dict.fromkeys(THESES, "dissertation_institution"),
}
_TYPE_PHRASES = {
    **{kind: f"type_{kind.split()[0]}" for kind in (*_VENUE_TAGS, "book", "preprint", "dataset", "grant")},
    "master's thesis": "type_master",
    "bachelor's thesis": "type_bachelor",
    "journal": "type_article",
    "survey": "survey",
    "tutorial": "type_tutorial",
}
_CATEGORY_PHRASES = {name: f"type_{name}" for name in ("international", "domestic", "talk", "preprint")}


class Label(NamedTuple):
    """The interface's word for a value, by its key in the phrasebook. Without one, the value is shown."""

    phrase: str | None
    text: str


class Link(NamedTuple):
    label: Label
    address: str
    """On the web, or else from the site's root."""

    @property
    def is_outside(self) -> bool:
        return web_link(self.address) is not None


def type_label(paper: Paper) -> Label | None:
    """Only what a record or its source states."""
    kind, category = read_type(paper.type or ""), stated_category(paper)
    if category in _CATEGORY_PHRASES and kind not in THESES:
        return Label(_CATEGORY_PHRASES[category], category)
    return Label(_TYPE_PHRASES.get(kind), kind) if kind else None


def link_buttons(paper: Paper) -> list[Link]:
    """The usual kinds first. A link to the paper's own address or DOI is left out, as that has its button."""
    shown = {original_link(paper), doi_link(paper.doi)}
    addresses = {
        kind: address
        for kind, address in paper.links.items()
        if web_link(address) and not (kind == "html" and address in shown)
    }
    addresses |= {kind: file_address(paper, kind) for kind in paper.files}
    kinds = dict.fromkeys([*(kind for kind in LINK_KINDS if kind in addresses), *addresses])
    return [
        Link(Label(f"link_{kind}" if kind in LINK_KINDS else None, kind), addresses[kind]) for kind in kinds
    ]


def numbering(paper: Paper) -> str:
    """The volume, issue and pages as a list gives them: "12(3), 45–67"."""
    number = f"{paper.volume or ''}({paper.issue})" if paper.issue else paper.volume
    pages = page_range(paper)
    if pages and not number:
        return f"{'pp.' if '–' in pages else 'p.'} {pages}"
    return ", ".join(filter(None, (number, pages)))


def page_range(paper: Paper) -> str:
    """With an en dash, however a paper record wrote it."""
    return read_pages(paper.pages) or paper.pages if paper.pages else ""


def cited_name(author: Name, paper: Paper) -> str | NameParts:
    """The spelling that suits the paper. It is in parts if it is a person's, in Latin letters."""
    if "ja" in author and (paper.language == "ja" or "en" not in author):
        return author["ja"]
    parts = name_parts(author)
    return parts if parts.given else author["en"]


def citation_tags(paper: Paper, form: str | None) -> list[tuple[str, str | int]]:
    """Highwire's tags, which Google Scholar and Zotero read. They take the type from the venue's tag."""
    pages = page_range(paper)
    venue = paper.venue or (paper.publisher if form in (*THESES, "report") else None)
    tags = [
        ("title", paper.own_title),
        *(tag for author in paper.authors for tag in _author_tags(author, paper)),
        ("publication_date", paper.year),
        (_VENUE_TAGS.get(form or ""), venue),
        ("dissertation_name", form.capitalize() if form and form in THESES[1:] else None),
        ("volume", paper.volume),
        ("technical_report_number" if form == "report" else "issue", paper.issue),
        ("firstpage", pages.partition("–")[0].partition(",")[0]),
        ("lastpage", pages.rpartition("–")[2].rpartition(" ")[2] if "–" in pages else None),
        ("publisher", paper.publisher),
        ("doi", paper.doi),
        ("pdf_url", web_link(paper.links.get("pdf"))),
        ("language", paper.language),
    ]
    return [(name, value) for name, value in tags if name and value]


def _author_tags(author: Name, paper: Paper) -> Iterator[tuple[str, str]]:
    """A reader takes the last word for the family name, so a comma marks any other."""
    name = cited_name(author, paper)
    if isinstance(name, NameParts):
        family = f"{name.particle} {name.family}".strip()
        is_plain = author["en"] == f"{name.given} {family}" and " " not in family
        name = author["en"] if is_plain else ", ".join(filter(None, (family, name.given, name.suffix)))
    yield "author", name
    if "orcid" in author:
        yield "author_orcid", f"https://orcid.org/{author['orcid']}"

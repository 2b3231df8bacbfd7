"""Where pages lie, from the site's root, and which outside addresses may be links."""

import re
from pathlib import PurePath
from urllib.parse import quote

from osusume_gen.papers import Paper
from osusume_gen.papers.details import LINK_KINDS
from osusume_gen.papers.page_names import page_name as page_name

HUBS = ("index", "search", "terms", "topics", "browse", "reading-list", "credits")
"""The pages at the root."""
FOLDERS = ("papers", "citations", "terms", "topics", "authors", "browse")

_WEB_ADDRESS = re.compile(r"https?://[^\s/\x00-\x1f][^\x00-\x1f]*", re.IGNORECASE)
# Japanese puts no space after an address, so its punctuation ends one. Brackets count only in pairs.
_LINK_LETTER = r"""[^\s\x00-\x1f<>"“”()\[\]、。，．；：！？（）「」『』【】［］〈〉《》＜＞]"""
_LINK_IN_TEXT = re.compile(
    rf"(https?://(?=\w)(?:{_LINK_LETTER}|\({_LINK_LETTER}*\))+(?<![.,;:!?']))", re.IGNORECASE
)


def paper_address(paper_id: str) -> str:
    return f"papers/{page_name(paper_id)}.html"


def file_address(paper: Paper, kind: str) -> str:
    """Beside the paper's page, where Google Scholar wants a PDF. Nothing of the file's own name is published."""
    label = "" if kind == "pdf" else f"-{kind if kind in LINK_KINDS else page_name(kind)}"
    return f"papers/{page_name(paper.id)}{label}{PurePath(paper.files[kind]).suffix.lower()}"


def citations_address(paper: str) -> str:
    """The address of a paper's page of citations, given that of its own page."""
    return paper.replace("papers/", "citations/")


def topic_address(number: int) -> str:
    return f"topics/{number}.html"


def topic_listing_address(number: int) -> str:
    return f"browse/topic{number}.html"


def term_address(language: str, key: str) -> str:
    return f"terms/{page_name(language, key)}.html"


def web_link(address: str | None) -> str | None:
    """The address if it leads to a web page, and so runs nothing."""
    return address if address and _WEB_ADDRESS.fullmatch(address) else None


def split_at_links(text: str) -> list[tuple[str, str | None]]:
    """Stretches of the text, each with its link if it is a web address."""
    pieces = enumerate(_LINK_IN_TEXT.split(text))
    return [(piece, piece if place % 2 else None) for place, piece in pieces if piece]


def doi_link(doi: str | None) -> str | None:
    if doi and doi.startswith("10."):
        return f"https://doi.org/{quote(doi, safe='/:;()')}"
    return web_link(doi)


def original_link(paper: Paper) -> str | None:
    return web_link(paper.url) or doi_link(paper.doi)


def look_up_link(title: str) -> str:
    """For a work with no address of its own. `lookUpAddress` in paper.js gives a page the same link."""
    return f"https://scholar.google.com/scholar?q={quote(title, safe='')}"


def published_address(site_url: str, address: str) -> str:
    return f"{site_url.rstrip('/')}/{'' if address == 'index.html' else address}"

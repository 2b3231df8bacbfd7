"""Volumes, issues, pages, links and identifiers, however a file writes them."""

import re
from typing import NamedTuple
from unicodedata import normalize

from osusume_gen.papers.spelling import find_doi
from osusume_gen.papers.values import is_blank

LINK_KINDS = (
    "pdf", "html", "arxiv", "supp", "code", "data", "slides", "poster", "video", "demo", "website", "blog",
)  # fmt: skip
"""The kinds of link that other formats name, and that pages have words for."""
FILE_SUFFIXES = (".pdf", ".pptx", ".ppt", ".odp", ".key", ".png", ".jpg", ".jpeg", ".mp4")
"""The local files that a site may publish. None of them is a page that could run a script, or a source of papers."""

_NUMBER_LABEL = re.compile(r"^(?:(?:vol(?:ume)?|no|number|issue)\b\.? ?|第)|[巻号]$", re.IGNORECASE)
_PAGE_LABEL = re.compile(r"^(?:pp?\. ?|pp |pages? )| ?(?:頁|ページ)$", re.IGNORECASE)
_SURE_DASH = re.compile(r" ?(?:--+|[–—―~〜]) ?| - ")
_HYPHEN = re.compile(" ?[-‐‑−ー] ?")
_PAGE = re.compile(r"[A-Za-z]{0,3}\d+[A-Za-z]?|[ivxlc]+")
# A spreadsheet turns "1-9" into a date, from which the numbers cannot be told again.
_DATE = re.compile(
    r"\d{4}[-/]\d\d?[-/]\d\d?(?: [\d:]+)?|\d+月\d+日"
    r"|(?:\d+-)?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:-\d+)?"
)
_ORCID = re.compile(r"(?<!\d)(\d{4})-?(\d{4})-?(\d{4})-?(\d{3}[\dX])(?!\d)", re.IGNORECASE)
_DOI_ALONE = re.compile(r"(?:info:doi/|doi: ?|(?:https?://)?(?:dx\.)?doi\.org/)?10\.\d{4,}[./%]\S+", re.I)
_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)
_BARE_ADDRESS = re.compile(r"(?:www\.[\w.-]+|(?:[\w-]+\.)+(?:com|org|net|io|edu|jp|be|co))/\S*|www\.\S+")
_LOCAL_PATH = re.compile(r"(?!\w{2,}:).*\.[A-Za-z][A-Za-z\d]{1,4}")
_ARXIV_ID = re.compile(
    r"(?:(?:https?://)?(?:www\.)?arxiv\.org/(?:abs|pdf)/|arxiv: ?|abs/)?"
    r"((?:\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(?:v\d+)?)(?:\.pdf| ?\[[\w.-]+\])?",
    re.IGNORECASE,
)
_NEXT_ADDRESS = re.compile(r"[;,]?\s+(?=https?://)")
_NUMBERINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        # PubMed: "Harb Med. 2020 Feb;63(2):45-67."
        r"\b\d{4}[^;:.]{0,20};(?P<volume>\d+)(?:\((?P<issue>[^()]+)\))?(?::(?P<pages>[\w-]+))?\.",
        # Open Journal Systems: "Harbour Studies; Vol. 12 No. 3 (2020); 45-67"
        r"\bvol\.? ?(?P<volume>\d+)(?:,? no\.? ?(?P<issue>\d[\d/-]*))?"
        r"(?:.{0,200}?(?:; |pp?\. ?)(?P<pages>\d+ ?[-–] ?\d+))?",
        # DSpace: "Harbour Studies, 12(3): 45-67"
        r"[,.] (?P<volume>\d+) ?\((?P<issue>\d{1,3})\)[,:] ?(?:pp?\. ?)?(?P<pages>\d+[-–]\d+)",
    )
]


class Numbering(NamedTuple):
    volume: str | None = None
    issue: str | None = None
    pages: str | None = None


def find_numbering(citation: str) -> Numbering:
    """From a citation in running text, where its style leaves no doubt."""
    match = next(filter(None, (pattern.search(citation[:1000]) for pattern in _NUMBERINGS)), None)
    return Numbering(**match.groupdict()) if match else Numbering()


def read_number(text: str) -> str | None:
    """A volume or an issue. J-STAGE gives the issue 0 to journals that have none."""
    number = _NUMBER_LABEL.sub("", normalize("NFKC", text)).strip()
    return None if number == "0" or is_blank(number) or _DATE.fullmatch(number) else number


def read_pages(pages: str, last: str = "") -> str | None:
    """One page, or a range with an en dash. `pages` is a whole range, or the first page."""
    first, last = (_PAGE_LABEL.sub("", normalize("NFKC", text).strip()) for text in (pages, last))
    first, last = ("" if is_blank(text) or _DATE.fullmatch(text) else text for text in (first, last))
    if "," in first:
        return ", ".join(filter(None, (read_pages(part) for part in first.split(",")[:20]))) or None
    if not first or not last:
        first, last = _ends(first or last)
    elif _ends(first)[1] == last:
        first = _ends(first)[0]
    if first.isdigit() and last.isdigit() and (whole := first[: -len(last)] + last) > first:
        last = whole  # medical journals write 123-9
    return f"{first}–{last}" if last and last != first else first or None


def find_orcid(text: str) -> str | None:
    """The bare id."""
    match = _ORCID.search(text)
    return "-".join(match.groups()).upper() if match else None


def as_doi(identifier: str) -> str | None:
    """The DOI, if the identifier is one and nothing more."""
    return find_doi(identifier) if "10." in identifier and _DOI_ALONE.fullmatch(identifier) else None


def first_address(text: str) -> str | None:
    """Reference managers put all of a paper's addresses in one field."""
    return _NEXT_ADDRESS.split(text, maxsplit=1)[0] or None


def web_address(text: str) -> str | None:
    """None for a path on the disk of whoever made the file."""
    match = _ADDRESS.match(first_address(text.strip()) or "")
    return match and match.string.replace(" ", "%20")


def link_address(text: str) -> str | None:
    """People also write a link without its scheme, as in "github.com/lab/tool"."""
    return web_address(f"https://{text}" if _BARE_ADDRESS.fullmatch(text) else text)


def local_path(text: str) -> str | None:
    """With forward slashes. None unless the text ends as a file's name does."""
    path = text.removeprefix("file://").replace("\\", "/")
    return path if _LOCAL_PATH.fullmatch(path) else None


def arxiv_address(text: str) -> str | None:
    """From an identifier in the old or the new scheme, bare or in an address."""
    match = _ARXIV_ID.fullmatch(text.strip())
    return match and f"https://arxiv.org/abs/{match[1]}"


def _ends(pages: str) -> tuple[str, str]:
    """A hyphen may also belong to a page's number, as in "S-12" or "3-1-3-8"."""
    if len(ends := _SURE_DASH.split(pages)) == 2:
        return ends[0], ends[1]
    ends = _HYPHEN.split(pages)
    if len(ends) == 2 and (not ends[1] or all(map(_PAGE.fullmatch, ends))):
        return ends[0], ends[1]
    if len(ends) == 4 and ends[0] == ends[2]:
        return "-".join(ends[:2]), "-".join(ends[2:])
    return pages, ""

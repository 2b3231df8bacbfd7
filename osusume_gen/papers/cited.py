"""A cited work, from whatever a reference list says of it."""

import re

from osusume_gen.papers.markup import tidy
from osusume_gen.papers.paper import Reference
from osusume_gen.papers.spelling import find_doi, language_of
from osusume_gen.papers.values import find_year

_LONGEST = 2000  # no real entry is longer, and the patterns below are not made for more
_LABEL = re.compile(r"^(?:[\[(（［]?\d{1,3}[\])）］.．]|\[\w+\])\s*")
_LINK = re.compile(r"(?:doi: ?|https?://|\b10\.\d+/)\S+", re.IGNORECASE)
_BRACKETED_YEAR = re.compile(r"[(（](?:[^()（）]{0,20}, )?([12]\d{3})[a-z]?[)）]")
_LONE_YEAR = re.compile(r"(?<![\d\-–])(?:1[89]|20)\d\d(?![\d\-–])")
_TO_STOP = r"(.{4,}?)(?:[．。『]|\.(?: |$)|(?<=[?!]) )"
_TITLES = [
    re.compile(
        r"[,，.．:：)）] ?[「“\"](.{4,}?)[」”\"](?:[,，.．、。『 ]|(?<=[,.][”\"])|$)"
    ),  # authors, "Title," venue
    re.compile(r"^\D+[(（][12]\d{3}[a-z]?[)）][.．:：,，]? ?『(.+?)』"),  # authors (year) 『Book』
    re.compile(
        rf"^\D+(?:[(（][12]\d{{3}}[a-z]?[)）][.．:：]?|\. [12]\d{{3}}[a-z]?\.) ?{_TO_STOP}"
    ),  # (year). Title.
    re.compile(
        r"^[^\d:：]+[:：] ?(.{3,}?\D)(?:[，．。]|[.,]+ )(?=.*[^\W\d]{2}.*\d)"
    ),  # authors: Title, venue
]


def cited_work(text: str = "", *, title: str = "", date: str = "", doi: str = "") -> Reference | None:
    """The parts that are given win. Where `text` has no title that can be told, all of it stands as one."""
    text = _LABEL.sub("", tidy(text))[:_LONGEST]
    words = _LINK.sub("", text).strip()
    years = _BRACKETED_YEAR.findall(words)[:1] or _LONE_YEAR.findall(words)[-1:]
    title = title or _title_in(words) or (words if any(map(str.isalpha, words)) else "")
    found = find_doi(doi) or find_doi(text)
    return Reference(title or None, find_year(date or "".join(years)), found) if title or found else None


def _title_in(text: str) -> str | None:
    for pattern in _TITLES:
        if match := pattern.search(text):
            title = match[1].strip(" ,.，．、")
            if language_of(title) == "ja" or title.count(" ") >= 2:
                return title
    return None

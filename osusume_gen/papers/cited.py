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
_TO_VENUE = r"(.{3,}?\D)(?:[，．。]|\.,? |, (?=[A-Z\u3041-\u9fff]))(?=.*?[^\W\d]{2}.*\d)"
_NO_PROSE = r"(?![^:：]*\b(?!and|van|von|der)[a-z]{3,}\b)"
# Atomic groups stand for possessive repeats, which match wrongly in Python 3.11.2, the one of Debian 12.
_AUTHOR = r"(?:and |& )?[A-Z][\w'-]+(?: [A-Z][a-z][\w'-]+)?, ?(?>(?:[A-Z]\. ?-?){1,3}),? ?"
_SHORT_AUTHOR = r"[A-Z][\w'-]+ [A-Z]{1,3}(?:, |(?=\. ))"
# Scopus: "Holm P., Oda R., Title, Venue, 12, pp. 45-67, (2015)", or "Holm, P., Title (2015) Venue, 12".
_SCOPUS_NAME = (
    r"[^\W\d][\w'’ -]{0,40}?,? (?:(?:[^\W\da-z][a-z]?\.-?|[A-Z]-)+|[A-Z]{1,3}\.?)(?:,? (?:Jr\.?|III?))?"
)
_SCOPUS_AUTHORS = re.compile(rf"(?>(?:(?:{_SCOPUS_NAME}|[Ee]t [Aa]l\.), )+)")
_SCOPUS_LONE_AUTHOR = re.compile(_SCOPUS_NAME)
_SCOPUS_FULL_NAME = re.compile(
    r"(?:[a-z]{2,3} ){0,2}[A-Z][\w'’-]+, [A-Z][\w-]+(?: [A-Z][\w.-]*){0,2}, (?=[A-Z].*, )"
)
_SCOPUS_END = re.compile(r"((?:, (?:pp?\. [^,]+|[^,]{0,12}\d[^,]{0,10}))*)(?:^|, )\([12]\d{3}\)$")
_SCOPUS_YEAR = re.compile(r"(?:^| )\([12]\d{3}\)(?: (?=[^\W\d]|\d+(?:st|nd|rd|th| ))|, |$)")
_SCOPUS_VOLUME = re.compile(r", \d+[A-Z]?(?: \([^()]+\))?(?:, |\. |$)")
_END_OF_BYLINE = re.compile(r"^(?:and|&) |(?:[ ,.][A-Z]\.|^(?:\S+ ){1,2}[A-Z]{1,3}|et al\.?|\([Ee]ds?\.?\))$")
_NO_BOOK = re.compile(r"\b(?:Proc|Conf|Journal|Workshop|Symp|Advances in)|\b[A-Z]{3}|^\S+$")
_VENUE_OPENING = re.compile(r", (?:In:? )?(?:Proc(?:\.|eedings)? |Journal of |(?:19|20)\d\d [A-Z\d])")
_LIST_MARK = re.compile(r";(?!2-[\dA-Z#]\b)|[；|]|, ?(?=10\.\d+/)")  # an old DOI may end in ";2-X"
_ID = re.compile(r"[!-'*-~][!-~]*")
_TITLES = [
    re.compile(pattern)
    for pattern in (
        # authors, "Title," venue
        r"[,，.．:：)）] ?[「“\"](.{4,}?)[」”\"](?:[,，.．、。『 ]|(?<=[,.][”\"])|$)",
        # authors (2001) 『Book』
        r"^\D+[(（][12]\d{3}[a-z]?[)）][.．:：,，]? ?『(.+?)』",
        # authors (2001). Title.
        rf"^\D+(?:[(（][12]\d{{3}}[a-z]?[)）][.．:：]?|\. [12]\d{{3}}[a-z]?\.) ?{_TO_STOP}",
        # Yamada, T. and Sato, H. Title, venue
        rf"^(?>(?:{_AUTHOR})+(?:et al\. ?)?(?:[:：] ?)?)(?![^ ]+[,.] |\S+ \S+, [A-Z]\.){_TO_VENUE}",
        # authors: Title, venue
        rf"^{_NO_PROSE}[^\d:：]+[:：] ?{_TO_VENUE}",
        # Yamada T, Sato H. Title. venue
        rf"^(?>(?:{_SHORT_AUTHOR})+)(?:et al)?\. {_TO_VENUE}",
        # 著者. 題名. 誌名
        r"^[^\x21-\x2b\x2d-\x7e．]+[.．] ?(.{4,}?)(?:．|\. )(?=.*\d)",
    )
]


def cited_work(text: str = "", *, title: str = "", date: str = "", doi: str = "") -> Reference | None:
    """The parts that are given win. Where `text` has no title that can be told, all of it stands as one."""
    text = _LABEL.sub("", tidy(text))[:_LONGEST]
    words = _LINK.sub("", text).strip()
    years = _BRACKETED_YEAR.findall(words)[:1] or _LONE_YEAR.findall(words)[-1:]
    if not title and any(map(str.isalpha, words)):
        title = _scopus_title(words) or _title_in(words) or words
    found = find_doi(doi) or find_doi(text)
    return Reference(title or None, find_year(date or "".join(years)), found) if title or found else None


def cited_works(text: str) -> list[str | Reference | None]:
    """From a list with one a line, or with semicolons between. A single word is an id or a DOI."""
    entries = list(filter(None, map(str.strip, text.split("\n") if "\n" in text else _LIST_MARK.split(text))))
    if "\n" not in text and any(
        _SCOPUS_AUTHORS.match(each) and _SCOPUS_YEAR.search(each) for each in entries
    ):
        entries = _rejoined(entries)
    return [entry if _ID.fullmatch(entry) else cited_work(entry) for entry in entries]


def _rejoined(pieces: list[str]) -> list[str]:
    """Scopus parts references with semicolons, which also stand in titles and between authors."""
    entries: list[str] = []
    in_authors = False
    for piece in pieces:
        is_author = bool(_SCOPUS_LONE_AUTHOR.fullmatch(piece))
        last = entries[-1] if entries else ""
        year = _SCOPUS_YEAR.search(last)
        # A reference has one year. Where that stands in the middle, more may follow it.
        is_open = last and (not year or (year.end() < len(last) and not _SCOPUS_YEAR.search(piece)))
        if in_authors:
            entries[-1] += f", {piece}"
        elif is_open and not is_author and not _SCOPUS_AUTHORS.match(piece):
            entries[-1] += f"; {piece}"
        else:
            entries.append(piece)
        in_authors = is_author
    return entries


def _scopus_title(text: str) -> str | None:
    """Commas part everything, and a title may hold some. So the authors and the venue are taken off it.

    A reference that names only a journal stands whole, or all that journal's papers would be one work.
    """
    ends_in_year = text.endswith(")") and _SCOPUS_END.search(text)
    authors = _SCOPUS_AUTHORS.match(text) or (ends_in_year and _SCOPUS_FULL_NAME.match(text))
    rest = text[authors.end() :] if authors else text
    if ends_in_year and (end := _SCOPUS_END.search(rest)):
        described = rest[: end.start()]
        title, _, venue = described.rpartition(", ")
        if opening := _VENUE_OPENING.search(described):
            return described[: opening.start()]
        if authors and not title and end[1].startswith(", p") and not _NO_BOOK.search(described):
            return described
        if end[1]:
            return title if title and (authors or " " in title) else text
        # With no volume or pages it is a book, after which may stand a publisher of a few words.
        return (title if title and venue.count(" ") < 4 else described) or text
    year = _SCOPUS_YEAR.search(rest)
    if not year or not (authors or _SCOPUS_VOLUME.search(rest, year.end())):
        return None
    before, after = rest[: year.start()].rstrip(", "), rest[year.end() :]
    if before:
        is_byline = " " not in before or _END_OF_BYLINE.search(before)
        return None if is_byline or not (authors or re.search(r" [a-z]{4}", before)) else before
    book, is_placed, _ = after.partition(", ,")  # the empty place is the volume's
    if _SCOPUS_VOLUME.search(book) and ". " not in re.sub(r"\b\w{1,6}\. ", "", book):
        return text
    return book if is_placed else None if ". " in book.split(", p")[0] else book.split(", ")[0]


def _title_in(text: str) -> str | None:
    for pattern in _TITLES:
        if match := pattern.search(text):
            title = match[1].strip(" ,.，．、")
            if language_of(title) == "ja" or (title.count(" ") >= 2 and not title.endswith(", pp")):
                return title
    return None

"""The tables that databases export: how each is known, and what it writes in a way of its own."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from osusume_gen.papers.cited import cited_works
from osusume_gen.papers.formats import researchmap, web_of_science
from osusume_gen.papers.formats.tags import bare_title
from osusume_gen.papers.paper import Reference
from osusume_gen.papers.spelling import find_doi, spelling_key

_KAKEN_ASIDE = re.compile(r"\s*[(（][\d\s,-]+[)）]")
_LATIN_NAME = re.compile(r"[A-Za-zÀ-ž.'’ -]+(?= [^\x00-\u024f])")
_EMPLOYER = re.compile("大学|学校|研究|法人|機構|会社|センター|博物館|病院")
_RUN_TOGETHER = re.compile(r"(?<=[a-zß-öø-ÿ])(?<!\bMc|\bDe|\bDi|\bLa|\bLe)(?<!\bMac|\bVan)(?=[A-ZÀ-Þ])")
_ESCAPED_COMMA = "\\,"


class TableService(NamedTuple):
    signs: str = ""
    """The headers that tell its table from any other, if all are there."""
    headers: Mapping[str, str] = {}
    """Each field's headers, the best first, where the usual ones lack them or would take them otherwise."""
    menders: Mapping[str, Callable[[str], str]] = {}
    """By field, what turns a cell into the usual spelling."""
    references: Callable[[str], Iterable[str | Reference | None]] = cited_works


def _kaken_names(cell: str) -> str:
    """Each line is "name employer, faculty, post (number)", and may end after any of these."""
    names = []
    for line in cell.splitlines():
        start = " ".join(_KAKEN_ASIDE.sub("", line).split(",")[0].split())
        words = start.split()[:2]
        if len(words) == 2 and _EMPLOYER.search(words[1]):
            words.pop()
        latin = _LATIN_NAME.match(start)
        names.append(latin[0] if latin else start if start.isascii() and "," not in line else " ".join(words))
    return "\n".join(names)


def _kaken_field(cell: str) -> str:
    """The first of such as 「小区分61030:知能情報学関連」, without its number."""
    return re.sub(r"^[小中大]区分\w*[:：]", "", cell.splitlines()[0])


def _researchmap_names(cell: str) -> str:
    r"""In "[Roe\, A.,Poe\, B.]" only a bare comma parts two people."""
    if _ESCAPED_COMMA not in cell:
        return cell
    return re.sub(r"(?<!\\),", "\n", cell.strip("[]")).replace(_ESCAPED_COMMA, ",")


def _dimensions_references(cell: str) -> list[str | Reference | None]:
    """Each is "[authors]|[ids]|journal|year|volume|issue|page|DOI|id|count", and has no title."""
    works = (work.split("|") for work in cell.split(";["))
    return [(find_doi(work[-3]) or work[-2]) for work in works if len(work) > 3]


RESEARCHMAP = TableService(
    "アクション名 アクションタイプ",
    {"authors.ja": "著者(翻訳者)(日本語)", "authors.en": "著者(翻訳者)(英語)", "type": "掲載種別",
     "year": "出版年月 発表年月日 開催年月日(From)"},
    {"authors": _researchmap_names, "type": researchmap.paper_type},
)  # fmt: skip

_SERVICES = {
    "Web of Science, tab-separated": TableService(
        "PT AU TI",
        {"title": "TI", "authors": "AU CA", "full_names": "AF", "venue": "SO CT", "language": "LA",
         "type": "DT", "keywords": "DE", "abstract": "AB", "references": "CR", "citations": "TC",
         "publisher": "PU", "year": "PY EA", "volume": "VL", "issue": "IS", "first_page": "BP",
         "last_page": "EP", "article_number": "AR", "doi": "DI", "ignore": "ID"},
        references=web_of_science.cited_references,
    ),
    "Web of Science, Excel": TableService(
        "PublicationType ArticleTitle SourceTitle",
        {"year": "PublicationYear EarlyAccessDate", "authors": "Authors GroupAuthors",
         "venue": "SourceTitle ConferenceTitle", "citations": "TimesCited,WoSCore TimesCited,AllDatabases",
         "ignore": "PublicationType DOILink"},
        references=web_of_science.cited_references,
    ),
    "Ovid": TableService(
        "ORN TI",
        {"title": "TI", "authors": "AU", "full_names": "FA", "venue": "JN", "citation": "SO", "abstract": "AB",
         "year": "YR DP", "volume": "VO VI", "issue": "IP", "pages": "PG", "doi": "DO", "keywords": "KW ID",
         "language": "LG", "type": "PT", "publisher": "PB"},
        {"title": bare_title},
    ),
    "EBSCO": TableService(
        "PLink",
        {"authors": "Author Contributors", "url": "PLink", "type": "Doctype DocTypes",
         "year": "PublicationDate CoverDate"},
        {"title": bare_title},
    ),
    "Embase": TableService(
        "Title AuthorNames Source",
        {"title": "Title OriginalTitle", "language": "ArticleLanguage", "publisher": "BookPublisher",
         "year": "PublicationYear DateOfPublication", "url": "FullTextLink EmbaseLink"},
    ),
    "Covidence": TableService("Covidence", {"ignore": "Tags"}),
    "Abstrackr": TableService("(internal)id (source)id", {"ignore": "Tags (internal)id (source)id"}),
    "Zotero": TableService("Key ItemType", {"ignore": "Session References Code"}),
    "RefWorks": TableService("TitlePrimary", {"venue": "PeriodicalFull TitleSecondary PeriodicalAbbrev"}),
    "OpenAlex": TableService(
        "display_name publication_year",
        {"title": "title display_name", "field": "primary_topic.subfield.display_name",
         "type_detail": "type_crossref primary_location.raw_type primary_location.source.type",
         "ignore": "keywords"},
    ),
    "Dimensions": TableService(
        "PublicationID PubYear",
        {"id": "PublicationID", "venue": "SourceTitle SourceTitle/AnthologyTitle AnthologyTitle",
         "pages": "Pagination", "url": "SourceLinkout DimensionsURL", "type": "PublicationType"},
        references=_dimensions_references,
    ),
    "Lens": TableService("LensID", {"id": "LensID", "url": "ExternalURL", "citations": "CitingWorksCount"}),
    "IEEE Xplore": TableService(
        "DocumentTitle DocumentIdentifier",
        {"citations": "ArticleCitationCount", "type": "DocumentIdentifier"},
        {"type": lambda cell: {"Conferences": "conference paper", "Chapters": "chapter", "Books": "book",
                               "Journals": "article", "Magazines": "article"}.get(cell.split()[-1], "")},
    ),
    "Springer Link": TableService(
        "ItemTitle ItemDOI",
        {"doi": "ItemDOI", "volume": "JournalVolume", "issue": "JournalIssue", "type": "ContentType"},
        {"authors": lambda cell: cell if "," in cell else _RUN_TOGETHER.sub("\n", cell)},
    ),
    "KAKEN": TableService(
        "研究課題名 研究課題/領域番号",
        {"authors": "研究代表者 領域代表者 特別研究員 外国人特別研究員 研究分担者", "field": "研究分野 審査区分"},
        {"authors": _kaken_names, "field": _kaken_field},
    ),
    "researchmap": RESEARCHMAP,
    "Google Scholar, and tables made from BibTeX": TableService("Volume Number", {"issue": "Issue Number"}),
}  # fmt: skip
_BY_SIGNS = {frozenset(map(spelling_key, each.signs.split())): each for each in _SERVICES.values()}
NO_SERVICE = TableService()


def service_of(headers: Collection[str]) -> TableService:
    keys = set(map(spelling_key, headers))
    return next((service for signs, service in _BY_SIGNS.items() if signs <= keys), NO_SERVICE)

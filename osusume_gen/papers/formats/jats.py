"""JATS articles, as J-STAGE takes and gives them. A text's language is its `xml:lang`, not its tag."""

from osusume_gen.papers.assemble import Draft
from osusume_gen.papers.author_lists import Author, WrittenName
from osusume_gen.papers.cited import cited_work
from osusume_gen.papers.formats.elements import (
    Element,
    children_by_name,
    first_text,
    language_tag,
    name_of,
    tagged,
    text_of,
)
from osusume_gen.papers.formats.xml_body import read_sections
from osusume_gen.papers.markup import tidy
from osusume_gen.papers.names import NameParts
from osusume_gen.papers.paper import Reference
from osusume_gen.papers.paper_types import read_type
from osusume_gen.papers.record import BadRecordError, Record
from osusume_gen.papers.tagged import Tagged

_NAMES = ("{*}name", "{*}string-name", "{*}collab")
_CITATIONS = ("{*}element-citation", "{*}mixed-citation", "{*}nlm-citation", "{*}citation")
_NOT_KEYWORDS = ("abbrev", "jel", "msc", "pacs", "class")
_LINK = "{http://www.w3.org/1999/xlink}href"


def record(article: Element) -> Record:
    meta = article.find("{*}front/{*}article-meta")
    if meta is None:
        raise BadRecordError("the article has no <article-meta>")
    parts = children_by_name(meta)

    def within(group: str, *names: str) -> list[Element]:
        return [found for part in parts.get(group, ()) for found in part.iter(*(f"{{*}}{n}" for n in names))]

    def text(*names: str) -> str:
        return first_text(part for name in names for part in parts.get(name, ()))

    addresses = [each for each in parts.get("self-uri", ()) if "://" in each.get(_LINK, "")]
    abstracts, restricted = _abstracts(parts.get("abstract", []), parts.get("trans-abstract", []))
    journal = article.find("{*}front/{*}journal-meta")
    return Draft(
        titles=tagged(within("title-group", "article-title", "trans-title")),
        subtitles=tagged(within("title-group", "subtitle", "trans-subtitle")),
        abstracts=abstracts,
        restricted=restricted,
        keywords=tagged(word for group in parts.get("kwd-group", ()) for word in _keywords(group)),
        authors=[_names(each) for each in within("contrib-group", "contrib") if _is_author(each)],
        more_authors=bool(within("contrib-group", "etal")),
        venues=([] if journal is None else tagged(journal.iter("{*}journal-title", "{*}trans-title")))
        or tagged(within("conference", "conf-name")),
        volume=text("volume"),
        issue=text("issue"),
        pages=text("fpage", "page-range", "elocation-id"),
        last_page=text("lpage"),
        publishers=[] if journal is None else tagged(journal.iter("{*}publisher-name")),
        language=language_tag(article),
        date=_year(parts.get("pub-date", [])),
        doi=first_text(each for each in parts.get("article-id", ()) if each.get("pub-id-type") == "doi"),
        url=next((each.get(_LINK) for each in sorted(addresses, key=_is_pdf)), None),
        links=[("pdf", each.get(_LINK)) for each in addresses if _is_pdf(each)],
        type=_type(article, within("article-categories", "subject")),
        references=[_reference(ref) for back in article.iterfind("{*}back") for ref in back.iter("{*}ref")],
        sections=read_sections(article.find("{*}body")),
    ).record(tidy)


def _abstracts(originals: list[Element], translations: list[Element]) -> tuple[list[Tagged], list[Tagged]]:
    """The free and the restricted. J-STAGE allows its flag only on <abstract>, so it covers translations."""
    free: list[Tagged] = []
    restricted: list[Tagged] = []
    flags = " ".join(each.get("specific-use", "") for each in originals)
    for abstract in sorted(originals + translations, key=lambda each: "abstract-type" in each.attrib):
        for heading in abstract.findall("{*}title"):
            heading.clear(keep_tail=True)
        own = abstract.get("specific-use", "")
        flag = own if "secondary-" in own else flags
        (restricted if "secondary-disallow" in flag else free).extend(tagged([abstract]))
    return free, restricted


def _keywords(group: Element) -> list[Element]:
    return (
        []
        if group.get("kwd-group-type", "").lower().startswith(_NOT_KEYWORDS)
        else list(group.iter("{*}kwd"))
    )


def _is_author(contrib: Element) -> bool:
    is_member = next(contrib.iterancestors("{*}collab"), None) is not None
    return contrib.get("contrib-type", "author").lower() in ("author", "corresp") and not is_member


def _is_pdf(address: Element) -> bool:
    return "pdf" in address.get("content-type", "").lower() or address.get(_LINK, "").endswith("pdf")


def _names(contrib: Element) -> Author:
    names = list(contrib.iter("{*}collab")) or contrib.iter(*_NAMES)
    ids = contrib.iterfind("{*}contrib-id")
    orcid = first_text(each for each in ids if each.get("contrib-id-type", "").lower() == "orcid")
    return [_name(name, orcid) for name in names]


def _name(name: Element, orcid: str) -> WrittenName:
    tag = language_tag(name)
    if name_of(name) == "collab":
        return WrittenName(text_of(name), body=True, tag=tag)
    stated = {name_of(part): text_of(part) for part in name}
    if "surname" not in stated and "given-names" not in stated:
        return WrittenName(text_of(name), tag=tag, orcid=orcid)
    parts = NameParts(
        stated.get("surname", ""), stated.get("given-names", ""), suffix=stated.get("suffix", "")
    )
    return WrittenName(parts=parts, tag=tag, orcid=orcid)


def _year(dates: list[Element]) -> str:
    """That of the issue. Back numbers go online decades later."""
    printed = ("ppub", "print", "collection")
    dates = sorted(dates, key=lambda date: not any(value in printed for value in date.attrib.values()))
    years = (text_of(date.find("{*}year")) or date.get("iso-8601-date") or text_of(date) for date in dates)
    return next(filter(None, years), "")


def _type(article: Element, headings: list[Element]) -> str | None:
    """Societies mark their surveys by the section heading more often than by `article-type`."""
    kinds = (read_type(text_of(heading)) for heading in headings)
    return next((kind for kind in kinds if kind in ("survey", "tutorial")), article.get("article-type"))


def _reference(ref: Element) -> Reference | None:
    citation = next(ref.iter(*_CITATIONS), ref)
    parts = {name_of(part): part for part in reversed(citation)}
    kind = citation.get("publication-type")
    # <source> is a book's own title, but an article's journal.
    is_book = kind in ("book", "thesis", "report") or not (kind or "volume" in parts or "fpage" in parts)
    names = ("article-title", "chapter-title", "part-title", "data-title", *(["source"] if is_book else []))
    title = first_text(parts[name] for name in names if name in parts)
    links = (each.get(_LINK) or text_of(each) for each in citation.iter("{*}pub-id", "{*}uri", "{*}ext-link"))
    # Only a mixed citation has spaces between its parts.
    text = text_of(citation) if "mixed" in name_of(citation) else " ".join(map(str, citation.itertext()))
    return cited_work(text, title=title, date=text_of(parts.get("year")), doi=" ".join(links))

"""PubMed's and EndNote's XML. Each says what its tagged text says, so it is read as those tags."""

from collections.abc import Iterator, Mapping

from osusume_gen.papers.formats.elements import Element, text_of
from osusume_gen.papers.formats.tag_vocabularies import ENDNOTE, MEDLINE
from osusume_gen.papers.formats.tags import Tags
from osusume_gen.papers.markup import tidy
from osusume_gen.papers.record import Record

_OF_A_CITATION = {
    "PMID": "PMID",
    "KeywordList/Keyword": "OT",
    "MeshHeadingList/MeshHeading/DescriptorName": "MH",
    "MedlineJournalInfo/MedlineTA": "TA",
}
# A book's document has these itself, where a journal's citation has them in <Article>.
_OF_AN_ARTICLE = {
    "ArticleTitle": "TI",
    "VernacularTitle": "TT",
    "Language": "LA",
    "Journal/Title": "JT",
    "Journal/JournalIssue/Volume": "VI",
    "Journal/JournalIssue/Issue": "IP",
    "Journal/JournalIssue/PubDate/Year": "DP",
    "Journal/JournalIssue/PubDate/MedlineDate": "DP",
    "ArticleDate/Year": "DEP",
    "Pagination/MedlinePgn": "PG",
    "PublicationTypeList/PublicationType": "PT",
    "ELocationID[@EIdType='doi']": "AID",
}
_OF_A_BOOK = {"BookTitle": "BTI", "PubDate/Year": "DP", "Publisher/PublisherName": "PB"}
_OF_ENDNOTE = {
    "titles/title": "T",
    "titles/translated-title": "Q",
    "titles/secondary-title": "J",
    "periodical/full-title": "B",
    "contributors/authors/author": "A",
    "abstract": "X",
    "keywords/keyword": "K",
    "volume": "V",
    "number": "N",
    "issue": "N",
    "pages": "P",
    "publisher": "I",
    "language": "G",
    "dates/year": "D",
    "dates/pub-dates/date": "8",
    "label": "F",
    "electronic-resource-num": "R",
    "urls/related-urls/url": "U",
    "urls/web-urls/url": "U",
    "urls/pdf-urls/url": ">",
    "work-type": "9",
}
_SCRIPTS = {"superscript": "sup", "subscript": "sub"}


def pubmed_record(element: Element) -> Record:
    return MEDLINE.record(Tags(_pubmed_pairs(element)), tidy)


def is_endnote_record(element: Element) -> bool:
    return element.find("titles/title") is not None or element.find("ref-type") is not None


def endnote_record(element: Element) -> Record:
    for style in list(element.iter("style")):
        style.tag = next(
            (_SCRIPTS[face] for face in style.get("face", "").split() if face in _SCRIPTS), "style"
        )
    kinds = [("0", kind.get("name", "")) for kind in element.iterfind("ref-type")]
    return ENDNOTE.record(Tags([*kinds, *_pairs(element, _OF_ENDNOTE)]))


def _pairs(element: Element, tags: Mapping[str, str]) -> list[tuple[str, str]]:
    return [(tag, text_of(found)) for path, tag in tags.items() for found in element.iterfind(path)]


def _pubmed_pairs(element: Element) -> Iterator[tuple[str, str]]:
    for citation in element.iterchildren("MedlineCitation", "BookDocument"):
        article = next(citation.iterchildren("Article"), citation)
        yield from _pairs(citation, _OF_A_CITATION) + _pairs(article, _OF_AN_ARTICLE)
        yield from (("AB", _abstract(each)) for each in article.iterchildren("Abstract"))
        yield from (("OAB", _abstract(each)) for each in citation.iterchildren("OtherAbstract"))
        for book in citation.iterchildren("Book"):
            yield from _pairs(book, _OF_A_BOOK)
            yield "PT", "book" if citation.find("ArticleTitle") is None else "chapter"
        for names in article.findall("AuthorList") or citation.findall("Book/AuthorList"):
            if names.get("Type") != "editors":
                yield from _authors(names)
    yield from _pairs(element, {"*/ArticleIdList/ArticleId[@IdType='doi']": "AID"})
    for cited in element.iter("Reference"):
        doi = text_of(cited.find("ArticleIdList/ArticleId[@IdType='doi']"))
        yield "Reference", text_of(cited.find("Citation")) + (doi and f" doi:{doi}")


def _abstract(element: Element) -> str:
    """Each part after its heading, as in MEDLINE's text."""
    parts = (
        (part.get("Label", "UNLABELLED"), text_of(part)) for part in element.iterchildren("AbstractText")
    )
    return " ".join(text if label == "UNLABELLED" else f"{label}: {text}" for label, text in parts if text)


def _authors(names: Element) -> Iterator[tuple[str, str]]:
    for author in names.iterchildren("Author"):
        if author.get("ValidYN") == "N":  # a misspelling that an erratum has put right
            continue
        parts = {part.tag: text_of(part) for part in author if part.tag != "AffiliationInfo"}
        given = parts.get("ForeName") or parts.get("Initials")
        yield "FAU", ", ".join(filter(None, (parts.get("LastName"), given, parts.get("Suffix"))))
        yield "CN", parts.get("CollectiveName", "")
        for orcid in author.iterchildren("Identifier"):
            yield "AUID", f"{orcid.get('Source')}: {text_of(orcid)}"
    if names.get("CompleteYN") == "N":
        yield "FAU", "et al."

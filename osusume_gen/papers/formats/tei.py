"""TEI as GROBID makes it from a PDF. Any part may be missing or empty."""

from osusume_gen.papers.assemble import Draft
from osusume_gen.papers.author_lists import Author, WrittenName
from osusume_gen.papers.cited import cited_work
from osusume_gen.papers.formats.elements import Element, first_text, language_tag, text_of
from osusume_gen.papers.formats.xml_body import read_sections
from osusume_gen.papers.markup import tidy
from osusume_gen.papers.names import NameParts
from osusume_gen.papers.paper import Reference
from osusume_gen.papers.record import BadRecordError, BodyRecord, Record
from osusume_gen.papers.tagged import untagged
from osusume_gen.papers.values import find_year

_FILE = "teiHeader/fileDesc"
_WORK = f"{_FILE}/sourceDesc/biblStruct"
_IMPRINT = f"{_WORK}/monogr/imprint"


def record(tei: Element) -> Record:
    def texts(*paths: str) -> list[str]:
        return list(filter(None, map(text_of, _find(tei, *paths))))

    sections = read_sections(next(iter(_find(tei, "text/body")), None))
    titles = texts(f"{_FILE}/titleStmt/title", f"{_WORK}/analytic/title")
    doi = first_text(_find(tei, f"{_WORK}/idno[@type='DOI']", f"{_WORK}/analytic/idno[@type='DOI']"))
    if not titles:
        if doi and sections:
            return BodyRecord(title={}, doi=doi, sections=sections)
        raise BadRecordError("GROBID found no title in this paper; write it in the <title> of <titleStmt>")
    pages = _find(tei, f"{_IMPRINT}/biblScope[@unit='page']")
    keywords = "teiHeader/profileDesc/textClass/keywords"
    # The languages that GROBID states are guesses for the whole file, so each text speaks for itself.
    found = Draft(
        titles=untagged(titles),
        abstracts=untagged(texts("teiHeader/profileDesc/abstract")),
        keywords=untagged(texts(f"{keywords}/term") or texts(keywords)),
        authors=list(filter(None, map(_names, _find(tei, f"{_WORK}/analytic/author")))),
        venues=untagged(texts(f"{_WORK}/monogr/title[@level='j']", f"{_WORK}/monogr/title")[:1]),
        volume=first_text(_find(tei, f"{_IMPRINT}/biblScope[@unit='volume']")),
        issue=first_text(_find(tei, f"{_IMPRINT}/biblScope[@unit='issue']")),
        pages=pages[0].get("from") or text_of(pages[0]) if pages else None,
        last_page=pages[0].get("to") if pages else None,
        publishers=untagged(texts(f"{_FILE}/publicationStmt/publisher", f"{_IMPRINT}/publisher")[:1]),
        language=language_tag(next(iter(_find(tei, "text", "teiHeader")), None)),
        date=_year(_find(tei, f"{_IMPRINT}/date", f"{_FILE}/publicationStmt/date")),
        doi=doi,
        references=map(_reference, _find(tei, "text/back//listBibl/biblStruct")),
        sections=sections,
    ).record(tidy)
    found.is_extracted = True
    return found


def _find(element: Element, *paths: str) -> list[Element]:
    """In the order of the paths, whatever the namespace."""
    return [found for path in paths for found in element.iterfind(path, {"": "*"})]


def _names(author: Element) -> Author:
    """An <author> may hold only an affiliation that GROBID could give to nobody."""
    given = " ".join(map(text_of, _find(author, "persName/forename")))
    family = first_text(_find(author, "persName/surname"))
    orcid = first_text(_find(author, "idno[@type='ORCID']"))
    if family:
        suffix = first_text(_find(author, "persName/genName"))
        return [WrittenName(parts=NameParts(family, given, suffix=suffix), orcid=orcid)]
    whole = first_text(_find(author, "persName")) or tidy(author.text or "")
    return [WrittenName(given or whole, orcid=orcid)] if whole else []


def _year(dates: list[Element]) -> str:
    """A date that is none, such as a misread line of the PDF, is left out."""
    years = (find_year(date.get("when") or text_of(date)) for date in dates)
    return str(next(filter(None, years), ""))


def _reference(cited: Element) -> Reference | None:
    # The title of a <monogr> is a book's own, but else that of the journal or the proceedings.
    in_another = bool(_find(cited, "analytic"))
    return cited_work(
        first_text(_find(cited, "note[@type='raw_reference']")),
        title=first_text(_find(cited, "analytic/title" if in_another else "monogr/title[@level='m']")),
        date=_year(_find(cited, "monogr/imprint/date")),
        doi=first_text(_find(cited, ".//idno[@type='DOI']")),
    )

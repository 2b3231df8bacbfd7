"""What each service means by its tags."""

import re

from osusume_gen.papers.details import find_orcid
from osusume_gen.papers.formats.tags import Fields, Tags, Vocabulary
from osusume_gen.papers.markup import tidy

_TIMES_CITED = re.compile(r"(?:Cited By(?: \(since \d+\))?|Times Cited[\w ]{0,40}) ?:\s*(\d+)")
_SCOPUS_REFERENCES = re.compile(r"(?:^|; )References: ")
_EBSCO_LANGUAGE = re.compile(r" \([A-Z][a-z]+\)(?= \[ABSTRACT FROM)")
# Ovid joins paragraphs with a comma.
_OVID_PARAGRAPH = re.compile(r"(?<=[.?]), (?=[A-Z][A-Za-z ,/&()]{2,50}\??:|Copyright|\(C\))")
_OVID_SOURCE = re.compile(
    r"(?P<venues>.+?)(?:\. (?:Conference: .*\. )?(?:Vol\.? ?)?| (?:[A-Z][a-z]+(?:/\w+)? (?:\d\d?, )?)?\d{4}; ?)"
    r"(?P<volume>\d+)(?= ?[(:,;]|$)(?: ?\((?P<issue>[^()]+)\))?"
    r"(?:(?::|.{0,30}?\bpp\.? )(?P<pages>\w+(?:-\w+)?))?"
)
_OVID_AFTER_NAME = re.compile(r" \[.*| [\d*+][\d,*+ ]{0,40}$|,? (?:MD|PhD|Ph\.D\.|MPH|MSc|RN)\b.*")
_OVID_GENRE = re.compile(r"(?<=[.?])\s+\[[A-Z][a-z]+(?: [a-z]+)?\](?: \[\d+ refs\])?\.?$")


def _ris(tags: Tags) -> Fields:
    """RIS has no tag for references or counts. Scopus puts them in a note, and Ovid's PsycInfo in M1."""
    database, notes = tags.text("DB+DP+L2").lower(), tags.values("N1")
    cited = tags.values("M1") if "psycinfo" in database else []
    is_thesis = tags.text("TY") == "THES" and "ProQuest Dissertations" in tags.text("JF+T2+JO")
    return {
        "references": [text for text in cited if text.count(" ") > 3],
        "reference_lists": [
            text for note in notes for text in _SCOPUS_REFERENCES.split(note, maxsplit=1)[1:]
        ],
        "citations": _TIMES_CITED.findall("\n".join(notes)),
        "abstracts": _ovid_paragraphs(tags.values("AB N2")) if "ovid" in database else [],
        "keywords": [word.replace("eppi-reviewer", "") for word in tags.values("KW")],
        "venues": tags.values("PB") if is_thesis else [],
        **(_ebsco(tags) if "ebscohost" in database else {}),
    }


def _ebsco(tags: Tags) -> Fields:
    """Beside a journal's name, T2 is the title in English. Each of two abstracts ends in its language."""
    abstracts = {"abstracts": [_EBSCO_LANGUAGE.sub("", text) for text in tags.values("AB N2")]}
    journals = tags.values("JF+JO")
    if tags.text("TY") != "JOUR" or not journals or tags.text("T2").lower() in tags.text("JF+JO").lower():
        return abstracts
    return abstracts | {"titles": tags.values("TI+T1+TT+T2"), "venues": journals}


def _medline(tags: Tags) -> Fields:
    """An author's id follows the name, and a body has its place among the persons."""
    person = "FAU" if tags.values("FAU") else "AU"
    authors: list[str] = []
    orcids = []
    for tag, value in tags.pairs:
        if tag in (person, "CN") or (tag, value) == ("AU", "et al."):
            authors.append(value)
        elif tag == "AUID" and authors and value.startswith("ORCID"):
            orcids.append(f"{authors[-1]}; {value}")
    places = [tidy(value) for value in tags.values("LID+AID")]
    in_pubmed = [f"https://pubmed.ncbi.nlm.nih.gov/{number}/" for number in tags.values("PMID")]
    return {
        "authors": authors,
        "orcids": orcids,
        "doi": [place.removesuffix(" [doi]") for place in places if place.endswith("[doi]")],
        "article_number": [place for place in places if place.isalnum()],
        "url": in_pubmed or [place for place in places if place.startswith("http")],
        "type": ["article"] if tags.values("JT TA") else [],
    }


def _web_of_science(tags: Tags) -> Fields:
    kinds = {"J": "article", "C": "conference paper", "B": "book", "P": "patent"}
    is_part = tags.text("PT") == "B" and tidy(tags.text("SO")).lower() not in (
        "",
        tidy(tags.text("TI")).lower(),
    )
    ids = (entry.rpartition("/") for entry in tidy(tags.text("OI")).split("; "))
    return {
        "type": [] if is_part else [kinds.get(tags.text("PT"), "")],
        "authors": tags.values("AF AU") + tags.values("CA"),
        "orcids": [f"{name}; ORCID: {number}" for name, _, number in ids if find_orcid(number)],
        "article_number": [number.split()[-1] for number in tags.values("AR")],  # "ARTN 12", "UNSP 12"
    }


def _ovid(tags: Tags) -> Fields:
    """The journal and the numbers stand only in a citation, whose style differs from database to database."""
    source = tidy(tags.text("SO"))[:1000]
    parts = match.groupdict() if (match := _OVID_SOURCE.match(source)) else {"venues": source.split(". ")[0]}
    names = (name for value in tags.values("FA AU") for name in re.split(r";\s(?![^\[]{0,99}\])|\n", value))
    return {
        **{field: [value] for field, value in parts.items() if value},
        "titles": [_OVID_GENRE.sub("", title) for title in tags.values("TI+OT")],
        "authors": [_OVID_AFTER_NAME.sub("", name) if "," in name else name for name in names],
        "abstracts": _ovid_paragraphs(tags.values("AB")),
    }


def _ovid_paragraphs(abstracts: list[str]) -> list[str]:
    return [_OVID_PARAGRAPH.sub(" ", abstract) for abstract in abstracts]


RIS = Vocabulary(
    {
        "titles": "TI+T1+TT CT+BT",
        "abstracts": "AB N2",
        "authors": "AU A1",
        "orcids": "AI",
        "venues": "JF+T2+JO+BT+JA+J2",
        "volume": "VL VO",
        "issue": "IS",
        "pages": "SP",
        "last_page": "EP",
        "article_number": "C7",
        "publisher": "PB PU",
        "language": "LA",
        "date": "PY+Y1",
        "other_dates": "DA",
        "key": "ID",
        "doi": "DO DI",
        "perhaps_doi": "L3+M3+L1+L2",
        "url": "UR",
        "pdf": "L1",
        "type": "TY",
        "type_details": "M3+PT",
        "untitled_references": "CR",
    },
    by_line=(
        "authors",
        "keywords",
        "orcids",
        "publisher",
        "doi",
        "url",
        "pdf",
        "type",
        "untitled_references",
    ),
    particular=_ris,
)
MEDLINE = Vocabulary(
    {
        "titles": "TI+TT BTI",
        "abstracts": "AB",
        "other_abstracts": "OAB",
        "keywords": "OT",
        "headings": "MH",
        "bodies": "CN",
        "venues": "JT TA BTI",
        "volume": "VI",
        "issue": "IP",
        "pages": "PG",
        "publisher": "PB",
        "language": "LA",
        "date": "DP",
        "other_dates": "DEP",
        "perhaps_doi": "AID+LID",
        "type_details": "PT",
        "references": "Reference",  # only PubMed's XML has them
    },
    particular=_medline,
)
WEB_OF_SCIENCE = Vocabulary(
    {
        "titles": "TI",
        "abstracts": "AB",
        "keywords": "DE",  # those in ID are a program's choice
        "bodies": "CA",
        "venues": "SO CT",
        "volume": "VL",
        "issue": "IS",
        "pages": "BP",
        "last_page": "EP",
        "publisher": "PU",
        "language": "LA",
        "date": "PY",
        "other_dates": "PD+EA",
        "doi": "DI",
        "type_details": "DT",
        "citations": "TC",
        "untitled_references": "CR",
    },
    by_line=("authors", "bodies", "untitled_references"),
    particular=_web_of_science,
)
ENDNOTE = Vocabulary(
    {
        "titles": "T+Q",
        "abstracts": "X",
        "keywords": "K",
        "authors": "A",
        "venues": "J+B S",
        "volume": "V",
        "issue": "N",
        "pages": "P",
        "publisher": "I",
        "language": "G",
        "date": "D",
        "other_dates": "8",
        "key": "F",
        "doi": "R",
        "perhaps_doi": "U",
        "url": "U",
        "pdf": ">",
        "type": "0",
        "type_details": "9",
    },
    by_line=("authors", "keywords", "perhaps_doi", "url", "pdf", "type"),
)
REFWORKS = Vocabulary(
    {
        "titles": "T1+OT",
        "abstracts": "AB",
        "keywords": "K1",
        "authors": "A1",
        "venues": "JF+T2+JO",
        "volume": "VO",
        "issue": "IS",
        "pages": "SP",
        "last_page": "OP",
        "publisher": "PB",
        "language": "LA",
        "date": "YR",
        "other_dates": "FD",
        "doi": "DO",
        "perhaps_doi": "UL+LK",
        "url": "UL LK",
        "type": "RT",
    },
    by_line=("authors", "keywords", "doi", "url", "type"),
)
OVID = Vocabulary(
    {
        "keywords": "KW+ID",
        "headings": "MH SH",
        "orcids": "AI",
        "publisher": "PB",
        "language": "LG",
        "date": "YR",
        "other_dates": "DP+SO",
        "perhaps_doi": "DO+DI",
        "type_details": "PT+DT",
    },
    by_line=("keywords", "headings", "orcids", "perhaps_doi", "type_details"),
    particular=_ovid,
)
COCHRANE = Vocabulary(
    {
        "titles": "TI",
        "abstracts": "AB",
        "headings": "KY",
        "authors": "AU",
        "venues": "SO",
        "volume": "VL",
        "issue": "NO",
        "pages": "PG",
        "publisher": "PB",
        "date": "YR",
        "doi": "DOI",
        "url": "US",
        "type_details": "PT",
    },
    by_line=("url",),
)

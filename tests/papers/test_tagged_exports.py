"""One made-up paper as each service exports it, and the oddities of each."""

import io
import random
import zipfile

import pytest

from osusume_gen.errors import InputError
from osusume_gen.papers.formats.web_of_science import cited_reference
from osusume_gen.papers.paper import Reference
from osusume_gen.papers.paper_types import read_type
from osusume_gen.papers.subject_headings import subjects

ORCID = "0000-0002-1825-0097"
PAPER = {
    "title": {"en": "Sleep in ferry crews"},
    "abstract": {"en": "AIM: We timed sleep. RESULTS: Crews slept less at sea."},
    "keywords": {"en": ["Shift work", "Sleep, REM"]},
    "year": 2020,
    "venue": "Harbour Medicine",
    "volume": "12",
    "issue": "3",
    "pages": "145–149",
    "doi": "10.5555/hm.1",
    "type": "survey",
}
EXPORTS = {
    "medline.nbib": f"""\
PMID- 99000001
IS  - 0000-0000 (Print)
VI  - 12
IP  - 3
DP  - 2020 Feb-Mar
TI  - [Sleep in ferry
      crews].
PG  - 145-9
LID - S0000 [pii]
LID - 10.5555/hm.1
      [doi]
AB  - AIM: We timed sleep.
      RESULTS: Crews slept less at sea.
FAU - Varga, Ilka
AU  - Varga I
AUID- ORCID: {ORCID}
FAU - Holm, Per
AU  - Holm P
PT  - Journal Article
PT  - Review
TA  - Harb Med
JT  - Harbour Medicine
MH  - Humans
MH  - *Sleep, REM/drug effects/*physiology
OT  - Shift work
""",
    "savedrecs.txt": f"""\
FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Varga, I
   Holm, P
AF Varga, Ilka
   Holm, Per
TI Sleep in ferry
   crews
SO Harbour Medicine
DT Review; Early Access
DE Shift
   work; Sleep, REM
ID FATIGUE
AB AIM: We timed sleep.
   RESULTS: Crews slept less at sea.
OI Varga, Ilka/{ORCID}; Holm, Per/
CR Oda R, 2015, HARB STUD, V12, P45, DOI 10.5555/hs.2
   Roe A, 1999, TIDES
TC 7
EA FEB 2020
VL 12
IS 3
BP 145
EP 149
DI 10.5555/hm.1
ER

EF
""",
    "endnote.enw": """\
%0 Journal Article
%A Varga, Ilka
%A Holm, Per
%T Sleep in ferry crews
%B Harbour Medicine
%D 2020
%V 12
%N 3
%P 145-149
%9 Review
%R 10.5555/hm.1
%K Shift work
Sleep, REM
%X AIM: We timed sleep.
RESULTS: Crews slept less at sea.
""",
    "refworks.txt": """\
Refworks Export Tagged Format

RT Journal Article
A1 Varga,Ilka
A1 Holm,Per
T1 Sleep in ferry crews
JF Harbour Medicine
JO Harb.Med.
YR 2020
FD Feb
VO 12
IS 3
SP 145
OP 149
K1 Shift work
K1 Sleep, REM
AB AIM: We timed sleep.
RESULTS: Crews slept less at sea.
DO 10.5555/hm.1
""",
    "ovid.txt": """\
<1. >
VN  - Ovid Technologies
AU  - Varga I
AU  - Holm P
FA  - Varga, Ilka
FA  - Holm, Per
TI  - Sleep in ferry crews. [Review]
SO  - Harbour Medicine. 12(3):145-9, 2020 Feb.
MH  - Humans
MH  - *Sleep, REM/ph [Physiology]
KW  - Shift work
IS  - 0000-0000
DO  - https://dx.doi.org/10.5555/hm.1
PT  - Journal Article
PT  - Review
AB  - AIM: We timed sleep., RESULTS: Crews slept less at sea.

Link to the Ovid Full Text or citation: https://example.org/1
""",
    "cochrane.txt": """\
Record #1 of 2
ID: CN-00000001
AU: Varga, Ilka
AU: Holm, Per
TI: Sleep in ferry crews
SO: Harbour Medicine
YR: 2020
VL: 12
NO: 3
PG: 145\u2010149
PT: Journal article; Review
KY: *Shift work; Humans; Sleep, REM [*physiology, drug effects]
DOI: 10.5555/hm.1
AB: AIM: We timed sleep.
RESULTS: Crews slept less at sea.
US: https://example.org/1
""",
    "cochrane.ris": """\
Record #1 of 2
Provider: A publisher

TY  -  JOUR
AU  -  Varga, Ilka
AU  -  Holm, Per
TI  -  Sleep in ferry crews.
JA  -  Harbour Medicine
PY  -  2020
VL  -  12
IS  -  3
SP  -  145\u2010149
M3  -  Journal: Review
KW  -  Shift work
KW  -  Sleep, REM [*physiology]
KW  -  Female
DO  -  10.5555/hm.1
AB  -  AIM: We timed sleep. RESULTS: Crews slept less at sea.
ER  -
""",
    "pubmed.xml": f"""\
<?xml version="1.0"?>
<!DOCTYPE PubmedArticleSet SYSTEM "pubmed.dtd">
<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>99000001</PMID><Article>
<Journal><JournalIssue><Volume>12</Volume><Issue>3</Issue>
<PubDate><MedlineDate>2020 Feb-Mar</MedlineDate></PubDate></JournalIssue><Title>Harbour Medicine</Title></Journal>
<ArticleTitle>Sleep in <i>ferry</i> crews.</ArticleTitle><Pagination><MedlinePgn>145-9</MedlinePgn></Pagination>
<Abstract><AbstractText Label="AIM">We timed sleep.</AbstractText>
<AbstractText Label="RESULTS">Crews slept less at sea.</AbstractText>
<CopyrightInformation>The authors.</CopyrightInformation></Abstract>
<AuthorList><Author><LastName>Varga</LastName><ForeName>Ilka</ForeName>
<Identifier Source="ORCID">{ORCID}</Identifier></Author>
<Author ValidYN="N"><LastName>Hlom</LastName><ForeName>Per</ForeName></Author>
<Author><LastName>Holm</LastName><ForeName>Per</ForeName></Author></AuthorList>
<PublicationTypeList><PublicationType>Review</PublicationType></PublicationTypeList></Article>
<MeshHeadingList><MeshHeading><DescriptorName>Sleep, REM</DescriptorName>
<QualifierName>physiology</QualifierName></MeshHeading></MeshHeadingList>
<KeywordList><Keyword>Shift work</Keyword></KeywordList></MedlineCitation>
<PubmedData><ArticleIdList><ArticleId IdType="doi">10.5555/hm.1</ArticleId></ArticleIdList>
<ReferenceList><Reference><Citation>Oda R, Roe A. Tides in small harbours. Harb Stud. 2015;12:45.</Citation>
<ArticleIdList><ArticleId IdType="doi">10.5555/hs.2</ArticleId></ArticleIdList></Reference></ReferenceList>
</PubmedData></PubmedArticle></PubmedArticleSet>
""",
    "endnote.xml": """\
<xml><records><record><ref-type name="Journal Article">17</ref-type>
<contributors><authors><author><style face="normal">Varga, Ilka</style></author><author>Holm, Per</author></authors>
<secondary-authors><author>Roe, Ada</author></secondary-authors></contributors>
<titles><title><style>Sleep in </style><style face="italic">ferry</style><style> crews</style></title>
<secondary-title>Harbour Medicine</secondary-title></titles>
<pages>145-149</pages><volume>12</volume><number>3</number><dates><year>2020</year></dates>
<keywords><keyword>Shift work</keyword><keyword>Sleep, REM</keyword></keywords>
<abstract>AIM: We timed sleep.&#xD;RESULTS: Crews slept less at sea.</abstract><work-type>Review</work-type>
<electronic-resource-num>10.5555/hm.1</electronic-resource-num></record></records></xml>
""",
}
TEXTS = [name for name in EXPORTS if not name.endswith(".xml")]


def names(paper):
    return [author["en"] for author in paper["authors"]]


@pytest.mark.parametrize("name", EXPORTS)
def test_each_export_gives_the_same_paper(shelf, name):
    paper = shelf.one(name, EXPORTS[name])
    wanted = PAPER | ({"type": "article"} if name == "refworks.txt" else {})
    assert {key: paper.get(key) for key in wanted} == wanted
    assert names(paper) == ["Ilka Varga", "Per Holm"]
    assert (paper["authors"][0].get("orcid") == ORCID) == (ORCID in EXPORTS[name])


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize(("saved_as", "line_end"), [("a.ris", "\r\n"), ("a.txt", "\r"), ("a", "\n\n")])
def test_joined_files_read_under_any_name_and_line_end(shelf, name, saved_as, line_end):
    second = EXPORTS[name].replace("ferry", "tugboat").replace("hm.1", "hm.2").replace("99000001", "99000002")
    papers = shelf.read(saved_as, f"\ufeff{EXPORTS[name]}\n\ufeff{second}".replace("\n", line_end))
    assert [(paper["abstract"], len(paper["authors"])) for paper in papers] == [(PAPER["abstract"], 2)] * 2


@pytest.mark.parametrize("name", EXPORTS)
def test_a_damaged_export_is_read_or_refused_with_a_message(shelf, name):
    chance = random.Random(name)
    outcomes = set()
    for _ in range(25):
        lines = [line[: chance.choice([3, 9, *[999] * 8])] for line in EXPORTS[name].split("\n")]
        kept = [line for line in lines if chance.random() < 0.9]
        try:
            outcomes.add(len(shelf.read(name, "\n".join(kept))))
        except InputError as error:
            outcomes.add(str(error).partition(":")[0])
    assert outcomes <= {0, 1, name}


@pytest.mark.parametrize("name", ["medline.nbib", "ovid.txt", "cochrane.ris"])
@pytest.mark.parametrize("tag", ["AB\xa0\xa0-\xa0", "AB  – "])
def test_a_tag_that_a_word_processor_has_changed_is_still_one(shelf, name, tag):
    assert shelf.one(name, EXPORTS[name].replace("AB  - ", tag))["abstract"] == PAPER["abstract"]


def test_references_and_counts(shelf):
    paper = shelf.one("a.txt", EXPORTS["savedrecs.txt"])
    assert paper["citations"] == 7
    assert paper["references"] == [
        {"title": "Oda R, 2015, HARB STUD, V12, P45", "year": 2015, "doi": "10.5555/hs.2"},
        {"title": "Roe A, 1999, TIDES", "year": 1999},
    ]
    cited = {"title": "Tides in small harbours", "year": 2015, "doi": "10.5555/hs.2"}
    assert shelf.one("a.xml", EXPORTS["pubmed.xml"])["references"] == [cited]
    note = "N1  - Cited By :4\nN1  - References: Oda, R., Tides in harbours (2015) Harb Stud, 12;\n"
    note += "Roe, A., Silt in canals"
    paper = shelf.one("a.ris", f"TY  - JOUR\nTI  - T\n{note} (1999) Harb Stud, 2\nER  -\n")
    assert paper["citations"] == 4
    assert [cited["title"] for cited in paper["references"]] == ["Tides in harbours", "Silt in canals"]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "Oda R, 2015, J, V1, DOI [10.5555/a, DOI 10.5555/A]",
            Reference("Oda R, 2015, J, V1", 2015, "10.5555/a"),
        ),
        ("Oda R, 2015, HARB STUD, DOI DOI 10.5555/a", Reference(None, 2015, "10.5555/a")),
        ("[Anonymous], 2001, PORT HDB", Reference("2001, PORT HDB", 2001)),
        ("[Anonymous], 2001, THESIS", None),
        ("[Anonymous]", None),
    ],
)
def test_web_of_science_references(text, wanted):
    assert cited_reference(text) == wanted


def test_medline_keeps_a_body_in_its_place_and_reads_old_records_and_books(shelf):
    old = "PMID- 1\nTI  - Silt in the U.S.\nAU  - Varga IK\nCN  - SILT\nAU  - Holm P\nMH  - Sleep, REM\nTA  - Harb\n"
    paper = shelf.one("a.nbib", old + "PT  - Letter\nPT  - Retracted Publication\n")
    assert (paper["title"], paper["type"]) == ({"en": "Silt in the U.S."}, "retracted")
    assert names(paper) == ["IK Varga", "SILT", "P Holm"]
    assert paper["keywords"] == {"en": ["Sleep, REM"]}
    book = "<Book><BookTitle>Ports</BookTitle><PubDate><Year>2001</Year></PubDate></Book>"
    document = f"<BookDocument>{book}<ArticleTitle>Silt</ArticleTitle></BookDocument>"
    paper = shelf.one("a.xml", f"<PubmedBookArticle>{document}</PubmedBookArticle>")
    assert (paper["venue"], paper["year"], paper["type"]) == ("Ports", 2001, "chapter")


@pytest.mark.parametrize(
    ("source", "pages"),
    [
        ("Harbour Medicine. 12(3):145-9, 2020 Feb.", "145–149"),
        ("Harbour Medicine. 12 (3) (pp 145-149), 2020. Date of Publication: 2020.", "145–149"),
        ("Harbour Medicine. Conference: 2nd Meeting. Spain. 12 (3) (no pagination), 2020.", None),
        ("Harbour Medicine. Vol.12(3), 2020, pp. 145-149.", "145–149"),
        ("Harbour Medicine May/June 2020;12(3):145-149", "145–149"),
    ],
)
def test_ovids_styles_of_source(shelf, source, pages):
    paper = shelf.one("a.ovd", f"<1>\nTI  - T\nAU  - Varga, Ilka MD 1,*\nSO  - {source}\n")
    found = [paper.get(key) for key in ("venue", "volume", "issue", "pages", "year")]
    assert (found, names(paper)) == (["Harbour Medicine", "12", "3", pages, 2020], ["Ilka Varga"])


def test_ovids_source_without_a_volume_gives_none(shelf):
    paper = shelf.one("a.ovd", "<1>\nTI  - T\nSO  - Harbour Medicine. 2020 Feb 03.\n")
    assert (paper["venue"], paper["year"], paper.get("volume")) == ("Harbour Medicine", 2020, None)


@pytest.mark.parametrize(
    ("lines", "wanted"),
    [
        ("L1  - https://dx.doi.org/10.5555/a", {"doi": "10.5555/a", "links": None}),
        ("PB  - Quay Press. 1 Dock Road. Tel: 555-0100", {"publisher": "Quay Press"}),
        ("IS  - 9439514, b6e", {"issue": None}),
        ("AB  - [No abstract available]", {"abstract": None}),
        ("AU  - Anonymous", {"authors": None}),
        ("A1  - Hern, Mat, Ed\nA1  - Roe, Ed", {"authors": [{"en": "Mat Hern"}, {"en": "Ed Roe"}]}),
        ("UR  - https://example.org/1     U2  - L1", {"url": "https://example.org/1"}),
        ("DA  - 03/30", {"year": None}),
        ("KW  - eppi-reviewer\nKW  - silt", {"keywords": {"en": ["silt"]}}),
        ("KW  - n/a", {"keywords": None}),
        (
            "N2  - We ask., METHODS: We count.\nL2  - http://ovidsp.example",
            {"abstract": {"en": "We ask. METHODS: We count."}},
        ),
        (
            "AB  - We count. © 2020, © 2020 The Author(s). Published by Quay & Co.",
            {"abstract": {"en": "We count."}},
        ),
        ("PT  - Journal Article, Retracted Publication", {"type": "retracted"}),
    ],
)
def test_what_services_leave_in_ris(shelf, lines, wanted):
    paper = shelf.one("a.ris", f"TY  - JOUR\nTI  - T\n{lines}\nER  -\n")
    assert {key: paper.get(key) for key in wanted} == wanted


def test_ebscos_second_title_is_a_translation(shelf):
    lines = (
        "T1  - 港の堆積について.\nT2  - On silt.\nJF  - Ports\nAB  - We dig. (English) [ABSTRACT FROM AUTHOR]"
    )
    paper = shelf.one("a.ris", f"TY  - JOUR\n{lines}\nDP  - EBSCOhost\n")
    assert paper["title"] == {"ja": "港の堆積について", "en": "On silt"}
    assert (paper["venue"], paper["abstract"]) == ("Ports", {"en": "We dig."})


def test_initials_on_a_line_of_their_own_join_their_name(shelf):
    paper = shelf.one("a.ris", "TY  - JOUR\nT1  - T\nA1  - Holm P\nA1  - Dos Reis\nA1  - H B\n")
    assert names(paper) == ["P Holm", "H B Dos Reis"]


def test_only_an_indexers_keywords_lose_anything():
    assert subjects(["Child", "Nursing/education"]) == ["Child", "Nursing/education"]
    assert subjects(["Child", "Nursing/education", "HIV/AIDS", "nursing", "Humans"]) == [
        "Nursing",
        "HIV/AIDS",
    ]


@pytest.mark.parametrize(
    ("kind", "detail", "wanted"),
    [
        ("Article; Retracted Publication", "", "retracted"),
        ("CHAP", "Retracted", "retracted"),
        ("JOUR", "Journal Article; Retraction of Publication", "retraction"),
        ("JOUR", "Correction", "erratum"),
        ("Article; Proceedings Paper", "", "conference paper"),
        ("Book, Section", "", "chapter"),
        ("Dissertation/Thesis", "Ph.D.", "doctoral thesis"),
        ("Poem, unpublished", "", "Poem, unpublished"),
    ],
)
def test_the_most_telling_type_wins(kind, detail, wanted):
    assert read_type(kind, detail) == wanted


def test_a_bad_record_is_named_by_its_line(shelf):
    assert shelf.error("a.nbib", "PMID- 1\nTI  - A\n      b\n\nPMID- 2\nAB  - C\n").startswith("a.nbib:5: ")


def zipped(member):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(member, "x")
    return data.getvalue()


UNREAD = {
    "a.enl": (b"SQLite format 3\0\x10\xff", "an EndNote library"),
    "a.enlx": (zipped("sdb/sdb.eni"), "an EndNote library"),
    "a.docx": (zipped("word/document.xml"), "a word processor"),
    "a.doc": (b"\xd0\xcf\x11\xe0\0\0", "a word processor"),
    "zotero.sqlite": (b"SQLite format 3\0\x10\xff", "a database"),
    "a.pdf": (b"%PDF-1.7\n\xff\xfe\x00", "a PDF"),
    "a.rdf": ('<rdf:RDF xmlns:rdf="r"><a/></rdf:RDF>', "RDF"),
    "mods.xml": ('<?xml version="1.0"?>\n<modsCollection><mods/></modsCollection>', "MODS"),
    "marc.xml": ('<collection xmlns="http://www.loc.gov/MARC21/slim"><record/></collection>', "MARCXML"),
    "a.mrc": (b"00714cam a2200205 a 4500001\x1e", "MARC"),
    "login.ris": ("<!DOCTYPE html>\n<html><body><p>Sign in<br></body></html>", "a web page"),
    "summary.txt": ("1: Varga I. Sleep. Harb Med. 2020;12:145.\nPMID: 99000001.\n", "PubMed's summary"),
    "pmid.txt": ("99000001\n99000002\n", "a list of numbers"),
    "dois.txt": ("10.5555/a\n10.5555/b\n", "a list of DOIs"),
    "scopus.txt": ("Scopus\nEXPORT DATE: 05 August 2024\n\nVarga I.\n", "Scopus's plain text"),
    "ovid.txt": ("<1>\nTitle\n  Sleep.\nSource\n  Harb Med.\n", "Ovid's text"),
}


@pytest.mark.parametrize("name", UNREAD)
def test_a_file_that_cannot_be_read_is_named_for_what_it_is(shelf, name):
    content, kind = UNREAD[name]
    assert f"cannot be read: it is {kind}" in shelf.error(name, content)

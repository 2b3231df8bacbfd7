import io
import json
import zipfile

import pytest

from osusume_gen.errors import InputError
from osusume_gen.papers import Reference, write_papers
from osusume_gen.papers.cited import cited_work
from osusume_gen.papers.details import read_number, read_pages
from osusume_gen.papers.values import split_keywords

ORCID = "0000-0002-1825-0097"
PDF = "https://example.org/a.pdf"
AUTHOR = {"en": "Ana García Llano", "family": "García Llano", "given": "Ana", "orcid": ORCID}
DETAILS = {"volume": "12", "issue": "3", "pages": "45–67", "publisher": "Quay", "links": {"pdf": PDF}}
FILES = {
    "a.bib": "@article{a, title={T}, author={García Llano, Ana}, volume=12, number=3, pages={45--67},"
    f" publisher={{Quay}}, pdf={{{PDF}}}, slides={{talks/a.pdf}}}}",
    "a.ris": f"TY  - JOUR\nTI  - T\nAU  - García Llano, Ana\nAI  - García Llano, Ana; ORCID: {ORCID}\n"
    f"VL  - 12\nIS  - 3\nSP  - 45\nEP  - 67\nPB  - Quay\nL1  - {PDF}\n",
    "a.csv": "題目,著者,authorships.author.orcid,巻号,開始ページ,終了ページ,出版社,PDF\n"
    f'T,"García Llano, Ana",{ORCID},第12巻第3号,45,67,Quay,{PDF}',
    "csl.json": json.dumps(
        {"title": "T", "type": "article-journal", "volume": 12, "issue": "3", "page": "45-67"}
        | {"author": [{"family": "García Llano", "given": "Ana", "ORCID": f"http://orcid.org/{ORCID}"}]}
        | {"publisher": "Quay", "link": [{"URL": PDF, "content-type": "application/pdf"}]}
    ),
    "jalc.json": json.dumps(
        {"title_list": [{"title": "T"}], "volume": "12", "issue": "3", "first_page": "45", "last_page": "67"}
        | {"publisher_list": [{"publisher_name": "Quay"}]}
        | {"relation_list": [{"relation": "fullTextPdf", "content": PDF}]}
        | {
            "creator_list": [
                {"names": [{"last_name": "García Llano", "first_name": "Ana"}]}
                | {"researcher_id_list": [{"type": "ORCID", "id_code": f"https://orcid.org/{ORCID}"}]}
            ]
        }
    ),
    "cinii.json": json.dumps(
        {
            "dc:title": "T",
            "creator": {
                "foaf:name": "García Llano, Ana",
                "personIdentifier": {"@type": "ORCID", "@value": ORCID},
            },
            "publication": {"prism:volume": "12", "prism:number": "3", "dc:publisher": "Quay"}
            | {"prism:startingPage": "45", "prism:endingPage": "67"},
        }
    ),
    "openalex.json": json.dumps(
        {
            "title": "T",
            "authorships": [
                {"author": {"display_name": "Ana García Llano", "orcid": ORCID}}
                | {"raw_author_name": "García Llano, Ana"}
            ],
            "biblio": {"volume": "12", "issue": "3", "first_page": "45", "last_page": "67"},
            "primary_location": {"pdf_url": PDF, "source": {"host_organization_name": "Quay"}},
        }
    ),
    "jats.xml": '<article xmlns:x="http://www.w3.org/1999/xlink"><front><journal-meta><publisher>'
    "<publisher-name>Quay</publisher-name></publisher></journal-meta><article-meta><title-group>"
    "<article-title>T</article-title></title-group><contrib-group><contrib>"
    f'<contrib-id contrib-id-type="orcid">{ORCID}</contrib-id><name><surname>García Llano</surname>'
    "<given-names>Ana</given-names></name></contrib></contrib-group><volume>12</volume><issue>3</issue>"
    f'<fpage>45</fpage><lpage>67</lpage><self-uri x:href="{PDF}"/></article-meta></front></article>',
    "jpcoar.xml": f'<jpcoar><title>T</title><creator><nameIdentifier nameIdentifierScheme="ORCID">{ORCID}'
    "</nameIdentifier><creatorName>García Llano, Ana</creatorName></creator><publisher>Quay</publisher>"
    "<volume>12</volume><issue>3</issue><pageStart>45</pageStart><pageEnd>67</pageEnd>"
    f'<file><URI objectType="fulltext">{PDF}</URI></file></jpcoar>',
    "dc.xml": "<dc><title>T</title><creator>García Llano, Ana</creator><publisher>Quay</publisher>"
    f"<source>Ports; Vol. 12 No. 3 (2020); 45-67</source><identifier>{PDF}</identifier></dc>",
    "acl.xml": '<collection id="2020.x"><volume id="1"><meta><publisher>Quay</publisher>'
    "<journal-volume>12</journal-volume><journal-issue>3</journal-issue></meta>"
    f'<paper id="1"><title>T</title><author orcid="{ORCID}"><first>Ana</first><last>García Llano</last>'
    "</author><pages>45-67</pages></paper></volume></collection>",
}
LACKING = {"a.bib": "orcid", "dc.xml": "orcid", "cinii.json": "links", "acl.xml": "links"}


@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_the_whole_citation(shelf, name):
    paper = shelf.one(name, FILES[name])
    author, details = (
        {key: each[key] for key in each if key != LACKING.get(name)} for each in (AUTHOR, DETAILS)
    )
    assert (paper["authors"], {key: paper.get(key) for key in details}) == ([author], details)


def test_our_own_format_keeps_it_all(shelf):
    record = {"id": "a", "title": {"en": "T", "fr": "Té"}, "language": "fr", "more_authors": True} | DETAILS
    record |= {"authors": [AUTHOR, {"en": "Harbour Trust", "body": True}], "type": "master's thesis"}
    stream = io.BytesIO()
    write_papers(shelf.reading(shelf.put("in.jsonl", [record])).corpus.papers, stream)
    assert shelf.read("out.jsonl", stream.getvalue()) == [record]
    untidy = {"volume": 12, "venue": "", "authors": [AUTHOR | {"orcid": f"https://orcid.org/{ORCID}"}]}
    assert shelf.one("a.jsonl", [record | untidy]) == record | {"authors": [AUTHOR]}


@pytest.mark.parametrize(
    ("written", "meant"),
    (
        dict.fromkeys(["45-67", "45--67", "pp. 45 - 67", "４５〜６７", "45‐67"], "45–67")
        | {"123-9": "123–129", "S45-S67": "S45–S67", "3-1-3-8": "3-1–3-8", "iv-x": "iv–x"}
        | {"S-12": "S-12", "e100": "e100", "7-7": "7", "1-2, 5-6": "1–2, 5–6", "9-Jan": None}
    ).items(),
)
def test_pages(written, meant):
    assert read_pages(written) == meant


def test_volumes_and_issues():
    assert list(map(read_number, ["Vol. 12", "第１２巻", "3/4", "0", "Nos"])) == [
        "12",
        "12",
        "3/4",
        None,
        "Nos",
    ]


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.bib", "@mastersthesis{a, title={T}, school={U}}", "master's thesis"),
        ("a.bib", "@phdthesis{a, title={T}, school={U}}", "doctoral thesis"),
        ("a.bib", "@thesis{a, title={T}, type={mathesis}, institution={U}}", "master's thesis"),
        ("a.ris", "TY  - THES\nTI  - T\nPB  - U\n", "thesis"),
        ("a.ris", "TY  - THES\nTI  - T\nPB  - U\nM3  - Ph.D.\n", "doctoral thesis"),
        ("a.ris", "TY  - JOUR\nTI  - T\nT2  - U\nM3  - Conference paper\n", "conference paper"),
        (
            "a.json",
            '{"title":"T","type":"thesis","genre":"修士論文","publisher":"U","issued":2020}',
            "master's thesis",
        ),
        ("a.csv", "題目,種別,発行元\nT,卒業論文,U", "bachelor's thesis"),
    ],
)
def test_the_exact_type_is_kept_and_a_school_is_the_venue(shelf, name, text, kind):
    paper = shelf.one(name, text)
    assert (paper["type"], paper["venue"]) == (kind, "U")


@pytest.mark.parametrize("written", ["10.5555/Ab", "doi:10.5555/Ab", "https://doi.org/10.5555/Ab"])
def test_an_id_that_is_a_doi_is_a_doi(shelf, written):
    own = shelf.one("a.jsonl", [{"id": written, "title": "T"}])
    assert (own["id"], own["doi"]) == (written, "10.5555/Ab")
    assert shelf.one("a.csv", f"id,title\n{written},T")["doi"] == "10.5555/Ab"
    assert shelf.one("a.bib", f"@misc{{{written}, title={{T}}}}")["doi"] == "10.5555/Ab"


def test_an_id_that_only_looks_like_a_doi_is_none(shelf):
    assert "doi" not in shelf.one("a.jsonl", [{"id": "10.3/2", "title": "T"}])


def test_a_star_marks_a_main_subject_and_is_no_part_of_it():
    assert split_keywords("*Birds; A* search; *-algebra") == ["Birds", "A* search", "*-algebra"]


@pytest.mark.parametrize(
    "text",
    [
        "Holm P., Oda R., Silt, sand and ports, Harbour Studies, 12, 3, pp. 45-67, (2015)",
        "van Holm P.-E., Et al., Silt, sand and ports, Harb. Stud, 12, (2015)",
        "Holm PE, Oda R., Silt, sand and ports, The Book of Ports, pp. 45-67, (2015)",
        "Holm, P., Oda, R., Silt, sand and ports (2015) Harbour Studies, 12 (3), pp. 45-67",
    ],
)
def test_scopus_references(text):
    assert cited_work(text) == Reference("Silt, sand and ports", 2015)


def test_text_between_ris_records_is_no_record(shelf):
    assert len(shelf.read("a.ris", "TY  - JOUR\nT1  - A\nER  - \nC1  - Search\nTY  - JOUR\nT1  - B\n")) == 2


def test_a_row_that_is_not_public_is_left_out(shelf):
    assert shelf.one("a.csv", "タイトル,公開の有無\nA,disclosed\nB,closed")["title"] == {"en": "A"}


@pytest.mark.parametrize("packed", [False, True])
def test_a_table_with_an_unknown_header_stops_the_run_wherever_it_is(shelf, packed):
    shelf.put("papers/a.jsonl", [{"title": "T"}])
    table = "お題,書いた人\n港の潮位,森 翔\n"
    if packed:
        with zipfile.ZipFile("papers/b.zip", "w") as archive:
            archive.writestr("b.csv", table)
    else:
        shelf.put("papers/b.csv", table)
    with pytest.raises(InputError, match=r"b\.csv:1: .*'お題', '書いた人'.*columns"):
        shelf.reading("papers")


def test_a_glossary_and_plain_notes_do_not_stop_the_run(shelf):
    shelf.put("papers/a.jsonl", [{"title": "T"}])
    shelf.put("papers/terms.csv", "ja,en,definition_ja\n港,port,船が着く所\n")
    shelf.put("papers/notes.txt", "To do, later\n")
    assert len(shelf.reading("papers").skipped) == 2

import io
import json
import random
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from papers.test_properties import ROUNDS, _accounts_for_itself, _damaged, _swapped, quick

from osusume_gen.errors import InputError
from osusume_gen.papers import Source, write_papers

TITLE, DOI = "Measuring Mud by Sound", "10.5555/mud"
BODY = [{"heading": "Method", "text": "We lower a sonar."}]
PAPER = {"id": "a", "title": {"en": TITLE}, "language": "en", "doi": DOI}
FLAG = '<abstract specific-use="secondary-disallow"><p>Mud is soft.</p></abstract>'


def jats(body, front=""):
    return f"""<!DOCTYPE article SYSTEM "jats.dtd"><article><front><article-meta>
<article-id pub-id-type="doi">{DOI}</article-id><title-group><article-title>{TITLE}</article-title></title-group>
{front}</article-meta></front><body>{body}</body>
<back><ack><p>Thanks.</p></ack><app-group><app><p>Proofs.</p></app></app-group></back></article>"""


def tei(body, title=TITLE):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<TEI xml:space="preserve" xmlns="http://www.tei-c.org/ns/1.0"><teiHeader xml:lang="en"><fileDesc>
<titleStmt><title level="a" type="main">{title}</title></titleStmt>
<publicationStmt><publisher>Harbour Press</publisher><date type="published" when="2019-04-02">2 April</date>
</publicationStmt><sourceDesc><biblStruct><analytic>
<author><persName><roleName>Dr</roleName><forename type="first">Ilka</forename><forename type="middle">M</forename>
<surname>Varga</surname></persName><idno type="ORCID">0000-0002-1825-0097</idno></author>
<author><affiliation><orgName>Harbour Institute</orgName></affiliation></author></analytic>
<monogr><title level="j" type="main">Harbour Studies</title><title level="j" type="abbrev">Harb Stud</title><imprint>
<biblScope unit="volume">12</biblScope><biblScope unit="page" from="45" to="67"/><date/></imprint></monogr>
<idno type="MD5">00FF</idno><idno type="DOI">{DOI}</idno></biblStruct></sourceDesc></fileDesc>
<profileDesc><textClass><keywords><term>mud</term><term>sonar</term></keywords></textClass>
<abstract><div><p><s>Mud is soft.</s><s>We measure it.</s></p></div></abstract></profileDesc></teiHeader>
<text xml:lang="en"><body>{body}</body><back><div type="annex"><div><p>Proofs.</p></div></div>
<div type="references"><listBibl>
<biblStruct><analytic><title level="a">Echoes in silt</title><idno type="DOI">10.5555/silt</idno></analytic>
<monogr><title level="j">Silt</title><imprint><date when="2001"/></imprint></monogr></biblStruct>
<biblStruct><monogr><title level="m">The Book of Tides</title><imprint><date when="1990"/></imprint></monogr>
</biblStruct>
<biblStruct><analytic><title/></analytic><monogr><title level="m">Proceedings of Mud</title></monogr></biblStruct>
</listBibl></div></back></text></TEI>"""


JATS_BODY = """<p>It opens.</p><sec><label>2</label><title>Method</title>
<p>As <xref ref-type="bibr">Mori (2004)</xref> did [<xref ref-type="bibr">1</xref>, <xref ref-type="bibr">2</xref>],
we sound CO<sub>2</sub> &agr; (<xref ref-type="fig">Figure 1</xref>)<sup><xref ref-type="fn">a</xref></sup>.<fig>
<caption><p>A caption.</p></caption></fig></p>
<list><list-item><p>One.</p></list-item><list-item><p>Two.</p></list-item></list>
<sec sec-type="materials|methods"><p>Silt.</p><table-wrap><table><tr><td>7</td></tr></table></table-wrap></sec></sec>"""
TEI_BODY = """<div><head n="2.1">Sonar</head><p><s>We sound it <ref type="bibr">(Mori, 2004)</ref>.</s><s>See
<ref type="table">Table 1</ref>.</s></p><formula>x = y</formula><p>Again.</p></div>
<figure><head>Figure 1</head><figDesc>A caption.</figDesc></figure><note place="foot">A note.</note>"""


def test_a_jats_body_keeps_its_prose_and_its_levels(shelf):
    assert shelf.one("a.xml", jats(JATS_BODY))["sections"] == [
        {"text": "It opens."},
        {"heading": "2 Method", "text": "As Mori (2004) did, we sound CO₂ &agr; (Figure 1).\n\nOne.\n\nTwo."},
        {"heading": "materials and methods", "text": "Silt.", "level": 2},
    ]


def test_grobids_tei_gives_a_whole_paper(shelf):
    assert shelf.one("a.grobid.tei.xml", tei(TEI_BODY)) == {
        "id": DOI,
        "title": {"en": TITLE},
        "abstract": {"en": "Mud is soft. We measure it."},
        "keywords": {"en": ["mud", "sonar"]},
        "authors": [{"en": "Ilka M Varga", "orcid": "0000-0002-1825-0097"}],
        "language": "en",
        "year": 2019,
        "venue": "Harbour Studies",
        "volume": "12",
        "pages": "45–67",
        "publisher": "Harbour Press",
        "doi": DOI,
        "references": [
            {"title": "Echoes in silt", "year": 2001, "doi": "10.5555/silt"},
            {"title": "The Book of Tides", "year": 1990},
        ],
        "sections": [{"heading": "2.1 Sonar", "text": "We sound it. See Table 1.\n\nAgain."}],
    }


def test_what_was_extracted_from_a_pdf_only_fills_gaps(shelf):
    shelf.put("a.bib", f"@article{{a, title = {{{TITLE}}}, doi = {{{DOI}}}, year = 2018}}")
    (paper,) = shelf.papers("a.bib", shelf.put("a.xml", tei(TEI_BODY, TITLE.upper())))
    assert (paper["title"], paper["year"], len(paper["sections"])) == ({"en": TITLE}, 2018, 1)


def test_tei_with_no_title_is_a_body_for_the_paper_of_its_doi(shelf):
    (paper,) = shelf.papers(shelf.put("a.jsonl", [PAPER]), shelf.put("a.xml", tei(TEI_BODY, "")))
    assert paper["sections"][0]["heading"] == "2.1 Sonar"
    assert shelf.error("b.xml", tei("", "")).startswith("b.xml:2: GROBID found no title")


@pytest.mark.parametrize(
    "written",
    [
        {"Method": "We lower a sonar."},
        {"heading": "Method", "text": "We lower a sonar."},
        [{"Title": " Method", "paragraphs": ["We lower a sonar."]}, {"heading": None, "text": ""}],
    ],
)
def test_sections_as_scripts_write_them(shelf, written):
    assert shelf.one("a.jsonl", [PAPER | {"sections": written}])["sections"] == BODY


def test_sections_within_sections_get_levels(shelf):
    written = [{"heading": "A", "subsections": ["One.\r\n\r\nTwo."]}]
    found = shelf.one("a.jsonl", [PAPER | {"sections": written}])["sections"]
    assert found == [{"heading": "A"}, {"text": "One.\n\nTwo.", "level": 2}]


@pytest.mark.parametrize("name", [{"id": "a"}, {"doi": DOI.upper()}, {"id": DOI}])
def test_a_file_of_bodies_joins_its_papers_in_any_order(shelf, name):
    files = shelf.put("papers.jsonl", [PAPER]), shelf.put("bodies.jsonl", [name | {"sections": BODY}])
    assert shelf.papers(*files) == shelf.papers(*reversed(files)) == [PAPER | {"sections": BODY}]


def test_a_body_finds_a_derived_id(shelf):
    derived = shelf.one("papers.jsonl", [{"title": TITLE}])["id"]
    shelf.put("bodies.jsonl", [{"id": derived, "sections": BODY}])
    assert shelf.papers(".")[0]["sections"] == BODY


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ({"id": "b", "sections": BODY}, "no paper has the id 'b'"),
        ({"id": "a", "sections": "Another."}, "has another body at bodies.jsonl:1"),
        ({"sections": BODY}, "no id or DOI"),
        ({"id": "a", "sections": [{"text": 3}]}, r"sections\[0\].text"),
    ],
)
def test_a_bad_body_is_named(shelf, second, cause):
    shelf.put("papers.jsonl", [PAPER])
    shelf.put("bodies.jsonl", [{"id": "a", "sections": BODY}, second])
    with pytest.raises(InputError, match=f"bodies.jsonl:2: .*{cause}"):
        shelf.papers(".")
    assert shelf.papers(".", skip_bad=True)[0]["sections"] == BODY


@pytest.mark.parametrize(
    "copy",
    [
        tei(TEI_BODY),
        [{"id": DOI, "sections": BODY}],
        [{"title": TITLE, "sections": BODY}],
        [{"title": "Another Name", "sections": "Mud is soft."}],
        [{"title": "Another Name", "abstract_withheld": True, "sections": BODY}],
    ],
)
def test_a_flag_withholds_every_body_of_its_paper(shelf, copy):
    reading = shelf.reading(shelf.put("flagged.xml", jats(JATS_BODY, FLAG)), shelf.put("copy", copy))
    assert not any(paper.sections for paper in reading.corpus.papers)
    assert [file.withheld for file in reading.files] == [1, 1]


def test_a_source_that_holds_the_rights_keeps_its_body(shelf):
    assert len(shelf.one("a.xml", jats(JATS_BODY, FLAG), holds_rights=True)["sections"]) == 3


@pytest.mark.parametrize("kind", ["link_only", "training_only"])
def test_no_body_is_kept_of_a_paper_that_is_not_published(shelf, kind):
    private = [{"id": "b", "title": "Tides", "sections": BODY}, {"id": "a", "sections": BODY}]
    shelf.put("public.jsonl", [PAPER, {"id": "b", "sections": BODY}])
    reading = shelf.reading("public.jsonl", Source(shelf.put("private.jsonl", private), **{kind: True}))
    papers = [*reading.corpus.papers, *reading.training, *reading.library.papers]
    assert [(paper.id, paper.sections) for paper in papers] == [("a", ()), ("b", ())]


texts = st.lists(st.sampled_from(["泥", "mud", "a<b", "R&D", "[1]", "。"]), min_size=1).map(" ".join)


@quick
@given(st.lists(st.tuples(texts, st.lists(texts, min_size=1, max_size=3)), min_size=1, max_size=4))
def test_a_body_survives_each_format_and_an_import(shelf, parts):
    def xml(section, heading):
        inner = (
            f"<{heading}>{escape(title)}</{heading}>" + "".join(f"<p>{escape(one)}</p>" for one in paragraphs)
            for title, paragraphs in parts
        )
        return "".join(f"<{section}>{one}</{section}>" for one in inner)

    expected = [{"heading": title, "text": "\n\n".join(paragraphs)} for title, paragraphs in parts]
    for content in jats(xml("sec", "title")), tei(xml("div", "head")):
        stream = io.BytesIO()
        write_papers(shelf.reading(shelf.put("a.xml", content)).corpus.papers, stream)
        assert shelf.one("a.jsonl", stream.getvalue())["sections"] == expected


def test_a_damaged_body_never_gives_a_traceback(shelf):
    choose = random.Random(0)
    for _ in range(ROUNDS):
        for content in jats(JATS_BODY), tei(TEI_BODY):
            assert _accounts_for_itself(shelf, shelf.put("a.xml", _damaged(content.encode(), choose)))
        records = [PAPER | {"sections": BODY}, {"id": "a", "sections": [BODY[0] | {"sections": BODY}]}]
        assert _accounts_for_itself(shelf, shelf.put("a.json", json.dumps(_swapped(records, choose))))

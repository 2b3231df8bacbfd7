"""What is particular to each format. The fields that all share are in test_properties."""

import json
from pathlib import Path

import pytest
from papers.writers import oai_reply
from support import shared

from osusume_gen.errors import InputError


def article(meta, back="", head="", attributes=""):
    front = f"<front><article-meta>{meta}</article-meta></front>"
    return f"{head}<article {attributes}>{front}<back>{back}</back></article>"


def titled(title):
    return f"<title-group><article-title>{title}</article-title></title-group>"


def test_jats_goes_by_inherited_language_and_not_by_tag(shelf):
    meta = """<article-categories><subj-group><subject>解説</subject></subj-group></article-categories>
    <title-group><article-title>Talk<xref>*</xref></article-title><subtitle>A View</subtitle>
    <trans-title-group xml:lang="ja"><trans-title>BERT</trans-title></trans-title-group>
    <trans-title-group xml:lang="ja-Kana"><trans-title>バート</trans-title></trans-title-group></title-group>
    <contrib-group><contrib contrib-type="editor"><name><surname>Ed</surname></name></contrib>
    <contrib><collab>The Group<contrib-group><contrib><name><surname>Member</surname></name></contrib>
    </contrib-group></collab></contrib></contrib-group>
    <pub-date pub-type="epub"><year>2011</year></pub-date>
    <pub-date pub-type="ppub"><year>1995</year></pub-date>
    <abstract abstract-type="graphical"><p>Picture.</p></abstract>
    <abstract><title>Abstract</title><sec><title>Aim</title><p>CO<sub>2</sub> &lt;b&gt;
    <alternatives><tex-math>\\alpha</tex-math><math><mi>α</mi></math></alternatives></p></sec></abstract>
    <kwd-group xml:lang="ja"><kwd>QOL</kwd><kwd>入力/出力</kwd></kwd-group>"""
    paper = shelf.one("a.xml", article(meta, attributes='xml:lang="en"'))
    assert (paper["title"], paper["language"]) == ({"ja": "BERT", "en": "Talk: A View"}, "en")
    assert (paper["abstract"], paper["keywords"]) == ({"en": "Aim CO₂ <b> α"}, {"ja": ["QOL", "入力/出力"]})
    assert (paper["authors"], paper["year"], paper["type"]) == (
        [{"en": "The Group", "body": True}],
        1995,
        "tutorial",
    )


def test_jats_references(shelf):
    back = """<ref-list><ref><label>1)</label>
    <mixed-citation>森翔：対話の評価，会誌，3 (2001)</mixed-citation></ref>
    <ref><element-citation publication-type="book"><source>A Book</source>
    <year>1999a</year></element-citation></ref>
    <ref><mixed-citation><uri>https://doi.org/10.1/b</uri></mixed-citation></ref></ref-list>"""
    assert shelf.one("a.xml", article(titled("T"), back))["references"] == [
        {"title": "対話の評価", "year": 2001},
        {"title": "A Book", "year": 1999},
        {"doi": "10.1/b"},
    ]


def test_xml_loads_neither_a_dtd_nor_an_outside_entity(shelf):
    dtd = Path(shelf.put("local.dtd", '<!ENTITY own "LOADED"><!ENTITY alpha "LOADED">')).resolve().as_uri()
    head = f'<!DOCTYPE article SYSTEM "{dtd}">'
    assert shelf.one("a.xml", article(titled("&alpha;"), head=head))["title"] == {"en": "α"}
    assert "&own;" in shelf.error("a.xml", article(titled("&own;"), head=head))
    assert "&own;" in shelf.error(
        "a.xml", article(titled("&own;"), head=f'<!DOCTYPE article [<!ENTITY own SYSTEM "{dtd}">]>')
    )


def test_xml_that_is_cut_short_or_too_deep_is_named_by_line(shelf):
    assert shelf.error("a.xml", "<article>\n<front>\n</article>").startswith("a.xml:3: ")
    assert "depth" in shelf.error("a.xml", article(titled("<b>" * 300 + "</b>" * 300)))


def test_xml_declared_as_shift_jis_may_hold_cp932(shelf):
    text = article(titled("①髙橋の研究について"), head='<?xml version="1.0" encoding="Shift_JIS"?>')
    assert shelf.one("a.xml", text.encode("cp932"))["title"] == {"ja": "①髙橋の研究について"}


def test_bare_jpcoar(shelf):
    text = """<j:jpcoar xmlns:j="https://github.com/JPCOAR/schema/blob/master/1.0/">
    <title xml:lang="ja-Latn">Taiwa</title><title xml:lang="ja">対話</title>
    <alternative xml:lang="en">Talk</alternative>
    <creator><familyName xml:lang="ja">森</familyName><givenName xml:lang="ja">翔</givenName></creator>
    <subject subjectScheme="NDC">007</subject><subject subjectScheme="Other">対話, 評価</subject>
    <description descriptionType="Other">査読の後に改訂した。</description><language>eng</language>
    <file><date dateType="Issued">2020</date></file><date dateType="Available">2021</date>
    <dateGranted>2017-03-25</dateGranted><type>doctoral thesis</type>
    <relation relationType="isPartOf">
    <relatedIdentifier identifierType="DOI">10.1/whole</relatedIdentifier></relation>
    <relation relationType="isVersionOf">
    <relatedIdentifier identifierType="DOI">10.1/a</relatedIdentifier></relation>
    <relation relationType="references">
    <relatedIdentifier identifierType="DOI">10.1/b</relatedIdentifier></relation>
    </j:jpcoar>"""
    assert shelf.one("a.xml", text) == {
        "id": "10.1/a",
        "title": {"ja": "対話", "en": "Talk"},
        "keywords": {"ja": ["対話", "評価"]},
        "authors": [{"ja": "森 翔"}],
        "language": "en",
        "year": 2017,
        "doi": "10.1/a",
        "type": "doctoral thesis",
        "references": [{"doi": "10.1/b"}],
    }


def test_oai_dc_values_are_told_by_their_look(shelf):
    body = """<dc><title>タイワ ノ ヒョウカ</title><title>対話の評価</title><title>On Talk</title>
    <creator>森, 翔</creator><creator>モリ, ショウ</creator><creator>Mori, Sho</creator>
    <subject>007.6</subject><subject>対話</subject><description>application/pdf</description>
    <description>紀要論文</description><description>対話を評価する。</description>
    <date>2021-05-01T00:00:00Z</date><date>2004-07</date><source>1234-5678</source><source>紀要</source>
    <identifier>https://example.org/1.pdf</identifier><identifier>https://example.org/1</identifier></dc>"""
    paper = shelf.one("a.xml", oai_reply([body]))
    assert (paper["title"], paper["abstract"]) == (
        {"ja": "対話の評価", "en": "On Talk"},
        {"ja": "対話を評価する。"},
    )
    assert (paper["authors"], paper["keywords"]) == ([{"ja": "森 翔", "en": "Sho Mori"}], {"ja": ["対話"]})
    assert (paper["year"], paper["venue"], paper["url"]) == (2004, "紀要", "https://example.org/1")


def test_a_later_oai_reply_revises_and_deletes(shelf):
    shelf.put(
        "z.xml",
        oai_reply(["<dc><title>A long first title</title></dc>", "<dc><title>Withdrawn</title></dc>"]),
    )
    later = oai_reply(["<dc><title>Revised</title></dc>", ""]).replace("2024", "2025")
    shelf.put(
        "a.xml",
        later.replace(
            "<header><identifier>oai:example.org:1", '<header status="deleted"><identifier>oai:example.org:1'
        ),
    )
    assert [paper["title"] for paper in shelf.papers(".")] == [{"en": "Revised"}]


def test_oai_replies_without_papers(shelf):
    assert shelf.read("a.xml", '<OAI-PMH><error code="noRecordsMatch"/></OAI-PMH>') == []
    assert "badArgument" in shelf.error("a.xml", '<OAI-PMH><error code="badArgument"/></OAI-PMH>')
    assert "<marc>" in shelf.error("a.xml", oai_reply(["<marc/>"]))


@pytest.mark.parametrize(
    ("collection", "paper_id"), [("2022.acl", "2022.acl-3.7"), ("P19", "P19-3007"), ("W19", "W19-0307")]
)
def test_acl_anthology(shelf, collection, paper_id):
    text = f"""<collection id="{collection}"><volume id="3"><meta><booktitle>Proc.</booktitle>
    <year>2019</year></meta>
    <frontmatter><title>Preface</title></frontmatter><paper id="7">
    <title><fixed-case>B</fixed-case>ert and <tex-math>\\beta</tex-math></title><author><first>Sho</first>
    <last>Mori</last><variant script="hani"><first>翔</first><last>森</last></variant>
    </author></paper></volume></collection>"""
    paper = shelf.one("a.xml", text)
    assert (paper["id"], paper["title"], paper["venue"]) == (paper_id, {"en": "Bert and β"}, "Proc.")
    assert paper["authors"] == [{"ja": "森 翔", "en": "Sho Mori"}]


def test_bibtex_strings_crossrefs_comments_and_literal_names(shelf):
    text = r"""% me@example (home)
    @String{conf = "Made" # { Up}}
%@article{gone,
%  title = {Commented out}}
    @InProceedings(a b, TITLE = "The {"}A{"} " # conf, crossref = {P},
      % note = {old},
      author = {{Barnes and Noble, Ltd} AND de la Cruz, Jr., Ana and others}, doi = {10.1/a\_b})
    @proceedings{p, title = conf # " 2019", date = {2019-04}}"""
    paper = next(each for each in shelf.read("a.bib", text) if "doi" in each)
    assert (paper["title"], paper["venue"], paper["year"]) == (
        {"en": 'The "A" Made Up'},
        "Made Up 2019",
        2019,
    )
    assert paper["authors"] == [{"en": "Barnes and Noble, Ltd", "body": True}, {"en": "Ana de la Cruz Jr."}]
    assert (paper["doi"], len(shelf.papers("a.bib"))) == ("10.1/a_b", 2)


def test_bibtex_japanese_fields_are_the_same_paper_or_a_translation(shelf):
    entry = (
        "@book{k, title={Talk}, author={Mori, Sho}, jtitle={対話}, jauthor={森 翔}, yomi={もり}, year=1999%s}"
    )
    same, translated = shelf.one("a.bib", entry % ""), shelf.one("a.bib", entry % ", jyear=2005")
    assert (same["language"], same["authors"]) == ("ja", [{"ja": "森 翔", "en": "Sho Mori"}])
    assert (translated["language"], translated["authors"]) == ("en", [{"en": "Sho Mori"}])


@pytest.mark.parametrize(
    "entry",
    [
        "@article{b, title={Open,\n",
        "@article{b, title={A} year={2019}}",
        "article{b,\ntitle={A}}",
        "@misc{b, year=2019}",
    ],
)
def test_a_damaged_bibtex_entry_is_named(shelf, entry):
    assert shelf.error("a.bib", f"@misc{{a, title={{A}}}}\n\n{entry}\n@misc{{c, title={{C}}}}").startswith(
        "a.bib:3: "
    )


def test_ris_continuation_lines_and_missing_ends(shelf):
    text = "Provider: x\nTY  - JOUR\nT1  - One\n  more\nKW  - a\nb\n"
    text += "AB  - First.\nAI - a view.\nAB  - Second.\nTY  - JOUR\nTI  - Two"
    one, two = sorted(shelf.read("a.ris", text), key=lambda paper: paper["title"]["en"])
    assert (one["title"], two["title"]) == ({"en": "One more"}, {"en": "Two"})
    assert (one["keywords"], one["abstract"]) == ({"en": ["a", "b"]}, {"en": "First. AI - a view. Second."})


@pytest.mark.parametrize(
    "wrap",
    [lambda item: item, lambda item: [item], lambda item: {"key": item}, lambda item: {"items": [item]}],
)
def test_csl_shapes_names_and_dates(shelf, wrap):
    authors = [{"literal": "山田, 太郎"}, {"family": "Dyk", "given": "Bo", "non-dropping-particle": "van"}]
    item = {
        "id": "key",
        "title": '<span class="nocase">pH</span>',
        "author": authors,
        "issued": {"raw": "平成16年"},
    }
    paper = shelf.one("a.json", json.dumps(wrap(item), indent=2))
    assert (paper["title"], paper["year"]) == ({"en": "pH"}, 2004)
    assert paper["authors"] == [{"ja": "山田 太郎"}, {"en": "Bo van Dyk"}]


def test_cinii_flags_in_a_record_and_in_a_list_of_results(shelf):
    description = {"notation": [{"@value": "抄録。"}], "abstractLicenseFlag": "disallow"}
    related = [
        {"relationType": [kind], "jpcoar:relatedTitle": [{"@value": kind}]}
        for kind in ("references", "isCitedBy")
    ]
    record = {"dc:title": [{"@value": "題"}], "description": [description], "relatedProduct": related}
    item = {
        "title": "題",
        "dc:creator": ["森 翔"],
        "description": "<p>抄録。</p>",
        "abstractLicenseFlag": "disallow",
    }
    for value in {"@context": {}, "title": "CiNii Research", "items": [item]}, record:
        assert "abstract" not in shelf.one("a.json", json.dumps(value))
        paper = shelf.one("a.json", json.dumps(value), holds_rights=True)
        assert (paper["title"], paper["abstract"]) == ({"ja": "題"}, {"ja": "抄録。"})
    assert paper["references"] == [{"title": "references"}]


def test_openalex_references_reach_their_papers_and_its_keywords_are_left_out(shelf):
    cited = {
        "id": "https://openalex.org/W1",
        "title": "A",
        "doi": "https://doi.org/10.1/a",
        "authorships": [],
    }
    citing = {"id": "https://openalex.org/W2", "display_name": "B", "referenced_works": [cited["id"]]}
    citing |= {"keywords": [{"display_name": "Machine's"}], "cited_by_count": 0, "type": "review"}
    _, paper = shelf.read("part_000", [cited, citing])
    assert (paper["references"], paper["citations"], paper["type"]) == (["10.1/a"], 0, "survey")
    assert "keywords" not in paper


def test_public_samples_read_or_get_a_true_message(shelf):
    refused = {"example_bom.ris": "no title", "example_multiline.ris": "no title"}
    refused["sample_arxiv_response_listrecords_cs.xml"] = "<arXiv>"
    counts = {
        "csl-list.json": 17,
        "jecon-example.bib": 83,
        "sample_empty_response.xml": 0,
        "2022.naloma.xml": 5,
    }
    for path in shared("samples").glob("*/*"):
        if path.name in refused:
            with pytest.raises(InputError, match=refused[path.name]):
                shelf.reading(str(path))
        else:
            reading = shelf.reading(str(path))
            assert reading.files[0].read == counts.get(path.name, max(1, len(reading.corpus))), path
            unread = ("the columns", "fields that", "a reference manager's", "links to local files")
            assert all(note.cause.startswith(unread) for note in reading.skipped), path

"""Tables and JSON as services export them. The headers are theirs, and the papers are made up."""

import json
import random

import pytest

from osusume_gen.papers import Reference
from osusume_gen.papers.cited import cited_works

TITLE = "Silt in canals"
COMMON = {
    "title": {"en": TITLE},
    "authors": [{"en": "Per Holm"}, {"en": "Rin Oda"}],
    "year": 2015,
    "venue": "Harbour Studies",
    "volume": "12",
    "issue": "3",
    "pages": "45–67",
}
EXPORTS = {
    "Web of Science": (
        "PT\tAU\tAF\tTI\tSO\tDT\tDE\tID\tCR\tPD\tPY\tVL\tIS\tBP\tEP\tDI\n"
        f"J\tHolm, P; Oda, R\tHolm, Per; Oda, Rin\t{TITLE}\tHarbour Studies\tArticle\tsilt\tFLOW\t"
        "Roe A, 2001, PORTS, V1, P2, DOI 10.5555/a\tMAR 3\t2015\t12\t3\t45\t67\t10.5555/b\t\n",
        {"id": "10.5555/b", "keywords": {"en": ["silt"]},
         "references": [{"title": "Roe A, 2001, PORTS, V1, P2", "year": 2001, "doi": "10.5555/a"}]},
    ),
    "Web of Science, early access": (
        "Publication Type,Authors,Author Full Names,Article Title,Source Title,Document Type,"
        '"Times Cited, WoS Core",Publication Date,Publication Year,Volume,Issue,Start Page,End Page,'
        "DOI Link,Early Access Date\n"
        f'J,"Holm, P; Oda, R","Holm, Per; Oda, Rin",{TITLE},Harbour Studies,Article; Early Access,'
        "4,MAR 3,,12,3,45,67,0,MAR 2015\n",
        {"citations": 4, "type": "article"},
    ),
    "Scopus": (
        "Authors,Author full names,Title,Year,Source title,Volume,Issue,Page start,Page end,Source\n"
        f'Holm P.; Oda R.,"Holm, Per (5700000001); Oda, Rin (5700000002)",{TITLE},2015,Harbour Studies,'
        "12,3,45,67,Scopus\n",
        {},
    ),
    "Ovid": (
        "ORN,VN,DB,TI,SO,AU,YR,PG,VO,IP\n"
        f'1,Ovid Technologies,MEDLINE,{TITLE},"Harbour Studies. 12(3):45-67, 2015 Mar.",'
        '"Holm, Per\n\nOda, Rin",2015,45-67,12,3\n',
        {},
    ),
    "EBSCO": (
        "Article Title,Author,Journal Title,Publication Date,Volume,Issue,Pages,Doctype,PLink\n"
        f'{TITLE},"Holm, Per; Oda, Rin",Harbour Studies,="Mar2015",="12",="3",45-67,Article,https://example.org/1\n',
        {"url": "https://example.org/1", "type": "article"},
    ),
    "EBSCO, new": (
        "longDBName,title,publicationDate,contributors,source,volume,issue,pageStart,pageEnd,plink\n"
        f'Made Up,{TITLE},20150301,"Holm, Per ; Oda, Rin",Harbour Studies,12,3,45,67,https://example.org/1\n',
        {},
    ),
    "Embase, a field on each row": (
        f"TITLE,{TITLE}\nAUTHOR NAMES,Per Holm,Rin Oda\nSOURCE,Harbour Studies (2015) 12:3\n"
        "SOURCE TITLE,Harbour Studies\nPUBLICATION YEAR,2015\nVOLUME,12\nISSUE,3\nFIRST PAGE,45\nLAST PAGE,67\n\n",
        {},
    ),
    "Cochrane": (
        "CENTRAL ID,Author(s),Title,Source,Year,Volume,Issue,Pages,Keywords\n"
        f'CN-1,"Holm, Per; Oda, Rin",{TITLE},Harbour Studies,2015,12,3,45‐67,'
        '"*Silt [*analysis, toxicity]; Humans; Canals, Tidal"\n',
        {"keywords": {"en": ["Silt", "Canals, Tidal"]}},
    ),
    "Covidence": (
        "Title,Authors,Published Year,Journal,Volume,Issue,Pages,Covidence #,Tags\n"
        f'{TITLE},"Holm, Per; Oda, Rin",2015,Harbour Studies,12,3,45-67,#1,ask Ann\n',
        {"keywords": None},
    ),
    "Google Scholar": (
        f'Authors,Title,Publication,Volume,Number,Pages,Year\n"Holm, Per; Oda, Rin; ",{TITLE},Harbour Studies,'
        "12,3,45-67,2015\n",
        {},
    ),
    "Dimensions": (
        "About the data: made up\nPublication ID,Title,Source title,PubYear,Volume,Issue,Pagination,Authors,"
        f'Cited references\npub.1,{TITLE},Harbour Studies,2015,12,3,45-67,"Holm, Per; Oda, Rin",'
        '"[Roe, A; Poe, B]|[ur.1; ur.2]|Ports|2001|1|2|3|10.5555/a|pub.2|7;[Roe, A]|[]|Ports|2002|||||pub.3|0"\n',
        {"id": "pub.1", "references": ["10.5555/a", "pub.3"]},
    ),
    "Lens": (
        "Lens ID,Title,Publication Year,Source Title,Author/s,Volume,Issue Number,Start Page,End Page,"
        f"Citing Works Count\n000-001,{TITLE},2015,Harbour Studies,Per Holm; Rin Oda,12,3,45,67,9\n",
        {"id": "000-001", "citations": 9},
    ),
    "IEEE Xplore": (
        "Document Title,Authors,Publication Title,Publication Year,Volume,Issue,Start Page,End Page,"
        f"Document Identifier\n{TITLE},Per Holm; Rin Oda,Harbour Studies,2015,12,3,45,67,IEEE Conferences\n",
        {"type": "conference paper"},
    ),
    "Springer Link": (
        "Item Title,Publication Title,Journal Volume,Journal Issue,Item DOI,Authors,Publication Year,Pages\n"
        f"{TITLE},Harbour Studies,12,3,10.5555/b,Per HolmRin Oda,2015,45-67\n",
        {"doi": "10.5555/b"},
    ),
    "OpenAlex": (
        "id,display_name,publication_year,primary_location.source.display_name,biblio.volume,biblio.issue,"
        "biblio.first_page,biblio.last_page,authorships.author.display_name,primary_topic.subfield.display_name\n"
        f"W1,{TITLE},2015.0,Harbour Studies,12,3,45,67,Per Holm|Rin Oda,Geology\n",
        {"field": "Geology"},
    ),
}  # fmt: skip


def part(paper, wanted):
    return {key: paper.get(key) for key in wanted}


@pytest.mark.parametrize("service", EXPORTS)
def test_each_services_table_gives_the_same_paper(shelf, service):
    text, particular = EXPORTS[service]
    wanted = COMMON | particular
    assert part(shelf.one("export.txt", text), wanted) == wanted


def test_a_title_that_opens_a_quote_does_not_swallow_the_next_rows(shelf):
    text = 'PT\tAU\tTI\tPY\nJ\tRoe, A\t"Silt and sand\t2001\nJ\tPoe, B\tOn "mud" flats\t2002\n'
    assert {paper["year"] for paper in shelf.read("a.txt", text)} == {2001, 2002}


def test_kaken_gives_names_without_their_posts(shelf):
    text = (
        "研究課題名,研究課題名 (英文),研究課題/領域番号,研究期間 (年度),研究代表者,研究分担者,審査区分\n"
        '運河の研究,On Canals,22K00001,2022-04-01 – 2025-03-31,"山田 太郎  架空大学, 工学部, 助教 (00000001)",'
        '"森 翔 架空研究所, 研究員\n林 花 (00000002)\nHOLM Per 架空大学, 理学部, 教授 (00000003)",'
        "小区分22040:水工学関連\n"
    )
    paper = shelf.one("a.csv", text)
    assert [name.get("ja") or name["en"].title() for name in paper["authors"]][:3] == [
        "山田 太郎",
        "森 翔",
        "林 花",
    ]
    assert (len(paper["authors"]), paper["year"], paper["field"]) == (4, 2022, "水工学関連")


RESEARCHMAP_HEADER = (
    "アクション名,アクションタイプ,ID,タイトル(日本語),講演者(日本語),講演者(英語),発表年月日,公開の有無\n"
)


def test_researchmaps_tables_give_only_public_papers_and_talks(shelf):
    rows = [
        'insert,merge,1,港の潮位,"[森 翔,林 花]","[Mori\\, Sho,Hayashi\\, Hana]",2020-03,disclosed',
        "insert,merge,2,秘密の一,null,null,2020,closed",
        "insert,merge,3,秘密の二,null,null,2020,researchers_only",
        "insert,merge,4,秘密の三,null,null,2020,学内のみ",
        "delete,null,5,秘密の四,null,null,2020,disclosed",
    ]
    shelf.put("rm/talks.csv", "presentations\n" + RESEARCHMAP_HEADER + "\n".join(rows))
    shelf.put(
        "rm/awards.csv",
        "awards\nアクション名,アクションタイプ,賞名(日本語),タイトル(日本語)\ninsert,merge,賞,港\n",
    )
    shelf.put(
        "rm/education.csv", "education\nアクション名,アクションタイプ,学校名(日本語)\ninsert,merge,架空大学\n"
    )
    (paper,) = shelf.papers("rm")
    assert paper["authors"] == [{"ja": "森 翔", "en": "Sho Mori"}, {"ja": "林 花", "en": "Hana Hayashi"}]
    assert paper["type"] == "talk"
    assert "秘密" not in repr(shelf.reading("rm"))


TALK = {
    "presentation_title": {"ja": "港の潮位", "en": "Tides in Ports"},
    "presenters": {"ja": [{"name": "森 翔, 林 花"}], "en": [{"name": "Sho Mori"}, {"name": "Hana Hayashi"}]},
    "event": {"ja": "架空学会大会"},
    "from_event_date": "2020-03-01",
}
SECRET = {"display": "researchers_only", "paper_title": {"ja": "秘密"}}


@pytest.mark.parametrize(
    "content",
    [
        [
            {"insert": {"type": "researchers", "id": "B0"}, "merge": {"email": "秘密@example.org"}},
            {"insert": {"type": "presentations", "id": "1"}, "merge": TALK},
            {"insert": {"type": "misc", "id": "2"}, "merge": SECRET},
            {"delete": {"type": "misc", "id": "3"}},
        ],
        json.dumps({"@context": "x", "permalink": "a", "rm:user_id": "B0", "@graph": [
            {"@type": "presentations", "items": [{"@type": "presentations", "rm:id": "1", **TALK}]},
            {"@type": "misc", "items": [{"@type": "misc", "rm:id": "2", **SECRET}]},
        ]}),
    ],
)  # fmt: skip
def test_researchmaps_json_gives_only_public_papers_and_talks(shelf, content):
    paper = shelf.one("a.json", content)
    assert paper["authors"] == [{"ja": "森 翔", "en": "Sho Mori"}, {"ja": "林 花", "en": "Hana Hayashi"}]
    assert (paper["venue"], paper["year"], paper["type"]) == ("架空学会大会", 2020, "talk")
    assert "秘密" not in repr(shelf.reading("a.json"))


WORK = {
    "DOI": "10.5555/b",
    "type": "journal-article",
    "title": [TITLE],
    "author": [{"given": "Per", "family": "Holm", "affiliation": []}, {"given": "Rin", "family": "Oda"}],
    "container-title": ["Harbour Studies"],
    "issued": {"date-parts": [[None]]},
    "published": {"date-parts": [[2015, 3]]},
    "volume": "12",
    "issue": "3",
    "page": "45-67",
    "reference": [{"key": "1", "volume-title": "The Book of Ports", "year": "2001"}, {"key": "2"}],
}
ISSUE = {"DOI": "10.5555/i", "type": "journal-issue", "issued": {"date-parts": [[2015]]}}


@pytest.mark.parametrize(
    "content",
    [WORK, [WORK], {"status": "ok", "message": WORK}, {"status": "ok", "message": {"items": [ISSUE, WORK]}}],
)
def test_crossref(shelf, content):
    wanted = COMMON | {"references": [{"title": "The Book of Ports", "year": 2001}]}
    assert part(shelf.one("a.json", json.dumps(content, indent=1)), wanted) == wanted


STYLES = [
    "Holm P., Oda J-R., {}, Harbour Studies, 12, 3, pp. 45-67, (2015)",
    "Holm P.; Oda R., {}, Harbour Studies, 12, (2015)",
    "Holm, Per E., {}, Harbour Studies, 2015-March, pp. 45-67, (2015)",
    "Holm P., {}, Proceedings of the Meeting on Ports, Locks and Canals, pp. 1-9, (2015)",
    "Holm, P., Oda, R., {} (2015) Harbour Studies, 12 (3), pp. 45-67",
    "Holm, P., (2015) {}, , Oslo: Fjord Press",
]


def test_scopus_lists_of_references_come_apart_at_the_right_semicolons():
    chance = random.Random(1)
    titles = ["Silt, sand and ports", "Mud flats; a survey of the coast", "Vitamin D. and the sea"]
    for _ in range(200):
        styles = chance.choice([STYLES[:4], STYLES[4:]])  # one export has the year in one place
        cited = [(chance.choice(styles), chance.choice(titles)) for _ in range(4)]
        text = "; ".join(style.format(title) for style, title in [(styles[0], titles[0]), *cited])
        assert cited_works(text)[1:] == [Reference(title, 2015) for _, title in cited], text


@pytest.mark.parametrize(
    "text",
    ["Holm, P., (2015) Harbour Studies, 36 (6), pp. 12-15", "Holm P., Harb. Stud., 36, pp. 12-15, (2015)"],
)
def test_a_journal_is_not_taken_for_the_title_that_a_reference_lacks(text):
    assert cited_works(text) == [Reference(text, 2015)]


def test_numbers_that_pandas_wrote_are_whole(shelf):
    paper = shelf.one("a.csv", "id,title,volume,issue,first page,last page\n7.0,T,12.0,3.0,45.0,67.0\n")
    assert [paper[key] for key in ("id", "volume", "issue", "pages")] == ["7", "12", "3", "45–67"]

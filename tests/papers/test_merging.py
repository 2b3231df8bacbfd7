import pytest

BASE = {"title": "照応解析の現状", "year": 2023, "authors": ["山田 太郎"]}


@pytest.mark.parametrize(
    ("one", "other", "count"),
    [
        ({"id": "a"}, {"id": "a", "title": "別の題"}, 1),
        ({"doi": "10.1/A"}, {"doi": "https://doi.org/10.1/a", "title": "Another"}, 1),
        ({}, {"title": "照応解析の 現状．", "authors": ["森 翔", "山田太郎"]}, 1),
        ({"id": "a"}, {"doi": "10.1/a"}, 1),
        ({"authors": []}, {"authors": []}, 1),
        ({"id": "a"}, {"id": "b"}, 2),
        ({"id": "a", "doi": "10.1/a"}, {"id": "b", "doi": "10.1/a"}, 2),
        ({"doi": "10.1/a"}, {"doi": "10.1/b"}, 2),
        ({}, {"year": 2024}, 2),
        ({}, {"language": "en"}, 2),
        ({}, {"authors": ["森 翔"]}, 2),
        ({"authors": [], "venue": "甲"}, {"authors": [], "venue": "乙"}, 2),
        ({"doi": "N/A"}, {"doi": "N/A", "year": 2024}, 2),
        ({"title": "Using C"}, {"title": "Using C++"}, 2),
    ],
)
def test_which_records_are_one_paper(shelf, one, other, count):
    papers = shelf.read("a.jsonl", [BASE | one, BASE | other])
    assert len({paper["id"] for paper in papers}) == len(papers) == count


def test_a_record_that_matches_two_papers_does_not_join_them(shelf):
    papers = shelf.read("a.jsonl", [BASE | {"doi": "10.1/a"}, BASE, BASE | {"doi": "10.1/b"}])
    assert [paper["doi"] for paper in papers] == ["10.1/a", "10.1/b"]


def test_one_id_with_two_dois_is_refused(shelf):
    message = shelf.error("a.jsonl", [BASE | {"id": "a", "doi": f"10.1/{end}"} for end in "xy"])
    assert message == "a.jsonl:2: the id 'a' is also that of a.jsonl:1, which has another DOI"


def test_a_japanese_and_an_english_export_become_bilingual_records(shelf):
    shelf.put(
        "en.ris",
        "TY  - JOUR\nTI  - Anaphora\nAU  - Yamada, Taro\nJO  - Journal\nKW  - zero\nDO  - 10.1/a\nER  -",
    )
    shelf.put(
        "ja.bib", "@article{k, title={照応}, author={山田 太郎}, journal={会誌}, year=2010, doi={10.1/a}}"
    )
    (paper,) = shelf.papers(".")
    assert paper["title"] == {"ja": "照応", "en": "Anaphora"}
    assert paper["authors"] == [{"ja": "山田 太郎", "en": "Taro Yamada"}]
    assert (paper["language"], paper["venue"], paper["year"], paper["keywords"]) == (
        "ja",
        "会誌",
        2010,
        {"en": ["zero"]},
    )
    assert [(file.file, file.read, file.merged) for file in shelf.reading(".").files] == [
        ("en.ris", 1, 0),
        ("ja.bib", 1, 1),
    ]


def test_a_merge_keeps_every_author_keyword_and_reference_once(shelf):
    one = {"authors": ["Ann Lee", "Bo Kim"], "keywords": ["Tagging"], "references": ["x"], "citations": 3}
    other = {
        "authors": ["A. Lee", "Cy Poe"],
        "keywords": ["tagging", "CRF"],
        "references": ["x", "y"],
        "citations": 5,
    }
    paper = shelf.one("a.jsonl", [{"id": "a", "title": "T"} | each for each in (one, other)])
    assert len(paper["authors"]) == 3
    assert sorted(map(str.lower, paper["keywords"]["en"])) == ["crf", "tagging"]
    assert (paper["references"], paper["citations"]) == (["x", "y"], 5)


def test_references_follow_a_merge(shelf):
    shelf.put("own.jsonl", [{"id": "ours", "title": "Cited", "doi": "10.1/a"}])
    shelf.put("table.csv", "id,title,doi,references\nt1,Cited,10.1/a,\nt2,Citing,,t1\n")
    assert [(paper["id"], paper.get("references")) for paper in shelf.papers(".")] == [
        ("ours", None),
        ("t2", ["ours"]),
    ]


def test_row_numbers_of_two_tables_do_not_merge_different_papers(shelf):
    shelf.put("a.csv", "id,title\n1,First\n")
    shelf.put("b.csv", "id,title\n1,Second\n")
    assert len({paper["id"] for paper in shelf.papers(".")}) == 2


def test_a_derived_id_stays_when_other_fields_change_and_in_every_release(shelf):
    assert shelf.one("a.jsonl", [BASE])["id"] == "e86187fab9ce"
    assert (
        shelf.one("a.jsonl", [BASE | {"abstract": "追記。", "authors": ["山田太郎", "森 翔"]}])["id"]
        == "e86187fab9ce"
    )
    assert shelf.one("a.jsonl", [BASE | {"doi": "10.1/A"}])["id"] == "10.1/a"

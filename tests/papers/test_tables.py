import io
from datetime import date

import openpyxl
import pytest

CLEAN = "title,title_en,authors,year\n対話の評価,On Talk,山田 太郎; 森 翔,2019\n"


@pytest.mark.parametrize(
    "text",
    [
        "論文一覧,,,\n\n題目（和文）,題目（英文）,著者名,発行年（西暦）\n,,,\n"
        "対話の評価,On Talk,山田　太郎、森　翔,令和元年\n合計,1件,,\n※ 2024年現在,,,\n",
        "sep=;\r\n TITLE ;English Title;Author(s);Date\r\n"
        "対話の評価; On Talk ;山田 太郎, 森 翔;1 Apr 2019\r\n",
        "著者1\t著者2\t年\t英題\tタイトル\n山田 太郎\t森 翔\t2019.0\tOn Talk\t対話の評価\t\t\n",
        'タイトル,,著者,年\n和文,英文,,\n対話の評価,On Talk,"山田 太郎\n森 翔",2019\n',
        ",title,title,authors,year,abstract\n0,対話の評価,On Talk,\"['山田 太郎', '森 翔']\",2019,N/A\n",
        CLEAN + CLEAN,
    ],
)
def test_a_table_as_people_save_it_gives_the_clean_records(shelf, text):
    assert shelf.read("a.csv", text) == shelf.read("clean.csv", CLEAN)


def test_a_zotero_export(shelf):
    text = (
        '"Key","Item Type","Publication Year","Author","Title","Publication Title","Url","Abstract Note",'
        '"Date","Date Added","Short Title","Type","Manual Tags","Automatic Tags"\n'
        '"K1","journalArticle","2019","Lee, Ann; van Dyk, Bo","On <i>Talk</i>","Journal","https://example.org/1",'
        '"We ""talk"".","2018-12","2024-01-01","Talk","","a; b","c"\n'
    )
    paper = shelf.one("a.csv", text)
    assert paper | {"id": ""} == {
        "id": "",
        "title": {"en": "On Talk"},
        "abstract": {"en": 'We "talk".'},
        "keywords": {"en": ["a", "b", "c"]},
        "authors": [{"en": "Ann Lee"}, {"en": "Bo van Dyk"}],
        "language": "en",
        "year": 2019,
        "venue": "Journal",
        "url": "https://example.org/1",
        "type": "article",
    }


def test_names_in_two_languages_pair_up_and_readings_are_left_out(shelf):
    text = "題名,題名（ヨミ）,著者,著者（英）\n対話,タイワ,山田 太郎; Ann Lee,Taro Yamada; Ann Lee\n"
    assert shelf.one("a.csv", text)["authors"] == [
        {"ja": "山田 太郎", "en": "Taro Yamada"},
        {"en": "Ann Lee"},
    ]
    assert [note.cause for note in shelf.reading("a.csv").skipped] == ["the columns '題名（ヨミ）'"]


def test_a_column_map_wins_over_the_usual_headers(shelf):
    text = "お題,Title,いつ\nBERT,Dr.,2019\n"
    assert "columns" in shelf.error("a.csv", text.replace("Title", "敬称"))
    paper = shelf.one("a.csv", text, columns={"お題": "title.ja", "title": "ignore", "いつ": "year"})
    assert (paper["title"], paper["year"]) == ({"ja": "BERT"}, 2019)


def test_odd_titles_are_kept(shelf):
    papers = shelf.read(
        "a.tsv", 'title\tyear\n"Yes" or no\t2019\n1984\t1949\nNone\t2001\nSummary\t2002\nEnglish\t2003\n'
    )
    assert {paper["title"]["en"] for paper in papers} == {'"Yes" or no', "1984", "None", "Summary", "English"}


@pytest.mark.parametrize(
    ("row", "cause"),
    [("A, or B,2019", "more cells"), (",2019", "no title"), ("A,'19", "year"), ('"A,2019\nB,2020', "quote")],
)
def test_a_bad_row_is_named_by_the_line_on_which_it_begins(shelf, row, cause):
    message = shelf.error("a.csv", f'title,year\n"Two\nlines",2018\n{row}\n')
    assert message.startswith("a.csv:4: ")
    assert cause in message


def saved(book):
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def test_a_workbook_with_a_cover_dates_merged_cells_and_a_hidden_sheet(shelf):
    book = openpyxl.Workbook()
    book.active.append(["About this list"])
    for name in "papers", "old":
        sheet = book.create_sheet(name)
        for row in (
            ["一覧"],
            [],
            [None, "ID", "題目", "発行日"],
            [None, 1, f"A {name}", date(2019, 4, 1)],
            [None, 2, "B"],
        ):
            sheet.append(row)
        sheet.merge_cells("D4:D5")
    sheet.sheet_state = "hidden"
    papers = shelf.read("a.xlsx", saved(book))
    assert [(each["id"], each["title"]["en"], each["year"]) for each in papers] == [
        ("1", "A papers", 2019),
        ("2", "B", 2019),
    ]
    assert [note.file for note in shelf.reading("a.xlsx").skipped] == [
        f"a.xlsx[{name}]" for name in book.sheetnames
    ]
    book["papers"]["C5"] = None
    assert shelf.error("a.xlsx", saved(book)) == "a.xlsx[papers]:5: the record has no title"


def test_a_stray_cell_in_the_far_corner_is_refused_and_not_laid_out(shelf):
    book = openpyxl.Workbook()
    book.active.append(["title"])
    book.active["XFD1048576"] = "x"
    assert "limit" in shelf.error("a.xlsx", saved(book))


@pytest.mark.parametrize("header", ["発表者（所属）", "著者(所属機関)", "著者名・所属", "講演者および所属"])
def test_a_programmes_one_column_for_names_and_employers_gives_the_authors(shelf, header):
    paper = shelf.one("a.csv", f"題目,{header}\n港の潮位,◊森 翔 (架空大)，○林 花 (架空研)\n")
    assert paper["authors"] == [{"ja": "森 翔"}, {"ja": "林 花"}]


def test_employers_beside_the_authors_column_are_no_authors(shelf):
    paper = shelf.one("a.csv", "題目,著者（氏名）,著者（所属）\n港の潮位,森 翔,港湾 技研\n")
    assert paper["authors"] == [{"ja": "森 翔"}]


@pytest.mark.parametrize("mark", [",", " ", "\u202f"])
def test_a_page_number_loses_the_thousands_mark_that_a_spreadsheet_gave_it(shelf, mark):
    paper = shelf.one("a.tsv", f"Title\tPage start\tPage end\nTides\t1{mark}084\t1{mark}092\n")
    assert paper["pages"] == "1084–1092"

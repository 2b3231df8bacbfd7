import csv
import random
from pathlib import Path

import pytest

from osusume_gen.output.glossary import GlossaryFile
from osusume_gen.papers.glossary import GlossaryEntry, read_glossary

TABLE = Path("glossary.csv")
SETTINGS = 'sources = ["papers.jsonl"]\n[terms]\nadd = ["機械翻訳", "machine translation"]\n'


def rows(path=TABLE, separator=","):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream, delimiter=separator))


def test_the_table_lists_the_terms_and_states_no_estimate_until_it_is_accepted(desk, papers):
    desk.write("osusume.toml", SETTINGS)
    assert 'glossary = "glossary.csv"' in desk.run("glossary", ".").stdout
    first = TABLE.read_bytes()
    assert first.startswith(b"\xef\xbb\xbfja,en,definition_ja,definition_en,source,estimated\n")
    assert ["機械翻訳", "machine translation", "", "", "", "機械翻訳 = machine translation"] in rows()
    assert not any(entry.ja and entry.en for entry in read_glossary(TABLE))

    desk.run("export", ".", "--out", "before")
    terms = desk.records("before/terms.jsonl")
    assert terms[0]["term"] == rows()[1][0]
    assert {term["term"] for term in terms} <= {cell for row in rows() for cell in row[:2]}
    desk.write("osusume.toml", 'glossary = "glossary.csv"\n' + SETTINGS)
    assert "To use it" not in desk.run("glossary", ".").stdout
    assert TABLE.read_bytes() == first
    desk.run("export", ".", "--out", "after")
    assert desk.files("after") == desk.files("before")


def test_an_estimate_is_accepted_by_correcting_it_or_clearing_its_mark(desk):
    desk.write(TABLE, "ja,en,definition_ja,estimated\n犬,dog,獣。,犬 = dog\n猫,cat,,猫 = dog\n鳥,bird,,\n")
    expected = [("犬", "", "獣。"), ("", "dog"), ("猫", "cat"), ("鳥", "bird")]
    assert read_glossary(TABLE) == tuple(GlossaryEntry(*values) for values in expected)


@pytest.mark.parametrize(("separator", "encoding"), [(";", "cp932"), ("\t", "utf-16")])
def test_a_filled_table_keeps_all_that_it_has(desk, papers, separator, encoding):
    desk.write("osusume.toml", SETTINGS)
    own = [
        ["用語集"],
        ["担当", "EN", "ja", "Definition (ja)"],
        ["=A1", "dog", "犬", '一行目; "引用"\n二行目'],
        [],
        ["佐藤", "Machine Translations (MT)", "機械翻訳", ""],
    ]
    with TABLE.open("w", encoding=encoding, newline="") as stream:
        csv.writer(stream, delimiter=separator).writerows([*own, ["", "", "", ""]])
    desk.run("glossary", ".")
    written = rows(separator=separator)
    assert [row[:4] for row in written[:5]] == own
    assert written[1][4:] == ["definition_en", "source", "estimated"]
    assert len(written) > 6
    assert all(row[1] or row[2] for row in written[5:])
    assert not {"機械翻訳", "machine translation"} & {cell for row in written[5:] for cell in row}
    assert TABLE.read_bytes().endswith(b"\r\n")


def test_the_file_that_the_settings_name_is_made(desk, papers):
    desk.write("project/osusume.toml", 'sources = ["../papers.jsonl"]\nglossary = "words/terms.csv"')
    desk.run("glossary", "project")
    assert read_glossary(Path("project/words/terms.csv"))


def test_a_second_table_starts_with_the_projects_own(desk, papers):
    desk.write("osusume.toml", 'glossary = "own.csv"\n' + SETTINGS)
    desk.write("own.csv", "ja,en,definition_en\n犬,dog,An animal.")
    desk.run("glossary", ".", "--out", "new.tsv")
    assert rows(Path("new.tsv"), "\t")[1][:4] == ["犬", "dog", "", "An animal."]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("papers.jsonl", None, "is an input"),
        ("notes.csv", "mine", "needs a header"),
        ("bad.csv", 'ja,en\n"犬,dog\n', "bad.csv:2"),
        ("new.xlsx", "", "workbook"),
    ],
)
def test_a_file_that_cannot_be_extended_is_left_alone(desk, papers, name, content, message):
    if content is not None:
        desk.write(name, content)
    before = Path(name).read_bytes()
    assert message in desk.run("glossary", "papers.jsonl", "--out", name, status=1).stderr
    assert Path(name).read_bytes() == before


def test_any_text_comes_back_and_none_is_a_formula_or_a_date(desk):
    chance = random.Random(0)
    noise = ["".join(chance.choices("=+-@＝'\",;1a語", k=chance.randint(1, 5))) for _ in range(500)]
    changed = ["1-2", "SEPT2", "true", "1e5", "3月"]
    texts = list(dict.fromkeys([*changed, "'s", *noise]))
    table = GlossaryFile(TABLE)
    for text in texts:
        table.add({"ja": text})
    table.save()
    assert [entry.ja for entry in read_glossary(TABLE)] == texts
    cells = [row[0] for row in rows()[1:]]
    assert not any(cell.startswith(tuple("=+-@＝")) or cell in changed for cell in cells)

import json

import pytest

from osusume_gen.errors import InputError
from osusume_gen.papers import Source

PROGRAMME = {
    "title": "架空学会 第3回大会",
    "date": "2024-03-11",
    "sessions": [
        {
            "title": "A1 港",
            "chair": "座長 一郎",
            "talks": [
                {
                    "no": "A1-1",
                    "title": {"ja": "港の潮位", "en": "Tides in Ports"},
                    "speaker": {"name": "林 花", "email": "hana@example.org"},
                    "others": [{"name": "森 翔", "affiliation": "架空大"}, {"last": "Holm", "first": "Per"}],
                    "tags": ["潮位", "港湾"],
                    "files": {"deck": "https://example.org/1.pdf"},
                    "prize": ["奨励賞", "聴衆賞"],
                    "room": 101,
                    "memo": "private",
                }
            ],
        }
    ],
}
COLUMNS = {
    "talks.title": "title",
    "sessions.title": "session",
    "title": "venue",
    "date": "year",
    "no": "id",
    "speaker": "authors",
    "others": "authors",
    "files.deck": "links.slides",
    "prize": "award",
    "room": "extra.room",
}


def test_a_nested_programme_is_read_by_its_own_keys(shelf):
    assert shelf.one("a.json", json.dumps(PROGRAMME, indent=1), columns=COLUMNS) == {
        "id": "A1-1",
        "title": {"ja": "港の潮位", "en": "Tides in Ports"},
        "keywords": {"ja": ["潮位", "港湾"]},
        "authors": [{"ja": "林 花"}, {"ja": "森 翔"}, {"en": "Per Holm"}],
        "language": "ja",
        "year": 2024,
        "venue": "架空学会 第3回大会",
        "links": {"slides": "https://example.org/1.pdf"},
        "session": "A1 港",
        "award": "奨励賞; 聴衆賞",
        "extra": {"room": "101"},
    }
    reading = shelf.reading(Source("a.json", columns=COLUMNS))
    assert [note.cause for note in reading.skipped] == ["the unknown key 'memo'"]
    assert not reading.misreadings


def test_co_authors_follow_the_author_and_the_records_own_keys_still_count(shelf):
    line = {"title": "T", "author": "Ann Lee", "with": [{"who": "Bo Dyk"}], "abstract_withheld": True}
    paper = shelf.one("a.jsonl", [line], columns={"with[].who": "authors"})
    assert paper["authors"] == [{"en": "Ann Lee"}, {"en": "Bo Dyk"}]
    assert paper["abstract_withheld"]


def test_a_speaker_who_is_among_the_authors_is_named_once(shelf):
    paper = shelf.one("a.csv", "題目,発表者,著者\n港,林 花,森 翔、林 花\n")
    assert paper["authors"] == [{"ja": "森 翔"}, {"ja": "林 花"}]


def test_a_paper_without_a_title_is_named_by_its_line(shelf):
    shelf.put("a.json", '[\n{"お題": "港"},\n{"who": "森 翔"}\n]')
    with pytest.raises(InputError, match=r"a\.json:3: the record has no title"):
        shelf.reading(Source("a.json", columns={"お題": "title"}))


def test_a_tables_column_is_passed_through_only_when_asked_for(shelf):
    text = "題目,セッション,受賞,動画,部屋,メール\n港,A1,奨励賞,https://example.org/v,101,a@example.org\n"
    paper = shelf.one("a.csv", text, columns={"部屋": "extra.room"})
    assert (paper["session"], paper["award"], paper["extra"]) == ("A1", "奨励賞", {"room": "101"})
    assert paper["links"] == {"video": "https://example.org/v"}


def test_an_entry_that_no_file_of_its_source_has_is_named(shelf):
    shelf.put("in/a.csv", "お題\n港\n")
    shelf.put("in/b.jsonl", [{"name": "運河"}])
    reading = shelf.reading(Source("in", columns={"お題": "title", "name": "title", "著社": "authors"}))
    assert list(map(str, reading.misreadings)) == ["in: '著社' in `columns` matches no header or key"]


def test_a_misspelt_field_is_refused():
    with pytest.raises(ValueError, match='did you mean "authors"'):
        Source("a.csv", columns={"著者": "author"})

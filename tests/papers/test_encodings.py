import random

import pytest

from osusume_gen.errors import InputError
from osusume_gen.papers import encodings

FOREIGN = [
    ("cp1252", "Parsing résumés"),
    ("cp1252", "Alzheimer’s disease"),
    ("cp1252", "Hélène and “Gérard”"),
    ("gbk", "基于深度学习的中文分词方法"),
    ("big5", "中文斷詞系統之研究與實作"),
    ("euc-kr", "한국어 형태소 분석에 관한 연구"),
    ("cp1251", "Машинный перевод текстов"),
]


def entry(title):
    return f"@article{{a,\n title={{{title}}},\n year=2020}}\n"


def title_of(paper):
    (title,) = paper["title"].values()
    return title


@pytest.mark.parametrize("encoding", ["cp932", "euc-jp", "iso-2022-jp"])
@pytest.mark.parametrize("title", ["研究", "機械翻訳", "山田 太郎", "BERTの評価", "テスト"])
def test_short_japanese_is_read(shelf, encoding, title):
    assert title_of(shelf.one("a.bib", entry(title).encode(encoding))) == title


@pytest.mark.parametrize(("encoding", "title"), FOREIGN)
def test_another_encoding_is_refused_until_it_is_named(shelf, encoding, title):
    data = entry(title).encode(encoding)
    message = shelf.error("a.bib", data)
    assert "a.bib:1" in message
    assert "`encoding`" in message
    assert title_of(shelf.one("a.bib", data, encoding=encoding)) == title


@pytest.mark.parametrize(("encoding", "title"), FOREIGN)
def test_an_xml_declaration_counts_unless_the_file_is_utf8(shelf, encoding, title):
    text = f'<?xml version="1.0" encoding="{encoding}"?><dc><title>{title}</title></dc>'
    assert title_of(shelf.one("a.xml", text.encode(encoding))) == title
    assert title_of(shelf.one("a.xml", text)) == title


def test_a_named_encoding_leaves_the_sources_unicode_files_alone(shelf):
    assert title_of(shelf.one("a.bib", entry("résumés"), encoding="cp1252")) == "résumés"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("ansi-ish", "is no encoding"), ("base64", "is no encoding"), ("utf-8", "not in 'utf-8'")],
)
def test_a_wrong_name_is_an_error(shelf, name, cause):
    with pytest.raises(InputError, match=cause):
        shelf.read("a.bib", entry("résumés").encode("cp1252"), encoding=name)


def test_plain_utf8_is_read_as_detecting_its_encoding_would_read_it(monkeypatch):
    draw, parts = (
        random.Random(0),
        ["title,", "形態素解析の研究", "Müller", "𠮷", "\n", "\r\n", "\n\ufeff", " "],
    )
    files = ["".join(draw.choices(parts, k=draw.randrange(12))).encode() for _ in range(100)]
    quickly = list(map(encodings.as_utf8, files))
    monkeypatch.setattr(encodings, "_is_plain_utf8", lambda _: False)
    assert quickly == list(map(encodings.as_utf8, files))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("marks", [1, 2, 3])
def test_every_byte_order_mark_at_the_start_is_dropped(marks, line_end):
    data = ("\ufeff" * marks + '{"title": "構文解析"}' + line_end).encode()
    assert encodings.as_utf8(data).decode() == '{"title": "構文解析"}\n'

"""What the headers of a table mean."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from osusume_gen.papers.columns import EXTRA
from osusume_gen.papers.details import LINK_KINDS
from osusume_gen.papers.paper import Language
from osusume_gen.papers.spelling import spelling_key
from osusume_gen.papers.values import read_language

# Within a field, the likelier header comes first: a table may have both "Publication Year" and "Date".
_HEADERS = {
    "id": "id paperid articleid 論文id 文献id 記事id 論文番号 研究課題/領域番号 文献番号 管理番号 識別子",
    "key": "citationkey citekey bibtexkey",
    "title": "title articletitle papertitle documenttitle itemtitle titleprimary primarytitle"
    " translatedtitle タイトル 論文タイトル"
    " 記事タイトル 題名 題 題目 表題 標題 論題 論文名 論文題目 論文題名 論文標題 論文表題 記事名 記事表題"
    " 発表題目 講演題目 発表タイトル 演題 演題名 研究題目 研究課題名 課題名 文献名 書名",
    "subtitle": "subtitle 副題 副題名 副標題 サブタイトル 副タイトル",
    "abstract": "abstract abstractnote summary description 抄録 要旨 概要 要約 あらまし アブストラクト"
    " 梗概 論文要旨 論文概要 研究概要 内容記述 研究成果の概要 研究実績の概要 研究開始時の研究の概要",
    "keywords": "keywords keyword authorkeywords manualtags automatictags tags キーワード 著者キーワード"
    " タグ 件名",
    "authors": "authors author authorname authornames authorsprimary primaryauthors"
    " authorships.author.display_name coauthors speaker speakers presenter presenters"
    " creator creators 著者 著者名"
    " 著者氏名 執筆者 執筆者名 筆者 作成者 発表者 発表者名 筆頭著者 第著者 共著者 研究代表者 研究分担者"
    " 講演者 登壇者 共同発表者 連名者 氏名",
    "full_names": "authorfullnames",
    "orcids": "authorships.author.orcid",
    "language": "language lang languageoforiginaldocument 言語 本文言語 記述言語 使用言語",
    "year": "year publicationyear pubyear yearpublished publishedyear date publicationdate"
    " datepublished published issued 発行年"
    " 出版年 刊行年 発表年 掲載年 年 西暦 発行年月 出版年月 発表年月 掲載年月 発行年月日 出版年月日"
    " 発表年月日 発行日 出版日 出版日付 掲載日 発表日 公開年 発行年度 年度 年月 年月日 日付 公開日 研究期間",
    "venue": "venue journal journaltitle journalname publicationtitle sourcetitle containertitle"
    " booktitle conference conferencename publication 掲載誌 掲載誌名 雑誌名 雑誌 誌名 論文誌 論文誌名"
    " 収録刊行物 収録物名 資料名 ジャーナル 会議名 学会名 掲載先 出典 journal/book periodicalfull"
    " primary_location.source.display_name source",
    "volume": "volume vol biblio.volume 巻 巻数",
    "issue": "issue issuenumber biblio.issue 号 号数",
    "volume_and_issue": "巻号",
    "pages": "pages page pagerange pp ページ 頁 掲載ページ 掲載頁 ページ範囲",
    "first_page": "firstpage startpage pagestart beginningpage biblio.first_page 開始ページ 開始頁 始頁",
    "last_page": "lastpage endpage pageend endingpage otherpages biblio.last_page 終了ページ 終了頁 終頁",
    "article_number": "artno articlenumber",
    "citation": "citation",
    "publisher": "publisher primary_location.source.host_organization_name 出版者 出版者名 出版社 発行者 発行元"
    " 発行所 出版者・発行元",
    **{f"links.{kind}": f"{kind} {kind}url {kind}link" for kind in LINK_KINDS},
    "links.pdf": "pdf pdfurl pdflink primary_location.pdf_url best_oa_location.pdf_url",
    "links.slides": "slides slidesurl slideslink スライド 発表資料",
    "links.video": "video videourl videolink 動画",
    "session": "session sessiontitle sessionname セッション セッション名",
    "award": "award awards 受賞 賞",
    "visibility": "公開の有無",
    "field": "field discipline subjectarea researcharea 分野 研究分野 専門分野",
    "url": "url link uri articleurl リンク primary_location.landing_page_url",
    "doi": "doi urldoi doilink doiurl",
    "type": "itemtype documenttype referencetype publicationtype type 種別 論文種別 記事種別 掲載種別"
    " 資源タイプ 種類",
    "type_detail": "type_crossref",
    "references": "references citedreferences referenced_works 参考文献 引用文献",
    "citations": "citations citedby citedbycount citationcount timescited cites 被引用数 被引用回数 引用数",
}
_FIELD_OF = {
    spelling_key(header): (field, rank)
    for field, headers in _HEADERS.items()
    for rank, header in enumerate(headers.split())
}
_MARKS = "japanese|english|jpn|eng|ja|jp|en|日本語|英語|和文|英文|邦文|和|英|日"
_MARKED = re.compile(f"({_MARKS})?(.+?)(?:in)?({_MARKS})?")
_REMARK = re.compile(r"[(（\[【][^()（）]*[)）\]】]|※.*|[\d０-９]+")
_READING = re.compile("ヨミ|よみ|読み|カナ|かな|ガナ|がな|id|ID|所属")
_LONGEST = 100
NAMED = -1000
"""The rank of a header that `columns` names. It comes before any other."""


class ColumnHeading(NamedTuple):
    field: str
    language: Language | None = None
    rank: int = 0


def heading_of(field: str, rank: int = NAMED) -> ColumnHeading:
    """From a field as `columns` names it, such as "title.ja"."""
    name, _, mark = field.partition(".")
    language = None if field.startswith(EXTRA) else read_language(mark)
    return ColumnHeading(name if language else field, language, rank)


def named_headings(headers: Mapping[str, str], columns: Mapping[str, str]) -> dict[str, ColumnHeading]:
    """By spelling key: the `headers` of a service's fields, and over those the maintainer's `columns`."""
    of_service = {
        spelling_key(header): heading_of(field, rank - _LONGEST)
        for field, words in headers.items()
        for rank, header in enumerate(words.split())
    }
    return of_service | {spelling_key(header): heading_of(field) for header, field in columns.items()}


@lru_cache(maxsize=1024)
def read_header(cell: str) -> ColumnHeading | None:
    """Also "title_en", 「英文題目」, 「著者2」 or 「年（西暦）」."""
    if not cell or len(cell) > _LONGEST:
        return None
    is_aside = any(map(_READING.search, _REMARK.findall(cell)))
    for key in spelling_key(cell), *([] if is_aside else [spelling_key(_REMARK.sub("", cell))]):
        if key in _FIELD_OF:
            return ColumnHeading(_FIELD_OF[key][0], None, _FIELD_OF[key][1])
        if (marked := _MARKED.fullmatch(key)) and marked[2] in _FIELD_OF:
            field, rank = _FIELD_OF[marked[2]]
            return ColumnHeading(field, read_language(marked[1] or marked[3] or ""), rank)
    return None

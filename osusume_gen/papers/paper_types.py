"""One name for each type of paper, whatever a format calls it."""

import re
from functools import lru_cache

from osusume_gen.papers.spelling import spelling_key

THESES = ("thesis", "doctoral thesis", "master's thesis", "bachelor's thesis")

# Of a paper's several types, the one that stands first here tells a reader most.
_TYPES = {
    "retracted": "retracted-publication retracted-article withdrawn-publication",
    "retraction": "retraction-of-publication retraction-notice",
    "erratum": "published-erratum correction corrigendum",
    "editorial": "editorial-material",
    "book review": "review-book",
    "survey": "review review-article systematic-review scoping-review literature-review short-survey"
    " サーベイ サーベイ論文 総説 総説論文 レビュー 展望",
    "tutorial": "解説 解説論文 解説記事 チュートリアル 講座",
    "conference paper": "inproceedings conference conf cpaper paper-conference proceedings-article"
    " proceedings-paper conference-proceeding conference-proceedings international-conference-proceedings"
    " conference-abstract meeting-abstract"
    " 会議発表論文 国際会議論文 研究論文（国際会議プロシーディングス）",
    "chapter": "incollection inbook chap book-chapter book-part book-section",
    "book": "monograph edited-book book-whole book-edited books 図書 書籍",
    "thesis": "thes dissertation thesis-or-dissertation dissertation/thesis dissertation-abstract 学位論文",
    "doctoral thesis": "phdthesis doctoral-dissertation phd-dissertation 博士論文",
    "master's thesis": "mastersthesis master-thesis mathesis 修士論文",
    "bachelor's thesis": "bachelor-thesis bathesis 卒業論文 学士論文",
    "report": "techreport rprt technical-report research-report テクニカルレポート 研究報告書",
    "preprint": "プレプリント",
    "article": "journal-article article-journal research-article original-article jour ejour scientific-journal"
    " journal-articles electronic-article journal-electronic article-in-press peer-reviewed-journal"
    " departmental-bulletin-paper 論文 原著 原著論文 学術雑誌論文 紀要論文 研究論文（学術雑誌）",
    "dataset": "data データセット",
    "": "misc gen generic other others text document その他",
}
_TYPE_OF = {spelling_key(word): kind for kind, words in _TYPES.items() for word in (kind, *words.split())}
_RANKS = {kind: rank for rank, kind in enumerate(_TYPES)}
_DEGREES = {
    "master's thesis": re.compile(
        r"master|\bm\.? ?(?:sc?|a|eng|phil)\b|mathesis|修士|博士前期", re.IGNORECASE
    ),
    "doctoral thesis": re.compile(r"doctor|\bph\.? ?d|\bd\.? ?phil|博士", re.IGNORECASE),
    "bachelor's thesis": re.compile(r"bachelor|\bb\.? ?(?:sc?|a|eng)\b|bathesis|学士|卒業", re.IGNORECASE),
}


@lru_cache(maxsize=256)
def read_type(text: str, detail: str = "") -> str | None:
    """A type that is not known here stays as written.

    `detail` is a second field in which a format may say more, such as a thesis's degree.
    """
    kind = _TYPE_OF.get(spelling_key(text), _most_telling(text) or text.strip())
    closer = _most_telling(detail)
    if closer == "retracted":
        return closer
    if kind in THESES:
        return next((degree for degree, words in _DEGREES.items() if words.search(detail)), kind)
    if closer in THESES and kind in ("", "article"):
        return read_type(closer, detail)
    return (closer if closer and kind in ("", "article") else kind) or None


def _most_telling(types: str) -> str:
    """Databases give several: "Article; Retracted Publication"."""
    words = [word for each in types.split(";") for word in _unless_known(each)]
    return min((_TYPE_OF.get(spelling_key(word), "") for word in words), key=_RANKS.__getitem__)


def _unless_known(text: str) -> list[str]:
    """The parts of "Journal: Conference Abstract". "Book, Section" is one type."""
    return [text] if spelling_key(text) in _TYPE_OF else re.split("[,:]", text)

"""The headings of a lab's publication list, as files and settings word them."""

import re
from functools import lru_cache
from unicodedata import normalize

from osusume_gen.papers.spelling import spelling_key

_WORDS = {
    "journal": "journal international-journal domestic-journal 論文誌 学術論文 学術論文誌 学術雑誌 雑誌論文 原著論文"
    " ジャーナル ジャーナル論文 国際論文誌 国内論文誌 英文論文誌 和文論文誌",
    "international": "international intl int 国際 国際会議 国際学会 国際ワークショップ 国際シンポジウム",
    "domestic": "domestic national dom 国内 国内会議 国内学会 国内研究会 国内シンポジウム 研究会 全国大会",
    "thesis": "thesis theses dissertation 学位論文",
    "talk": "talk invited-talk keynote keynote-talk invited-lecture speech 講演 招待講演 基調講演 依頼講演",
    "book": "book 著書 書籍 図書",
    "preprint": "preprint プレプリント",
}
_CATEGORY_OF = {spelling_key(word): category for category, words in _WORDS.items() for word in words.split()}
_QUALIFIER = re.compile(
    r"\([^()]*\)|\b(?:non|un)?-?(?:peer.)?(?:reviewed|refereed)\b|査読(?:付き?|あり|有り?|なし|無し?)"
    r"|(?:conf(?:erence)?|workshop|symposium|paper|article|proceeding|presentation)s?\b|\band\b"
    r"|(?<=[議会])(?:発表|論文|予稿)+"
)
_BEYOND_A_TYPE = ("international", "domestic", "talk")


@lru_cache(maxsize=256)
def read_category(text: str | None) -> str | None:
    """None for any other heading, such as "International Relations"."""
    key = spelling_key(_QUALIFIER.sub("", normalize("NFKC", text or "").lower().replace("_", " ")))
    return _CATEGORY_OF.get(key) or _CATEGORY_OF.get(key.removesuffix("s"))


def category_in_type(text: str | None) -> str | None:
    """What a type such as "domestic conference" says beyond the form of publication."""
    category = read_category(text)
    return category if category in _BEYOND_A_TYPE else None

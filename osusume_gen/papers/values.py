"""Years, counts and languages, however people write them. Each raises where it would have to guess."""

import re
from unicodedata import normalize

from osusume_gen.papers.paper import Language
from osusume_gen.papers.record import BadRecordError

_ERAS = {"明治": 1868, "大正": 1912, "昭和": 1926, "平成": 1989, "令和": 2019}
_ERA_STARTS = (
    _ERAS | {era[0]: start for era, start in _ERAS.items()} | dict(zip("mtshr", _ERAS.values(), strict=True))
)
_ERA_YEAR = re.compile(rf"(?<![a-z])({'|'.join(_ERA_STARTS)})\.? ?(元|\d?十\d?|\d\d?)(?!\d)")
_YEAR = re.compile(r"(?<!\d)(1\d{3}|2[01]\d\d)(?:[01]\d(?:[0-3]\d)?)?(?!\d)")
_KANJI_DIGITS = str.maketrans("〇一二三四五六七八九", "0123456789")
_NOTHING = re.compile(r"[\W_ー]*|#?n/?a|nan|null|none|unknown|なし|無し?|不明|不詳|未定")
_UNDATED = re.compile(
    r"0+|9999|\W*(n\. ?d|s\. ?d|no date|undated)\W*"
    r"|.*(press|print|forthcoming|appear|submi|accepted|review|prepar|publi|[刊掲載稿]|印刷|予定).*"
)
_LANGUAGES: dict[str, Language] = {
    **dict.fromkeys(("ja", "jp", "jpn", "japanese", "日本語", "和文", "邦文", "和", "日"), "ja"),
    **dict.fromkeys(("en", "eng", "english", "american", "british", "英語", "英文", "英"), "en"),
}


def is_blank(text: str) -> bool:
    """Empty, or a stand-in such as "-", "N/A" or 「なし」."""
    return bool(_NOTHING.fullmatch(_folded(text)))


def find_year(text: str) -> int | None:
    text = _folded(text).translate(_KANJI_DIGITS)
    if match := _YEAR.search(re.sub(r"^([12]),(?=\d{3}\b)", r"\1", text)):
        return int(match[1])
    if match := _ERA_YEAR.search(text):
        tens, ten, units = match[2].replace("元", "1").rpartition("十")
        return _ERA_STARTS[match[1]] - 1 + (10 * int(tens or 1) if ten else 0) + int(units or 0)
    return None


def read_year(text: str) -> int | None:
    year = find_year(text)
    if year is None and not is_blank(text) and not _UNDATED.fullmatch(_folded(text)[:100]):
        raise BadRecordError(f"cannot tell the year from {quoted(text)}; write it as 2024 or 令和6年")
    return year


def read_count(text: str) -> int | None:
    match = re.fullmatch(r"(\d{1,9})(?:\.0*)? ?[件回]?", re.sub(r"[, ](?=\d{3}\b)", "", _folded(text)))
    if not match and not is_blank(text):
        raise BadRecordError(f"{quoted(text)} is not a count of citations")
    return int(match[1]) if match else None


def read_language(text: str) -> Language | None:
    """None for a third language."""
    return _LANGUAGES.get(re.split(r"[-_ ,;(]", _folded(text))[0])


def quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else f"{text[:60]}…")


def _folded(text: str) -> str:
    return normalize("NFKC", text).strip().lower()

"""Bytes into text. Unicode and the Japanese encodings are detected; any other must be named."""

import codecs
import io
import re
from collections import Counter, deque
from functools import cache, partial
from math import log

from osusume_gen.papers.spelling import HIRAGANA, KATAKANA
from osusume_gen.papers.word_lists import common_words

UNKNOWN = "\ufffd"
"""Stands for bytes that are no text."""

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_JAPANESE = ("cp932", "euc_jis_2004")
_FOREIGN = ("cp1252", "gb18030", "big5hkscs", "cp949", "cp1251")
# Files that are labelled with the first are written in the second, as browsers also assume.
_SUPERSETS = {
    "shift_jis": "cp932",
    "iso8859-1": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
    "big5": "cp950",
    "iso2022_jp": "iso2022_jp_ext",
}
_ALIASES = {"windows-31j": "cp932", "x-sjis": "cp932", "x-euc-jp": "euc_jp", "windows-874": "cp874"}
_DECLARATION = re.compile(rb"""\s*<\?xml[^>]{0,100}?encoding\s*=\s*["']([\w.-]+)|% Encoding: ([\w.-]+)""")
_ESCAPE = re.compile(rb"\x1b\$(?:[@B]|\([DOPQ])")
# A program that keeps the byte order mark as text may write another before it.
_OPENING_BOMS = re.compile(b"(?:%b)+" % codecs.BOM_UTF8)
_SAMPLE = 2**14
_CHUNK = 2**16
_WIDE_RUN = re.compile(r"([A-Za-z]?)([^\0-\x7f]+)(?=([A-Za-z]?))")
_KANA = re.compile(f"[{HIRAGANA}{KATAKANA}]")
_STRAY = re.compile("[^\u3000-\u30ff！-～①-⑳Ⅰ-Ⅹα-ω×]+")
_MARK = re.compile("[\u2010-\u2312①-⑳■-◯\u3000-\u303f・！-～Α-ω°±×]")
_COMMON = re.compile("[一-鿿가-힣\ufa0e-\ufa2d]")
_RIVALS = {"zh": "gb2312", "ko": "euc_kr"}
_CHARACTER_SET = 3000
_WORD_ODDS = 5  # for two characters that make a word
_LEAST_ODDS = -1.8  # for each character, which lets the rarer kanji of names pass


class EncodingNameError(ValueError):
    """The name is not that of a text encoding that the file can be in."""


def as_utf8(data: bytes, encoding: str | None = None) -> bytes:
    """With one kind of line end, and without the marks that joining or saving files leaves behind.

    `encoding` serves where the file does not say. Where it is in doubt, all that is not ASCII becomes UNKNOWN.
    The text stays bytes because one string of a large file would take four times the memory.
    """
    named = encoding and _codec(encoding)
    if encoding and not named:
        raise EncodingNameError(f'`encoding` is {encoding!r}, which is no encoding; write such as "cp1252"')
    if named or not _is_plain_utf8(data):
        data = _recoded(data, _encoding_of(data, named))
    if marks := _OPENING_BOMS.match(data):
        data = data[marks.end() :]
    return data.replace(b"\n" + codecs.BOM_UTF8, b"\n").rstrip(b"\x1a")


def likely_encoding(data: bytes) -> str | None:
    """A guess to offer in a message. It is wrong too often to read a file by."""
    name = _detect(_sample(data), (*_FOREIGN, *_JAPANESE))
    return {"big5hkscs": "big5", "euc_jis_2004": "euc-jp"}.get(name or "", name)


def _is_plain_utf8(data: bytes) -> bool:
    """Whether it needs no change. NUL and the shift codes are valid UTF-8, but are signs of other encodings."""
    if any(code in data for code in b"\r\0\x0e\x1b") or _DECLARATION.match(data):
        return False
    try:
        deque(codecs.iterdecode(iter(partial(io.BytesIO(data).read, _CHUNK), b""), "utf-8"), maxlen=0)
    except UnicodeError:
        return False
    return True


def _recoded(data: bytes, encoding: str) -> bytes:
    stream = io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace")
    try:
        return b"".join(map(str.encode, iter(partial(stream.read, _CHUNK), "")))
    except UnicodeError as error:
        raise EncodingNameError(f"the text is not in the encoding {stream.encoding!r}: {error}") from None


def _encoding_of(data: bytes, named: str | None) -> str:
    if data.isascii() and _ESCAPE.search(data):
        return named if named and named.startswith("iso2022") else "iso2022_jp_ext"
    found = _detect(data, (*_UNICODE, *_JAPANESE, "iso2022_kr"))
    if found and found not in _JAPANESE:
        return found
    declaration = _DECLARATION.match(data)
    declared = declaration and _codec((declaration[1] or declaration[2]).decode())
    if declared and not declared.startswith(("utf", "ascii")):
        return declared
    if named or not found:
        return named or "utf-8"
    return found if _is_japanese(_sample(data), found) else "ascii"


def _detect(data: bytes, candidates: tuple[str, ...]) -> str | None:
    import chardet  # It is slow to load, and most files need no guess.

    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=candidates,
        no_match_encoding=None,
        compat_names=False,
    )
    return found["encoding"]


def _codec(name: str) -> str | None:
    try:
        codec = codecs.lookup(_ALIASES.get(name.lower(), name)).name
        b"a".decode(codec, "replace")  # refuses such codecs as base64
    except (LookupError, ValueError):
        return None
    return _SUPERSETS.get(codec, codec)


def _sample(data: bytes) -> bytes:
    """The first lines that are not all ASCII."""
    sample = bytearray()
    for line in io.BytesIO(data):
        if not line.isascii():
            sample += line
            if len(sample) > _SAMPLE:
                break
    return bytes(sample)


def _is_japanese(data: bytes, encoding: str) -> bool:
    """Much text in other encodings is valid cp932 or EUC-JP too, but makes rare and stray characters there."""
    text = data.decode(encoding, "ignore")
    runs = _WIDE_RUN.findall(text)
    wide = sum(len(run) for _, run, _ in runs)
    if 5 * len(_KANA.findall(text)) > wide > 20 or re.search(f"[{KATAKANA}・ー]{{5}}", text):
        return True
    # A Western accent, dash or quote swallows the letter after it, and makes one kanji.
    stray = sum(
        len(run)
        for before, run, after in runs
        if _STRAY.fullmatch(run) and ((before and after.islower()) or (len(run) == 1 and (before or after)))
    )
    words = common_words("ja")
    pairs = sum(run[start : start + 2] in words for _, run, _ in runs for start in range(len(run) - 1))
    odds = _log_odds(text, "ja") + _WORD_ODDS * pairs
    rivals = (_log_odds(data.decode(rival, "replace"), language) for language, rival in _RIVALS.items())
    return 2 * stray < wide and odds > _LEAST_ODDS * wide and max(rivals) <= max(odds, -0.5 * wide)


def _log_odds(text: str, language: str) -> float:
    """That the text's characters come from this language, and not by chance from its character set."""
    odds = _character_odds(language)
    wide = (character for character in text if not character.isascii())
    return sum(odds.get(one, 0 if _MARK.match(one) else -3 if _COMMON.match(one) else -5) for one in wide)


@cache
def _character_odds(language: str) -> dict[str, float]:
    words = common_words(language)
    counts = Counter(character for word in words for character in word if not character.isascii())
    total = sum(count for character, count in counts.items() if not _KANA.match(character))
    return {character: log(_CHARACTER_SET * count / total) for character, count in counts.items()}

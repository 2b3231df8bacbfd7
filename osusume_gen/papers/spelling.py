"""Telling scripts apart, and the keys under which two spellings of one thing are equal."""

import re
from unicodedata import normalize
from urllib.parse import unquote

from osusume_gen.papers.paper import Language

KANJI = "々〆\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
HIRAGANA = "ぁ-ゖ"
KATAKANA = "ァ-ヺ"
"""The full-width letters, without ー and ・."""
KANA = f"{HIRAGANA}{KATAKANA}ｦ-ｯｱ-ﾝ"
JAPANESE = KANA + KANJI
"""The letters of Japanese, as ranges that Python's patterns and JavaScript's both read."""
ANY_KANJI = re.compile(f"[{KANJI}]")
_ENGLISH_WORDS = "an?|and|as|by|for|from|in|is|of|on|the|to|we|with"
LANGUAGE_PATTERNS = {
    "japaneseLetter": f"[{JAPANESE}]",
    "japaneseGrammar": "[のをにとはがで]",
    "latinWord": "[A-Za-z]{2,}",
    "englishGrammar": rf"(?:^|[^\w])(?:{_ENGLISH_WORDS})(?![\w])",
    "quotation": "[「『“\"'‘(（][^\n]{0,100}?[」』”\"'’)）]",
}
"""What `language_of` looks for. The build gives these to `scripts/language.js` too."""
_JAPANESE = re.compile(LANGUAGE_PATTERNS["japaneseLetter"])
_JAPANESE_GRAMMAR = re.compile(LANGUAGE_PATTERNS["japaneseGrammar"])
_LATIN_WORD = re.compile(LANGUAGE_PATTERNS["latinWord"])
_ENGLISH_GRAMMAR = re.compile(LANGUAGE_PATTERNS["englishGrammar"], re.IGNORECASE)
_QUOTATION = re.compile(LANGUAGE_PATTERNS["quotation"])
_NOT_SPELLING = re.compile(r"[^\w+#\u3099\u309a]+|_|(?<![\w+])[+#]+")
_ASCII_MARKS = bytes(code for code in range(128) if not chr(code).isalnum())
_DOI = re.compile(r"(?:^|[\s/:=(<\[])(10\.\d+(?:\.\d+)*/[!-~]+)")
_BARE_DOI = re.compile(r"10\.\d+/[!-~]*[0-9A-Za-z]")
# Old and variant kanji, which one person's name has in some records and not in others.
_COMMON_KANJI = str.maketrans(
    "眞髙﨑嵜邊邉齋齊澤濱濵廣國惠德學榮實櫻龍瀧嶋𠮷條淺萬與壽彌藏將曉關黑瀨桒冨會",
    "真高崎崎辺辺斎斉沢浜浜広国恵徳学栄実桜竜滝島吉条浅万与寿弥蔵将暁関黒瀬桑富会",
)
VARIANT_KANJI = {chr(variant): chr(common) for variant, common in _COMMON_KANJI.items()}


def language_of(text: str) -> Language:
    """The one answer to "Is this Japanese or English?". `languageOf` in the scripts takes the same steps.

    The letters decide. Where both kinds appear, grammar does: 「BERTの評価」 is Japanese, and "The uses of は" is
    English. Where the text may be in a third language, ask `written_language`, which falls back on this.
    """
    if text.isascii() or not _JAPANESE.search(text):
        return "en"
    english = len(_ENGLISH_GRAMMAR.findall(text))
    if not english:
        return "ja"
    japanese = len(_JAPANESE.findall(text))
    words = len(_LATIN_WORD.findall(text))
    if japanese > 2 * words:
        return "ja"
    is_only_quoted = not _JAPANESE.search(_QUOTATION.sub("", text))
    if is_only_quoted or english > len(_JAPANESE_GRAMMAR.findall(text)):
        return "en"
    return "ja" if japanese >= words or _JAPANESE.search(text[-2:]) else "en"


def spelling_key(text: str) -> str:
    """Without case, width, accents, spaces or punctuation. C, C++ and C# stay apart."""
    if text.isascii() and "+" not in text and "#" not in text:
        return text.encode().translate(None, _ASCII_MARKS).lower().decode() or text
    return _NOT_SPELLING.sub("", normalize("NFKD", text).casefold()) or text


def in_common_kanji(name: str) -> str:
    return name.translate(_COMMON_KANJI)


def name_key(name: str) -> str:
    """The same for "Taro Yamada" and "YAMADA, Taro", and for 「山田 太郎」 and 「山田太郎」."""
    if language_of(name) == "ja":
        return spelling_key(name)
    return " ".join(sorted(map(spelling_key, name.replace(",", " ").split())))


def find_doi(text: str) -> str | None:
    """The bare DOI in a link, after "doi:", or in running text."""
    if _BARE_DOI.fullmatch(text):
        return text
    text = normalize("NFKC", text)
    match = _DOI.search(unquote(text) if "doi.org/" in text else text)
    if not match:
        return None
    doi = match[1].rstrip(".,;")
    for opening, closing in ("()", "[]", "<>", "{}"):
        if doi.endswith(closing) and doi.count(closing) > doi.count(opening):
            doi = doi[:-1]
    return doi

"""What one name on one paper says of who wrote it, and when two such statements cannot be of one person."""

import re

from msgspec import Struct
from rapidfuzz.distance import Levenshtein

from osusume_gen.papers import Language, Name, in_common_kanji, spelling_key, spellings
from osusume_gen.papers.spelling import ANY_KANJI
from osusume_gen.people.latin import LatinName, difference, latin_name

# These are matched against a name without its case, spaces and punctuation.
_NOBODY = re.compile(
    r"(?:an|the)?(?:anon|anonym(?:ous|us|e|o)?|anonimo|unknown|unnamed|unsigned|unattributed|unspecified|various)"
    r"(?:anonymous|unknown|authors?|(?:[a-z]{2,7})?submission|reviewers?|contributors?)?\d*"
    r"|(?:no|missing)(?:authors?|names?){1,2}(?:available|listed|given|found|specified|indicated)?"
    r"|authors?(?:names?)?(?:unknown|withheld|notavailable)?|name(?:unknown|withheld)"
    r"|not(?:available|applicable|specified|given|stated)|(?:and)?others|etal(?:ii|ia)?|none|null|undefined|tb[ad]"
    r"|匿名(?:希望|著者|の著者)?|(?:著者|作者|筆者|執筆者|氏名)名?(?:不明|不詳|未詳|なし|無し)"
    r"|不明|不詳|未詳|無記名|無署名|無名氏?|佚名|なし|ほか|他|その他"
)
# With other capitals or marks, these are names: Na, Nan.
_BLANK = re.compile(r"\W*(?:[Nn]/[Aa]|NA|[Nn]\. ?[Nn]\.|n\.a\.|NaN|nan|[\W\d_]*)\W*")
_JAPANESE_WORD_BREAK = re.compile(r"[\s,，、・･=＝]+")
_ORCID = re.compile(r"(?:\d{4}-?){3}\d{3}[\dX]")
# Unlike old forms, these are other characters, which are often typed for one another.
_LOOK_ALIKES = str.maketrans(
    "斉峯舘渕嶌埜薗冶鍜槇曾籔藪檜禮龜鹽圓縣莊淸靑巳已ヶヵ张陈刘杨赵吴吳孙郑冯韩谢罗马黃伟军华东",
    "斎峰館淵島野園治鍛槙曽薮薮桧礼亀塩円県荘清青己己ケケ張陳劉楊趙呉呉孫鄭馮韓謝羅馬黄偉軍華東",
)


class Signature(Struct, frozen=True, gc=False):
    """A part that the name lacks is empty or None."""

    japanese: str
    latin: LatinName | None
    orcid: str


def name_identity(spelling: str) -> str:
    """What an author's address is made from. Changing it would move every author's page."""
    return spelling_key(in_common_kanji(spelling)) or spelling


def real_spellings(name: Name) -> dict[Language, str]:
    """Without "Anonymous" and the like. A name that has none left is nobody."""
    return {
        language: spelling
        for language, spelling in spellings(name).items()
        if not (_NOBODY.fullmatch(spelling_key(spelling)) or _BLANK.fullmatch(spelling))
    }


def signature_of(name: Name, written: dict[Language, str]) -> Signature:
    orcid = _ORCID.search(name["orcid"].upper()) if "orcid" in name else None
    return Signature(
        name_identity(written["ja"]) if "ja" in written else "",
        latin_name(name) if "en" in written else None,
        orcid[0].replace("-", "") if orcid else "",
    )


def japanese_variants(spelling: str) -> tuple[str, ...]:
    """Keys that a name shares with its look-alike kanji, and with its other order."""
    words = [
        name_identity(word).translate(_LOOK_ALIKES) for word in _JAPANESE_WORD_BREAK.split(spelling) if word
    ]
    return ("".join(words), "".join(reversed(words))) if len(words) == 2 else ("".join(words),)


def japanese_conflict(one: str, other: str) -> bool:
    """Kana tell nobody apart: they may be the reading of any kanji, or one of several transcriptions."""
    if one == other or not (ANY_KANJI.search(one) and ANY_KANJI.search(other)):
        return False
    one, other = one.translate(_LOOK_ALIKES), other.translate(_LOOK_ALIKES)
    is_turned = len(one) == len(other) and other in one + one
    return not is_turned


def latin_conflict(one: LatinName, other: LatinName) -> bool:
    return difference(one, other) is None


def is_slip(one: LatinName, other: LatinName) -> bool:
    """Whether a long name differs by one letter, and not in a middle initial."""
    words, other_words = one.sorted_words, other.sorted_words
    return (
        len(one.given) == len(other.given) == 1
        and len(words) > 10
        and Levenshtein.distance(words, other_words) == 1
    )

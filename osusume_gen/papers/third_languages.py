"""Telling text in a third language from Japanese and English.

A false alarm takes a paper out of the terms and topics, so doubtful text stays Japanese or English. The
statistical model is slow to load and unreliable on short English titles, so cheap signs come first.
"""

import re
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

from osusume_gen.papers.language_codes import language_code
from osusume_gen.papers.paper import LANGUAGES, LanguageCode, Paper
from osusume_gen.papers.record import Record
from osusume_gen.papers.spelling import ANY_KANJI, KANA, language_of
from osusume_gen.papers.word_lists import common_words

_SAMPLE = 400  # characters
_KANA = re.compile(f"[{KANA}]")
_HANGUL = re.compile("[가-힣]")
_LATIN_WORD = re.compile("[a-zß-öø-ɏḀ-ỿ]+")
# Cyrillic, Armenian, Hebrew, Arabic, the scripts of South and Southeast Asia, and Greek in words.
_OTHER_LETTER = re.compile("[\u0400-\u139f\u1780-\u17ff]|(?<=[ά-ώ]{2})[ά-ώ]")
_BEYOND_LATIN = re.compile("[^\0-\u036f\u1e00-\u2bff]")
_ENGLISH_WORDS = frozenset(
    "the of and for with from that this which are we by using based on towards its their how what".split()  # noqa: SIM905
)
_PLAIN_ENGLISH = re.compile(r" (?:the|of|and|with) .*? (?:the|of|and|with|that) ")
_FOREIGN_WORDS = frozenset(
    "le la les un une des du de et pour dans sur par au aux avec en l d est"  # noqa: SIM905
    " der die das und von zur zum im mit ein eine einer eines den dem bei auf aus als ist"
    " el los las del y para por una con sobre da do dos em um uma os na e"
    " il di della delle dei degli nel nella per het een van voor och av og af til ja ve bir ile"
    " w z i dan yang untuk pada dalam dengan terhadap".split()
)
_CHINESE_GRAMMAR = re.compile("[與於]|(?<=..)之(?=..)|^以")
# Characters of scholarly Chinese that today's Japanese writes in another form.
_TRADITIONAL = frozenset(
    "學對體斷國應發實關變據處轉聲讀驗經圖數會來區號氣權歷當點傳價擴證譯辭釋雙續總屬擇檢參從將專廣條樣歸濟獨"
    "畫稱為醫藝觀戰臺灣單兩亂輕覺繼營雜隱顯壓錄說產內狀險邊歐"
)
_SENTENCE = re.compile(r".+?(?:[.!?]\s+|[。！？]|\Z)", re.DOTALL)
_LABEL = re.compile(r" ?[\[(](?:[Aa]rticle )?[Ii]n ([A-Z][a-z]+)[\])]\.?$")
_CLOSINGS = (")", "）", "]", "].")
_DETECTED = (
    "am ar bg bn ca cs da de el en es et eu fa fi fr he hi hr hu hy id is it ka kk km lo lt lv mn my ne nl no"
    " pl pt ro ru si sk sl sr sv ta te th tr uk ur vi"
)
_SURE = 0.9
_LIKELY = 0.6


def third_language(text: str, expected: LanguageCode | None = None) -> LanguageCode | None:
    """The text's language, if it is plainly neither Japanese nor English.

    Less is asked of the text where the rest of its record is in the `expected` language.
    """
    if not text.endswith(_CLOSINGS):
        return _judge(text, expected)
    main, gloss, named = _parts(text)
    expected = named or expected
    if gloss and ((language := _judge(main, expected)) or _judge(gloss, expected)):
        return language
    return _judge(text, expected)


def written_language(text: str) -> LanguageCode:
    return third_language(text) or language_of(text)


def label_language(text: str) -> LanguageCode:
    """For a name or a label. In Latin letters it is too short to tell from English."""
    return written_language(text) if _BEYOND_LATIN.search(text) else language_of(text)


def analysable(text: str, expected: LanguageCode | None) -> str:
    """The stretch of a text that is Japanese or English. A translation may follow it, in brackets or not."""
    if len(text) > 1.5 * _SAMPLE and (first := _judge(text, None)) != (last := _judge(text[-_SAMPLE:], None)):
        runs = groupby(_SENTENCE.findall(text), lambda sentence: _judge(sentence, first or last))
        return max(("".join(run) for language, run in runs if not language), key=len, default="").strip()
    main, gloss, named = _parts(text)
    expected = named or expected
    if gloss and len(kept := [part for part in (main, gloss) if not _judge(part, expected)]) < 2:
        return "".join(kept)
    if _judge(text, expected):
        return ""
    return _LABEL.sub("", text) if named else text


def _parts(text: str) -> tuple[str, str, LanguageCode | None]:
    """Of "Titre (Title) [in French]": the title, its translation, and the language that is named."""
    if not text.endswith(_CLOSINGS) or len(text) > 2 * _SAMPLE:
        return text, "", None
    label = _LABEL.search(text)
    named = language_code(label[1]) if label else None
    text = text[: label.start()] if label and named else text
    named = None if named in LANGUAGES else named
    if not text.endswith((")", "）", "]")):
        return text, "", named
    depth = 0
    for place in reversed(range(len(text))):
        depth += (text[place] in ")）]") - (text[place] in "(（[")
        if not depth:
            break
    main, gloss = text[:place].rstrip(), text[place + 1 : -1].strip()
    is_translation = len(main) >= 4 and gloss.count(" ") >= 2 and 3 * len(gloss) > len(main)
    return (main, gloss, named) if is_translation else (text, "", named)


@lru_cache(maxsize=64)  # A text is judged for its record, and then for itself.
def _judge(text: str, expected: LanguageCode | None) -> LanguageCode | None:
    sample = text[:_SAMPLE]
    if sample.isascii() or not _BEYOND_LATIN.search(sample):
        return _latin(sample, expected)
    if _is_plainly_japanese(sample):
        return None
    han, hangul, others = ANY_KANJI.findall(sample), _HANGUL.findall(sample), _OTHER_LETTER.findall(sample)
    if not (han or hangul or others):
        return _latin(sample, expected)
    words = _LATIN_WORD.findall(sample.lower())
    # A character of Chinese or Korean says about as much as two or three letters.
    own = 2.5 * (len(han) + len(hangul)) + len(others)
    if own < sum(map(len, words)) * (1 if _ENGLISH_WORDS.intersection(words) else 0.3):
        return _latin(sample, expected)
    if len(others) > len(han) + len(hangul):
        return _other_script(sample, expected) if len(others) > 3 else None
    if 4 * len(hangul) > len(han):
        return "ko"
    if expected == "zh" and any(_mostly_fits("".join(han), encoding) for encoding in ("gb2312", "cp950")):
        return expected
    return "zh" if _is_chinese("".join(han)) and not _KANA.search(text[_SAMPLE:]) else None


def _is_plainly_japanese(sample: str) -> bool:
    """Whether it has a kana for every ten kanji or hangul. Chinese and Korean may quote a few."""
    # The start of Japanese prose has enough kana for the whole sample.
    if 10 * len(_KANA.findall(sample, 0, len(sample) // 3)) > len(sample):
        return True
    return 10 * len(_KANA.findall(sample)) > len(ANY_KANJI.findall(sample)) + len(_HANGUL.findall(sample))


def expected_language(paper: Paper | Record) -> LanguageCode | None:
    """The third language that a record states, files some text under, or has its title or abstract in."""
    codes, texts = (
        (paper.language, *paper.title, *paper.abstract),
        (*paper.abstract.values(), *paper.title.values()),
    )
    found = next((code for code in codes if code and code not in LANGUAGES), None)
    found = found or next(filter(None, map(third_language, texts)), None)
    # Where a record has both Chinese and Japanese, a word in kanji alone may be either.
    if found == "zh" and ({"ja", "zh"} <= paper.title.keys() or any(map(_KANA.search, texts))):
        return None
    return found


def may_need_models(paper: Paper) -> bool:
    """A quick guess, from its titles, at whether the paper's language cannot be told without the slow models."""
    return not all(code == "ja" or _has_no_foreign_sign(title.lower()) for code, title in paper.title.items())


def _has_no_foreign_sign(lower: str) -> bool:
    return lower.isascii() and _FOREIGN_WORDS.isdisjoint(lower.split())


def is_english(text: str) -> bool:
    """Whether the text is plainly English, whatever its tag says."""
    words = _LATIN_WORD.findall(text[:_SAMPLE].lower())
    return len(_ENGLISH_WORDS.intersection(words)) > 1 + len(_FOREIGN_WORDS.intersection(words))


def _latin(text: str, expected: LanguageCode | None) -> LanguageCode | None:
    if len(text) == _SAMPLE and _PLAIN_ENGLISH.search(text, 0, _SAMPLE // 2):
        return None
    lower = text.lower()
    if not expected and _has_no_foreign_sign(lower):
        return None
    words = _LATIN_WORD.findall(lower)
    signs, english = len(_FOREIGN_WORDS.intersection(words)), len(_ENGLISH_WORDS.intersection(words))
    if not lower.isascii():
        signs += sum(not word.isascii() for word in set(words))
    if english > signs / 3 or not (signs or expected):
        return None
    if not expected and sum(len(word) > 1 for word in words) < 3:
        return None
    if not expected and signs < 3 and 3 * _not_english(words) < len(words) - signs:
        return None
    chances = _chances(lower)
    best = next(iter(chances))
    if expected and expected in chances and chances[best] < _SURE and _reads_better(words, expected):
        return expected
    if chances[best] < _LIKELY or (len(words) < 3 and best != expected):
        return None
    return best if best != "en" and _reads_better(words, best) else None


def _not_english(words: list[str]) -> int:
    english = common_words("en")
    return sum(word not in english for word in words)


def _reads_better(words: list[str], language: LanguageCode) -> bool:
    """Whether the words are commoner in this language than in English. Names and loans fool the model."""
    from wordfreq import available_languages, zipf_frequency

    if language not in available_languages("small"):
        return 3 * _not_english(words) > 2 * len(words)
    leads = [zipf_frequency(word, language, "small") - zipf_frequency(word, "en", "small") for word in words]
    return sum(lead > 0.5 for lead in leads) > 2 * sum(lead < -0.5 for lead in leads)


def _other_script(text: str, expected: LanguageCode | None) -> LanguageCode | None:
    chances = _chances(re.sub("[a-z]+", "", text.lower()))
    best = next(iter(chances))
    if expected and expected in chances and chances[best] < _SURE:
        return expected
    return None if best == "en" else best


def _is_chinese(han: str) -> bool:
    """For text without kana. The model takes every such title for Chinese, so the characters decide."""
    if len(han) < 4:
        return False
    foreign = [character for character in han if not _fits(character, "cp932")]
    if _mostly_fits(han, "gb2312") and any(
        _fits(one, "gb2312") and not _fits(one, "cp950") for one in foreign
    ):
        return True
    if not _mostly_fits(han, "cp950"):
        return False
    # Japanese titles had the traditional forms too until 1946, and names still do. They are short.
    signs = len(_TRADITIONAL.intersection(han)) + 2 * len(_CHINESE_GRAMMAR.findall(han))
    return len(han) >= 8 and signs + 2 * len(foreign) >= (1 if len(han) >= 12 else 3)


def _mostly_fits(text: str, encoding: str) -> bool:
    return sum(not _fits(character, encoding) for character in text) <= len(text) // 20


def _fits(character: str, encoding: str) -> bool:
    return bool(character.encode(encoding, "ignore"))


@lru_cache(maxsize=1024)
def _chances(text: str) -> dict[LanguageCode, float]:
    """Each language's probability, the highest first."""
    return dict(_model().rank(text))


@cache
def _model() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    model = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    model.set_languages(_DETECTED.split())
    return model

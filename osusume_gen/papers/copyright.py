"""The copyright notices that publishers and databases put at either end of an abstract."""

import re

from osusume_gen.papers.spelling import HIRAGANA

_LONGEST = 700  # characters
_YEAR = r"(?:19|20)\d\d\b"
_SIGN = r"(?:[©ⓒⒸ]|\([Cc]\))"
_OWNER = r"(?:[Bb]y )?(?:[Tt]he [Aa]uthors?|Authors?\b|Elsevier|Springer|Wiley|IEEE|ACM)"
# "(c)" also numbers a list, and "Copyright" also opens a sentence, so each needs a year or an owner after it.
_OPENING = re.compile(
    rf"(?:(?:Crown )?(?:Copyright|COPYRIGHT):? ?)?"
    rf"(?:[©ⓒⒸ](?=[^.]{{0,3}}(?:{_YEAR}|[A-Z][A-Za-z]{{2}}|[ァ-鿿]{{3}}|the [Aa]uthor))"
    rf"|\([Cc]\)(?=,? ?(?:{_YEAR}(?![ ,]+[a-z]{{3}})|{_OWNER}\b)))"
    rf"|(?:Crown )?(?:Copyright|COPYRIGHT),? ?(?:{_SIGN}|{_YEAR}(?! (?!by )[a-z])|{_OWNER})"
    r"|Copyright of .{1,200}? is the property of |Copyright (?:is )?held by the (?:owner|author)"
    r"|\((?:PsycI(?:NFO|nfo)|APA PsycInfo) Database Record|\[?ABSTRACT FROM (?:AUTHOR|PUBLISHER)"
    r"|This article is protected by copyright|All [Rr]ights [Rr]eserved(?:\.|$)|Published by Elsevier"
    r"|\(著者抄録\)|（著者抄録）|(?:本[^。．]{1,10}の)?無断(?:転載|複製|複写)[^。．]{0,12}(?:禁じ(?:ます|る)|禁ず|禁止(?:します)?)(?=[。．]?$)"
    rf"|本(?:論文|稿|記事|抄録|著作物)の著作権は[^。．]{{1,40}}(?:帰属|属し|属す)"
)
_CLUES = ("©", "ⓒ", "Ⓒ", "(c)", "(C)", "opyright", "COPYRIGHT", "ights reserved", "ights Reserved",
          "Psyc", "ABSTRACT FROM", "Elsevier",
          "著者抄録", "無断", "の著作権は")  # fmt: skip
# A translation or an impact statement may follow this one.
_PSYCINFO = re.compile(r" ?\(PsycI(?:NFO|nfo) Database Record \(c\) \d{4} APA, all rights reserved\)\.?")
_SENTENCE_END = re.compile(r"""(?:[.!?。．！？][)\]"”’'」）]*|[)\]])\s*$""")
_DATED = re.compile(rf"(?:Copyright )?{_SIGN} ?{_YEAR},? (?:[A-Z]|by )|\(Psyc|\[ABSTRACT")
# Some databases join a notice to the abstract with no space, or with no full stop.
_SENTENCE_BREAK = re.compile(
    r"(?<=[.!?])\s+|(?<=[。．])\s*|(?<=[a-zA-Z)]\.)(?=[A-Z][a-z ])"
    r"|(?:(?<= Ltd| Inc| LLC)|(?<=Authors)|(?<=Author\(s\)))\s+(?=[A-Z][a-z ])"
)
_LEGAL = re.compile(
    r"rights? reserved|under (?:\S+ ){0,6}licen[cs]e|creative commons|(?:for|with|without) (?:\S+ ){0,5}permission"
    r"|use (?:of \S+ \S+ )?is permitted|permission (?:from|to) .{1,300}must be obtained"
    r"|published by|publishing (?:services|rights)|licensed to|open.access article"
    r"|public domain|government work|protected by copyright|copyright (?:applies|protection|holder)|©"
    r"|is the property of|held by the|may be abridged|no warranty|users (?:may print|should refer)|on behalf of"
    r"|derechos reservados|direitos reservados|droits réservés|rechte vorbehalten|diritti riservati"
    r"|publicado por|publié par|無断|の著作権は",
    re.IGNORECASE,
)
_PROSE_WORD = re.compile(
    rf"(?<![\w'’-])(?!(?:and|the|for|part|der|des|und|von|van)\b)[a-z]{{3,}}\b|[{HIRAGANA}]{{2,}}|[はをがに]"
)
_ABBREVIATED = re.compile(r"(?:\b[A-Z]|\b(?:Co|Inc|Ltd|Pte|Pty|al)|\d{4})\.$")
_NAME_ENDING = re.compile(
    r"(?:[A-Z]\.|Ltd|Inc|KG|KGaA|GmbH|The Authors?\b|All [Rr]ights|Published by|Licensee)"
)


def without_copyright(abstract: str) -> str:
    """An abstract that is only a notice becomes empty. One that speaks of copyright stays whole."""
    if not any(map(abstract.__contains__, _CLUES)):
        return abstract
    return _without_leading(_without_trailing(_PSYCINFO.sub("", abstract)))


def _without_trailing(abstract: str) -> str:
    for opening in _OPENING.finditer(abstract, max(0, len(abstract) - _LONGEST)):
        before, notice = abstract[: opening.start()], abstract[opening.start() :]
        stands_apart = not before or _SENTENCE_END.search(before[-10:]) or _DATED.match(notice)
        if stands_apart and all(map(_is_notice, _SENTENCE_BREAK.split(notice))):
            return before.rstrip(" \n\u3000([（")
    return abstract


def _without_leading(abstract: str) -> str:
    if not (opening := _OPENING.match(abstract)):
        return abstract
    start = 0
    for gap in _SENTENCE_BREAK.finditer(abstract, opening.end(), _LONGEST):
        sentence = abstract[start : gap.start()]
        # Past the first sentence, only set phrases are dropped: the abstract may itself speak of licences.
        if _is_prose(sentence) and not _NAME_ENDING.match(sentence) and (start or not _is_notice(sentence)):
            break
        if start and not (_NAME_ENDING.match(sentence) or _ABBREVIATED.search(abstract[:start].rstrip())):
            break
        start = gap.end()
    return (
        abstract[start:] if _is_prose(abstract[start:]) and not _OPENING.match(abstract, start) else abstract
    )


def _is_notice(sentence: str) -> bool:
    """Names and dates, or the set phrases of a licence."""
    if not _is_prose(sentence):
        return True
    named = _LEGAL.search(sentence.lstrip("©ⓒⒸ").removeprefix("Copyright"))
    return bool(named) and not re.search(r"\b(?:[Ww]e|[Oo]ur|[Tt]his (?:paper|study))\b|本研究", sentence)


def _is_prose(sentence: str) -> bool:
    return len(_PROSE_WORD.findall(sentence)) > 1

"""The opening sentence of an encyclopedia's article, and the names that it gives its subject."""

import re

from osusume_gen.papers import Language

_LONGEST = {"ja": 250, "en": 500}
_TOO_SHORT_ALONE = {"ja": 30, "en": 70}
_OPENING, _CLOSING = "(（「『“", ")）」』”"
_QUALIFIER = re.compile(r" \([^()]*\)$")
_ABBREVIATION = re.compile(r"(?:\b(?:[A-Za-z]|al|approx|ca|cf|etc|lit|pl|vs|Dr|Inc|Ltd|No|St))\.$")
_ENGLISH_END = re.compile(r"\.[\"”]?(?=$| [A-Z\"“])")
_VERB = {
    "ja": re.compile(r"とは|(?<!また)(?<!又)(?<!あるい)(?<!或い)(?<!もしく)(?<!ないし)(?<![でにて、])は"),
    "en": re.compile(r" (?:is|are|was|were|refers?|means?|describes?|denotes?|involves?|consists?)\b"),
}
_BETWEEN_NAMES = re.compile(
    r"[,;:、，；：()（）「」『』\"“”]|または|又は|あるいは|もしくは|ないし|(?:略称|略して|単に|別名|通称)は?"
    r"|\b(?:or|also|an?|the|as|known|called|simply|often|sometimes|abbreviated)\b(?!-)",
    re.IGNORECASE,
)
# Brackets may nest or be left open, so the readings end at the last closing bracket of a run.
_JAPANESE_READINGS = re.compile(r" ?[（(].*?[）)](?=[^（()）]*(?:[（(]|$))")
_ENGLISH_BRACKET = re.compile(r" ?\(((?:[^()]|\([^()]*\))*)\)")
_PRONUNCIATION = re.compile(
    r"[^ -~]|[:/\[]|^\W*$|^(?:pronounced|from|lit\.|listen|UK|US)\b|[a-z]-[A-Z]{2}|^[A-Z]{2,}-[a-z]{1,4}\b"
)


def without_qualifier(title: str) -> str:
    return _QUALIFIER.sub("", title)


def opening(introduction: str, language: Language) -> str:
    """The first sentence without its readings, and the second if that is short. Empty if there is none to quote."""
    sentences = _sentences(introduction, language)
    if not sentences:
        return ""
    subject, rest = _split(sentences[0], language)
    if language == "ja":
        subject = _JAPANESE_READINGS.sub("", subject).rstrip()
    else:
        subject = _ENGLISH_BRACKET.sub(_without_pronunciation, subject)
    text = subject + rest
    if len(text) < _TOO_SHORT_ALONE[language]:
        longer = ("" if language == "ja" else " ").join([text, *sentences[1:2]])
        text = longer if len(longer) <= _LONGEST[language] else text
    return text if len(text) <= _LONGEST[language] else ""


def subject_names(introduction: str, language: Language) -> list[str]:
    """From "Parsing, or syntax analysis, is ...", both names."""
    subject, rest = _split(_first_line(introduction), language)
    return [name.strip() for name in _BETWEEN_NAMES.split(subject) if name.strip()] if rest else []


def _first_line(introduction: str) -> str:
    """A formula breaks the line, and so leaves its sentence unfinished."""
    return " ".join(introduction.strip().partition("\n")[0].split())


def _sentences(introduction: str, language: Language) -> list[str]:
    text = _first_line(introduction)
    bare = _masked(text)
    if language == "ja":
        ends = [found.end() for found in re.finditer("[。．](?![0-9０-９])|。", bare)]
    else:
        stops = _ENGLISH_END.finditer(bare)
        ends = [
            stop.end()
            for stop in stops
            if stop.end() == len(bare) or not _ABBREVIATION.search(bare, 0, stop.end())
        ]
    return [text[start:end].strip() for start, end in zip([0, *ends], ends, strict=False)]


def _split(sentence: str, language: Language) -> tuple[str, str]:
    """The subject with its brackets, and what is said of it."""
    verb = _VERB[language].search(_masked(sentence), 1)
    return (sentence[: verb.start()], sentence[verb.start() :]) if verb else ("", sentence)


def _masked(text: str) -> str:
    """With what stands in brackets blanked out. A bracket that is never closed blanks nothing."""
    characters, starts = list(text), []
    for place, character in enumerate(text):
        if character in _OPENING:
            starts.append(place)
        elif character in _CLOSING and starts:
            start = starts.pop()
            characters[start : place + 1] = "_" * (place + 1 - start)
    return "".join(characters)


def _without_pronunciation(bracket: re.Match[str]) -> str:
    """An abbreviation or another name stays."""
    kept = [part.strip(" ,") for part in bracket[1].split(";") if not _PRONUNCIATION.search(part.strip())]
    return f" ({'; '.join(kept)})" if kept else ""

"""Plain advice on the slips that make a file no TOML. The parser's own words are written for programmers."""

import re
import unicodedata

_STRING_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\])*"|'[^']*'|#.*""")
_LOOK_ALIKES = {
    **dict.fromkeys("“”„‘’「」『』＂＇", '"'),
    **dict.fromkeys("、，", ","),
    **{mark: unicodedata.normalize("NFKC", mark) for mark in "＝［］｛｝＃．"},
}
_HEADING = re.compile(r"\s*\[\[\s*(\w+)\s*\]\]\s*")
_WIDE_SPACE = re.compile("[\u3000\u00a0]")
_BARE_TEXT = re.compile(r"=\s*(?!true\b|false\b|[\s\"'\[{])(?![+-]?[\d_.]+\s*(?:[,}\]]|$))\S")


def advice(line: str, complaint: str) -> str | None:
    """For the line at which the parser stopped, and what it said."""
    code = _STRING_OR_COMMENT.sub('""', line)
    if mark := next((mark for mark in code if mark in _LOOK_ALIKES), None):
        return f"write the plain, half-width {_LOOK_ALIKES[mark]} in place of {mark}"
    if (heading := _HEADING.fullmatch(code.partition('""')[0])) and "immutable" in complaint:
        name = heading[1]
        return f"the file has both `{name} = [...]` and [[{name}]]; write them all in one of these ways"
    if "overwrite" in complaint:
        return "this key has a value already; write it once, or begin a new entry with its [[heading]]"
    if "twice" in complaint:
        return "this heading stands twice; move its lines under the first one"
    if "\\" in line and re.search("escape|hex value", complaint, re.IGNORECASE):
        return "write / between folders, or put text that has a backslash between single quotes"
    if _WIDE_SPACE.search(code.partition("=")[0]) or re.search(rf'[=,"\[]\s*{_WIDE_SPACE.pattern}', code):
        return "write an ordinary, half-width space in place of the wide one"
    if _BARE_TEXT.search(code):
        return 'put text between double quotes, as in name = "text"'
    if code.count('"') % 2:
        return 'a " is missing'
    if "=" in code and not code.isascii():
        return 'put a key that is not in Latin letters between double quotes, as in "題目" = "title"'
    return None

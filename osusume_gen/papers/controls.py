"""Control characters, which show as nothing, break parsers, or turn the text after them around."""

import re
from typing import Any

import msgspec

from osusume_gen.papers.record import Record

# C0 and C1 but for tab and line feed, the marks that override direction, and what is no character at all.
_COLOUR = "\x1b\\[[0-9;]*m"  # a terminal's colour code goes whole
_CONTROL = re.compile(
    _COLOUR + "|[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_BREAKS = "\x0b\x0c\r\x85"
_ENCODED = {
    b"\\": re.compile(rb"\\(?:u00|[bfr])"),
    b"\x7f": re.compile(b"\x7f"),
    b"\xc2": re.compile(b"\xc2[\x80-\x9f]"),
    b"\xe2": re.compile(b"\xe2(?:\x80[\xaa-\xae]|\x81[\xa6-\xa9])"),
    b"\xbf": re.compile(b"\xef\xbf[\xbe\xbf]"),
}
# NUL stays, as the sign of a damaged or binary file.
_RAW = bytes([*range(1, 9), *range(14, 32)])
_RAW_BREAKS = bytes.maketrans(b"\x0b\x0c", b"  ")
_OPENING = re.compile(rb"\s*([<{\[])")
_XML_CONTROL = re.compile(
    rb"&#(?:x0*([bc])|0*(1[12])|x0*(?:[0-8ef]|1[0-9a-f])|0*(?:[0-8]|1[4-9]|2\d|3[01]));", re.I
)
_JSON_ESCAPE = re.compile(rb"(\\\\|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w)|\\u[dD][89a-fA-F][0-9a-fA-F]{2}")
_encode = msgspec.json.Encoder().encode


def without_controls(text: str) -> str:
    """One that parts lines leaves a space."""
    return _CONTROL.sub(lambda match: " " if match[0] in _BREAKS else "", text.replace("\r\n", "\n"))


def parsable(utf8: bytes) -> bytes:
    """A file without the controls and halves of surrogate pairs that a parser of JSON or XML would stop at."""
    if any(code in utf8 for code in _RAW + b"\x0b\x0c"):
        utf8 = re.sub(_COLOUR.encode(), b"", utf8).translate(_RAW_BREAKS, _RAW)
    opening = _OPENING.match(utf8)
    if opening and opening[1] == b"<":
        return _XML_CONTROL.sub(lambda match: b" " if match.lastindex else b"", utf8)
    if opening and re.search(rb"\\u[dD]", utf8):
        return _JSON_ESCAPE.sub(lambda match: match[1] or b"", utf8)
    return utf8


def drop_controls(record: Record) -> None:
    # Searching the record's JSON is several times quicker than visiting its values, and few records have any.
    try:
        encoded = _encode(record)
        if not any(byte in encoded and pattern.search(encoded) for byte, pattern in _ENCODED.items()):
            return
    except UnicodeEncodeError:
        pass
    for name in record.__struct_fields__:
        value = getattr(record, name)
        cleaned = _cleaned(value)
        setattr(record, name, None if value and cleaned == "" else cleaned)


def _cleaned(value: Any) -> Any:
    """What is left empty is left out."""
    if isinstance(value, str):
        return without_controls(value).strip()
    if isinstance(value, tuple):
        return tuple(filter(None, map(_cleaned, value)))
    if isinstance(value, dict):
        return {_cleaned(key): kept for key in value if (kept := _cleaned(value[key]))}
    if isinstance(value, msgspec.Struct):
        return type(value)(**_cleaned(msgspec.structs.asdict(value)))
    return value

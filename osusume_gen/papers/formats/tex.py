"""Plain text from the TeX in titles and abstracts.

Exports are seldom valid TeX: "50%", "R&D" and "$5" stand bare in them. So only commands and formulas go to
the converter, each once, and all other text stays as it is.
"""

import logging
import re
from functools import cache, lru_cache
from typing import Any

_TOKEN = re.compile(
    r"\\(?:url|path)\{[^{}]*\}|\\(?:href|cite[a-z]*|label|footnote|thanks|[hv]space|noopsort)\{[^{}]*\}"
    r"|\$(?=\S)(?:[^$\\]|\\.){1,300}(?<=\S)\$(?!\d)|\\\([^\n]{1,300}?\\\)"
    r"|\\(?:[`'^\"~=.] ?|[uvHcdbrk](?:\s+|(?=\{)))(?:\{\\?[a-zA-Z] ?\}|\\[ij]\b ?|[a-zA-Z])"
    r"|\\[a-zA-Z]+(?:\{\}|\{|\s*)|\\.|[{}]|---?|``|''|~(?<=[a-zA-Z.,]~)",
    re.DOTALL,
)
_MARKS = {"{": "", "}": "", "---": "—", "--": "–", "``": "“", "''": "”", "~": " "}
_ESCAPES = {"\\": " ", "-": "", "/": "", ",": " ", ";": " ", "!": "", "@": ""}
_SWITCH = re.compile(
    r"it|em|bf|rm|sl|sc|tt|sf|gt|mc|relax|protect|[a-z]+(?:shape|series|family|size)|small|large|noindent",
    re.I,
)
_BODY = re.compile(r"\\begin\{document\}(.*?)\\end\{document\}", re.DOTALL)


def tex_to_text(tex: str) -> str:
    if not any(mark in tex for mark in ("\\", "$", *_MARKS)):
        return tex
    return _TOKEN.sub(lambda match: _token_to_text(match[0]), tex)


def math_to_text(formula: str) -> str:
    body = _BODY.search(formula)  # some publishers wrap each formula in a whole document
    return _convert(f"${(body[1] if body else formula).strip().strip('$')[:1000]}$")


@lru_cache(maxsize=2**14)
def _token_to_text(token: str) -> str:
    if token in _MARKS:
        return _MARKS[token]
    if token.startswith(("\\url{", "\\path{")):
        return token[token.index("{") + 1 : -1]
    if len(token) == 2 and not token[1].isalpha():
        return _ESCAPES.get(token[1], token[1])
    command = re.fullmatch(r"\\([a-zA-Z]+)(\{\}|\{|\s*)", token)
    if not command:
        return "" if re.match(r"\\[a-z]{3}", token) else _convert(token)
    name, after = command.groups()
    if _SWITCH.fullmatch(name):
        return ""
    symbol = _convert(f"\\{name}{{}}")
    # An unknown command with no argument is an author's short name for something, such as \BERT.
    return symbol or ("" if after == "{" else name + after.strip("{}"))


def _convert(tex: str) -> str:
    try:
        return str(_converter().latex_to_text(tex.replace("\\today", "")))  # never the clock's date
    except (ValueError, LookupError, TypeError, AttributeError):  # its ways to fail on a missing argument
        return ""


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    logging.getLogger("pylatexenc").addHandler(logging.NullHandler())
    return LatexNodes2Text()

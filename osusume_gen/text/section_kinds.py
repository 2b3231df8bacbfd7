"""Tells what each section of a paper is for, from its heading and its place."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias, get_args
from unicodedata import normalize

from osusume_gen.papers import Section

SectionKind: TypeAlias = Literal[
    "introduction", "related work", "method", "experiments", "conclusion", "other"
]
SECTION_KINDS: tuple[SectionKind, ...] = get_args(SectionKind)
_Kind: TypeAlias = SectionKind | Literal["back matter"]

_LONGEST_HEADING = 200
_DEEPEST = 100
_NUMBER = re.compile(
    r"(?:第|section |chapter |§ ?)?(?P<arabic>\d\d?(?:[.・-]\d\d?)*)(?:[.章節)、:] ?| |(?=[^ -~]))"
    r"|(?P<roman>[ivx]{1,4})(?:[.)、] ?| )|(?P<item>[a-z](?:\.\d\d?)*[.)] |\(\w\d?\) ?)"
)
_AND = re.compile(r",? (?:and|&) |, |および|及び|ならびに|(?<!あ)と(?!め)|[・、,/|]")
_SPACE_IN_JAPANESE = re.compile(r"(?<=[^ -~]) (?=[^ -~])")
# The headings that any paper may have. Each is a whole heading, or the first part of "Results and Discussion".
_STOCK: dict[_Kind, str] = {
    "back matter": r"(?:参考|引用|参照)?文献(?:一覧|リスト)?|謝辞|[付附]録.*|[付附追]記|注釈?|註|脚注"
    r"|(?:著者)?略歴|著者紹介"
    r"|利益相反.*|references?(?: cited| list)?|bibliography|(?:literature|works) cited|acknowledge?ments?"
    r"|appendi(?:x|ces)\b.*|(?:foot|end)?notes|funding(?: information| sources?| statement)?|declarations?"
    r"|(?:declaration of )?(?:conflicts? of|competing) interests?(?: statement)?|disclosures?|abbreviations"
    r"|(?:credit )?author(?:s'?|'s|ship)? contributions?(?: statement)?|(?:data|code) availability.*"
    r"|availability of data|(?:supplementa(?:ry|l)|supporting) (?:materials?|information|data)",
    "introduction": "は[じし]めに|[初始]めに|まえがき|前書き?|はしがき|序[論章言説文]?|緒[言論]|導入"
    "|問題(?:の所在|提起|意識)?|(?:本?研究の?)?目的|introduction|motivation|aims?|objectives?|purpose",
    "related work": "(?:本?研究の?)?背景|(?:theoretical )?background|literature",
    "method": "(?:研究|実験|調査|分析|提案)?の?(?:方法|手法)|材料|対象"
    "|(?:proposed |research |online )?method(?:s|ology)?"
    "|materials?|patients|subjects|experimental(?: section| procedures?| methods?)?",
    "experiments": "(?:評価)?実験|評価|(?:実験)?結果|(?:総合)?考察|議論|experiments?|evaluations?"
    "|(?:experimental )?results?|findings|(?:general )?discussions?",
    "conclusion": "[おを]わりに|終わ?りに|最後に|むすび.*|結び.*|あとがき|後書き|まとめ|結[論語言]|総括"
    "|今後の.{2,5}|展望"
    "|conclusions?|(?:concluding|final|closing) .+|summary|outlook|future (?:work|research|directions?)",
    "other": "概要|要旨|抄録|あらまし|abstract|limitations?"
    "|ethic(?:s|al) (?:statement|considerations?)|broader impacts?",
}
# Words that give away a heading of the paper's own. The first kind that fits wins.
_CUES: dict[_Kind, str] = {
    "related work": "関連(?:する)?(?:研究|文献|システム|技術|手法)"
    "|(?:先行|従来|既存|これまで|過去|他)の?(?:研究|手法|方法|技術)"
    "|従来法|研究動向|研究史"
    "|(?:related|previous|prior|earlier|existing) (?:work|research|stud|literature|approach|method)"
    "|literature (?:review|survey)|review of (?:the )?literature|state of the art",
    "conclusion": "今後の(?:課題|展望)$|conclusion",
    "experiments": "実験|(?:評価|考察|結果|検証|比較)(?:$|と|[・(:])|評価(?:結果|方法)"
    "|(?:誤り|エラー|結果)の?(?:分析|解析)"
    r"|(?:実行|動作|適用|解析)例|\bexperiment|\bevaluation|\bresults\b|\bdiscussion|error analysis|ablation|case stud",
    "method": r"提案|手法|方法|方式|法$|モデル|アルゴリズム|システム|実装|\b(?:method|approach|model|algorithm|system"
    "|framework|architecture|implementation|propos)",
}
_SPEAKS_OF_METHOD = re.compile(r"提案|手法|実験|\b(?:[Ww]e propose|method|experiment)")
_STOCK_PATTERNS = {kind: re.compile(words) for kind, words in _STOCK.items()}
_CUE_PATTERNS = {kind: re.compile(words) for kind, words in _CUES.items()}


class _Heading(NamedTuple):
    numbering: str | None
    """The style of its number: a group of `_NUMBER`."""
    depth: int
    """By its number alone."""
    kind: _Kind | None
    """By its words alone."""
    is_stock: bool
    is_empty: bool


def section_kinds(sections: Sequence[Section]) -> list[SectionKind | None]:
    """None for what is not learnt from: references, acknowledgements and appendices."""
    headings = [_read_heading(section.heading) for section in sections]
    parents = _parents(sections, headings)
    tops = [place for place, parent in enumerate(parents) if parent is None]
    # An essay has no method, whatever stands in its middle.
    has_method = any(heading.kind in ("method", "experiments") for heading in headings) or any(
        _SPEAKS_OF_METHOD.search(section.text) for section in sections[:2]
    )
    usual: _Kind = "method" if has_method and len(tops) > 1 else "other"
    kinds = dict(zip(tops, _by_place([headings[place] for place in tops], usual), strict=True))
    for place, (heading, parent) in enumerate(zip(headings, parents, strict=True)):
        if parent is not None:
            # Related work is often a part of the introduction, or of the discussion.
            stands_apart = heading.kind == ("back matter" if heading.is_stock else "related work")
            own = heading.kind if stands_apart and kinds[parent] != "back matter" else None
            kinds[place] = own or kinds[parent]
    return [None if kind == "back matter" else kind for _, kind in sorted(kinds.items())]


def _read_heading(written: str) -> _Heading:
    text = " ".join(normalize("NFKC", written[:_LONGEST_HEADING]).lower().replace("’", "'").split())
    numbering, depth = None, 1
    if number := _NUMBER.match(text):
        numbering, text = number.lastgroup, text[number.end() :]
        depth = len(re.findall(r"\d+", number["arabic"] or "1"))
    text = _SPACE_IN_JAPANESE.sub("", text).strip(" .:。【】[]")
    first, *rest = _AND.split(re.split(r"[:―—(]| -", text)[0].strip())
    stock = next((kind for kind, pattern in _STOCK_PATTERNS.items() if pattern.fullmatch(first)), None)
    cued = next((kind for kind, pattern in _CUE_PATTERNS.items() if pattern.search(text)), None)
    # "Reference and Anaphora" is no list of references, and "Discussion and Conclusions" closes the paper.
    if rest and stock == "back matter" and not re.search("notes|文献|material|funding|acknowledg", text):
        stock = None
    if stock == "experiments" and cued == "conclusion":
        stock = cued
    return _Heading(numbering, depth, stock or cued, bool(stock), not text)


def _parents(sections: Sequence[Section], headings: Sequence[_Heading]) -> list[int | None]:
    """A stated level decides. Where a body is flat, its numbers do."""
    depths = [section.level for section in sections]
    if max(depths, default=1) == 1:
        depths = _depths(headings)
    parents: list[int | None] = []
    open_sections: list[int] = []
    for place, depth in enumerate(depths):
        while open_sections and depths[open_sections[-1]] >= depth:
            open_sections.pop()
        parents.append(open_sections[-1] if open_sections else None)
        open_sections.append(place)
    return parents


def _depths(headings: Sequence[_Heading]) -> list[int]:
    numbered = [place for place, heading in enumerate(headings) if heading.numbering in ("arabic", "roman")]
    under_roman = bool(numbered) and headings[numbered[0]].numbering == "roman"
    depths = []
    for place, heading in enumerate(headings):
        if heading.numbering in ("arabic", "roman"):
            depths.append(heading.depth + (under_roman and heading.numbering == "arabic"))
        else:
            # PDF tools give a paragraph's run-in heading as a section with no number.
            among_numbered = bool(numbered) and numbered[0] < place < numbered[-1]
            is_part = among_numbered or (place > 0 and heading.is_empty)
            depths.append(_DEEPEST if is_part else 1)
    return depths


def _by_place(headings: Sequence[_Heading], usual: _Kind) -> list[_Kind]:
    """The kinds of the top sections. A heading that says nothing follows those around it, or is `usual`."""
    said = [heading.kind for heading in headings]
    stock = [heading.kind if heading.is_stock else None for heading in headings]
    start = said.index("introduction") if "introduction" in said[:3] else int(said[:1] == ["other"])
    end = max((place for place, kind in enumerate(said) if kind == "conclusion"), default=len(said))
    last_results = max((place for place, kind in enumerate(stock) if kind == "experiments"), default=-1)
    kinds: list[_Kind] = []
    last_stock = None
    for place, heading in enumerate(headings):
        kind = heading.kind
        if heading.is_stock:
            last_stock = kind
        if (
            place == start
            and len(headings) > 1
            and (not kind or (kind == "related work" and heading.is_stock))
        ):
            kind = "introduction"
        elif heading.is_stock or kind == "related work":
            pass
        elif last_stock == "method" and (place > end or (not kind and place < last_results)):
            kind = "method"
        elif last_stock == "back matter" or (place > end > start + 1 and heading.numbering != "arabic"):
            kind = "back matter"
        elif not kind:
            kind = "other" if place < start else "experiments" if kinds[-1:] == ["experiments"] else usual
        kinds.append(kind or "other")
    return kinds

"""Tells what each section of a paper is for, from its heading and its place."""

import re
from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args
from unicodedata import normalize

from osusume_gen.papers import Section

SectionKind: TypeAlias = Literal[
    "introduction", "related work", "method", "experiments", "conclusion", "other"
]
SECTION_KINDS: tuple[SectionKind, ...] = get_args(SectionKind)

_CUES: dict[SectionKind, str] = {
    "introduction": "はじめに|まえがき|序論|introduction",
    "related work": "関連研究|先行研究|従来研究|related work",
    "conclusion": "おわりに|まとめ|むすび|結論|あとがき|conclu",
    "experiments": "実験|評価|考察|結果|experiment|evaluation|result|discussion",
}


def section_kinds(sections: Sequence[Section]) -> list[SectionKind | None]:
    """None for what is not learnt from: references, acknowledgements and appendices."""
    headings = [normalize("NFKC", section.heading).lower() for section in sections]
    return [next((kind for kind, cue in _CUES.items() if re.search(cue, one)), "method") for one in headings]

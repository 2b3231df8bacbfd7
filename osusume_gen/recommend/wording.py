"""The lists' names, and text in both of the site's languages."""

from typing import Literal, NamedTuple, TypeAlias, get_args

from osusume_gen.papers import Language

ListName: TypeAlias = Literal[
    "international", "similar", "latest", "discovery", "target", "method", "introductory", "foundational"
]
LISTS: tuple[ListName, ...] = get_args(ListName)


class Wording(NamedTuple):
    ja: str
    en: str

    def of(self, language: Language) -> str:
        return self.ja if language == "ja" else self.en


LIST_TITLES: dict[ListName, Wording] = {
    "international": Wording("国際論文", "International"),
    "similar": Wording("類似論文", "Similar"),
    "latest": Wording("速報論文", "Latest"),
    "discovery": Wording("発掘論文", "Discovery"),
    "target": Wording("対象論文", "Same target"),
    "method": Wording("手法論文", "Same method"),
    "introductory": Wording("入門論文", "Introductory"),
    "foundational": Wording("基礎論文", "Foundational"),
}

LIST_PURPOSES: dict[ListName, Wording] = {
    "international": Wording(
        "同じ主題を、もう一方の言語で書いた論文です。",
        "Papers on this subject, written in the other language.",
    ),
    "similar": Wording("内容がもっとも近い論文です。", "The papers nearest to this one."),
    "latest": Wording("関連する論文を新しい順に並べています。", "Related papers, newest first."),
    "discovery": Wording("別の分野にある、関連する論文です。", "Related papers from another field."),
    "target": Wording(
        "手法を問わず、同じ対象や問題を扱う論文です。", "Papers on the same problem, whatever their method."
    ),
    "method": Wording(
        "対象を問わず、同じ手法を使う論文です。", "Papers with the same method, whatever their problem."
    ),
    "introductory": Wording(
        "先に読むとよい論文を、やさしい順に並べています。", "What to read before this paper, easiest first."
    ),
    "foundational": Wording(
        "この論文の周辺でよく引用される文献です。", "The works most cited around this paper."
    ),
}

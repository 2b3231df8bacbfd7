"""What a term's names and definitions say of the terms that come before it."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Literal, TypeAlias

from osusume_gen.guide.meanings import Meaning, Origin
from osusume_gen.guide.term_names import Found, TermNames, Words
from osusume_gen.papers import Language
from osusume_gen.text import Role
from osusume_gen.text.common_words import ACADEMIC_WORDS, GENERAL_WORDS

Clue: TypeAlias = Literal[
    "part", "same thing", "derived", "translated head", "translated modifier",
    "in glossary", "in every definition", "in paper", "in dictionary", "as example",
]  # fmt: skip

_IN_DEFINITION: dict[Origin, Clue] = {
    "glossary": "in glossary",
    "paper": "in paper",
    "dictionary": "in dictionary",
}
_EMPTY_ENDINGS = frozenset([
    "学", "論", "理論", "法", "手法", "方法", "方式", "技術", "技法", "機構",
    "approach", "mechanism", "method", "task", "technique", "technology",
])  # fmt: skip
"""A term with one of these after it is still the same thing, as 仮想化技術 is 仮想化."""
_BEFORE_EXAMPLES = frozenset(["such", "example", "like", "including", "unlike", "例えば"])
_AFTER_EXAMPLES = frozenset(["など", "等"])
_NEAR = 5
"""How many words from an example its cue may lie."""


def in_names(names: TermNames, term: int, language: Language) -> Iterator[tuple[int, Clue]]:
    """The terms that this one is built from, in any of its spellings or translations."""
    for words, is_translation in names.of_terms[term]:
        parts = [one for one in names.whole_in(words, language) if one.size < len(words)]
        for part in parts:
            if not part.start and all(word.unit in _EMPTY_ENDINGS for word in words[part.end :]):
                yield part.term, "same thing"
            if is_translation or part.is_translation:
                yield part.term, "translated head" if part.end == len(words) else "translated modifier"
            else:
                yield part.term, "part"
        if not is_translation:
            derived = set(names.derived_in(words, language)) - {part.term for part in parts}
            yield from ((other, "derived") for other in sorted(derived))


def in_definitions(
    names: TermNames, language: Language, meanings: Iterable[Meaning]
) -> Iterator[tuple[int, Clue]]:
    """The terms that the definitions use. One in the other language counts through the translations."""
    in_glossary: list[set[int]] = []
    for meaning in meanings:
        # A later sentence tends to say where the term is used, and not what it is.
        words = tuple(takewhile(lambda word: word.role != Role.ENDS_SENTENCE, names.cut(meaning.text)))
        found = list(names.whole_in(words, language))
        used = [one for one in found if not any(one.is_inside(other) for other in found)]
        for one in used:
            yield one.term, _IN_DEFINITION[meaning.origin]
            if _is_example(one, words):
                yield one.term, "as example"
        if meaning.origin == "glossary":
            in_glossary.append({one.term for one in used})
    for term in sorted(set.intersection(*in_glossary)) if in_glossary else ():
        yield term, "in every definition"


def is_general(words: Words) -> bool:
    return all(not word.word or word.unit in ACADEMIC_WORDS or word.unit in GENERAL_WORDS for word in words)


def _is_example(one: Found, words: Words) -> bool:
    before, after = words[max(one.start - _NEAR, 0) : one.start], words[one.end : one.end + _NEAR]
    return any(word.unit in _BEFORE_EXAMPLES for word in before) or any(
        word.unit in _AFTER_EXAMPLES for word in after
    )

"""Which of a paper's texts are analysed, and in which fields."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from os.path import commonprefix
from typing import NamedTuple

from osusume_gen.papers import Language, Paper, analysable, expected_language, without_copyright
from osusume_gen.text.stream import FIELDS


class FieldTexts(NamedTuple):
    texts: Sequence[str]
    skipped: str = ""
    """Text that stands before them and is not analysed, such as a copyright notice."""


@dataclass(frozen=True)
class Layout:
    fields: tuple[str, ...]
    texts: Callable[[Paper, Language], Sequence[FieldTexts]]
    """A paper's texts in one language, for each of `fields`."""
    inputs: Callable[[Paper], object]
    """All that `texts` reads of a paper. A paper is cut again only when this changes."""
    raw_texts: Callable[[Paper], Sequence[str]]
    """The bulk of a paper's text in any language, quickly, to guess how long it takes to cut."""


def _main_texts(paper: Paper, language: Language) -> tuple[FieldTexts, ...]:
    """Each field's texts without copyright notices and third languages."""
    title, abstract = paper.title.get(language), paper.abstract.get(language, "")
    keywords = paper.keywords.get(language, ())
    if not (title or abstract or keywords):
        return (FieldTexts(()),) * len(FIELDS)
    expected = expected_language(paper)
    doubtful = expected or (language == "en" and not all(map(str.isascii, keywords)))
    kept = abstract and analysable(without_copyright(abstract), expected)
    if kept not in abstract:  # A notice stood in the middle, and later places would be wrong.
        kept = commonprefix([kept, abstract])  # noqa: RUF071 (characters are meant)
    return (
        FieldTexts([analysable(title, expected)] if title else []),
        FieldTexts([kept], abstract[: abstract.index(kept)]),
        FieldTexts([analysable(word, expected) for word in keywords] if doubtful else keywords),
    )


def _titles_and_abstracts(paper: Paper) -> list[str]:
    return [*paper.title.values(), *paper.abstract.values()]


MAIN_LAYOUT = Layout(
    FIELDS, _main_texts, attrgetter("language", "title", "abstract", "keywords"), _titles_and_abstracts
)

"""Cuts all of a collection's text in one language into numbered forms."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from os.path import commonprefix
from typing import Any, NamedTuple

import numpy as np

from osusume_gen.arrays import Ints, numbered, spread
from osusume_gen.papers import Language, Paper, analysable, expected_language, without_copyright
from osusume_gen.parallel import batches, thread_map
from osusume_gen.text.analyser import Analyser
from osusume_gen.text.forms import BOUNDARY, Form, Role
from osusume_gen.text.stream import FIELDS


class FieldTexts(NamedTuple):
    texts: Sequence[str]
    skipped: str = ""
    """What stands before them, and is not analysed."""


@dataclass(frozen=True)
class Layout:
    """Which of a paper's texts are cut, and into which fields."""

    fields: tuple[str, ...]
    texts: Callable[[Paper, Language], Sequence[FieldTexts]]
    papers_a_batch: int


@dataclass(frozen=True)
class Cut:
    forms: list[Form]
    """Each distinct form. The first is BOUNDARY."""
    tokens: Ints
    """Each token's form."""
    offsets: Ints
    """Where each field of each paper starts."""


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


MAIN_LAYOUT = Layout(FIELDS, _main_texts, 250)


def cut_papers(papers: Sequence[Paper], analyser: Analyser, jobs: int, layout: Layout = MAIN_LAYOUT) -> Cut:
    slices = batches(len(papers), layout.papers_a_batch) or [slice(0)]
    parts = thread_map(lambda rows: _cut_batch(papers[rows], analyser, layout), slices, jobs)
    distinct, numbers = numbered([piece for own, _, _ in parts for piece in own], first=[None])
    renumbered = np.split(numbers, np.cumsum([len(own) for own, _, _ in parts]))
    pieces = np.concatenate([new[old] for new, (_, old, _) in zip(renumbered, parts, strict=False)])

    expansions = [[BOUNDARY], *([p] if isinstance(p, Form) else analyser.forms_of(p) for p in distinct[1:])]
    forms, expanded = numbered(list(chain.from_iterable(expansions)))
    widths = np.array([len(expansion) for expansion in expansions], np.int32)
    tokens = expanded[spread((np.cumsum(widths) - widths)[pieces], widths[pieces])]
    piece_offsets = np.cumsum([0, *(size for _, _, sizes in parts for size in sizes)])
    return Cut(forms, tokens, np.append(0, np.cumsum(widths[pieces]))[piece_offsets])


def spliced(known: Cut, fresh: Cut, rows: Ints, fields: int) -> Cut:
    """What cutting would give for the papers at these rows of `known`. Each -1 stands for the next of `fresh`."""
    forms, number = numbered(known.forms + fresh.forms)
    tokens = number[np.append(known.tokens, fresh.tokens + len(known.forms))]
    offsets = np.append(known.offsets[:-1], fresh.offsets + len(known.tokens))
    rows = np.where(rows < 0, len(known.offsets) // fields + np.cumsum(rows < 0) - 1, rows)
    chosen = (rows[:, None] * fields + np.arange(fields)).ravel()
    sizes = np.diff(offsets)[chosen]
    tokens = tokens[spread(offsets[chosen], sizes)]
    # Forms are numbered as they first appear, so those that no paper has any more are gone.
    used, firsts, places = np.unique(np.append(0, tokens), return_index=True, return_inverse=True)
    order = np.argsort(firsts)
    renumbered = np.argsort(order).astype(known.tokens.dtype)[places[1:]]
    return Cut([forms[form] for form in used[order].tolist()], renumbered, np.append(0, np.cumsum(sizes)))


def _cut_batch(
    papers: Sequence[Paper], analyser: Analyser, layout: Layout
) -> tuple[list[Any], Ints, list[int]]:
    """The distinct pieces, the number of each piece, and how many pieces each field has. None ends a text."""
    language = analyser.language
    pieces: list[Any] = []
    sizes = []
    for paper in papers:
        for texts, skipped in layout.texts(paper, language):
            before = len(pieces)
            if skipped:
                # It stays as one token that is no word, so that places in the stream are places in the text.
                pieces.append(Form(skipped, "", "", Role.ENDS_SENTENCE))
            for text in filter(None, texts):
                pieces += analyser.cut(text)
                pieces.append(None)
            sizes.append(len(pieces) - before)
    return *numbered(pieces), sizes

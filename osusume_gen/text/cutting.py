"""Cuts papers' text in one language into numbered forms. A paper's cut does not depend on the other papers."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, count, pairwise
from typing import Any, NamedTuple

import numpy as np

from osusume_gen.arrays import Ints, numbered, spread
from osusume_gen.papers import Paper
from osusume_gen.parallel import batches, process_map
from osusume_gen.text.analyser import Analyser
from osusume_gen.text.forms import BOUNDARY, Form, Role
from osusume_gen.text.layout import MAIN_LAYOUT, Layout

_CHARACTERS_A_BATCH = 50_000
_MOST_BATCHES = 32
"""Each batch holds its own copy of the common pieces, so a large collection gets larger batches."""
_ROWS_AT_ONCE = 50_000
"""Bounds the memory that copying rows takes."""


@dataclass(frozen=True)
class Cut:
    forms: list[Form]
    """The distinct forms: BOUNDARY, and then the others in the order in which they first appear."""
    tokens: Ints
    """For each token, its place in `forms`."""
    offsets: Ints
    """The first token of each field of each paper, and then the number of tokens."""


class _Rows(NamedTuple):
    """Rows of unequal length. Row i is `values[offsets[i] : offsets[i + 1]]`."""

    values: Ints
    offsets: Ints

    def take(self, rows: Ints) -> "_Rows":
        sizes = np.diff(self.offsets)[rows]
        offsets = _offsets(sizes)
        values = np.empty(offsets[-1], self.values.dtype)
        for part in batches(len(rows), _ROWS_AT_ONCE):
            places = spread(self.offsets[rows[part]], sizes[part])
            values[offsets[part.start] : offsets[part.stop]] = self.values[places]
        return _Rows(values, offsets)

    def expanded(self, expansions: "_Rows") -> "_Rows":
        """The same rows, with each value replaced by the row of `expansions` that it numbers."""
        taken = expansions.take(self.values)
        return _Rows(taken.values, taken.offsets[self.offsets])


class _CutBatch(NamedTuple):
    pieces: list[Any]
    """The distinct pieces."""
    of_texts: _Rows
    """For each text, the numbers of its pieces."""


def cut_papers(papers: Sequence[Paper], analyser: Analyser, jobs: int, layout: Layout = MAIN_LAYOUT) -> Cut:
    """Fields hold texts, texts hold pieces, and pieces hold forms. Each distinct text or piece is analysed once."""
    texts, texts_of_fields = _gather_texts(papers, analyser, layout)
    pieces, pieces_of_texts = _cut_texts(texts, analyser, jobs)
    expansions = [[piece] if isinstance(piece, Form) else analyser.forms_of(piece) for piece in pieces]
    forms, numbers = numbered(list(chain.from_iterable(expansions)), first=[BOUNDARY])
    forms_of_pieces = _Rows(numbers, _offsets(list(map(len, expansions))))
    return Cut(forms, *texts_of_fields.expanded(pieces_of_texts.expanded(forms_of_pieces)))


def spliced(known: Cut, fresh: Cut, rows: Ints, fields: int) -> Cut:
    """What cutting would give for the papers at these rows of `known`. Each -1 stands for the next of `fresh`."""
    forms, number = numbered(known.forms + fresh.forms)
    both = _Rows(
        number[np.append(known.tokens, fresh.tokens + len(known.forms))],
        np.append(known.offsets[:-1], fresh.offsets + len(known.tokens)),
    )
    rows = np.where(rows < 0, len(known.offsets) // fields + np.cumsum(rows < 0) - 1, rows)
    tokens, offsets = both.take((rows[:, None] * fields + np.arange(fields)).ravel())

    first_use = np.full(len(forms), len(tokens), np.int32)
    np.minimum.at(first_use, tokens, np.arange(len(tokens), dtype=np.int32))
    first_use[0] = -1  # BOUNDARY
    order = np.argsort(first_use)
    used = order[: np.count_nonzero(first_use < len(tokens))]
    return Cut([forms[form] for form in used.tolist()], np.argsort(order).astype(np.int32)[tokens], offsets)


def _gather_texts(
    papers: Sequence[Paper], analyser: Analyser, layout: Layout
) -> tuple[list[str | Form], _Rows]:
    """The distinct texts, and their numbers for each field of each paper."""
    texts: list[str | Form] = []
    offsets = [0]
    for paper in papers:
        for field in layout.texts(paper, analyser.language):
            if field.skipped:
                # It stays as one token that is no word, so that places in the stream are places in the text.
                texts.append(Form(field.skipped, "", "", Role.ENDS_SENTENCE))
            texts += filter(None, field.texts)
            offsets.append(len(texts))
    distinct, numbers = numbered(texts)
    return distinct, _Rows(numbers, np.array(offsets))


def _cut_texts(texts: list[str | Form], analyser: Analyser, jobs: int) -> tuple[list[Any], _Rows]:
    """The distinct pieces, and their numbers for each text."""
    characters = _offsets(list(map(len, texts)))
    size = max(_CHARACTERS_A_BATCH, characters[-1] // _MOST_BATCHES)
    bounds = np.searchsorted(characters, range(size, characters[-1], size))
    done = process_map(
        partial(_cut_batch, analyser.cut),
        (texts[start:end] for start, end in pairwise([0, *np.unique(bounds), len(texts)])),
        jobs,
        seconds=characters[-1] / analyser.characters_a_second,
    )
    pieces, numbers = numbered([piece for batch in done for piece in batch.pieces])
    firsts = _offsets([len(batch.pieces) for batch in done])
    values = [numbers[first:][batch.of_texts.values] for first, batch in zip(firsts, done, strict=False)]
    sizes = [np.diff(batch.of_texts.offsets) for batch in done]
    return pieces, _Rows(np.concatenate(values), _offsets(np.concatenate(sizes)))


def _cut_batch(cut: Callable[[str], list[Any]], texts: list[str | Form]) -> _CutBatch:
    """Pieces are numbered text by text, so that a batch's many equal pieces are never all in memory."""
    number: defaultdict[Any, int] = defaultdict(count().__next__)
    numbers: list[int] = []
    offsets = [0]
    for text in texts:
        numbers += map(number.__getitem__, [text] if isinstance(text, Form) else [*cut(text), BOUNDARY])
        offsets.append(len(numbers))
    return _CutBatch(list(number), _Rows(np.array(numbers, np.int32), np.array(offsets)))


def _offsets(sizes: Sequence[int] | Ints) -> Ints:
    """Where rows of these sizes start, and then where the last one ends."""
    return np.append(0, np.cumsum(sizes, dtype=np.int64))

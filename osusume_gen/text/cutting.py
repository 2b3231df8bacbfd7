"""Cuts papers' text into numbered forms. A paper's cut does not depend on the other papers."""

import os
import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise
from typing import Any, NamedTuple

import numpy as np

from osusume_gen.arrays import Floats, Ints, numbered, starts_of
from osusume_gen.papers import Language, Paper
from osusume_gen.papers.third_languages import may_need_models
from osusume_gen.parallel import process_map
from osusume_gen.text.analyser import Analyser
from osusume_gen.text.forms import BOUNDARY, Form, Role
from osusume_gen.text.layout import MAIN_LAYOUT, FieldTexts, Layout

_SECONDS_A_BATCH = 0.025
"""Batches are short, so that the processes finish together."""
_LONGEST_REPEATED_TEXT = 30
"""In characters. Keywords and headings recur from paper to paper, and longer texts seldom do."""


@dataclass(frozen=True)
class Cut:
    forms: list[Form]
    """The distinct forms: BOUNDARY, and then the others in the order in which they first appear."""
    tokens: Ints
    """For each token, its place in `forms`."""
    offsets: Ints
    """The first token of each field of each paper, and then the number of tokens."""


class _Batch(NamedTuple):
    """Some papers' cut in one language. A process numbers its forms on from one batch to the next."""

    numbering: int
    """Batches with the same value share one numbering of forms."""
    new_forms: list[Form]
    tokens: Ints
    sizes: Ints
    """How many tokens each field of each paper has."""


def cut_papers(
    papers: Sequence[Paper], analysers: Mapping[Language, Analyser], jobs: int, layout: Layout = MAIN_LAYOUT
) -> dict[Language, Cut]:
    seconds = np.array([_seconds_to_cut(layout.raw_texts(paper), analysers) for paper in papers])
    batches = _batches(papers, seconds)
    tasks = ([papers[row] for row in rows.tolist()] for rows in batches)
    done = process_map(_BatchCutter(analysers, layout), tasks, jobs, seconds=seconds.sum())
    places = np.argsort(np.concatenate(batches))
    return {
        language: _joined([each.pop(language) for each in done], places, len(layout.fields))
        for language in analysers
    }


def spliced(known: Cut, fresh: Cut, rows: Ints, fields: int) -> Cut:
    """What cutting would give for the papers at these rows of `known`. Each -1 stands for the next of `fresh`."""
    both = [
        _Batch(side, cut.forms, cut.tokens, np.diff(cut.offsets)) for side, cut in enumerate([known, fresh])
    ]
    places = np.where(rows < 0, len(known.offsets) // fields + np.cumsum(rows < 0) - 1, rows)
    return _joined(both, places, fields)


def _seconds_to_cut(texts: Sequence[str], analysers: Mapping[Language, Analyser]) -> float:
    """A rough guess, which only shares out the work."""
    return sum(
        len(text) / analysers["en" if text[:20].isascii() else "ja"].characters_a_second for text in texts
    )


def _batches(papers: Sequence[Paper], seconds: Floats) -> list[Ints]:
    """The rows of each batch.

    The first has the papers that may be in a third language. So one process loads the slow models that tell,
    and the others cut text meanwhile.
    """
    is_doubtful = np.fromiter(map(may_need_models, papers), bool, len(papers))
    plain = np.flatnonzero(~is_doubtful)
    batch = np.cumsum(seconds[plain]) // _SECONDS_A_BATCH
    return [np.flatnonzero(is_doubtful), *np.split(plain, np.flatnonzero(np.diff(batch)) + 1)]


class _BatchCutter:
    """The pool's work. Each process that calls it keeps a cutter of its own for each language."""

    def __init__(self, analysers: Mapping[Language, Analyser], layout: Layout) -> None:
        self._analysers, self._layout = analysers, layout
        self._cutters: dict[tuple[int, Language], _Cutter] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """A spawned worker starts with no forms, as a forked one does by its own process id."""
        return _BatchCutter, (self._analysers, self._layout)

    def __call__(self, papers: Sequence[Paper]) -> dict[Language, _Batch]:
        return {language: self._cut(papers, language) for language in self._analysers}

    def _cut(self, papers: Sequence[Paper], language: Language) -> _Batch:
        own = os.getpid(), language
        if own not in self._cutters:
            self._cutters[own] = _Cutter(self._analysers[language])
        return self._cutters[own].cut(
            [field for paper in papers for field in self._layout.texts(paper, language)]
        )


class _Cutter(dict[Any, bytes]):
    """One process's forms in one language. It maps each piece to its tokens, and analyses a piece only once.

    Tokens are held as the bytes of 32-bit numbers, since Python joins bytes far faster than lists.
    """

    def __init__(self, analyser: Analyser) -> None:
        self._analyser = analyser
        self._token_of: dict[Form, bytes] = {}
        self._new_forms: list[Form] = []
        self._short_texts: dict[str, bytes] = {}
        self._boundary = self._tokens_of([BOUNDARY])

    def cut(self, fields: Sequence[FieldTexts]) -> _Batch:
        cuts = list(map(self._cut_field, fields))
        new_forms, self._new_forms = self._new_forms, []
        sizes = np.fromiter(map(len, cuts), np.int64, len(cuts)) // 4
        return _Batch(os.getpid(), new_forms, np.frombuffer(b"".join(cuts), np.int32), sizes)

    def _cut_field(self, field: FieldTexts) -> bytes:
        tokens = b"".join(map(self._cut_text, filter(None, field.texts)))
        if field.skipped:
            # It stays as one token that is no word, so that places in the stream are places in the text.
            return self._tokens_of([Form(field.skipped, "", "", Role.ENDS_SENTENCE)]) + tokens
        return tokens

    def _cut_text(self, text: str) -> bytes:
        if known := self._short_texts.get(text):
            return known
        tokens = b"".join(map(self.__getitem__, self._analyser.cut(text))) + self._boundary
        if len(text) <= _LONGEST_REPEATED_TEXT:
            self._short_texts[text] = tokens
        return tokens

    def __missing__(self, piece: Any) -> bytes:
        tokens = self[piece] = self._tokens_of(self._analyser.forms_of(piece))
        return tokens

    def _tokens_of(self, forms: list[Form]) -> bytes:
        tokens = []
        for form in forms:
            token = self._token_of.get(form)
            if token is None:
                token = self._token_of[form] = len(self._token_of).to_bytes(4, sys.byteorder)
                self._new_forms.append(form)
            tokens.append(token)
        return b"".join(tokens)


def _joined(batches: list[_Batch], places: Ints, fields: int) -> Cut:
    """The cut of the papers at these places among all the batches' papers."""
    numbered_forms: defaultdict[int, list[Form]] = defaultdict(list)
    for batch in batches:
        numbered_forms[batch.numbering] += batch.new_forms
    forms, numbers = numbered(list(chain.from_iterable(numbered_forms.values())))
    first_form = dict(
        zip(numbered_forms, accumulate(map(len, numbered_forms.values()), initial=0), strict=False)
    )
    tokens = np.concatenate([numbers[first_form[batch.numbering] :].take(batch.tokens) for batch in batches])

    sizes = np.concatenate([batch.sizes for batch in batches]).reshape(-1, fields)
    of_papers = [tokens[start:end] for start, end in pairwise(starts_of(sizes.sum(axis=1)).tolist())]
    tokens = np.concatenate([tokens[:0], *(of_papers[place] for place in places.tolist())])
    return _in_order_of_use(forms, tokens, starts_of(sizes[places].ravel()))


def _in_order_of_use(forms: list[Form], tokens: Ints, offsets: Ints) -> Cut:
    """Numbers the forms as one process would have met them, and leaves out those that no token has."""
    first_use = np.full(len(forms), len(tokens), np.int32)
    np.minimum.at(first_use, tokens, np.arange(len(tokens), dtype=np.int32))
    first_use[0] = -1  # BOUNDARY
    order = np.argsort(first_use)
    used = order[: np.count_nonzero(first_use < len(tokens))]
    return Cut(
        [forms[form] for form in used.tolist()], np.argsort(order).astype(np.int32).take(tokens), offsets
    )

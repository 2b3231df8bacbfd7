"""Makes a phrase of each term that the settings name, even if it is never a run of nouns."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from osusume_gen.arrays import Ints, starts_of
from osusume_gen.text.analyser import Analyser
from osusume_gen.text.phrases import LONGEST_PHRASE, UNKNOWN_UNIT, PhraseTrie, Spans
from osusume_gen.text.stream import Stream


def with_named_phrases(stream: Stream, names: Sequence[str], analyser: Analyser) -> Stream:
    """The stream's phrases keep their numbers. A name that the text does not have is left out."""
    used_names, first_uses = _first_uses(stream, names, analyser)
    new = first_uses.where(stream.phrases.at(first_uses) < 0)
    if len(new.start):
        trie = PhraseTrie(stream.unit, new)
        spelt_at = np.zeros(trie.phrase_of_span.max() + 1, np.int32)
        spelt_at[trie.phrase_of_span] = new.start
        # Every phrase stands alone somewhere, so a name's first use counts as such.
        phrases = stream.phrases.followed_by(trie.search(stream.unit, new))
        stream = replace(stream, phrases=phrases, spelt_at=np.append(stream.spelt_at, spelt_at))
    return replace(stream, named=dict(zip(used_names, stream.phrases.at(first_uses).tolist(), strict=True)))


def _first_uses(stream: Stream, names: Sequence[str], analyser: Analyser) -> tuple[list[str], Spans]:
    """The names that the text has, and where it first has each."""
    number = {unit: place for place, unit in enumerate(stream.units)}
    units_of = {
        name: units
        for name in names
        if len(units := [number.get(form.unit, UNKNOWN_UNIT) for form in analyser.forms(name.strip())]) > 0
        if len(units) <= LONGEST_PHRASE and UNKNOWN_UNIT not in units
    }
    lengths: Ints = np.array(list(map(len, units_of.values())), np.int32)
    all_units = np.array(list(chain.from_iterable(units_of.values())), np.int32)
    trie = PhraseTrie(all_units, Spans(starts_of(lengths)[:-1], lengths))
    found = trie.search(stream.unit)
    used, first_occurrences = np.unique(found.phrase, return_index=True)
    start_of_phrase = np.full(len(found), -1, np.int32)
    start_of_phrase[used] = found.start[first_occurrences]
    uses = Spans(start_of_phrase[trie.phrase_of_span], lengths)
    is_used = uses.start >= 0
    return [name for name, kept in zip(units_of, is_used, strict=True) if kept], uses.where(is_used)

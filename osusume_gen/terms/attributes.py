"""The seven attributes of a compound noun (Uchiyama et al.), and the published measures made of them."""

from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import Bools, Floats, Ints, Sparse, spread, tally
from osusume_gen.text import Stream


@dataclass(frozen=True)
class Attributes:
    """Counts of how each phrase is used. Each array has a value for every phrase of a stream."""

    left: Ints
    """FL: how often another noun attaches on the left."""
    right: Ints
    """FR: how often another noun attaches on the right."""
    alone: Ints
    """f: occurrences alone."""
    nested: Ints
    """t: occurrences inside longer compounds."""
    length: Ints
    """The phrase's length in nouns."""
    inside: Sparse
    """Phrases by the longer compounds that hold them: how often."""
    attachment: Floats
    """The geometric mean of FL + 1 and FR + 1 over the phrase's single nouns."""

    @property
    def total(self) -> Ints:
        """n: all occurrences."""
        return self.alone + self.nested

    @property
    def compounds(self) -> Ints:
        """c: the number of distinct longer compounds."""
        return np.asarray(np.diff(self.inside.indptr))

    def c_value(self) -> Floats:
        """Frantzi and Ananiadou (1996): (length − 1) · (n − t/c)."""
        return (self.length - 1) * self._independent()

    def mc_value(self) -> Floats:
        """Nakagawa, Mori and Yumoto (2003): length · (n − t/c), which does not zero single nouns."""
        return self.length * self._independent()

    def flr(self) -> Floats:
        """Nakagawa, Mori and Yumoto (2003): f · (Π (FL + 1)(FR + 1)) ^ (1 / (2 · length))."""
        return self.alone * self.attachment

    def _independent(self) -> Floats:
        return self.total - self.nested / np.maximum(self.compounds, 1)


def count_attributes(stream: Stream, field: str | None = None) -> Attributes:
    """Over one field, or over all. In the bodies' stream, a field is a kind of section."""
    phrases, size = stream.phrases, len(stream.phrases)
    start, end, phrase = phrases.start, phrases.end, phrases.phrase
    counted = (
        np.ones(len(start), bool) if field is None else stream.field[start] == stream.fields.index(field)
    )

    holder = np.maximum.accumulate(np.where(phrases.alone, np.arange(len(start)), 0))
    holder_start, holder_end = start[holder], end[holder]
    nested = counted & ~phrases.alone & (start >= holder_start) & (end <= holder_end)
    # A keyword with a particle in it, such as 語義の曖昧性, lies in no run of nouns when a sentence uses it.
    alone = counted & (phrases.alone | ~nested & (end - start > 1))

    def count(occurrences: Bools) -> Ints:
        return np.bincount(phrase.compress(occurrences), minlength=size)

    whole = np.flatnonzero(counted & phrases.alone)
    return Attributes(
        left=count(nested & (start > holder_start)),
        right=count(nested & (end < holder_end)),
        alone=count(alone),
        nested=count(nested),
        length=phrases.length,
        inside=tally(phrase.compress(nested), phrase[holder.compress(nested)], (size, size)),
        attachment=_attachment(stream, spread(start[whole], end[whole] - start[whole] - 1)),
    )


def _attachment(stream: Stream, joints: Ints) -> Floats:
    """`joints` are the tokens that another token of the same compound follows."""
    on_right = np.bincount(stream.unit[joints], minlength=len(stream.units))
    on_left = np.bincount(stream.unit[joints + 1], minlength=len(stream.units))
    logs = (np.log1p(on_left) + np.log1p(on_right)).take(stream.unit)
    return np.asarray(np.exp(stream.phrase_sums(logs) / (2 * stream.phrases.length)))

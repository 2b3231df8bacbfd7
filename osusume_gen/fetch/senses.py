"""How well a text fits the papers that use a term, to tell the term's senses apart."""

from collections.abc import Sequence

import numpy as np

from osusume_gen.arrays import Floats, Ints
from osusume_gen.papers.spelling import spelling_key
from osusume_gen.text import Stream, TextSettings
from osusume_gen.text.common_words import ACADEMIC_WORDS, GENERAL_WORDS
from osusume_gen.text.english import ENGLISH
from osusume_gen.text.forms import Form
from osusume_gen.text.japanese import japanese_analyser

_OWN_SHARE = 0.7
"""Of a word's probability, the part from the papers that use the term. The rest is from all papers."""
_ACADEMIC_RATIO = 4
"""The words of any learned text are about this much commoner in papers than in everyday language."""
_GREATEST_RATIO = 30
_PRIOR_WORDS = 4
"""A text is scored as if it had this many more words that say nothing, so that a stub is seldom sure."""
_WORDS_READ = 80
_OF_EVERY_FIELD = {*ACADEMIC_WORDS, *GENERAL_WORDS}


class Usage:
    """One language of the collection."""

    def __init__(self, stream: Stream, settings: TextSettings) -> None:
        self._stream = stream
        self._analyser = japanese_analyser(settings.user_dictionary) if stream.language == "ja" else ENGLISH
        self._unit_numbers = {unit: number for number, unit in enumerate(stream.units)}
        self._word_numbers = {word: number for number, word in enumerate(stream.words)}
        self._everywhere = self._frequencies(stream.word)

    def key(self, name: str) -> str:
        """The same for each spelling of a name."""
        return spelling_key("".join(form.unit for form in self._forms(name)))

    def is_compound(self, term: str) -> bool:
        return sum(bool(form.word) for form in self._forms(term)) > 1

    def has_in_lower_case(self, word: str) -> bool:
        numbers = (self._word_numbers.get(form.word) for form in self._forms(word)[:1])
        return any(number is not None and self._stream.labels[number].islower() for number in numbers)

    def fits(self, term: str, texts: Sequence[str]) -> list[float] | None:
        """For each text, how much likelier its words are in the term's papers than in everyday language.

        That is the mean log ratio of a mixture of the two to everyday language alone, so a text of another
        field is near or below 0. The term's own words do not count. None if no paper uses the term.
        """
        forms = self._forms(term)
        rows = self._rows_using(forms)
        if not len(rows):
            return None
        stream = self._stream
        own = self._frequencies(stream.word[np.isin(stream.row, rows)])
        in_field = _OWN_SHARE * own + (1 - _OWN_SHARE) * self._everywhere
        ratios = np.minimum(in_field / (_ACADEMIC_RATIO * 10.0 ** (stream.everyday - 9)), _GREATEST_RATIO)
        # The last place is for a word that the collection does not have.
        evidence = np.log((1 + np.append(ratios, 0)) / 2)
        left_out = {"", *(form.word for form in forms)}
        scores = []
        for text in texts:
            telling = (form.word for form in self._forms(text) if form.unit not in _OF_EVERY_FIELD)
            words = [word for word in dict.fromkeys(telling) if word not in left_out]
            numbers = [self._word_numbers.get(word, -1) for word in words[:_WORDS_READ]]
            scores.append(float(evidence[numbers].sum()) / (len(numbers) + _PRIOR_WORDS))
        return scores

    def _forms(self, text: str) -> list[Form]:
        return self._analyser.forms(" ".join(text.split()))

    def _rows_using(self, forms: Sequence[Form]) -> Ints:
        units = [self._unit_numbers.get(form.unit, -1) for form in forms] or [-1]
        starts = np.flatnonzero(self._stream.unit == units[0])
        for place, unit in enumerate(units):
            starts = starts[self._stream.unit.take(starts + place, mode="clip") == unit]
        return np.unique(self._stream.row[starts])

    def _frequencies(self, words: Ints) -> Floats:
        counts = np.bincount(words[words >= 0], minlength=len(self._stream.words))
        return np.asarray(counts / max(len(words), 1), np.float32)

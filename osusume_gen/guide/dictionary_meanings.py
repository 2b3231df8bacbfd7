"""The dictionary's glosses of the Japanese terms, in the sense that fits the collection."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from osusume_gen.arrays import Ints
from osusume_gen.guide.meanings import Meaning, Meanings
from osusume_gen.lexicon import CERTAIN, CONFIDENT, Sense, Translations, look_up, plain_gloss
from osusume_gen.terms import Terms
from osusume_gen.text import Stream, Tokens
from osusume_gen.text.english import ENGLISH

_SOURCE = "JMdict"
_MOST_GLOSSES = 4
_FEWEST_WITNESSES = 3
_LEAST_SUPPORT = 0.2
_RIVAL_SHARE = 0.5
_FEWEST_OF_A_FIELD = 3
_MAIN_FIELD_SHARE = 0.1
# The dictionary gives thousands of everyday words a sense in computing, which even its own papers seldom mean.
_COMPUTING = ("computing", "computer terminology", "comp")


def dictionary_meanings(
    tokens: Tokens, terms: Terms, translations: Translations, dictionary: str | bool
) -> Meanings:
    """`dictionary` is a file of JMdict, or whether to use the installed one."""
    found: list[tuple[Meaning, ...]] = [()] * len(terms.basic)
    # The site credits the dictionary only if the translations used it.
    if not dictionary or not translations.credits:
        return Meanings(tuple(found))
    senses = _senses_of_terms(terms, None if dictionary is True else Path(dictionary))
    fields = _Fields([own[0] for own in senses.values() if len(own) == 1])
    english = _EnglishUse(tokens.en, terms)
    for term, own in senses.items():
        stated, estimated = _translations_of(term, tokens, terms, translations)
        if stated:
            own = [sense for sense in own if _agrees(sense, stated)]
        if not stated and english.can_judge(term):
            glosses = _by_english(own, term, english, fields)
        else:
            glosses = _by_field(own, fields, bool(stated))
        if glosses and (not estimated or _agrees(Sense(glosses), estimated)):
            found[term] = (Meaning(_joined(glosses), "en", "dictionary", _SOURCE),)
    return Meanings(tuple(found))


def _senses_of_terms(terms: Terms, file: Path | None) -> dict[int, list[Sense]]:
    """From the first of each Japanese term's spellings that the dictionary has."""
    spellings = {
        number: [text.removesuffix("ー") for text in (term.text, *term.variants) if not text.isascii()]
        for number, term in enumerate(terms.basic)
        if term.language == "ja"
    }
    # Papers write アバター without its last mark too, and so it must compete with あばた's spelling アバタ.
    wanted = {text + ending for own in spellings.values() for text in own for ending in ("", "ー")}
    senses: dict[str, list[Sense]] = defaultdict(list)
    for entry in look_up(wanted, file):
        known = senses[entry.headword.removesuffix("ー")]
        known += [sense for sense in entry.senses if sense not in known]
    listed = ((number, next(filter(None, map(senses.get, own)), None)) for number, own in spellings.items())
    return {number: own for number, own in listed if own}


def _translations_of(
    term: int, tokens: Tokens, terms: Terms, translations: Translations
) -> tuple[list[str], list[str]]:
    """The translations of a Japanese term: first those that the glossary states, then all that are confident."""
    choices, phrases = translations.phrases["ja"], np.flatnonzero(terms.term_of["ja"] == term)
    columns, scores = choices.columns[phrases], choices.scores[phrases]
    stated, confident = (
        [translations.text(tokens.en, phrase) for phrase in columns[scores >= least].tolist()]
        for least in (CERTAIN, CONFIDENT)
    )
    return stated, confident


class _Fields:
    """The subjects of the collection, by the tags of its terms that have only one sense."""

    def __init__(self, senses: Sequence[Sense]) -> None:
        counts = Counter(sense.field for sense in senses if sense.field)
        self.present = {field for field, count in counts.items() if count >= _FEWEST_OF_A_FIELD}
        self.main = {field for field in self.present if counts[field] >= _MAIN_FIELD_SHARE * len(senses)}
        self.main.difference_update(_COMPUTING)

    def admit(self, sense: Sense) -> bool:
        return not sense.field or sense.field in self.present


class _EnglishUse:
    """Which English words the papers have that use a term in their Japanese."""

    def __init__(self, stream: Stream, terms: Terms) -> None:
        self._column = {word: place for place, word in enumerate(stream.words)}
        self._words = (stream.bag("title") + stream.bag("abstract") + stream.bag("keywords")).tocsc()
        self._is_translated = stream.has("abstract")
        self._users = terms.usage.T.tocsr()

    def can_judge(self, term: int) -> bool:
        return len(self._witnesses(term)) >= _FEWEST_WITNESSES

    def support(self, term: int, gloss: str) -> float:
        """The share of the term's papers that have the gloss's words, beyond the share of all papers that do."""
        stems = _stems(plain_gloss(gloss))
        if not stems or not stems <= self._column.keys():
            return 0
        columns = self._words[:, [self._column[stem] for stem in stems]]
        has_all = np.bincount(columns.indices, minlength=len(self._is_translated)) == len(stems)
        return float(has_all[self._witnesses(term)].mean() - has_all[self._is_translated].mean())

    def _witnesses(self, term: int) -> Ints:
        rows: Ints = self._users.indices[self._users.indptr[term] : self._users.indptr[term + 1]]
        return rows[self._is_translated[rows]]


def _by_english(senses: Sequence[Sense], term: int, english: _EnglishUse, fields: _Fields) -> list[str]:
    """The glosses of the one sense that the papers' own English bears out, with those that it uses first."""
    support = {gloss: english.support(term, gloss) for sense in senses for gloss in sense.glosses}
    least = max(_LEAST_SUPPORT, _RIVAL_SHARE * max(support.values()))
    borne_out = [sense for sense in senses if any(support[gloss] >= least for gloss in sense.glosses)]
    if len(borne_out) > 1:
        borne_out = list(filter(fields.admit, borne_out))
        borne_out = [sense for sense in borne_out if sense.field in fields.main] or borne_out
    # A gloss that explains, and does not translate, is in no paper's English.
    if not borne_out and len(senses) == 1 and senses[0].field in fields.main and not _translates(senses[0]):
        return senses[0].glosses
    return (
        sorted(borne_out[0].glosses, key=lambda gloss: -max(support[gloss], least / 2))
        if len(borne_out) == 1
        else []
    )


def _by_field(senses: Sequence[Sense], fields: _Fields, is_vouched: bool) -> list[str]:
    """The glosses of the only sense, or of the only one in a main subject of the collection."""
    if len(senses) == 1:
        return senses[0].glosses if is_vouched or fields.admit(senses[0]) else []
    fitting = [sense for sense in senses if sense.field in fields.main]
    return fitting[0].glosses if len(fitting) == 1 else []


def _joined(glosses: Sequence[str]) -> str:
    """The first few glosses as one text. A gloss with the same stems as an earlier one is left out."""
    distinct: dict[frozenset[str], str] = {}
    for gloss in glosses:
        distinct.setdefault(_stems(gloss), gloss)
    return "; ".join(list(distinct.values())[:_MOST_GLOSSES])


def _translates(sense: Sense) -> bool:
    return any(map(plain_gloss, sense.glosses))


def _agrees(sense: Sense, translations: Sequence[str]) -> bool:
    """Whether some translation has no word that the sense lacks."""
    stems = _stems(" ".join(sense.glosses))
    return any(_stems(translation) <= stems for translation in translations)


def _stems(text: str) -> frozenset[str]:
    return frozenset(form.word for chunk in text.split() for form in ENGLISH.forms_of(chunk) if form.word)

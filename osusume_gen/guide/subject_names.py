"""The phrases, in both languages, by which a text can name a term or a topic."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from osusume_gen.arrays import Sparse, row_of, tally
from osusume_gen.guide.guide import Counterpart
from osusume_gen.papers import LANGUAGES, OTHER_LANGUAGE, Language
from osusume_gen.terms import Terms
from osusume_gen.text import Stream, Tokens

_LEAST_AGREEMENT = 0.2
_ENOUGH_PAPERS = 8


class Spelling(NamedTuple):
    language: Language
    phrase: int
    """Numbered as in `Translations.text`, so it may be a dictionary's word that no paper uses."""


@dataclass(frozen=True)
class SubjectName:
    """A term with its variants and its translation."""

    texts: dict[Language, str]
    """The name in each language. The term's own language is first, except in the names of `NamedTopics`."""
    spellings: tuple[Spelling, ...]


def names_of_terms(
    tokens: Tokens, terms: Terms, counterparts: Sequence[Counterpart | None]
) -> list[SubjectName]:
    own: list[list[Spelling]] = [[] for _ in terms.basic]
    for language in LANGUAGES:
        for phrase in np.flatnonzero(terms.term_of[language] >= 0).tolist():
            own[terms.term_of[language][phrase]].append(Spelling(language, phrase))
    users = terms.usage.T.tocsr()
    has_abstract = {language: tokens[language].has("abstract") for language in LANGUAGES}

    def is_broader(translation: int, term: int) -> bool:
        """Whether few bilingual papers that use the translation use the term, as with "translation" and 訳文."""
        if (back := counterparts[translation]) and back.term == term:
            return False
        rows = row_of(users, translation)[0]
        rows = rows[has_abstract[terms.basic[term].language][rows]]
        both = np.isin(rows, row_of(users, term)[0], assume_unique=True)
        return len(rows) >= _ENOUGH_PAPERS and bool(both.mean() < _LEAST_AGREEMENT)

    names = []
    for number, (term, counterpart) in enumerate(zip(terms.basic, counterparts, strict=True)):
        texts, translated = {term.language: term.text}, []
        if counterpart:
            other = OTHER_LANGUAGE[term.language]
            texts[other] = counterpart.text
            if counterpart.term is None:
                translated = [Spelling(other, counterpart.phrase)]
            elif not is_broader(counterpart.term, number):
                translated = own[counterpart.term]
        names.append(SubjectName(texts, (*own[number], *translated)))
    return names


def spelling_table(stream: Stream, names: Sequence[SubjectName]) -> Sparse:
    """The stream's phrases by the names that they spell."""
    language, phrases = stream.language, len(stream.phrases)
    cells = [
        (spelling.phrase, number)
        for number, name in enumerate(names)
        for spelling in name.spellings
        if spelling.language == language and spelling.phrase < phrases
    ]
    rows, columns = np.array(cells, np.int32).reshape(-1, 2).T
    return tally(rows, columns, (phrases, len(names)))

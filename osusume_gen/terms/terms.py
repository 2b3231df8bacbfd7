"""The term stage: each language's basic terms, with all that their pages say."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from scipy.sparse import hstack

from osusume_gen.arrays import Floats, Ints, Sparse, best_entries, scale_columns, tally
from osusume_gen.papers import LANGUAGES, Corpus, Language
from osusume_gen.people import People
from osusume_gen.terms.mentions import Example, Mention, TermMentions, Uses
from osusume_gen.terms.network import related_terms
from osusume_gen.terms.selection import Selection, select_terms
from osusume_gen.terms.settings import TermSettings
from osusume_gen.terms.termhood import Termhood
from osusume_gen.terms.variants import compact, has_stray_space
from osusume_gen.text import Stream, Tokens
from osusume_gen.weights import Weights

NamedPhrases: TypeAlias = dict[Language, dict[str, int]]
"""The phrase of each name in the settings, in each language whose text has it."""

_COMPOUNDS = 12


@dataclass(frozen=True)
class Term:
    text: str
    language: Language
    key: str
    """Names the term's page, and is the same whichever spelling is commonest."""
    level: int
    score: float
    variants: tuple[str, ...]
    compounds: tuple[str, ...]
    related: tuple[int, ...]
    """The related terms, closest first. As everywhere, a term's number is its place in `Terms.basic`."""
    examples: tuple[Example, ...]


@dataclass(frozen=True)
class Terms:
    basic: tuple[Term, ...]
    """Japanese first; most essential first within a language."""
    usage: Sparse
    """Papers by basic terms: occurrences."""
    termhood: dict[Language, Floats]
    """For every phrase, the log odds that it is a term."""
    term_of: dict[Language, Ints]
    """For every phrase, the basic term that it spells, or -1."""
    in_abstracts: dict[Language, TermMentions]

    def mentions(self, row: int, language: Language) -> list[Mention]:
        """Where a paper's abstract uses basic terms: in order, and none overlapping another."""
        return self.in_abstracts[language].of(row)


def rank_terms(
    corpus: Corpus,
    people: People,
    tokens: Tokens,
    termhood: dict[Language, Termhood],
    named: NamedPhrases,
    essentiality: Weights,
    settings: TermSettings,
) -> Terms:
    basic: list[Term] = []
    usages, term_of, mentions = [], {}, {}
    for language in LANGUAGES:
        stream, own, first = tokens[language], termhood[language], len(basic)
        selection = select_terms(corpus, people, stream, own, named[language], essentiality, settings)
        uses = Uses(stream, selection.term_of)
        basic += _describe(stream, own, selection, uses, first)
        usages.append(selection.usage)
        term_of[language] = np.where(selection.term_of >= 0, selection.term_of + first, -1)
        mentions[language] = uses.mentions(first)
    odds = {language: termhood[language].odds for language in LANGUAGES}
    return Terms(tuple(basic), hstack(usages, format="csr"), odds, term_of, mentions)


def _describe(stream: Stream, termhood: Termhood, selection: Selection, uses: Uses, first: int) -> list[Term]:
    """`first` is the number of the language's first term."""
    count, odds = len(selection.phrases), termhood.odds
    spelt = np.flatnonzero(selection.term_of >= 0)
    spellings = tally(selection.term_of[spelt], spelt, (count, len(odds)))
    inside = spellings @ termhood.compounds
    compounds = best_entries(scale_columns(inside.sign(), np.exp(odds) * termhood.is_allowed), _COMPOUNDS)
    related = related_terms(selection.usage)
    shown = spelt[~has_stray_space(stream)[spelt]]
    examples = uses.examples(count)
    return [
        Term(
            text=stream.phrase_text(phrase),
            language=stream.language,
            key=compact(key),
            level=int(selection.levels[term]),
            score=float(selection.scores[term]),
            variants=_other_texts(stream, phrase, shown[selection.term_of[shown] == term].tolist()),
            compounds=_other_texts(stream, phrase, compounds.row(term)),
            related=tuple(first + other for other in related.row(term)),
            examples=tuple(examples[term]),
        )
        for term, (phrase, key) in enumerate(
            zip(selection.phrases, stream.phrase_keys(selection.phrases), strict=True)
        )
    ]


def _other_texts(stream: Stream, phrase: int, others: list[int]) -> tuple[str, ...]:
    """Sudachi may cut one spelling in two ways, which makes two phrases of it."""
    return tuple(dict.fromkeys(map(stream.phrase_text, [phrase, *others])))[1:]

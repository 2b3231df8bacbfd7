"""What each paper is about, works on and works with, as concepts that its own text holds."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit, logit

from osusume_gen.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    column_counts,
    product,
    saturated,
    scale_columns,
    tally,
    values_in_cells,
    values_in_rows,
    with_values,
)
from osusume_gen.papers import LANGUAGES, Language
from osusume_gen.signals.concepts import Concepts
from osusume_gen.signals.cues import is_others_work, marked_roles
from osusume_gen.signals.features import FIELD_WEIGHTS
from osusume_gen.signals.phrase_roles import PhraseRoles
from osusume_gen.signals.stated_methods import stated_methods
from osusume_gen.text import KEYWORDS, TITLE, Bodies, Role, Stream, Tokens

CLEAR_ROLE = 0.2
"""A concept is named as a paper's technique or problem only from this weight on."""

_INSIDE_A_COMPOUND = 0.5
_USUAL_KEYWORDS = 5
"""In a longer list, each keyword says less."""
_IN_OTHERS_WORK = 0.15
_STATED_IN_BODY = 0.4
"""How central a technique is that only the body states: a little more than one use in the abstract."""
_FAINT = 0.03


@dataclass(frozen=True)
class Subjects:
    """Each matrix has shape (papers, concepts).

    A value is how central the concept is to the paper, times the probability that it has the matrix's role.
    """

    by_language: dict[Language, Sparse]
    """The specific concepts of the paper's text in each language."""
    techniques: Sparse
    problems: Sparse
    in_title: Sparse
    """The specific concepts that are in the paper's title."""
    idf: Floats
    """Each concept's inverse document frequency, scaled from 0 (in every paper) to 1 (in one)."""

    @cached_property
    def specific(self) -> Sparse:
        return _either(self.by_language)


def find_subjects(
    tokens: Tokens, bodies: Bodies, concepts: Concepts, roles: dict[Language, PhraseRoles]
) -> Subjects:
    found = {
        language: _in_stream(tokens[language], bodies, concepts, roles[language]) for language in LANGUAGES
    }
    by_language, techniques, problems, in_title = (
        {language: found[language][part] for language in LANGUAGES} for part in range(4)
    )
    df = column_counts(_either(by_language))
    idf = np.log((len(tokens) + 10) / np.maximum(df, 1)) / np.log(len(tokens) + 10)
    return Subjects(
        by_language, _either(techniques), _either(problems), _either(in_title), idf.astype(np.float32)
    )


def _either(by_language: dict[Language, Sparse]) -> Sparse:
    return Sparse(by_language["ja"].maximum(by_language["en"]))


def _is_passing_mention(stream: Stream, start: Ints, phrase: Ints) -> Bools:
    """For each use of a phrase, whether it is about other people's work.

    Authors also list their baselines as keywords, so a keyword goes by how the paper's text uses it.
    """
    is_others, is_keyword = is_others_work(stream)[start], stream.field[start] == KEYWORDS
    rows, shape = stream.row[start], (stream.papers, len(stream.phrases))
    as_others, as_own = (
        values_in_rows(tally(rows[uses], phrase[uses], shape), rows[is_keyword], phrase[is_keyword]) > 0
        for uses in (is_others, ~is_others & ~is_keyword)
    )
    is_others[is_keyword] = as_others & ~as_own
    return is_others


def _in_stream(stream: Stream, bodies: Bodies, concepts: Concepts, roles: PhraseRoles) -> list[Sparse]:
    """The matrices of one language: its specific concepts, techniques, problems and concepts in the title."""
    phrases = stream.phrases
    as_noun = (stream.role[phrases.start] & Role.FIRST > 0) & (stream.role[phrases.end - 1] & Role.LAST > 0)
    counted = as_noun | phrases.alone
    start, phrase = phrases.start[counted], phrases.phrase[counted]
    weight = stream.weights_at(start, FIELD_WEIGHTS)
    keywords = np.maximum(np.diff(stream.keyword_bag().indptr), 1)
    weight *= np.where(
        stream.field[start] == KEYWORDS, np.minimum(_USUAL_KEYWORDS / keywords, 1)[stream.row[start]], 1
    )
    weight[~phrases.alone[counted]] *= _INSIDE_A_COMPOUND
    weight[_is_passing_mention(stream, start, phrase)] *= _IN_OTHERS_WORK

    def summed(values: Floats | Bools | float) -> Sparse:
        return tally(stream.row[start], phrase, (stream.papers, len(phrases)), weight * values)

    counts = summed(1)
    centrality = saturated(counts, 2)
    # The paper's own cues move a concept from the role that it usually has.
    cued = values_in_cells(summed(marked_roles(stream)[start]), counts) / counts.data
    technique, problem = (
        expit(logit(usual[counts.indices]) + side * cued)
        for usual, side in ((roles.technique, 1), (roles.problem, -1))
    )
    specific = scale_columns(centrality, roles.specific)
    techniques = with_values(counts, centrality.data * technique * roles.specific[counts.indices])
    if bodies:
        stated = _STATED_IN_BODY * stated_methods(bodies, stream.language, roles.technique * roles.specific)
        specific, techniques = Sparse(specific.maximum(stated)), Sparse(techniques.maximum(stated))
    matrices = [
        specific,
        techniques,
        with_values(counts, centrality.data * problem * (1 - technique)),
        Sparse(specific.multiply(summed(stream.field[start] == TITLE).sign())),
    ]
    as_concepts = tally(
        np.arange(len(phrases)), concepts.of_phrase[stream.language], (len(phrases), len(concepts))
    )
    return [
        product(with_values(matrix, matrix.data * (matrix.data > _FAINT)), as_concepts) for matrix in matrices
    ]

"""How much a phrase looks like a term of the field, rather than a common word or a chance compound."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import Bools, Floats, Ints, Sparse
from osusume_gen.people import People
from osusume_gen.terms.attributes import Attributes, count_attributes
from osusume_gen.terms.columns import PhraseColumns
from osusume_gen.terms.fragments import is_no_term
from osusume_gen.terms.variants import Variants, find_variants
from osusume_gen.text import Bodies, Stream
from osusume_gen.weights import BIAS, Models, Weights, fit, log_odds

NO_TERM = -20.0
_MOST_EXAMPLES = 5000
_LIKELY_TERMS = 1000
_ENOUGH_BODIES = 0.5
_FEWEST_KEYWORDS = 30
_PRIOR_STRENGTH = 200.0


@dataclass(frozen=True)
class Candidates:
    """One language's phrases, and all that is measured of them. Each array has a value for every phrase."""

    attributes: Attributes
    variants: Variants
    from_text: dict[str, Floats]
    """The columns that keywords play no part in."""
    from_keywords: dict[str, Floats]
    from_bodies: dict[str, Floats]
    share_with_bodies: float
    times_chosen: Ints
    is_allowed: Bools
    """Whether it is the main spelling of something that may be a term."""


@dataclass(frozen=True)
class Termhood:
    """The little that choosing the basic terms needs of the candidates. Each array has a value for every phrase."""

    odds: Floats
    """The log odds that the phrase is a term."""
    variants: Variants
    compounds: Sparse
    """Phrases by the longer compounds that hold them: how often."""
    is_allowed: Bools
    is_keyword: Bools
    columns: dict[str, Floats]
    """The measurements that the essentiality model weighs, by name."""

    @staticmethod
    def of(candidates: Candidates, models: Models, columns: Collection[str]) -> "Termhood":
        measured = candidates.from_text | candidates.from_keywords
        return Termhood(
            odds=estimate_termhood(candidates, models),
            variants=candidates.variants,
            compounds=candidates.attributes.inside,
            is_allowed=candidates.is_allowed,
            is_keyword=candidates.times_chosen > 0,
            columns={name: values for name, values in measured.items() if name in columns},
        )


def measure_termhood(
    people: People, stream: Stream, bodies: Bodies, technical_words: Collection[str], models: Models
) -> Termhood:
    """`technical_words` are those that a general dictionary tags with a field."""
    return Termhood.of(
        find_candidates(people, stream, bodies, technical_words), models, models["essentiality"]
    )


def find_candidates(
    people: People, stream: Stream, bodies: Bodies, technical_words: Collection[str]
) -> Candidates:
    attributes, variants = count_attributes(stream), find_variants(stream)
    columns = PhraseColumns(stream, attributes, variants)
    from_text = columns.by_use(people) | columns.by_words() | columns.by_shape()
    share = len(np.unique(bodies.tokens[stream.language].row)) / stream.papers
    groups = (
        from_text | columns.by_dictionary(technical_words),
        columns.by_keywords(),
        columns.by_bodies(bodies, share) if share else {},
    )
    text, keywords, body = ({name: np.asarray(group[name], np.float32) for name in group} for group in groups)
    is_vouched_for = (columns.times_chosen > 1) | (text["field tag"] > 0)
    is_main = variants.main == np.arange(len(stream.phrases))
    is_allowed = is_main & ~is_no_term(stream, attributes, is_vouched_for)
    return Candidates(attributes, variants, text, keywords, body, share, columns.times_chosen, is_allowed)


def estimate_termhood(candidates: Candidates, models: Models) -> Floats:
    """Log odds, for each phrase. All spellings of a term have the same."""
    odds = log_odds(models["termhood"], termhood_columns(candidates, models["keyword habit"]))
    allowed = np.flatnonzero(candidates.is_allowed)
    if candidates.from_bodies and len(allowed):
        # Bodies reorder the likely terms, and make them neither more nor fewer. A few bodies say little.
        shift = log_odds(models["termhood in bodies"], candidates.from_bodies)
        likely = allowed[np.argsort(-odds[allowed], kind="stable")[:_LIKELY_TERMS]]
        odds += (shift - shift[likely].mean()) * min(candidates.share_with_bodies / _ENOUGH_BODIES, 1)
    return np.where(candidates.is_allowed, odds, NO_TERM).astype(np.float32)[candidates.variants.main]


def termhood_columns(candidates: Candidates, usual_habit: Weights) -> dict[str, Floats]:
    return (
        candidates.from_text | candidates.from_keywords | {"own habit": _own_habit(candidates, usual_habit)}
    )


def keyword_examples(candidates: Candidates) -> tuple[Ints, Bools]:
    """The commonest phrases, and whether several papers have each as a keyword."""
    log_df = candidates.from_text["papers"]
    shared = np.flatnonzero(candidates.is_allowed & (log_df > np.log1p(1.5)))
    commonest = shared[np.argsort(-log_df[shared], kind="stable")[:_MOST_EXAMPLES]]
    return commonest, candidates.times_chosen[commonest] > 1


def _own_habit(candidates: Candidates, usual: Weights) -> Floats:
    """How much likelier this collection's authors are to choose such a phrase than authors are in general.

    Only the difference counts, since in every field keywords lean to what is in fashion rather than basic.
    """
    phrases, labels = keyword_examples(candidates)
    if min(labels.sum(), (~labels).sum()) < _FEWEST_KEYWORDS:
        return np.zeros(len(candidates.is_allowed), np.float32)
    columns = {name: values[phrases] for name, values in candidates.from_text.items()}
    scale = fit({"odds": log_odds(usual, columns)}, labels, {BIAS: 0, "odds": 1}, 1)
    prior = {name: weight * scale["odds"] + (name == BIAS) * scale[BIAS] for name, weight in usual.items()}
    own = fit(columns, labels, prior, _PRIOR_STRENGTH)
    shift = log_odds({name: own[name] - prior[name] for name in prior}, candidates.from_text)
    return np.asarray(shift - shift[phrases].mean())

"""What each list admits, and which model scores it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from osusume_gen.arrays import Bools, Ints, TopK, rerank
from osusume_gen.parallel import batches, thread_map
from osusume_gen.rank import candidates
from osusume_gen.rank.pairs import Pairs, PairTables
from osusume_gen.rank.settings import ListName, ListSettings
from osusume_gen.signals import Signals
from osusume_gen.weights import Models, Weights, log_odds

BAR = 0.1
"""No list has an item whose probability of keeping the list's promise is below this."""
_FAIR, _SURE = 0.2, 0.35

_REAL_TECHNIQUE = 0.08
_TITLE_ON_SUBJECT = 0.3
_CLOSE_IN_WORDING = 0.35
_MOST_TOPIC_OVERLAP = 0.85
_MOST_PROBLEM_OVERLAP = 0.6
_MOST_FIELD_LIKENESS = 0.5
_ROWS_A_BATCH = 2000


@dataclass(frozen=True)
class Rule:
    candidates: Callable[[PairTables, int], Ints]
    admits: Callable[[Pairs], Bools]
    model: str
    """The name of its weights."""
    rest_bar: float = BAR
    """The least probability of each item after the first. It is higher where weak items are seldom of any use."""


def _has_a_reason(pairs: Pairs, among: Bools | None = None) -> Bools:
    """Whether the two share a concept. That is slow to find, so it is asked only of the pairs in `among`."""
    if among is None:
        return pairs["shared subject"] > 0
    return among & (pairs.where(among)["shared subject"] > 0)


def _is_in_other_language(pairs: Pairs) -> Bools:
    languages = pairs.signals.metadata.languages
    own, theirs = pairs.own(languages), pairs.theirs(languages)
    # Translation may lose every shared phrase of two papers, so their words or a citation can vouch instead.
    is_vouched_for = (pairs["words"] >= _CLOSE_IN_WORDING) | (pairs["citation odds"] > 0)
    return np.asarray((own >= 0) & (theirs >= 0) & (own != theirs) & (is_vouched_for | _has_a_reason(pairs)))


def _is_recent(pairs: Pairs) -> Bools:
    """The partner must also be newer than the paper, unless the paper is of the collection's last year."""
    years = pairs.signals.metadata.years
    first = np.clip(
        pairs.own(years) + 1,
        candidates.first_recent_year(years, pairs.signals.metadata.own),
        max(years.max(), 1),
    )
    return _has_a_reason(pairs, pairs.theirs(years) >= first)


def _shares_a_technique(pairs: Pairs) -> Bools:
    return pairs["shared technique"] >= _REAL_TECHNIQUE


def _is_distant(pairs: Pairs) -> Bools:
    """Where papers do not state their fields, topics stand in."""
    metadata = pairs.signals.metadata
    if metadata.field_names:
        is_distant = (pairs.theirs(metadata.fields) >= 0) & (pairs["field likeness"] < _MOST_FIELD_LIKENESS)
        if (is_unplaced := (pairs.partners >= metadata.own) & (pairs.theirs(metadata.fields) < 0)).any():
            is_distant |= is_unplaced & (pairs["topics"] < _MOST_TOPIC_OVERLAP)
    else:
        is_distant = pairs["topics"] < _MOST_TOPIC_OVERLAP
    return np.asarray(is_distant & (pairs["problems around"] < _MOST_PROBLEM_OVERLAP) & _has_a_reason(pairs))


def _comes_first(pairs: Pairs) -> Bools:
    return _has_a_reason(pairs, (pairs["survey"] > 0) | (pairs["age"] > 0) | (pairs["own reference"] > 0))


def _is_no_later(pairs: Pairs) -> Bools:
    return _has_a_reason(pairs, pairs["later"] == 0)


def _is_outside(pairs: Pairs) -> Bools:
    """A work outside the collection, whose title must show what it has to do with this paper."""
    is_vouched_for = (pairs["own reference"] > 0) | _is_much_cited(pairs)
    is_outside = pairs.partners >= len(pairs.signals.metadata)
    return np.asarray(is_outside & is_vouched_for & (pairs["cited title"] >= _TITLE_ON_SUBJECT))


def _is_much_cited(pairs: Pairs) -> Bools:
    """Two papers must cite the work. What only one cites is that paper's concern, and not yet the field's."""
    return pairs.theirs(pairs.tables.citation_counts) >= 2


RULES: dict[ListName, list[Rule]] = {
    "international": [Rule(candidates.in_other_language, _is_in_other_language, "international", _SURE)],
    "similar": [Rule(candidates.nearest, _has_a_reason, "similar")],
    "latest": [Rule(candidates.recent, _is_recent, "related", _FAIR)],
    "discovery": [Rule(candidates.in_other_fields, _is_distant, "discovery", _SURE)],
    "target": [Rule(candidates.nearest, _has_a_reason, "target")],
    "method": [Rule(candidates.sharing_a_technique, _shares_a_technique, "method", _SURE)],
    "introductory": [
        Rule(candidates.earlier_or_surveys, _comes_first, "introductory"),
        Rule(candidates.cited_works, _is_outside, "introductory work", _SURE),
    ],
    "foundational": [Rule(candidates.cited_works, _is_much_cited, "foundational")],
}
WITHOUT_CITATIONS = Rule(candidates.earlier, _is_no_later, "forerunner", _SURE)
"""Fills `foundational` for a paper that would have nothing there."""


@dataclass(frozen=True)
class Lists:
    best: dict[ListName, TopK]
    fell_back: Bools
    """Which papers' foundational lists were made without citations."""


def rank_lists(signals: Signals, models: Models, settings: ListSettings, *, jobs: int = 1) -> Lists:
    tables = PairTables(signals)

    def ranked(rules: list[Rule]) -> TopK:
        found = [_apply(rule, tables, models[rule.model], 2 * settings.length, jobs) for rule in rules]
        columns, scores = (
            np.hstack([best.columns for best in found]),
            np.hstack([best.scores for best in found]),
        )
        return _each_title_once(
            rerank(columns, scores, 2 * settings.length), signals.standing.title_of, settings.length
        )

    best = {name: ranked(RULES[name]) for name in dict.fromkeys([*settings.names, "similar"])}
    fell_back = np.zeros(len(signals.metadata), bool)
    if (cited := best.get("foundational")) and not cited.sizes[: signals.metadata.own].all():
        fallback = ranked([WITHOUT_CITATIONS]).where(cited.sizes[:, None] == 0)
        best["foundational"] = TopK(
            np.maximum(cited.columns, fallback.columns), cited.scores + fallback.scores
        )
        fell_back = fallback.sizes > 0
    return Lists(best, fell_back)


def _each_title_once(best: TopK, title_of: Ints, length: int) -> TopK:
    """A reader needs only one of a conference paper and the journal article that grew from it."""
    titles, scores = title_of[best.columns], best.scores.copy()
    # Few rows have a title twice, and only those need each place compared with the ones before it.
    ordered = np.sort(np.where(best.filled, titles, -1), axis=1)
    rows = np.flatnonzero(((ordered[:, 1:] == ordered[:, :-1]) & (ordered[:, 1:] >= 0)).any(axis=1))
    for place in range(1, titles.shape[1]):
        scores[rows[(titles[rows, :place] == titles[rows, place, None]).any(axis=1)], place] = 0
    return rerank(best.columns, scores, length)


def _apply(rule: Rule, tables: PairTables, weights: Weights, length: int, jobs: int) -> TopK:
    partners = rule.candidates(tables, jobs)
    is_recommendable = np.ones(tables.signals.citations.cites.shape[1], bool)
    is_recommendable[: len(partners)] = tables.signals.metadata.is_recommendable

    def best_of(batch: slice) -> TopK:
        rows = np.arange(batch.start, batch.stop)
        pairs = Pairs(tables, rows, partners[batch])
        is_admitted = (
            (pairs.partners >= 0) & (pairs.partners != rows[:, None]) & is_recommendable[pairs.partners]
        )
        if not is_admitted.any():
            return TopK.empty(len(rows), length)
        pairs = pairs.where(is_admitted)
        pairs = pairs.where(rule.admits(pairs))
        probability = expit(log_odds(weights, pairs))
        best = rerank(pairs.partners, probability * (probability >= BAR), length)
        return best.where((best.scores >= rule.rest_bar) | (np.arange(length) == 0))

    own = tables.signals.metadata.own
    found = thread_map(best_of, batches(own, _ROWS_A_BATCH), jobs)
    return TopK.stacked([*found, TopK.empty(len(partners) - own, length)])

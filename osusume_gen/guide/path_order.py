"""Chooses a path from the works on one subject, and gives each a part that the collection bears out."""

from collections import Counter
from typing import NamedTuple

from osusume_gen.guide.paths import Step

_STEPS = 4
"""The most ordinary steps. With an overview, an origin and the newest work, a path has up to seven."""
_LEAST_OF_SECOND_BEST = 0.5
_REPEATED_WORD = 0.6
_REPEATED_YEAR = 0.8
_FURTHER_OUTSIDE_WORK = 0.75
_LEAST_CITERS = 2
_CITERS_OF_AN_OUTSIDE_WORK = 3
_LEAST_SHARE_CITING = 0.08


class Title(NamedTuple):
    key: str
    """A form of the title that ignores differences of spelling."""
    words: frozenset[str]


class Candidate(NamedTuple):
    work: int
    year: int
    """0 where the work has no year."""
    score: float
    """How much it is about the subject, raised by its weight in the subject."""
    citers: int
    """How many papers on the subject cite the work."""
    is_outside: bool
    is_overview: bool
    """Whether it surveys this very subject, or one just above it."""
    may_be_origin: bool
    """Whether it is no survey, and has the subject itself at the heart of its title."""
    may_be_newest: bool
    """Whether it is so plainly about the subject that its year alone may earn it a place."""
    title: Title


class SubjectFacts(NamedTuple):
    """What the collection shows of a subject as a whole."""

    early: int
    """Few of the papers that use the subject's name are older than this year."""
    recent: int
    """The first of the collection's recent years."""
    voters: int
    """How many papers' references were counted for `citers`."""


def order_path(candidates: list[Candidate], facts: SubjectFacts) -> tuple[Step, ...]:
    """Chooses and orders the steps. `candidates` must be sorted with the best first."""
    rest = _each_work_once(candidates)
    overview = next((one for one in rest if one.is_overview), None)
    origin = _origin(rest, facts)
    rest = [one for one in rest if one is not overview]
    if origin:
        rest = [one for one in rest if one is not origin and not 0 < one.year < origin.year]
    last = max([facts.recent, *(one.year for one in candidates if one.may_be_newest)])
    newest = next((one for one in rest if one.year == last and one.may_be_newest), None)
    if newest:
        rest = [one for one in rest if one is not newest and one.year <= last]
    steps = sorted(_steps(rest), key=lambda one: (not one.year, one.year))
    if origin and not newest and not any(one.year > origin.year for one in steps):
        steps, origin = [origin, *steps], None
    if newest and not origin and not any(0 < one.year < last for one in steps):
        steps, newest = [newest, *steps], None
    return (
        *([Step(overview.work, "overview")] if overview else []),
        *([Step(origin.work, "origin")] if origin else []),
        *(Step(one.work, "step") for one in steps),
        *([Step(newest.work, "newest")] if newest else []),
    )


def _each_work_once(candidates: list[Candidate]) -> list[Candidate]:
    """A reference may drop a subtitle, and a conference paper may come again as an article."""

    def are_one(one: Candidate, other: Candidate) -> bool:
        mine, theirs = one.title.key, other.title.key
        return mine == theirs or (other.is_outside and one.year == other.year and mine.startswith(theirs))

    kept: list[Candidate] = []
    for one in sorted(candidates, key=lambda one: one.is_outside):
        if not any(are_one(other, one) for other in kept):
            kept.append(one)
    return sorted(kept, key=lambda one: -one.score)


def _origin(candidates: list[Candidate], facts: SubjectFacts) -> Candidate | None:
    """The earliest work that the subject's papers build on, unless the collection shows that it came late.

    Being the oldest is not enough, as a collection may begin at any point of a subject's history.
    """
    dated = [one for one in candidates if one.year]
    bar = max(_LEAST_CITERS, _LEAST_SHARE_CITING * facts.voters, *(one.citers / 3 for one in dated))
    first = min(
        (one for one in dated if one.citers >= bar and not one.is_overview),
        key=lambda one: (one.year, -one.citers),
        default=None,
    )
    if first is None or not first.may_be_origin or first.year > facts.early:
        return None
    if first.is_outside and first.citers < _CITERS_OF_AN_OUTSIDE_WORK:
        return None
    earlier = [one for one in dated if one.year < first.year]
    return None if len(earlier) > 1 or any(one.citers or one.is_overview for one in earlier) else first


def _steps(candidates: list[Candidate]) -> list[Candidate]:
    """The weightiest works, each discounted for what it repeats of those chosen before it."""
    if not candidates:
        return []
    bar = _LEAST_OF_SECOND_BEST * candidates[:2][-1].score
    left = {one: one.score for one in candidates if one.score >= bar}
    # The subject's own words are in most of the titles.
    counts = Counter(word for one in candidates for word in one.title.words)
    steps: list[Candidate] = []
    while left and len(steps) < _STEPS:
        steps.append(step := max(left, key=left.__getitem__))
        del left[step]
        words = {word for word in step.title.words if counts[word] <= len(candidates) / 2}
        for one in left:
            left[one] *= (
                (1 if words.isdisjoint(one.title.words) else _REPEATED_WORD)
                * (_REPEATED_YEAR if one.year == step.year else 1)
                * (_FURTHER_OUTSIDE_WORK if one.is_outside and step.is_outside else 1)
            )
    return steps

"""Chooses a path from the works on one subject, and gives each a part that the collection bears out."""

from typing import NamedTuple

from osusume_gen.guide.paths import Step

LONGEST_PATH = 7
_STEPS = 4
_LEAST_OF_BEST = 0.5
_LEAST_CITERS = 2


class Candidate(NamedTuple):
    work: int
    year: int
    """0 where it has none."""
    score: float
    """How much it is about the subject, raised by its weight in the subject."""
    citers: int
    """The papers on the subject that cite it."""
    is_survey: bool
    is_overview: bool
    """Whether it surveys this very subject, or one just above it."""
    title: str
    """A key that its other versions share."""


class Years(NamedTuple):
    """When a subject's origin and its newest work can be."""

    early: int
    """Few of the papers that use the subject's name are older than this."""
    debut: int
    """The year in which the name first appears, if the collection shows that it was new then; else 0."""
    recent: int
    """The first of the collection's recent years."""


def order_path(candidates: list[Candidate], years: Years) -> tuple[Step, ...]:
    """The candidates come best first."""
    by_title: dict[str, Candidate] = {}
    for one in candidates:
        by_title.setdefault(one.title, one)
    overview = next((one for one in by_title.values() if one.is_overview), None)
    rest = [one for one in by_title.values() if one is not overview]
    origin = _origin(rest, years)
    rest = [one for one in rest if one is not origin and not (origin and 0 < one.year <= origin.year - 1)]
    newest = _newest(rest, candidates, years)
    rest = [one for one in rest if one is not newest]
    steps = [one for one in rest[:_STEPS] if one.score >= _LEAST_OF_BEST * rest[min(1, len(rest) - 1)].score]
    steps.sort(key=lambda one: (not one.year, one.year))
    if newest and not any(0 < one.year < newest.year for one in filter(None, [origin, *steps])):
        steps, newest = [*steps, newest], None
    return (
        *([Step(overview.work, "overview")] if overview else []),
        *([Step(origin.work, "origin")] if origin else []),
        *(Step(one.work, "step") for one in steps),
        *([Step(newest.work, "newest")] if newest else []),
    )


def _origin(candidates: list[Candidate], years: Years) -> Candidate | None:
    """The earliest work that the subject's papers build on or, without references, that brought it in."""
    dated = [one for one in candidates if one.year]
    bar = max([_LEAST_CITERS, *(one.citers / 3 for one in dated)])
    matter = [one for one in dated if one.citers >= bar or one.year == years.debut]
    first = min(matter, key=lambda one: (one.year, -one.citers), default=None)
    if first is None or first.is_survey or first.year > years.early:
        return None
    is_preceded = any(one.year < first.year and (one.citers or not first.citers) for one in dated)
    return first if not is_preceded and any(one.year > first.year for one in dated) else None


def _newest(rest: list[Candidate], candidates: list[Candidate], years: Years) -> Candidate | None:
    last = max([years.recent, *(one.year for one in candidates)])
    return next((one for one in rest if one.year == last), None)

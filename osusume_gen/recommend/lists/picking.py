"""The last step of every list: keep the candidates that have a reason, and say why when none is left."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import Best, Bools, Ints
from osusume_gen.recommend.evidence import TERMS_A_REASON, Shared
from osusume_gen.recommend.ranking import Picks
from osusume_gen.recommend.wording import Wording

SHARES = Wording("共通の用語", "Shares")
NOTHING_RELATED = Wording(
    "このコレクションには、内容の近い論文がありません。", "No paper in this collection is close to this one."
)


@dataclass(frozen=True)
class Why:
    """Each candidate's reason, as a code and the way to put a code into words."""

    codes: Ints | int
    wording: Callable[[int], Wording]

    @staticmethod
    def always(wording: Wording) -> "Why":
        return Why(0, lambda _: wording)


def pick(
    candidates: Best, length: int, why: Why, shared: Shared | None, *notes: tuple[Bools | bool, Wording]
) -> Picks:
    """The first `length` candidates. An empty list gets the first note that holds for its paper."""
    places = np.argsort(~candidates.filled, axis=1, kind="stable")[:, :length]
    at = np.arange(len(places))[:, None], places
    best = Best(candidates.columns[at], candidates.scores[at])

    codes, why_of = _renumbered(
        np.where(best.filled, np.broadcast_to(why.codes, candidates.columns.shape)[at], -1)
    )
    terms = shared.terms[at] if shared else np.full((*places.shape, TERMS_A_REASON), -1)
    used, terms = _renumbered(np.where(best.filled[:, :, None], terms, -1))
    holds = [(best.sizes == 0) & condition for condition, _ in notes]
    return Picks(
        best=best,
        why=why_of,
        terms=terms,
        note=np.select(holds, list(range(len(codes), len(codes) + len(notes))), -1).astype(np.int32),
        wordings=(*map(why.wording, codes), *(wording for _, wording in notes)),
        labels=tuple(map(shared.label, used)) if shared else (),
    )


def _renumbered(numbers: Ints) -> tuple[list[int], Ints]:
    """The distinct numbers, and each one's place among them. -1 stays."""
    is_used = np.bincount(numbers[numbers >= 0]) > 0
    return np.flatnonzero(is_used).tolist(), np.append(np.cumsum(is_used) - 1, -1).astype(np.int32)[numbers]

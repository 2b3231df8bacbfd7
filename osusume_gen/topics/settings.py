"""The topic stage's settings, and the defaults that follow a collection's size."""

from typing import Annotated

from msgspec import Meta, Struct

from osusume_gen.topics._gibbs import MOST_TOPICS

_PAPERS_A_TOPIC = 4
_MOST_DEFAULT_TOPICS = 256
_DRAWS = 80_000_000
_SWEEP_BOUNDS = (200, 500)


class TopicSettings(Struct, frozen=True, forbid_unknown_fields=True):
    count: Annotated[int, Meta(ge=1, le=MOST_TOPICS)] | None = None
    """The number of topics. By default it follows the number of papers."""
    sweeps: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    """Passes of the sampler over the text. By default fewer for more text."""


def default_count(papers: int) -> int:
    return max(1, min(round(papers**0.5), papers // _PAPERS_A_TOPIC, _MOST_DEFAULT_TOPICS))


def default_sweeps(tokens: int) -> int:
    fewest, most = _SWEEP_BOUNDS
    return max(fewest, min(_DRAWS // max(tokens, 1), most))

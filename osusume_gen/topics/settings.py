"""The topic stage's settings, and the defaults that follow a collection's size."""

from typing import Annotated

from msgspec import Meta, Struct

MOST_TOPICS = 2048


class TopicSettings(Struct, frozen=True, forbid_unknown_fields=True):
    count: Annotated[int, Meta(ge=1, le=MOST_TOPICS)] | None = None
    """The number of topics. By default it follows the number of papers."""
    sweeps: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    """Passes of the sampler over the text. By default fewer for more text."""


def default_count(papers: int) -> int:
    return max(1, min(round(papers**0.5), papers // 3, 256))


def default_sweeps(tokens: int) -> int:
    return max(200, min(100_000_000 // max(tokens, 1), 500))

"""A page that is yet to be made. Its data is prepared only when it is written, so memory stays flat."""

from collections.abc import Callable
from typing import NamedTuple


def _no_data() -> None:
    return None


class Planned(NamedTuple):
    address: str
    template: str
    prepare: Callable[[], object] = _no_data
    """Gives the template its data. Workers receive it, so it must be picklable, which a lambda is not."""
    indexed: bool = True
    """Whether it is offered to search engines."""

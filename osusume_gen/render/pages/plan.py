"""A page that is yet to be made. Its data is prepared only when it is written, so memory stays flat."""

from collections.abc import Callable
from typing import NamedTuple


class Planned(NamedTuple):
    address: str
    template: str
    prepare: Callable[[], object]
    indexed: bool = True
    """Whether it is offered to search engines."""

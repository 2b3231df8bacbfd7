"""What a harvest needs of a service."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from msgspec import Struct

from osusume_gen.fetch.client import Client

FORMAT = 1


class Stamp(Struct, frozen=True):
    """Kept inside a harvest, so that the file alone is enough to update it."""

    query: dict[str, str]
    complete_to: str | None
    """The day, by the service's clock, before which the file has every change."""
    format: int = FORMAT


@dataclass(frozen=True)
class ReplyPage:
    records: dict[str, bytes | None]
    """As the service gave them, by id. None for one that it has deleted."""
    token: str | None
    """For the next page."""
    date: str | None
    total: int | None = None


def announced_total(pages: Sequence[ReplyPage]) -> int:
    return next((page.total for page in reversed(pages) if page.total), 0)


class Service(Protocol):
    @property
    def suffix(self) -> str: ...

    @property
    def query(self) -> dict[str, str]:
        """All that decides which records belong in the harvest, and no secret."""

    def page(self, client: Client, since: str | None, token: str | None) -> ReplyPage: ...

    def is_whole(self, pages: Sequence[ReplyPage]) -> bool:
        """Whether a finished list has all that was asked for."""

    def passed_over(self, client: Client, pages: Sequence[ReplyPage], absent: Collection[str]) -> list[str]:
        """Of the records that a whole list did not have, those that the service still offers."""

    def load(self, data: bytes) -> tuple[Stamp, dict[str, bytes]]:
        """Raises ValueError for a file that `dump` did not write."""

    def dump(self, stamp: Stamp, records: Iterable[bytes]) -> Iterator[bytes]: ...

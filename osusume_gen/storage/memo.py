"""Work that a stage keeps from its last run, to use again where its input has changed only a little."""

from dataclasses import dataclass
from typing import TypeVar

from osusume_gen.storage.cache import Cache
from osusume_gen.storage.codec import decode, encode
from osusume_gen.storage.fingerprint import code_digest, digest

Value = TypeVar("Value")


@dataclass(frozen=True)
class Memo:
    """One entry of the cache. Saving replaces it, so it does not grow from build to build."""

    cache: Cache
    name: str
    source: str
    """A digest of what the work rests on besides our code, such as a dictionary."""

    def load(self, kind: type[Value]) -> Value | None:
        stored = self.cache.get(self.name, self._key)
        return None if stored is None else decode(stored, kind)

    def save(self, value: object) -> None:
        self.cache.put(self.name, self._key, encode(value))

    @property
    def _key(self) -> str:
        return digest([code_digest(), self.source])

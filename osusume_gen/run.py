"""One run of the pipeline: its threads, its cache, and the time that each stage takes."""

import os
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import Any, ParamSpec, TypeVar, get_type_hints

from threadpoolctl import threadpool_limits

from osusume_gen.storage.cache import Cache
from osusume_gen.storage.codec import decode, encode
from osusume_gen.storage.fingerprint import code_digest, digest

Inputs = ParamSpec("Inputs")
Value = TypeVar("Value")


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass
class Run:
    jobs: int = field(default_factory=available_cores)
    cache: Cache | None = None
    dictionary: str = ""
    """A digest of the user dictionary, which a stage's settings give only by name."""
    watch: Callable[[str], AbstractContextManager[object]] = nullcontext
    """Entered with each stage's name for as long as it runs, to show progress."""
    seconds: dict[str, float] = field(default_factory=dict)
    cached: list[str] = field(default_factory=list)
    prefix: str = ""
    """Goes before each stage's name."""
    _digests: dict[int, str] = field(default_factory=dict, repr=False)
    """By the `id` of each frozen value that is still alive."""

    def part(self, name: str) -> "Run":
        """The same run, for stages that are done a second time, and that are timed and cached apart."""
        return replace(self, prefix=f"{self.prefix}{name} ")

    @contextmanager
    def timed(self, name: str) -> Iterator[None]:
        start = time.perf_counter()
        with self.watch(name):
            yield
        self.seconds[name] = self.seconds.get(name, 0) + time.perf_counter() - start

    def stage(
        self, name: str, work: Callable[Inputs, Value], /, *args: Inputs.args, **kwargs: Inputs.kwargs
    ) -> Value:
        """The value of `work`, from the cache if it has met these arguments before. `jobs` does not count."""
        name = self.prefix + name
        # BLAS rounds differently on each number of threads, and its threads would fight ours.
        with self.timed(name), threadpool_limits(1):
            if self.cache is None:
                return work(*args, **kwargs)
            inputs = [*args, *(pair for pair in kwargs.items() if pair[0] != "jobs")]
            made_by = [code_digest(), self.dictionary, work.__qualname__]
            key = digest([*made_by, *map(self._digest, inputs)])
            stored: bytes | memoryview | None = self.cache.get(name, key)
            if stored is not None:
                self.cached.append(name)
                value: Value = decode(stored, get_type_hints(work)["return"])
            else:
                value = work(*args, **kwargs)
                self.cache.put(name, key, stored := encode(value))
            self._remember(value, digest([stored]))
            return value

    def _digest(self, value: object) -> str:
        """Many stages take the same large value, alone or in a bundle, and it is encoded only once."""
        if known := self._digests.get(id(value)):
            return known
        if is_dataclass(value) and any(id(part) in self._digests for part in _parts(value)):
            return digest(map(self._digest, _parts(value)))
        return self._remember(value, digest([encode(value)]))

    def _remember(self, value: object, its_digest: str) -> str:
        if is_dataclass(value):
            self._digests[id(value)] = its_digest
            weakref.finalize(value, self._digests.pop, id(value), None)
        return its_digest


def _parts(value: Any) -> list[object]:
    return [getattr(value, part.name) for part in fields(value)]

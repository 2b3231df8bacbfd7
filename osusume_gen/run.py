"""One run of the pipeline: its threads, its cache, and the time that each stage takes."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import ParamSpec, TypeVar, get_type_hints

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
        # BLAS rounds differently on each number of threads, and its threads would fight ours.
        with self.timed(name), threadpool_limits(1):
            if self.cache is None:
                return work(*args, **kwargs)
            inputs = [*args, *(pair for pair in kwargs.items() if pair[0] != "jobs")]
            made_by = [code_digest(), self.dictionary, work.__qualname__]
            key = digest([*made_by, digest(map(encode, inputs))])
            if (stored := self.cache.get(name, key)) is not None:
                self.cached.append(name)
                kind: type[Value] = get_type_hints(work)["return"]
                return decode(stored, kind)
            value = work(*args, **kwargs)
            self.cache.put(name, key, encode(value))
            return value

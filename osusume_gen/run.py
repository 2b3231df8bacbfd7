"""One run of the pipeline: its threads, its cache, and the time that each stage takes."""

import os
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cache
from typing import Any, ParamSpec, TypeVar, get_type_hints

from threadpoolctl import ThreadpoolController

from osusume_gen.arrays import canonicalise
from osusume_gen.storage.cache import Cache
from osusume_gen.storage.codec import pack, unpack
from osusume_gen.storage.fingerprint import code_digest, digest

Inputs = ParamSpec("Inputs")
Value = TypeVar("Value")

_DIGEST_SIZE = len(digest([]))
_abandoned: set[threading.Thread] = set()
"""Background threads of runs that failed. Each ends with its current stage."""


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def wait_for_failed_runs() -> None:
    """A run must not fork its pool while an earlier one still has a stage on a thread."""
    while threads := _abandoned.copy():
        for thread in threads:
            thread.join()
        _abandoned.difference_update(threads)


@cache
def _thread_pools() -> ThreadpoolController:
    """Finding them takes milliseconds, which add up over the stages."""
    import scipy.linalg  # noqa: F401 (SciPy loads a BLAS of its own, and only a loaded one is found)

    return ThreadpoolController()


@dataclass
class Run:
    jobs: int = field(default_factory=available_cores)
    cache: Cache | None = None
    dictionary: str = ""
    """A digest of the user dictionary, which a stage's settings give only by name."""
    watch: Callable[[str], AbstractContextManager[object]] = nullcontext
    """Entered with each stage's name for as long as it runs, on the stage's own thread, to show progress."""
    seconds: dict[str, float] = field(default_factory=dict)
    """By stage. Stages may run side by side, so the sum can be more than the run took."""
    cached: list[str] = field(default_factory=list)
    prefix: str = ""
    """Goes before each stage's name."""
    _digests: dict[int, str] = field(default_factory=dict, repr=False)
    """By the `id` of each frozen value that is still alive."""
    _running: list[str] = field(default_factory=list, repr=False)
    """The stages that have begun and not ended."""

    def has_idle_cores(self) -> bool:
        return len(self._running) < self.jobs

    def part(self, name: str) -> "Run":
        """The same run, for stages that are done a second time, and that are timed and cached apart."""
        return replace(self, prefix=f"{self.prefix}{name} ")

    @contextmanager
    def timed(self, name: str) -> Iterator[None]:
        if threading.current_thread() in _abandoned:
            raise CancelledError
        start = time.perf_counter()
        self._running.append(name)
        try:
            with self.watch(name):
                yield
        finally:
            self._running.remove(name)
        self.seconds[name] = self.seconds.get(name, 0) + time.perf_counter() - start

    @contextmanager
    def alongside(
        self, work: Callable[Inputs, Value], /, *args: Inputs.args, **kwargs: Inputs.kwargs
    ) -> Iterator[Callable[[], Value]]:
        """Runs `work` on a thread while the block runs, and gives a function that waits for its value.

        With one job, `work` simply runs first. Neither it nor the block may start a process pool, since a fork
        would copy the other's locks. If the block fails, the thread stops after its current stage, and nothing
        waits for it: it is a daemon, which an executor's threads are not, so that Ctrl-C ends the run at once.
        """
        future: Future[Value] = Future()
        if self.jobs == 1:
            future.set_result(work(*args, **kwargs))
            yield future.result
            return

        def fulfil() -> None:
            try:
                future.set_result(work(*args, **kwargs))
            except BaseException as error:
                future.set_exception(error)

        thread = threading.Thread(target=fulfil, daemon=True)
        # OpenBLAS has one limit for the whole process, so a stage that ends must not lift it under another.
        with _thread_pools().limit(limits=1):
            thread.start()
            try:
                yield future.result
                future.result()
            except BaseException:
                _abandoned.add(thread)
                raise
            thread.join()

    def stage(
        self, name: str, work: Callable[Inputs, Value], /, *args: Inputs.args, **kwargs: Inputs.kwargs
    ) -> Value:
        """The value of `work`, from the cache if it has met these arguments before. `jobs` does not count."""
        name = self.prefix + name
        # BLAS rounds differently on each number of threads, and its threads would fight ours.
        with self.timed(name), _thread_pools().limit(limits=1):
            if self.cache is None:
                return canonicalise(work(*args, **kwargs))
            inputs = [*args, *(pair for pair in kwargs.items() if pair[0] != "jobs")]
            made_by = [code_digest(), self.dictionary, work.__qualname__]
            key = digest([*made_by, *map(self._digest, inputs)])
            # An entry is the value's digest, and then the value.
            if stored := self.cache.get(name, key):
                self.cached.append(name)
                value: Value = unpack(stored[_DIGEST_SIZE:], get_type_hints(work)["return"])
                self._remember(value, str(stored[:_DIGEST_SIZE], "ascii"))
            else:
                parts = pack(value := canonicalise(work(*args, **kwargs)))
                self.cache.put(name, key, self._remember(value, digest(parts)).encode(), *parts)
            return value

    def _digest(self, value: object) -> str:
        """Many stages take the same large value, alone or in a bundle, and it is encoded only once."""
        if known := self._digests.get(id(value)):
            return known
        if is_dataclass(value) and any(id(part) in self._digests for part in _parts(value)):
            return digest(map(self._digest, _parts(value)))
        return self._remember(value, digest(pack(value)))

    def _remember(self, value: object, its_digest: str) -> str:
        if is_dataclass(value):
            self._digests[id(value)] = its_digest
            weakref.finalize(value, self._digests.pop, id(value), None)
        return its_digest


def _parts(value: Any) -> list[object]:
    return [getattr(value, part.name) for part in fields(value)]

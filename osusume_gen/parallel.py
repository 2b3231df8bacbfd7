"""Threads for kernels that release the GIL. The work is cut by its size alone, so `jobs` never changes a result."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")


def thread_map(work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int) -> list[Result]:
    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(work, tasks))


@contextmanager
def in_background(work: Callable[[], Result], jobs: int) -> Iterator[Callable[[], Result]]:
    """Gives a function that waits for the result. With one job, that function does the work."""
    with ThreadPoolExecutor(1) as pool:
        yield pool.submit(work).result if jobs > 1 else work


def batches(count: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]

"""Threads for kernels that release the GIL, and processes for Python code that holds it.

Work is cut by its size alone, so `jobs` never changes a result.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from osusume_gen.errors import OsusumeError

Task = TypeVar("Task")
Result = TypeVar("Result")

START_METHOD = "fork" if sys.platform == "linux" else "loky"
"""Only Linux forks safely. "loky" is "spawn", except that it does not run the user's main script again."""
SECONDS_WORTH_A_WORKER = {"fork": 0.3, "loky": 3.0}
"""A spawned worker must import the package and unpickle its work, so it takes more work to repay it."""
MOST_PROCESSES = 4
"""Each process comes to hold its own copy of the objects that it reads."""
_TASKS_AHEAD = 3
"""How many tasks are queued for each worker, so that it stays busy while the caller does one itself."""

_worker_function: Callable[[Any], Any]
"""Set in a worker process only."""


def thread_map(work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int) -> list[Result]:
    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(work, tasks))


def map_ahead(work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int) -> Iterator[Result]:
    """Like `map`, but a second thread works out the next results while the caller uses this one."""
    if jobs == 1:
        yield from map(work, tasks)
        return
    waiting: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(1) as pool:
        for task in tasks:
            waiting.append(pool.submit(work, task))
            if len(waiting) > _TASKS_AHEAD:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def batches(count: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def process_map(
    work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int, *, seconds: float
) -> list[Result]:
    """Shares the tasks between this process and a pool of workers, and gives the results in order.

    Each worker receives `work` once, so bind large shared state to it, as with `functools.partial`. It must
    be picklable, as must the tasks and results. `seconds` is a rough guess at how long one process would take,
    and a small job starts no workers. Put long tasks first. No other thread may hold a lock that `work` needs.
    """
    workers = min(jobs - 1, MOST_PROCESSES - 1, int(seconds / SECONDS_WORTH_A_WORKER[START_METHOD]))
    # A daemon, such as a worker of the user's own pool, may not have children.
    if workers < 1 or multiprocessing.current_process().daemon:
        return [work(task) for task in tasks]
    results: dict[int, Result] = {}
    queued: dict[int, Future[Result]] = {}
    with _process_pool(work, workers) as pool:
        for number, task in enumerate(tasks):
            for finished in [each for each, future in queued.items() if future.done()]:
                results[finished] = queued.pop(finished).result()
            if len(queued) < _TASKS_AHEAD * workers:
                queued[number] = pool.submit(_run_task, task)
            else:
                results[number] = work(task)
        results.update((number, future.result()) for number, future in queued.items())
    return [results[number] for number in range(len(results))]


@contextmanager
def _process_pool(work: Callable[[Any], Any], workers: int) -> Iterator[ProcessPoolExecutor]:
    """No worker outlives the block, or this process."""
    if START_METHOD == "loky":
        import loky  # noqa: F401 (importing it registers the start method)
    context = multiprocessing.get_context(START_METHOD)
    with ExitStack() as cleanup:
        lifeline, parents_end = map(cleanup.enter_context, context.Pipe(duplex=False))
        # Otherwise a forked worker's garbage collector would write to, and so copy, every shared page.
        gc.freeze()
        cleanup.callback(gc.unfreeze)
        # Python warns of any fork beside threads. Ours only draw progress or wait for BLAS work.
        cleanup.enter_context(warnings.catch_warnings())
        warnings.filterwarnings("ignore", ".*multi-threaded", DeprecationWarning)
        pool = ProcessPoolExecutor(workers, context, _start_worker, (work, lifeline, parents_end))
        cleanup.callback(pool.shutdown, cancel_futures=True)
        try:
            yield pool
        except BrokenProcessPool:
            raise OsusumeError("A worker process was killed. If memory ran out, try --jobs 1.") from None


def _start_worker(work: Callable[[Any], Any], lifeline: Connection, parents_end: Connection) -> None:
    global _worker_function
    _worker_function = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parents_end.close()
    threading.Thread(target=_exit_with_parent, args=(lifeline,), daemon=True).start()


def _exit_with_parent(lifeline: Connection) -> None:
    """Nothing is ever sent, so the wait ends only when the parent's end closes, even if it was killed."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(1)


def _run_task(task: Any) -> Any:
    """Ctrl-C stops a running task. An idle worker ignores it, or it would print a traceback."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return _worker_function(task)
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)

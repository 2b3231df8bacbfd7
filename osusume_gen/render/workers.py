"""Runs tasks that write files in several processes, since filling templates holds the GIL.

Helpers are forked, so they share the analysis instead of receiving a copy. Only Linux forks safely; elsewhere
the calling process does every task. Each task writes its own files, so the result is the same.
"""

import ctypes
import gc
import multiprocessing
import os
import signal
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from multiprocessing.connection import Connection
from tempfile import TemporaryFile
from typing import TypeAlias

from osusume_gen.errors import OsusumeError

Task: TypeAlias = Callable[[], None]

# Each helper comes to hold its own copy of the objects that it reads.
MOST_PROCESSES = 4


def run_tasks(tasks: Sequence[Task], jobs: int) -> None:
    helpers = min(jobs, MOST_PROCESSES, len(tasks)) - 1
    if helpers > 0 and sys.platform == "linux" and not multiprocessing.current_process().daemon:
        _run_forked(tasks, helpers)
    else:
        for task in tasks:
            task()


def _run_forked(tasks: Sequence[Task], helpers: int) -> None:
    with ExitStack() as cleanup:
        # Forks share the file's position, so each number is read once, with no lock for a killed one to hold.
        tickets = cleanup.enter_context(TemporaryFile())
        tickets.write(b"".join(number.to_bytes(4) for number in range(len(tasks))))
        tickets.seek(0)
        untaken = (
            tasks[int.from_bytes(ticket)] for ticket in iter(partial(os.read, tickets.fileno(), 4), b"")
        )
        _release_freed_memory()
        # Or the collector would write to every shared page.
        gc.freeze()
        cleanup.callback(gc.unfreeze)
        outcomes = [cleanup.enter_context(_helper(untaken)) for _ in range(helpers)]
        for task in untaken:
            task()
        for outcome in outcomes:
            _raise_failure(outcome)


def _release_freed_memory() -> None:
    """glibc keeps what the analysis freed, two fifths of the process, and each helper would inherit it."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


@contextmanager
def _helper(tasks: Iterator[Task]) -> Iterator[Connection]:
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_assist, args=(tasks, os.getpid(), sender))
    with sender, warnings.catch_warnings():
        # The other threads draw progress or wait for BLAS work, and no task needs their locks.
        warnings.filterwarnings("ignore", ".*multi-threaded", DeprecationWarning)
        process.start()
    try:
        yield receiver
    finally:
        process.kill()
        process.join()
        receiver.close()


def _assist(tasks: Iterator[Task], parent: int, outcome: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        for task in tasks:
            if os.getppid() != parent:
                return
            task()
    except Exception as error:
        outcome.send(error)
    else:
        outcome.send(None)


def _raise_failure(outcome: Connection) -> None:
    try:
        error = outcome.recv()
    except EOFError:
        raise OsusumeError(
            "A process that wrote pages was killed. If memory ran out, try --jobs 1."
        ) from None
    if error is not None:
        raise error

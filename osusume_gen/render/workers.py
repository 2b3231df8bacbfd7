"""Runs tasks that write files in several processes, since filling templates holds the GIL.

Helpers are forked, so they share the analysis instead of receiving a copy. Only Linux forks safely; elsewhere
the calling process does every task. Each task writes its own files, so the result is the same.
"""

import gc
import multiprocessing
import os
import signal
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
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
    context = multiprocessing.get_context("fork")
    taken = context.Value("i", 0)
    parent = os.getpid()

    def untaken() -> Iterator[Task]:
        while True:
            with taken.get_lock():
                number, taken.value = taken.value, taken.value + 1
            if number >= len(tasks):
                return
            yield tasks[number]

    def assist(outcome: Connection) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for task in untaken():
                if os.getppid() != parent:
                    return
                task()
            outcome.send(None)
        except Exception as error:
            with suppress(BrokenPipeError):
                outcome.send(error)

    with ExitStack() as cleanup:
        # Or the collector would write to every shared page.
        gc.freeze()
        cleanup.callback(gc.unfreeze)
        outcomes = []
        for _ in range(helpers):
            receiver, sender = context.Pipe(duplex=False)
            helper = context.Process(target=assist, args=(sender,))
            with sender, warnings.catch_warnings():
                # The other threads draw progress or wait for BLAS work, and no task needs their locks.
                warnings.filterwarnings("ignore", ".*multi-threaded", DeprecationWarning)
                helper.start()
            cleanup.callback(helper.join)
            cleanup.callback(helper.kill)
            outcomes.append(cleanup.enter_context(receiver))
        for task in untaken():
            task()
        for outcome in outcomes:
            _raise_failure(outcome)


def _raise_failure(outcome: Connection) -> None:
    try:
        error = outcome.recv()
    except EOFError:
        raise OsusumeError(
            "A process that wrote pages was killed. If memory ran out, try --jobs 1."
        ) from None
    if error is not None:
        raise error

"""Progress on standard error: a spinner on a terminal, and a plain line for each stage that ends."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from osusume_gen.run import Run


def stage_watcher(run: Run) -> Callable[[str], AbstractContextManager[None]]:
    @contextmanager
    def watch(stage: str) -> Iterator[None]:
        start = time.perf_counter()
        # One line can spin at a time, so a stage in the background shows only when it ends.
        has_spinner = sys.stderr.isatty() and threading.current_thread() is threading.main_thread()
        with _spinner(stage) if has_spinner else nullcontext():
            yield
        source = "  (cached)" if stage in run.cached else ""
        # While another stage spins, `sys.stderr` is the spinner's stand-in, which puts the line above it.
        sys.stderr.write(f"{stage:<28}{time.perf_counter() - start:7.2f} s{source}\n")

    return watch


def _spinner(stage: str) -> AbstractContextManager[object]:
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

    columns = "{task.description:<27}", TimeElapsedColumn(), SpinnerColumn()
    progress = Progress(*columns, console=Console(stderr=True), transient=True)
    progress.add_task(stage, total=None)
    return progress

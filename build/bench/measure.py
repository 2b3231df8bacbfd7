"""Running a command, and printing what it took."""

import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event, Thread

import psutil

OURS = (sys.executable, "-m", "osusume_gen")


def seconds(folder: Path, *command: str | Path) -> float:
    """The wall time of a whole process, its start included."""
    with TemporaryFile() as errors:
        start = time.perf_counter()
        status = subprocess.call(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors)
        elapsed = time.perf_counter() - start
        if status:
            errors.seek(0)
            sys.exit(f"{' '.join(map(str, command))} failed:\n{errors.read().decode(errors='replace')}")
    return elapsed


def seconds_and_peak(folder: Path, *command: str | Path) -> tuple[float, int]:
    """Also the most bytes that all its processes held at once, looked at five times a second."""
    done, held = Event(), [0]

    def look() -> None:
        while not done.wait(0.2):
            with suppress(psutil.Error):
                usage = [child.memory_full_info() for child in psutil.Process().children(recursive=True)]
                # PSS counts once the pages that forked processes share.
                held.append(sum(getattr(each, "pss", each.rss) for each in usage))

    Thread(target=look, daemon=True).start()
    elapsed = seconds(folder, *command)
    done.set()
    return elapsed, max(held)


def print_header(*titles: str) -> None:
    print_row(titles)
    print("|---" * len(titles) + "|")


def print_row(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)

"""Settings of the whole process, for a command that is run to build: ours or `mkdocs`. The API leaves them."""

import atexit
import ctypes
import gc
import os
import platform
import sys
from collections.abc import Iterable
from pathlib import Path

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_MEGABYTE = 2**20
_LARGE_INPUT = 16 * _MEGABYTE
_USUAL_COMPRESSION = 4


def tune_process() -> None:
    """Call it before NumPy is imported, where that is possible."""
    # Every stage holds BLAS to one thread, and its idle ones would spin for a while after they start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A run makes millions of objects and hardly a cycle, so the collector need seldom look, and not on exit.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # A thread that comes back from a kernel waits this long for the GIL while another stage runs Python code.
    sys.setswitchinterval(0.0005)


def tune_allocator(sources: Iterable[Path]) -> None:
    """Memory that goes back to the system is slow to get again, so it goes back only where memory is short."""
    if sys.platform != "linux" or platform.libc_ver()[0] != "glibc":
        return
    is_large = sum(map(_unpacked_size, filter(Path.is_file, sources))) > _LARGE_INPUT
    mallopt = ctypes.CDLL(None).mallopt
    # By default each thread has a heap of its own, and cannot use the memory that another has freed.
    mallopt(_M_ARENA_MAX, 1)
    # An array from this size on goes back when it is freed, so page workers do not inherit it.
    mallopt(_M_MMAP_THRESHOLD, (1 if is_large else 32) * _MEGABYTE)
    # The heap shrinks when this much of its end is free.
    mallopt(_M_TRIM_THRESHOLD, (32 if is_large else 512) * _MEGABYTE)


def _unpacked_size(file: Path) -> int:
    return file.stat().st_size * (_USUAL_COMPRESSION if file.suffix.lower() in (".gz", ".zip") else 1)

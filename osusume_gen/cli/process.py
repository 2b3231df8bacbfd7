"""Settings of the whole process. Only the command line owns its process, so the API and the plugin leave them."""

import atexit
import ctypes
import gc
import platform
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_ALLOCATOR = {
    # By default each thread has a heap of its own, and cannot use the memory that another has freed.
    _M_ARENA_MAX: 1,
    # Arrays from this size on go back to the system when they are freed, so page workers do not inherit them.
    _M_MMAP_THRESHOLD: 2**20,
    # Fixing that size also fixes this one, whose default would make the heap shrink and grow all the time.
    _M_TRIM_THRESHOLD: 2**25,
}


def tune_process() -> None:
    # A run makes millions of objects and hardly a cycle, so the collector need seldom look, and not on exit.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # A thread that comes back from a kernel waits this long for the GIL while another stage runs Python code.
    sys.setswitchinterval(0.0005)
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        for option, value in _ALLOCATOR.items():
            ctypes.CDLL(None).mallopt(option, value)

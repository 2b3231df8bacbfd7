import multiprocessing
import os
import signal
import subprocess
import sys
from functools import partial

import pytest

from osusume_gen import parallel
from osusume_gen.errors import OsusumeError
from osusume_gen.parallel import process_map

LONG = 1000
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")


@pytest.fixture(params=sorted({parallel.START_METHOD, "loky"}))
def start_method(request, monkeypatch):
    monkeypatch.setattr(parallel, "START_METHOD", request.param)
    return request.param


def test_results_come_in_order(start_method):
    assert process_map(partial(pow, 2), range(50), 3, seconds=LONG) == [2**n for n in range(50)]
    assert not multiprocessing.active_children()


def test_a_small_job_starts_no_worker():
    assert process_map(lambda _: os.getpid(), range(3), 2, seconds=0.01) == [os.getpid()] * 3


def test_a_workers_error_is_raised_in_the_caller(start_method, tmp_path):
    with pytest.raises(FileNotFoundError):
        process_map(os.stat, [tmp_path / "missing"], 2, seconds=LONG)


def test_a_killed_worker_is_reported_plainly(start_method):
    with pytest.raises(OsusumeError, match="killed"):
        process_map(os._exit, [1], 2, seconds=LONG)


def start_script(tmp_path, start_method, body):
    """The script has no `if __name__ == "__main__"` guard."""
    script = tmp_path / "script.py"
    script.write_text(
        f"from osusume_gen import parallel\nparallel.START_METHOD = {start_method!r}\n{body}", "utf-8"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, script], text=True, start_new_session=True, **pipes)


def test_a_script_with_no_main_guard_runs_once(start_method, tmp_path):
    body = "print('begun', flush=True)\nprint(parallel.process_map(abs, [-1, -2], 2, seconds=1000))"
    assert start_script(tmp_path, start_method, body).communicate(timeout=60) == ("begun\n[1, 2]\n", "")


SLEEPER = """
try:
    task = "import os, time; print(os.getpid(), flush=True); time.sleep(60)"
    parallel.process_map(exec, [task], 2, seconds=1000)
except KeyboardInterrupt:
    print("stopped")
"""


@posix_only
def test_ctrl_c_stops_the_workers_quietly(start_method, tmp_path):
    script = start_script(tmp_path, start_method, SLEEPER)
    worker = int(script.stdout.readline())
    os.killpg(script.pid, signal.SIGINT)
    assert script.communicate(timeout=30) == ("stopped\n", "")
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)


def test_a_killed_caller_leaves_no_worker(start_method, tmp_path):
    script = start_script(tmp_path, start_method, SLEEPER)
    assert int(script.stdout.readline()) != script.pid
    script.kill()
    # The worker holds the pipes too, so this returns only when it has gone.
    assert script.communicate(timeout=30)[0] == ""


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("count", [0, 2, 9])
def test_results_that_are_worked_out_ahead_come_in_order(count, jobs):
    assert list(parallel.map_ahead(str, range(count), jobs)) == list(map(str, range(count)))

"""Stages that run side by side."""

import threading
import time

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from osusume_gen.actions.analyse import start_run
from osusume_gen.config import Project, Settings
from osusume_gen.run import Run

PATIENCE = 10


def blas_threads() -> set[int]:
    return {library["num_threads"] for library in threadpool_info()}


def test_with_one_job_the_work_runs_first_and_on_this_thread():
    threads = []
    with Run(jobs=1).alongside(lambda: threads.append(threading.current_thread())):
        assert threads == [threading.current_thread()]


def test_the_work_and_the_block_overlap_and_no_thread_outlives_them():
    meeting = threading.Barrier(2, timeout=PATIENCE)

    def work():
        meeting.wait()
        return threading.current_thread()

    with Run(jobs=2).alongside(work) as thread:
        meeting.wait()
    assert not thread().is_alive()


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_works_error_is_raised_even_if_nothing_asks_for_its_value(jobs):
    with pytest.raises(ZeroDivisionError), Run(jobs).alongside(divmod, 1, 0):
        pass


def test_an_interrupt_does_not_wait_for_the_work_which_starts_no_further_stage():
    run, started, released, threads = Run(jobs=2), threading.Event(), threading.Event(), []

    def slow():
        threads.append(threading.current_thread())
        started.set()
        released.wait(PATIENCE)

    def interrupt():
        assert started.wait(PATIENCE)
        raise KeyboardInterrupt

    with (
        pytest.raises(KeyboardInterrupt),
        run.alongside(lambda: (run.stage("slow", slow), run.stage("next", int))),
    ):
        interrupt()
    assert not run.seconds
    released.set()
    threads[0].join(PATIENCE)
    assert set(run.seconds) == {"slow"}


def test_the_next_run_waits_for_the_stage_that_a_failed_one_left():
    run, started, ended = Run(jobs=2), threading.Event(), threading.Event()

    def slow():
        started.set()
        time.sleep(0.2)
        ended.set()

    with pytest.raises(ZeroDivisionError), run.alongside(run.stage, "slow", slow):
        divmod(started.wait(PATIENCE), 0)
    start_run(Project(Settings()), cache=False)
    assert ended.is_set()


def test_blas_has_one_thread_until_the_last_stage_ends():
    run, meeting = Run(jobs=2), threading.Barrier(2, timeout=PATIENCE)

    def outlasting():
        meeting.wait()
        meeting.wait()
        return blas_threads()

    with threadpool_limits(2):
        before = blas_threads()
        with run.alongside(run.stage, "long", outlasting) as during:
            run.stage("short", meeting.wait)
            meeting.wait()
        assert during() <= {1}
        assert blas_threads() == before

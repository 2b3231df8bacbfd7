import os

import pytest
from threadpoolctl import threadpool_info

from osusume_gen.run import Run
from osusume_gen.storage.cache import KEPT, Cache


@pytest.fixture
def cache(tmp_path):
    return Cache(tmp_path / "cache")


def repeat(word: str, *, times: int, jobs: int = 1) -> tuple[str, ...]:
    return (word,) * times


def is_cached(run, *args, **kwargs):
    run.stage("repeat", repeat, *args, **kwargs)
    return run.cached == ["repeat"]


def test_a_stage_is_reused_whatever_the_jobs(cache):
    Run(cache=cache).stage("repeat", repeat, "語", times=2, jobs=1)
    again = Run(cache=cache)
    assert again.stage("repeat", repeat, "語", times=2, jobs=8) == ("語", "語")
    assert again.cached == ["repeat"]


def test_other_inputs_settings_dictionary_or_code_run_the_stage_again(cache, monkeypatch):
    assert not is_cached(Run(cache=cache), "a", times=2)
    assert not is_cached(Run(cache=cache), "b", times=2)
    assert not is_cached(Run(cache=cache), "b", times=3)
    assert not is_cached(Run(cache=cache, dictionary="other"), "b", times=3)
    assert is_cached(Run(cache=cache), "b", times=3)
    monkeypatch.setattr("osusume_gen.run.code_digest", lambda: "a later release")
    assert not is_cached(Run(cache=cache), "b", times=3)


def test_a_stage_has_one_blas_thread():
    def threads() -> set[int]:
        return {library["num_threads"] for library in threadpool_info()}

    assert Run(jobs=2).stage("blas", threads) <= {1}


def test_a_flipped_or_missing_byte_anywhere_makes_an_entry_absent(cache):
    cache.put("stage", "key", b"value")
    entry = cache.folder / "stage" / "key"
    whole = entry.read_bytes()
    assert cache.get("stage", "key") == b"value"
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            entry.write_bytes(damaged)
            assert cache.get("stage", "key") is None


def test_an_entry_under_another_key_is_absent(cache):
    cache.put("stage", "key", b"value")
    (cache.folder / "stage" / "key").rename(cache.folder / "stage" / "other")
    assert cache.get("stage", "other") is None


def test_only_the_entries_last_used_are_kept(cache):
    for number in range(10):
        cache.put("stage", str(number), b"value")
        os.utime(cache.folder / "stage" / str(number), (number, number))
        cache.get("stage", "0")
    kept = {entry.name for entry in (cache.folder / "stage").iterdir()}
    assert len(kept) == KEPT
    assert {"0", "9"} <= kept


def test_a_cache_that_cannot_be_written_fails_no_stage(cache):
    cache.folder.write_text("a file in the way")
    assert Run(cache=cache).stage("repeat", repeat, "a", times=1) == ("a",)

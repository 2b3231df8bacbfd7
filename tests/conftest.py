import os
import shutil
from functools import lru_cache
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from osusume_gen.lexicon import headwords

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.fixture(scope="session", autouse=True)
def _common_words_are_looked_up_once():
    """Every small English collection asks the installed dictionary for the same thousands of words."""
    look_up = headwords._look_up
    remembered = lru_cache(4)(look_up)

    def look_up_once(words, dictionary):
        is_common = dictionary is True and len(words) > 10_000
        return (remembered if is_common else look_up)(frozenset(words), dictionary)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(headwords, "_look_up", look_up_once)
        yield


@pytest.fixture(scope="session")
def browser():
    """The system's Chromium, or else Playwright's own. Its absence is a skip on a user's machine alone."""
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or playwright.chromium.executable_path
        if not Path(path).exists():
            (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()

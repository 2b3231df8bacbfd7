"""wordfreq's lists of everyday words. They are read here, since importing wordfreq takes longer than reading one."""

import gzip
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Literal

import msgspec


def word_bands(language: str, size: Literal["small", "large"], count: int | None = None) -> list[list[str]]:
    """The first `count` bands of words. A word in band n has the frequency 10 ** (-n / 100).

    The file is a header and then a list of words for each band, as `wordfreq.read_cBpack` documents.
    """
    file = Path(str(distribution("wordfreq").locate_file(f"wordfreq/data/{size}_{language}.msgpack.gz")))
    _, *bands = msgspec.msgpack.decode(gzip.decompress(file.read_bytes()), type=list[msgspec.Raw])
    return list(map(msgspec.msgpack.decode, bands[:count]))


@cache
def common_words(language: str) -> frozenset[str]:
    """The words that are used at least once in a million."""
    return frozenset().union(*word_bands(language, "small"))

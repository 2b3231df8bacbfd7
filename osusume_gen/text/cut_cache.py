"""Keeps the last build's cuts, so that the next build cuts only the papers that are new or changed."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from osusume_gen.papers import LANGUAGES, Language, Paper
from osusume_gen.storage.cache import Cache
from osusume_gen.storage.codec import decode, encode
from osusume_gen.storage.fingerprint import code_digest, digest
from osusume_gen.text.analyser import Analyser
from osusume_gen.text.cutting import Cut, cut_papers, spliced
from osusume_gen.text.layout import Layout

Cuts = dict[Language, Cut]


@dataclass(frozen=True)
class _Entry:
    digests: list[bytes]
    """For each paper, a digest of the text that was cut."""
    cuts: Cuts


@dataclass(frozen=True)
class CutCache:
    """One entry of the cache. Each build replaces it, so it never holds more than one collection's text."""

    cache: Cache
    name: str
    dictionary: str
    """A digest of the user dictionary, if there is one."""

    def cut(
        self, papers: Sequence[Paper], analysers: dict[Language, Analyser], jobs: int, layout: Layout
    ) -> Cuts:
        """The same as cutting every paper."""
        key = digest([code_digest(), self.dictionary, *layout.fields])
        stored = self.cache.get(self.name, key)
        known = decode(stored, _Entry) if stored else _Entry([], {})

        digests = [hashlib.sha256(encode(layout.inputs(paper))).digest() for paper in papers]
        if stored and digests == known.digests:
            return known.cuts
        row_of = {each: row for row, each in enumerate(known.digests)}
        rows = np.array([row_of.get(each, -1) for each in digests], np.int64)
        new = [papers[row] for row in np.flatnonzero(rows < 0).tolist()]
        cuts = {language: cut_papers(new, analysers[language], jobs, layout) for language in LANGUAGES}
        if len(new) < len(papers):
            cuts = {one: spliced(known.cuts[one], cuts[one], rows, len(layout.fields)) for one in LANGUAGES}
        self.cache.put(self.name, key, encode(_Entry(digests, cuts)))
        return cuts

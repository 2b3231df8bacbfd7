"""Helpers that tests of several packages share."""

from pathlib import Path

import pytest

from osusume_gen.papers import Corpus, Paper

ROOT = Path(__file__).resolve().parent.parent


def shared(name):
    """A file of the real collections, which lie beside the checkout and are no part of it."""
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"shared/{name} is not beside the checkout")
    return path


def corpus_of(*records):
    """Papers from their fields, with an id and a language where they give none."""
    papers = []
    for row, record in enumerate(records):
        defaults = {"id": f"p{row}", "language": "ja" if "ja" in record["title"] else "en"}
        papers.append(Paper(**defaults | record))
    return Corpus(tuple(papers))

"""Helpers that tests of several packages share."""

from functools import cache
from pathlib import Path

import pytest

from osusume_gen import pipeline
from osusume_gen.config import Settings
from osusume_gen.papers import Corpus, LinkOnlyPapers, Paper, Reading, Source, read_sources
from osusume_gen.papers.library import title_key
from osusume_gen.render.wording import Phrasebook
from osusume_gen.run import Run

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


def analysed(corpus, **settings):
    return pipeline.analyse(Reading(corpus, (), (), ()), Settings(**settings), Run(jobs=1))


def analysed_with(own, library):
    keys = tuple(tuple(map(title_key, paper.title.values())) for paper in library)
    reading = Reading(Corpus(tuple(own)), library=LinkOnlyPapers(tuple(library), keys))
    return pipeline.analyse(reading, Settings(), Run(jobs=1))


def why(item, language="en"):
    """An item's reason in words, without its terms."""
    return _phrasebook().reason(item.reason).of(language)


_phrasebook = cache(Phrasebook)


@cache
def starter():
    return read_sources([Source(str(ROOT / "corpus" / "papers.jsonl"))]).corpus


@cache
def journal():
    return read_sources([Source(str(shared("data/jnlp.jsonl")))]).corpus


@cache
def analysed_starter():
    return analysed(starter())

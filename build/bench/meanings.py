"""How many basic terms have a meaning, by level and by source."""

import gzip
import json
from collections import Counter
from pathlib import Path
from typing import get_args

from measure import print_header, print_row
from samples import Record, Samples

from osusume_gen import pipeline
from osusume_gen.config import Settings
from osusume_gen.guide.meanings import Origin
from osusume_gen.papers import LANGUAGES, Reading, Source, read_sources
from osusume_gen.pipeline.meanings import define_terms
from osusume_gen.run import Run

_PAPERS = 4000
_LEVELS = {"1–2": (1, 2), "3–4": (3, 4)}


def coverage(data: Path, scratch: Path) -> None:
    """Each term counts once, under the source that its page shows first."""
    samples, journal = Samples(data), list(map(json.loads, (data / "jnlp.jsonl").read_bytes().splitlines()))
    with gzip.open(data / "jnlp_sections.jsonl.gz", "rb") as lines:
        bodies = {body["id"]: body for body in map(json.loads, lines)}
    print_header("collection", "language", "levels", "terms", *get_args(Origin), "none", "seconds")
    for name, records in (
        ("jnlp, with bodies", [paper | bodies.get(paper["id"], {}) for paper in journal]),
        ("jnlp", journal),
        ("kaken", samples.japanese[:_PAPERS]),
        ("acl", samples.abstracts(_PAPERS)),
    ):
        _print_collection(name, records, scratch / "papers.jsonl")


def _print_collection(name: str, records: list[Record], file: Path) -> None:
    file.write_text("\n".join(map(json.dumps, records)))
    studied = pipeline.study(Reading(read_sources([Source(str(file))]).corpus), Settings(), Run())
    meanings = define_terms(studied, Settings(), run := Run())
    for language in LANGUAGES:
        for label, levels in _LEVELS.items():
            origins = Counter(
                own[0].origin if own else None
                for term, own in zip(studied.terms.basic, meanings.of_terms, strict=True)
                if term.language == language and term.level in levels
            )
            if total := origins.total():
                shares = [f"{origins[origin] / total:.1%}" for origin in (*get_args(Origin), None)]
                print_row([name, language, label, str(total), *shares, f"{sum(run.seconds.values()):.1f}"])

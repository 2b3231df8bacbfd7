"""The real collections that weights are fitted on, and their signals."""

import csv
import dataclasses
import gzip
import json
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from msgspec.structs import replace

from osusume_gen import pipeline
from osusume_gen.config import Settings
from osusume_gen.papers import Corpus, Language, Paper, Reading, Source, read_sources
from osusume_gen.rank import PairTables
from osusume_gen.run import Run
from osusume_gen.signals import PhraseRoles, estimate_roles
from osusume_gen.storage.cache import Cache
from osusume_gen.weights import Models

ROOT = Path(__file__).resolve().parents[2]


def digest(text: str) -> str:
    """Labels name phrases and works by this, so that the repository holds none of the collections' text."""
    return f"{zlib.crc32(text.encode()):08x}"


@dataclass
class Collection:
    name: str
    group: str
    """Collections that are cut from the same papers are held out together."""
    papers: Callable[[], Iterable[Paper]]
    models: Models
    """The weights fitted so far. The phrases' roles must be among them before `roles` is read."""

    @cached_property
    def run(self) -> Run:
        return Run(cache=Cache(ROOT / ".osusume-cache" / "fit" / self.name))

    @cached_property
    def study(self) -> pipeline.TextAnalysis:
        return pipeline.study(Reading(Corpus(tuple(self.papers()))), Settings(), self.run)

    @cached_property
    def roles(self) -> dict[Language, PhraseRoles]:
        return estimate_roles(self.study.tokens, self.study.terms.termhood, self.study.space, self.models)

    @cached_property
    def tables(self) -> PairTables:
        return PairTables(
            pipeline.find_signals(dataclasses.replace(self.study, roles=self.roles), self.models, self.run)
        )

    @cached_property
    def work_digests(self) -> list[str]:
        outside = (f"{work.title} {work.year}" for work in self.study.citations.outside)
        return [*(digest(paper.id) for paper in self.study.corpus.papers), *map(digest, outside)]


class Shelf:
    """Every collection by name, from the files of one folder."""

    def __init__(self, data: Path, models: Models) -> None:
        self.data = data
        self.read = read = cache(lambda name: read_papers(data / name))

        def acl(keep: Callable[[Paper], object]) -> list[Paper]:
            return list(filter(keep, read("acl.jsonl.gz")))

        def with_areas() -> list[Paper]:
            ids = {row["id"] for row in self.gold("acl2023_areas.tsv")}
            return acl(lambda paper: paper.id in ids)

        def with_tutorials() -> list[Paper]:
            """Presenters list their own papers, so their names would give the answers away."""
            ids = {row["tutorial"] for row in self.gold("reading_lists.tsv")}
            return [
                replace(paper, authors=()) if paper.id in ids else paper
                for paper in acl(lambda paper: paper.year <= 2024)
            ]

        def with_journal() -> list[Paper]:
            """Every other Japanese paper keeps only its Japanese text, and must find what it cites abroad."""
            journal = [
                one_side(paper, "ja") if row % 2 and "ja" in paper.abstract else paper
                for row, paper in enumerate(read("jnlp.jsonl"))
            ]
            return journal + acl(lambda paper: paper.year <= 2015)

        def with_halves(alone: bool) -> list[Paper]:
            """A quarter of the bilingual papers are cut in two. If `alone`, no record keeps both languages."""
            papers = []
            for row, paper in enumerate(read("jnlp.jsonl")):
                if len(paper.title) < 2 or len(paper.abstract) < 2:
                    papers += [] if alone else [paper]
                elif row % 4 == 1:
                    papers += [one_side(paper, "ja"), replace(one_side(paper, "en"), id=f"{paper.id} en")]
                else:
                    papers.append(one_side(paper, "ja") if alone else paper)
            return papers + list(read("acl.jsonl.gz")[1::5] if alone else ())

        cuts: list[tuple[str, str, Callable[[], Iterable[Paper]]]] = [
            ("jnlp", "jnlp", lambda: read("jnlp.jsonl")),
            ("jnlp-abroad", "jnlp", with_journal),
            ("jnlp-halves", "jnlp", lambda: with_halves(alone=False)),
            ("jnlp-cold", "jnlp", lambda: with_halves(alone=True)),
            ("kaken", "kaken", lambda: read("kaken.jsonl.gz")),
            ("kaken-few", "kaken", lambda: read("kaken.jsonl.gz")[::30]),
            (
                "kaken-bare",
                "kaken",
                lambda: [replace(paper, keywords={}, field=None) for paper in read("kaken.jsonl.gz")],
            ),
            ("acl-eighth", "acl", lambda: read("acl.jsonl.gz")[::8]),
            ("acl-recent", "acl", lambda: acl(lambda paper: paper.abstract and 2019 <= paper.year <= 2022)),
            ("acl-few", "acl", lambda: acl(lambda paper: paper.abstract)[::120]),
            ("acl-areas", "acl", with_areas),
            ("acl-tutorials", "acl", with_tutorials),
            ("csfcube", "csfcube", lambda: read("csfcube.jsonl.gz")),
            ("starter", "starter", lambda: read(ROOT / "corpus" / "papers.jsonl")),
        ]
        self._collections = {name: Collection(name, group, papers, models) for name, group, papers in cuts}

    def __getitem__(self, name: str) -> Collection:
        return self._collections[name]

    def gold(self, name: str) -> list[dict[str, str]]:
        return read_table(self.data / "gold" / name)


def read_papers(path: Path) -> tuple[Paper, ...]:
    """In the file's order, from which the samples are cut."""
    corpus = read_sources([Source(str(path))]).corpus
    with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as lines:
        return tuple(corpus.papers[corpus.row_of[json.loads(line)["id"]]] for line in lines)


def one_side(paper: Paper, language: Language) -> Paper:
    title, abstract = (
        {language: paper.title.get(language) or paper.own_title},
        {language: paper.abstract[language]},
    )
    return Paper(id=paper.id, title=title, abstract=abstract, language=language, year=paper.year)


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))

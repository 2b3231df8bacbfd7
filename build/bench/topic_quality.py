"""What the topic model's defaults cost and give: `topic_quality.py [DATA_FOLDER]`."""

import sys
import time
import tracemalloc
from pathlib import Path

import numpy as np
from likelihood import DATA, bilingual_records, held_out_likelihood, split, tokens_of
from measure import print_header, print_row
from samples import Record, Samples

from osusume_gen.papers import LANGUAGES
from osusume_gen.text import FIELDS
from osusume_gen.topics import TopicSettings, fold_in, train_topics
from osusume_gen.topics.chain import Runner
from osusume_gen.topics.settings import default_count, default_sweeps
from osusume_gen.topics.training import learn

JOBS = 2


def cost(records: list[Record]) -> list[str]:
    tokens = tokens_of(records)
    start = time.perf_counter()
    model = train_topics(tokens, TopicSettings(), jobs=JOBS)
    taken = time.perf_counter() - start
    tracemalloc.start()
    train_topics(tokens, TopicSettings(sweeps=30), jobs=JOBS)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    sizes = model.sampled_tokens, model.count, default_sweeps(model.sampled_tokens)
    return [*(f"{size:,}" for size in sizes), f"{taken:.1f}", str(peak >> 20)]


def levelling(records: list[Record]) -> list[str]:
    training, held = split(records, held_out=min(len(records) // 5, 1000))
    usual = default_sweeps(len(training.words))
    cells = []
    for sweeps in (1, usual // 4, usual, usual * 3):
        settings = TopicSettings(default_count(training.paper_count), sweeps)
        chain, _ = learn(training, settings, Runner(np.random.default_rng(0), JOBS))
        cells.append(f"{held_out_likelihood(chain, held):.3f}")
    return cells


def halves_found(training: list[Record], held: list[Record]) -> list[str]:
    """How well the Japanese half of a held-out paper finds its English half: the mean reciprocal rank."""
    model = train_topics(tokens_of(training), TopicSettings(), jobs=JOBS)
    halves = [tokens_of([_half(record, language) for record in held]) for language in LANGUAGES]
    japanese, english = (np.sqrt(fold_in(model, half, TopicSettings()).theta) for half in halves)
    likeness = japanese @ english.T
    ranks = (likeness >= likeness.diagonal()[:, None]).sum(axis=1)
    return [str(model.count), f"{(1 / ranks).mean():.2f}"]


def _half(record: Record, language: str) -> Record:
    fields = {field: record.get(field, {}) for field in FIELDS}
    return record | {
        field: {language: own[language]} if language in own else {} for field, own in fields.items()
    }


def main(data: Path) -> None:
    samples, bilingual = Samples(data), bilingual_records(data)
    collections = {"jnlp": bilingual, "acl abstracts": samples.abstracts(5000), "acl": samples.english}
    print_header("collection", "papers", "tokens", "topics", "sweeps", "seconds", "peak MiB")
    for name, records in collections.items():
        print_row([name, f"{len(records):,}", *cost(records)])
    print()
    print_header("collection", "one sweep", "a quarter of the default", "the default", "three times")
    for name, records in collections.items():
        print_row([name, *levelling(records)])
    print()
    held, paired = bilingual[:200], bilingual[200:]
    japanese = [
        record for record in samples.japanese if all("en" not in record.get(field, ()) for field in FIELDS)
    ]
    print_header("bilingual", "English only", "Japanese only", "topics", "mean reciprocal rank")
    for english_only, japanese_only in ((0, 0), (30_000, 0), (0, 11_000), (19_000, 11_000)):
        training = paired + samples.english[:english_only] + japanese[:japanese_only]
        sizes = len(paired), english_only, japanese_only
        print_row([*(f"{size:,}" for size in sizes), *halves_found(training, held)])


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else DATA)

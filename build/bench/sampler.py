"""The sampler beside tomotopy, and beside MALLET where `mallet` is on PATH: `sampler.py [DATA_FOLDER]`."""

import gzip
import shutil
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import numpy as np
import tomotopy
from likelihood import (
    DATA,
    bags_of,
    bilingual_records,
    chain_at,
    even_priors,
    held_out_likelihood,
    joint_likelihood,
    split,
)
from measure import print_header, print_row, seconds
from samples import Samples

from osusume_gen.topics import TopicSettings, _gibbs
from osusume_gen.topics.bags import Bags
from osusume_gen.topics.chain import Chain, Runner
from osusume_gen.topics.state import Assignments, assign_at_random
from osusume_gen.topics.training import learn

ALPHA, BETA = 0.1, 0.01
ROUNDS, SWEEPS_A_ROUND = 20, 5
MALLET_TOPICS, MALLET_SWEEPS, SEEDS = 100, (50, 125, 500), (1, 2, 3)


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def assignments(rows: list[tuple[int, int, int]]) -> Assignments:
    papers, words, topics = np.array(rows, np.int32).T
    return Assignments(papers, words, topics.astype(np.uint16))


def as_texts(bags: Bags, span: slice) -> list[list[str]]:
    """Each paper's words within a span of the vocabulary, spelt as their numbers."""
    texts: list[list[str]] = [[] for _ in range(bags.paper_count)]
    for paper, word in zip(bags.papers.tolist(), bags.words.tolist(), strict=True):
        if span.start <= word < span.stop:
            texts[paper].append(str(word))
    return texts


def beside_tomotopy(bags: Bags, topics: int, threads: int) -> list[str]:
    """The two take turns, so that a change in the machine's load meets both."""
    peer = tomotopy.LDAModel(k=topics, alpha=ALPHA, eta=BETA, seed=1)
    peer.optim_interval = 0
    for text in filter(None, as_texts(bags, slice(0, len(bags.bag_of)))):
        peer.add_doc(text)
    peer.train(0, workers=threads)
    priors, runner = even_priors(topics, ALPHA, BETA), Runner(np.random.default_rng(1), threads)
    ours = Chain(bags, assign_at_random(bags, priors.is_open, runner.random), priors, runner)
    turns = partial(ours.sweep, SWEEPS_A_ROUND), partial(peer.train, SWEEPS_A_ROUND, workers=threads)
    taken = np.median([[timed(turn) for turn in turns] for _ in range(ROUNDS)], axis=0)
    own_rate, peer_rate = SWEEPS_A_ROUND * len(bags.words) / taken / 1e6

    numbers = list(map(int, peer.vocabs))
    state = [
        (row, numbers[word], topic)
        for row, paper in enumerate(peer.docs)
        for word, topic in zip(paper.words, paper.topics, strict=True)
    ]
    likelihoods = map(joint_likelihood, (ours, chain_at(bags, assignments(state), priors)))
    rates = [f"{own_rate:.1f}", f"{peer_rate:.1f}", f"{own_rate / peer_rate:.1f}×"]
    return [str(topics), str(threads), *rates, *(f"{each:.3f}" for each in likelihoods)]


def import_into_mallet(bags: Bags, folder: Path) -> list[str]:
    """Each bag is one of MALLET's languages."""
    names = []
    for bag, span in enumerate(bags.spans):
        lines = [f"p{row}\tx\t{' '.join(text)}\n" for row, text in enumerate(as_texts(bags, span))]
        (folder / "bag.txt").write_text("".join(lines))
        names.append(f"{bag}.mallet")
        reading = "--keep-sequence", "--token-regex", r"\d+", "--line-regex", r"^(\S+)\t(\S+)\t(.*)$"
        seconds(folder, "mallet", "import-file", "--input", "bag.txt", "--output", names[-1], *reading)
    return names


def run_mallet(bags: Bags, inputs: list[str], sweeps: int, seed: int, folder: Path) -> tuple[float, Chain]:
    """Its time leaves out starting, reading and writing. Its last state gets priors fitted as ours are."""
    command = f"""mallet run cc.mallet.topics.PolylingualTopicModel --language-inputs {" ".join(inputs)}
        --num-topics {MALLET_TOPICS} --alpha 5 --optimize-interval 10 --optimize-burn-in 10
        --random-seed {seed} --show-topics-interval 0 --output-state state.gz --num-iterations""".split()
    overhead = seconds(folder, *command, "0")
    taken = seconds(folder, *command, str(sweeps)) - overhead
    with gzip.open(folder / "state.gz", "rt") as lines:
        rows = [line.split() for line in lines if not line.startswith("#")]
    state = assignments([(int(paper), int(word), int(topic)) for paper, _, _, _, word, topic in rows])
    chain = chain_at(bags, state, even_priors(MALLET_TOPICS, ALPHA, BETA))
    for _ in range(10):
        chain.fit_priors()
    return taken, chain


def run_ours(bags: Bags, sweeps: int, seed: int, jobs: int) -> tuple[float, Chain]:
    start = time.perf_counter()
    chain, _ = learn(bags, TopicSettings(MALLET_TOPICS, sweeps), Runner(np.random.default_rng(seed), jobs))
    return time.perf_counter() - start, chain


def beside_mallet(training: Bags, held: Bags, folder: Path) -> None:
    inputs = import_into_mallet(training, folder)
    print_header("sweeps", "MALLET, s", "ours, one thread", "two", "MALLET's likelihood", "ours")
    for sweeps in MALLET_SWEEPS:
        theirs = [run_mallet(training, inputs, sweeps, seed, folder) for seed in SEEDS]
        one, two = ([run_ours(training, sweeps, seed, jobs) for seed in SEEDS] for jobs in (1, 2))
        times = [median(taken for taken, _ in runs) for runs in (theirs, one, two)]
        fits = [mean(held_out_likelihood(chain, held) for _, chain in runs) for runs in (theirs, one)]
        print_row([str(sweeps), *(f"{each:.2f}" for each in times), *(f"{each:.3f}" for each in fits)])


def main(data: Path) -> None:
    warnings.filterwarnings("ignore", "The training result may differ")
    # tomotopy has one vocabulary, so both get the abstracts alone.
    bags = bags_of([record | {"title": {}} for record in Samples(data).abstracts(10_000)])
    print(f"{len(bags.words):,} tokens; ours {list(_gibbs.INSTRUCTION_SETS)[-1]}, tomotopy {tomotopy.isa}.\n")
    print_header("topics", "threads", "ours, M tokens/s", "tomotopy", "ratio", "our likelihood", "tomotopy's")
    for topics, threads in product((128, 512), (1, 2)):
        print_row(beside_tomotopy(bags, topics, threads))

    if not shutil.which("mallet"):
        print("\nMALLET is not on PATH, so it is not compared.")
        return
    training, held = split(bilingual_records(data), held_out=100)
    print(f"\n{training.paper_count} bilingual papers, {len(training.words):,} tokens.\n")
    with TemporaryDirectory() as folder:
        beside_mallet(training, held, Path(folder))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else DATA)

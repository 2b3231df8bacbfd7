"""The sampler's input from paper records, and the likelihoods by which any sampler's result is judged."""

import json
import random
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
from samples import Record
from scipy.special import gammaln

from osusume_gen.arrays import Bools
from osusume_gen.papers import Corpus, Paper
from osusume_gen.text import TextSettings, Tokens, tokenize
from osusume_gen.topics.bags import BAGS, Bags
from osusume_gen.topics.chain import Chain, Runner
from osusume_gen.topics.state import Assignments, Priors, assign_at_random
from osusume_gen.topics.training import read_bags

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"


def bilingual_records(data: Path) -> list[Record]:
    records = list(map(json.loads, (data / "jnlp.jsonl").read_bytes().splitlines()))
    random.Random(0).shuffle(records)
    return [record for record in records if len(record.get("abstract", ())) == 2]


def tokens_of(records: list[Record]) -> Tokens:
    papers = msgspec.convert([{"language": "en"} | record for record in records], tuple[Paper, ...])
    return tokenize(Corpus(papers), TextSettings(), jobs=2)


def bags_of(records: list[Record]) -> Bags:
    return read_bags(tokens_of(records))[1]


def split(records: list[Record], held_out: int) -> tuple[Bags, Bags]:
    """The papers to train on, and the last ones, over one vocabulary."""
    bags, first = bags_of(records), len(records) - held_out
    training, held = _only(bags, bags.papers < first), _only(bags, bags.papers >= first)
    return replace(training, paper_count=first), replace(
        held, paper_count=held_out, papers=held.papers - first
    )


def _only(bags: Bags, tokens: Bools) -> Bags:
    return replace(bags, papers=bags.papers[tokens], words=bags.words[tokens])


def even_priors(topics: int, alpha: float, beta: float) -> Priors:
    return Priors(np.full(topics, alpha), np.full(len(BAGS), beta), np.ones((2, topics), bool))


def chain_at(bags: Bags, tokens: Assignments, priors: Priors) -> Chain:
    """Another sampler's state, as ours."""
    order = np.argsort(tokens.words, kind="stable")
    return Chain(bags, tokens.take(order), priors, Runner(np.random.default_rng(0)))


def joint_likelihood(chain: Chain) -> float:
    """log p(words, topics) a token."""
    alpha, betas, _ = chain.priors
    tables = [(chain.counts.papers[:, : len(alpha)], alpha)]
    for span, size, beta in zip(chain.bags.spans, chain.bags.sizes, betas, strict=True):
        if size:
            tables.append((chain.counts.words[span, : len(alpha)].T, np.full(size, beta)))
    total = 0.0
    for counts, prior in tables:
        total += (gammaln(counts + prior) - gammaln(prior)).sum()
        total -= (gammaln(counts.sum(axis=1) + prior.sum()) - gammaln(prior.sum())).sum()
    return total / len(chain.tokens.words)


def held_out_likelihood(chain: Chain, held: Bags) -> float:
    """The mean log probability of half of each paper's tokens, after folding in the other half."""
    runner, (alpha, beta, is_open) = Runner(np.random.default_rng(0)), chain.priors
    is_shown = runner.random.random(len(held.words)) < 0.5
    shown, hidden = _only(held, is_shown), _only(held, ~is_shown)
    folding = Chain(shown, assign_at_random(shown, is_open, runner.random), chain.priors, runner)
    folding.fix_phi(chain.counts.words, chain.counts.totals)
    folding.sweep(20)
    theta, bag = folding.sample_theta(100)[hidden.papers], held.bag_of[hidden.words]
    phi = chain.counts.words[hidden.words, : len(alpha)] + beta[bag, None]
    phi /= chain.counts.totals[bag, : len(alpha)] + (beta * held.sizes)[bag, None]
    return float(np.log((theta * phi).sum(axis=1)).mean())

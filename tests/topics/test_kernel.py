"""The compiled sampler against the mathematics, and against a twin in plain Python."""

from collections import Counter
from itertools import combinations, pairwise, product

import numpy as np
import pytest
from scipy.special import gammaln, softmax

from osusume_gen.topics import _gibbs
from osusume_gen.topics.bags import Bags
from osusume_gen.topics.blocks import cut_blocks
from osusume_gen.topics.chain import Chain, Runner
from osusume_gen.topics.state import Assignments, Priors, count_topics


def recount(bags, tokens, width):
    """Papers, words and bags by topics."""
    tables = [np.zeros((rows, width), int) for rows in (bags.paper_count, len(bags.bag_of), len(bags.sizes))]
    for table, rows in zip(tables, (tokens.papers, tokens.words, bags.bag_of[tokens.words]), strict=True):
        np.add.at(table, (rows, tokens.topics), 1)
    return tables


def uniforms(state):
    while True:
        state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
        yield (state >> 40) / 2**24


def check_against_twin(chain, edges, drawn, state, learn):
    """Replays a block, and checks that each topic in `drawn` is the one that its uniform number picks."""
    bags, (papers, words, topics), (alpha, beta, is_open) = chain.bags, chain.tokens, chain.priors
    by_paper, by_word, totals = recount(bags, chain.tokens, len(alpha))
    totals = [totals.copy() for _ in range(_gibbs.STRANDS)]
    lane_by_lane = sorted(range(len(alpha)), key=lambda topic: topic % _gibbs.LANES)
    strands, numbers = [list(range(start, end))[::-1] for start, end in pairwise(edges)], uniforms(state)
    while any(strands):
        busy = set()
        for strand, own_totals in zip(strands, totals, strict=True):
            uniform = next(numbers)
            if not strand or papers[strand[-1]] in busy:
                continue
            token = strand.pop()
            paper, word, bag = papers[token], words[token], bags.bag_of[words[token]]
            busy.add(paper)
            rows = [by_paper[paper], by_word[word], own_totals[bag]] if learn else [by_paper[paper]]
            for row in rows:
                row[topics[token]] -= 1
            phi = (beta[bag] + by_word[word]) / (beta[bag] * bags.sizes[bag] + own_totals[bag])
            weights = (alpha + by_paper[paper]) * phi * is_open[bag // 3]
            bounds = np.append(0, np.cumsum(weights[lane_by_lane])) / weights.sum()
            place = lane_by_lane.index(drawn[token])
            assert bounds[place] - 1e-5 < uniform < bounds[place + 1] + 1e-5
            for row in rows:
                row[drawn[token]] += 1


@pytest.mark.parametrize("learn", [True, False])
@pytest.mark.parametrize("topics", [1, 5, 16, 17, 100, _gibbs.MOST_TOPICS])
def test_the_kernel_draws_as_its_twin_does(random_chain, level, topics, learn):
    chain = random_chain(papers=9, tokens=600, topics=topics, seed=topics)
    edges = np.searchsorted(chain.tokens.words, [0, 30, 60, 120, 999]).astype(np.int64)
    tokens = chain.tokens._replace(topics=chain.tokens.topics.copy())
    priors = chain.priors.for_kernel(chain.bags.sizes)
    _gibbs.sweep(tokens, edges, chain.counts, priors, learn=learn, level=level, state=42)
    check_against_twin(chain, edges, tokens.topics, 42, learn)


@pytest.mark.parametrize("column", ["papers", "words", "topics"])
@pytest.mark.parametrize("wrong", [-1, 999])
def test_a_token_out_of_range_is_refused_before_anything_changes(random_chain, column, wrong):
    chain = random_chain(papers=9, tokens=60, topics=5)
    getattr(chain.tokens, column)[-1:] = np.array([wrong])
    before = chain.counts.papers.copy()
    with pytest.raises(ValueError, match="do not fit"):
        chain.sweep()
    assert np.array_equal(chain.counts.papers, before)
    with pytest.raises((ValueError, IndexError)):
        count_topics(chain.tokens, chain.bags, 5)


@pytest.mark.parametrize(
    ("edges", "cut", "level"),
    [
        ([0, 60], None, 0),
        ([0, 61, 61, 61, 61], None, 0),
        ([0, 9, 3, 60, 60], None, 0),
        ([0, 60, 60, 60, 60], "words", 0),
        ([0, 60, 60, 60, 60], "totals", 0),
        ([0, 60, 60, 60, 60], None, 7),
    ],
)
def test_a_block_that_does_not_fit_is_refused(random_chain, edges, cut, level):
    chain = random_chain(papers=9, tokens=60, topics=5)
    counts = chain.counts._replace(**{cut: getattr(chain.counts, cut)[:-1]} if cut else {})
    priors = chain.priors.for_kernel(chain.bags.sizes)
    with pytest.raises(ValueError, match=r"do not fit|lacks"):
        _gibbs.sweep(chain.tokens, np.int64(edges), counts, priors, learn=True, level=level, state=1)


def log_dirichlet_multinomial(counts, prior):
    """Less the terms that no assignment changes."""
    return gammaln(counts + prior).sum() - gammaln((counts + prior).sum(axis=1)).sum()


TINY = Bags(
    paper_count=2,
    sizes=np.array([2, 0, 0, 0, 2, 0]),
    papers=np.array([0, 1, 1, 0, 1], np.int32),
    words=np.array([0, 0, 1, 2, 3], np.int32),
)
TINY_PRIORS = Priors(np.array([0.3, 1.1]), np.array([0.2, 1, 1, 1, 0.7, 1]), np.ones((2, 2), bool))
STATES = list(product(range(2), repeat=5))


def tiny_tokens(state):
    return Assignments(TINY.papers, TINY.words, np.array(state, np.uint16))


def assert_visits_follow(chain, log_weights):
    visits = Counter()
    for _ in range(12_000):
        chain.sweep()
        visits[tuple(chain.topics().tolist())] += 1
    shares = np.array([visits[state] for state in STATES]) / visits.total()
    assert np.abs(shares - softmax(log_weights)).sum() / 2 < 0.03


def test_a_tiny_chain_visits_states_as_the_enumerated_posterior_says(level):
    def log_posterior(state):
        by_paper, by_word, _ = recount(TINY, tiny_tokens(state), 2)
        return (
            log_dirichlet_multinomial(by_paper, TINY_PRIORS.alpha)
            + log_dirichlet_multinomial(by_word[:2].T, 0.2)
            + log_dirichlet_multinomial(by_word[2:].T, 0.7)
        )

    chain = Chain(TINY, tiny_tokens(STATES[0]), TINY_PRIORS, Runner(np.random.default_rng(0), level=level))
    assert_visits_follow(chain, [log_posterior(state) for state in STATES])


def test_a_tiny_fold_in_visits_states_as_the_enumerated_posterior_says():
    learnt = count_topics(tiny_tokens((0, 0, 1, 1, 0)), TINY, 2)
    phi = np.array(
        [[2.2 / 2.4, 0.2 / 1.4], [0.2 / 2.4, 1.2 / 1.4], [0.7 / 2.4, 1.7 / 2.4], [1.7 / 2.4, 0.7 / 2.4]]
    )

    def log_posterior(state):
        by_paper = recount(TINY, tiny_tokens(state), 2)[0]
        return log_dirichlet_multinomial(by_paper, TINY_PRIORS.alpha) + np.log(phi[TINY.words, state]).sum()

    chain = Chain(TINY, tiny_tokens(STATES[0]), TINY_PRIORS, Runner(np.random.default_rng(0)))
    chain.fix_phi(learnt.words, learnt.totals)
    assert_visits_follow(chain, [log_posterior(state) for state in STATES])


@pytest.mark.parametrize(("papers", "tokens"), [(3, 0), (1, 60_000), (40, 500), (300, 20_000), (900, 80_000)])
def test_the_counts_can_be_rebuilt_from_the_assignments(random_chain, level, papers, tokens):
    chain = random_chain(papers, tokens, topics=21, jobs=2, level=level)
    chain.sweep(3)
    rebuilt = recount(chain.bags, Assignments(chain.bags.papers, chain.bags.words, chain.topics()), 32)
    for kept, expected in zip(chain.counts, rebuilt, strict=False):
        np.testing.assert_array_equal(kept, expected)
    assert chain.priors.is_open[chain.bags.languages(), chain.topics()].all()


def test_threads_do_not_change_a_draw(random_chain):
    chains = [random_chain(900, 80_000, topics=21, jobs=jobs) for jobs in (1, 2, 5)]
    for chain in chains:
        chain.sweep(5)
        np.testing.assert_array_equal(chain.topics(), chains[0].topics())


@pytest.mark.parametrize(("tokens", "side_by_side"), [(100, 1), (60_000, 2), (2_000_000, 4)])
def test_blocks_of_a_round_share_no_paper_and_no_word(random_chain, tokens, side_by_side):
    bags = random_chain(500, tokens, topics=1).bags
    blocks = cut_blocks(bags.papers, bags.words)
    visited = []
    for edges in blocks.rounds:
        assert len(edges) == side_by_side
        for first, second in combinations([blocks.order[own[0] : own[-1]] for own in edges], 2):
            assert not np.isin(bags.papers[first], bags.papers[second]).any()
        strands = [blocks.order[start:end] for own in edges for start, end in pairwise(own)]
        words = np.concatenate([np.unique(bags.words[strand]) for strand in strands])
        assert len(set(words)) == len(words)
        visited += strands
    np.testing.assert_array_equal(np.sort(np.concatenate(visited)), np.arange(tokens))


def test_more_topics_than_the_kernel_has_room_for_are_refused(random_chain):
    with pytest.raises(ValueError, match="at most 2048 topics"):
        random_chain(papers=2, tokens=9, topics=_gibbs.MOST_TOPICS + 1).sweep()

"""The topic stage: tokens in, a topic model out."""

from collections.abc import Callable

import numpy as np

from osusume_gen.arrays import Floats, Sparse
from osusume_gen.papers import LANGUAGES
from osusume_gen.text import Tokens
from osusume_gen.topics.bags import BAGS, Bags, join_bags
from osusume_gen.topics.bilingual import first_assignments, plan_topics
from osusume_gen.topics.chain import Chain, Runner
from osusume_gen.topics.model import FieldTopics, TopicModel
from osusume_gen.topics.settings import TopicSettings, default_count, default_sweeps
from osusume_gen.topics.state import Priors
from osusume_gen.topics.vocabulary import choose_words

_FIRST_ALPHA_SUM = 5.0
_FIRST_BETA = 0.02
_SWEEPS_BETWEEN_FITS = 10
_AVERAGED_SWEEPS = 20


def train_topics(
    tokens: Tokens,
    settings: TopicSettings,
    *,
    seed: int = 0,
    jobs: int = 1,
    has_idle_cores: Callable[[], bool] = lambda: True,
) -> TopicModel:
    vocabularies, bags = read_bags(tokens)
    chain, theta = learn(
        bags, settings, Runner(np.random.default_rng(seed), jobs, has_idle_cores=has_idle_cores)
    )
    alpha, betas, _ = chain.priors
    fields = tuple(
        FieldTopics(
            language=language,
            field=field,
            words=tuple(map(tokens[language].words.__getitem__, words)),
            labels=tuple(map(tokens[language].labels.__getitem__, words)),
            counts=Sparse(chain.counts.words[span, : len(alpha)]),
            beta=float(beta),
        )
        for (language, field), words, span, beta in zip(BAGS, vocabularies, bags.spans, betas, strict=True)
    )
    return TopicModel(theta, alpha, fields, sampled_tokens=len(chain.bags.words))


def read_bags(tokens: Tokens) -> tuple[list[list[int]], Bags]:
    """Each bag's vocabulary, as places in its stream's words, and the sampler's input."""
    chosen = [bag for language in LANGUAGES for bag in choose_words(tokens[language])]
    return [words.tolist() for words, _ in chosen], join_bags([counts for _, counts in chosen])


def learn(bags: Bags, settings: TopicSettings, runner: Runner) -> tuple[Chain, Floats]:
    """The chain in its last state, and theta."""
    count = settings.count or default_count(bags.paper_count)
    sweeps = settings.sweeps or default_sweeps(len(bags.words))
    plan = plan_topics(bags, count)
    priors = Priors(np.full(count, _FIRST_ALPHA_SUM / count), np.full(len(BAGS), _FIRST_BETA), plan.is_open)
    chain = Chain(plan.bags, first_assignments(plan, priors, runner), priors, runner)

    averaged = min(_AVERAGED_SWEEPS, (sweeps + 1) // 2)
    fits, rest = divmod(sweeps - averaged, _SWEEPS_BETWEEN_FITS)
    chain.sweep(rest)
    for _ in range(fits):
        chain.sweep(_SWEEPS_BETWEEN_FITS)
        chain.fit_priors()
    return chain, chain.sample_theta(averaged)[: bags.paper_count]

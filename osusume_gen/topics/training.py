"""Training and fold-in."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from osusume_gen.arrays import Sparse
from osusume_gen.papers import LANGUAGES
from osusume_gen.text import FIELDS, Tokens
from osusume_gen.topics import _gibbs
from osusume_gen.topics.chain import Chain, padded, tally_topics
from osusume_gen.topics.model import LanguageTopics, TopicModel
from osusume_gen.topics.settings import TopicSettings, default_count, default_sweeps


def _theta(counts, alpha):
    theta = counts[:, : len(alpha)] + alpha.astype(np.float32)
    return theta / theta.sum(axis=1, keepdims=True)


def train_topics(tokens: Tokens, settings: TopicSettings, *, seed: int = 0, jobs: int = 1) -> TopicModel:
    rng = np.random.default_rng(seed)
    papers, words, used = [], [], []
    for language in LANGUAGES:
        for field in FIELDS:
            bag = tokens[language].bag(field).tocsc().tocoo()
            own, column = np.unique(bag.col, return_inverse=True)
            papers.append(np.repeat(bag.row, bag.data.astype(int)))
            words.append(np.repeat(column + sum(map(len, used)), bag.data.astype(int)))
            used.append(own)
    papers, words = np.concatenate(papers).astype(np.int32), np.concatenate(words).astype(np.int32)
    bag_of = np.repeat(np.arange(6, dtype=np.uint8), list(map(len, used)))
    k = settings.count or default_count(len(tokens))
    chain = Chain(
        papers,
        words,
        rng.integers(k, size=len(papers), dtype=np.uint16),
        len(tokens),
        bag_of,
        np.full(k, 5 / k),
        np.full(6, 0.02),
        rng,
    )
    with ThreadPoolExecutor(jobs) as pool:
        for sweep in range(1, (settings.sweeps or default_sweeps(len(papers))) + 1):
            chain.sweep(pool)
            if sweep % 20 == 0:
                chain.fit_priors()
    languages = {}
    for i, language in enumerate(LANGUAGES):
        stream, counts, beta = tokens[language], {}, {}
        for bag, field in enumerate(FIELDS, 3 * i):
            own = Sparse(chain.word_counts[bag_of == bag, :k].T.astype(np.float32))
            counts[field] = Sparse(
                (own.data, used[bag][own.indices], own.indptr), shape=(k, len(stream.words))
            )
            beta[field] = float(chain.beta[bag])
        languages[language] = LanguageTopics(stream.words, stream.labels, counts, beta)
    return TopicModel(_theta(chain.paper_counts, chain.alpha), chain.alpha, languages, len(papers))


def fold_in(
    model: TopicModel, tokens: Tokens, settings: TopicSettings, *, seed: int = 0, jobs: int = 1
) -> TopicModel:
    rng = np.random.default_rng(seed)
    papers, words, phis, k = [], [], [], model.count
    for language in LANGUAGES:
        for field in FIELDS:
            place = {word: i for i, word in enumerate(model.vocabulary(language, field), sum(map(len, phis)))}
            bag = tokens[language].bag(field).tocsc().tocoo()
            column = np.array([place.get(word, -1) for word in tokens[language].words], np.int32)[bag.col]
            times = bag.data.astype(int) * (column >= 0)
            papers.append(np.repeat(bag.row, times))
            words.append(np.repeat(column, times))
            phis.append(model.phi(language, field).T)
    papers, words = np.concatenate(papers).astype(np.int32), np.concatenate(words)
    phi = np.ascontiguousarray(np.pad(np.concatenate(phis), ((0, 0), (0, padded(k) - k))))
    alpha = np.pad(model.alpha, (0, padded(k) - k)).astype(np.float32)
    topics = rng.integers(k, size=len(papers), dtype=np.uint16)
    counts = tally_topics(papers, topics, (len(tokens), k), np.uint16)
    for state in rng.bit_generator.random_raw(settings.sweeps or 50).tolist():
        _gibbs.sweep_fixed(papers, words, topics, counts, phi, alpha, state)
    return replace(model, theta=_theta(counts, model.alpha), sampled_tokens=len(papers))

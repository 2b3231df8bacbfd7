"""Fold-in: mixtures for new papers, under word distributions that stay as they were learnt."""

from dataclasses import replace

import numpy as np
from scipy.sparse import vstack

from osusume_gen.arrays import Ints, Sparse, tally
from osusume_gen.papers import LANGUAGES
from osusume_gen.text import FIELDS, Stream, Tokens
from osusume_gen.topics.bags import join_bags
from osusume_gen.topics.chain import Chain, Runner
from osusume_gen.topics.model import FieldTopics, TopicModel
from osusume_gen.topics.settings import TopicSettings
from osusume_gen.topics.state import Priors, assign_at_random, topic_rows

_SWEEPS = 50


def fold_in(
    model: TopicModel, tokens: Tokens, settings: TopicSettings, *, seed: int = 0, jobs: int = 1
) -> TopicModel:
    """The same topics, with the mixtures of these papers. `settings.count` is not read."""
    bags = join_bags([bag for language in LANGUAGES for bag in _match(tokens[language], model)])
    words, totals = (topic_rows(rows, model.count, np.int32) for rows in (len(bags.bag_of), len(bags.sizes)))
    cells = vstack([own.counts for own in model.fields], format="coo")
    words[cells.coords] = cells.data
    totals[:, : model.count] = [own.counts.sum(axis=0) for own in model.fields]
    has_text = totals[:, : model.count].reshape(len(LANGUAGES), len(FIELDS), -1).any(axis=1)
    priors = Priors(model.alpha, np.array([own.beta for own in model.fields]), is_open=np.asarray(has_text))

    runner = Runner(np.random.default_rng(seed), jobs)
    chain = Chain(bags, assign_at_random(bags, priors.is_open, runner.random), priors, runner)
    chain.fix_phi(words, totals)

    sweeps = settings.sweeps or _SWEEPS
    chain.sweep(sweeps // 2)
    theta = chain.sample_theta(sweeps - sweeps // 2)
    return replace(relabelled(model, tokens), theta=theta, sampled_tokens=len(bags.words))


def relabelled(model: TopicModel, tokens: Tokens) -> TopicModel:
    return replace(model, fields=tuple(_relabelled(own, tokens[own.language]) for own in model.fields))


def _relabelled(own: FieldTopics, stream: Stream) -> FieldTopics:
    """The training papers may be private, so only the new papers' words may name a topic."""
    label = dict(zip(stream.words, stream.labels, strict=True))
    return replace(own, labels=tuple(label.get(word, "") for word in own.words))


def _match(stream: Stream, model: TopicModel) -> list[Sparse]:
    """For each of the model's fields, papers by its vocabulary.

    A word that the model never met in its field counts in the largest field that has it, so that a model
    learnt without keywords or abstracts can still read them. Unknown words are left out.
    """
    fields = [model.field(stream.language, field) for field in FIELDS]
    ends = np.cumsum([len(own.words) for own in fields])
    starts = np.append(0, ends[:-1])
    columns = [_columns(stream, own, start) for own, start in zip(fields, starts, strict=True)]
    fallback = np.full(len(stream.words), -1)
    for field in np.argsort(ends - starts, kind="stable"):
        fallback = np.where(columns[field] >= 0, columns[field], fallback)

    matched = Sparse((stream.papers, ends[-1]), dtype=np.float32)
    for field, own in zip(FIELDS, columns, strict=True):
        column = np.where(own >= 0, own, fallback)
        known = np.flatnonzero(column >= 0)
        matched += stream.bag(field) @ tally(known, column[known], (len(column), ends[-1]))
    return [matched[:, start:end] for start, end in zip(starts, ends, strict=True)]


def _columns(stream: Stream, own: FieldTopics, start: int) -> Ints:
    """For each of the stream's words, its place in the field's vocabulary from `start` on, or -1."""
    place = {word: column for column, word in enumerate(own.words, start)}
    return np.array([place.get(word, -1) for word in stream.words], np.int64)

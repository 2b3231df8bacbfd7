"""Further vectors for each paper, which stress its title, its problem, its method or its topics."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from osusume_gen.arrays import Floats, Sparse, Vectors, spread, with_length
from osusume_gen.papers import LANGUAGES, Citations, Corpus, Language, Paper, language_of
from osusume_gen.parallel import batches
from osusume_gen.signals.cues import METHOD, TARGET, is_others_work, marked_roles
from osusume_gen.signals.embedding import Embedding
from osusume_gen.signals.features import Features, find_uses
from osusume_gen.signals.phrase_roles import PhraseRoles
from osusume_gen.signals.space import Space
from osusume_gen.text import ABSTRACT, TITLE, Stream, Tokens
from osusume_gen.topics import TopicModel

# An abstract opens with its problem, and comes to its method in the middle.
_PLACES = [0, 0.15, 0.45, 0.65, 0.85]
_ROLE_OF_PLACE = [TARGET / 2, TARGET / 2, METHOD / 2, METHOD / 2, 0]
_FLOOR = 0.2
"""Keeps a word of the other role from vanishing, since the roles are estimates."""
_USES_A_BATCH = 100_000


@dataclass(frozen=True)
class Views:
    """Each has a row of length 1 for each paper."""

    titles: Sparse
    """The features of the title alone."""
    targets: Space
    """The words of a paper's problem count for more, and those of its techniques for less."""
    methods: Sparse
    """The words of its techniques count for more, and those of its problem for less. An embedding adds nothing here."""
    topics: Vectors
    """The square roots of the mixtures, whose dot product is the Bhattacharyya coefficient."""


def make_views(
    tokens: Tokens,
    features: Features,
    embedding: Embedding,
    roles: dict[Language, PhraseRoles],
    topics: TopicModel,
    *,
    jobs: int = 1,
) -> Views:
    titles, targets, methods = (
        features.vectors(_sharing_indices(features.count(uses), features.counts))
        for uses in _emphasised_uses(tokens, roles)
    )
    mixtures = Vectors.of(with_length(np.sqrt(topics.theta), 1))
    return Views(titles, Space.of(targets, embedding, jobs), methods, mixtures)


def cited_titles(citations: Citations) -> Corpus:
    """The works outside the collection, as papers that have only a title."""
    titles = (work.title or "" for work in citations.outside)
    return Corpus(tuple(Paper(id="", title={language_of(title): title}, language="en") for title in titles))


def place_cited_titles(titles: Tokens, tokens: Tokens, features: Features) -> Sparse:
    """A vector over the collection's features for the title of each work outside the collection."""
    return features.vectors(features.counts_of_titles(tokens, titles)) if len(titles) else features.counts[:0]


def _emphasised_uses(tokens: Tokens, roles: dict[Language, PhraseRoles]) -> list[Sparse]:
    """Each paper's counts of uses, in the views of titles, targets and methods."""
    emphases = [_emphases(tokens[language], roles[language]) for language in LANGUAGES]
    uses = find_uses(tokens)
    return [
        uses.by_paper(dict(zip(LANGUAGES, factors, strict=True))) for factors in zip(*emphases, strict=True)
    ]


def _sharing_indices(counts: Sparse, plain: Sparse) -> Sparse:
    """A view that only weighs the words anew has the same cells as the plain counts, which saves half its memory."""
    if np.array_equal(counts.indptr, plain.indptr) and np.array_equal(counts.indices, plain.indices):
        return Sparse((counts.data, plain.indices, plain.indptr), shape=plain.shape)
    return counts


def _emphases(stream: Stream, roles: PhraseRoles) -> list[Floats]:
    """A factor for each token, in the views of titles, targets and methods."""
    by_place = np.interp(stream.places(), _PLACES, _ROLE_OF_PLACE).astype(np.float32) * (
        stream.field == ABSTRACT
    )
    as_method = expit(1.5 * (marked_roles(stream) + by_place))
    technique, problem = _of_tokens(stream, roles.technique, roles.problem)
    return [
        (stream.field == TITLE).astype(np.float32),
        4 * (1 - as_method) * (problem + _FLOOR) * (1 - technique + _FLOOR),
        4
        * as_method
        * (technique + _FLOOR)
        * (1 - problem + _FLOOR)
        * np.where(is_others_work(stream), np.float32(_FLOOR), np.float32(1)),
    ]


def _of_tokens(stream: Stream, *of_phrases: Floats) -> Floats:
    """A row for each array of `of_phrases`. For each token, it has the greatest value of a phrase that covers it."""
    values = np.zeros((len(of_phrases), len(stream.word)), np.float32)
    phrases = stream.phrases
    for batch in batches(len(phrases.start), _USES_A_BATCH):
        lengths = phrases.length.take(phrases.phrase[batch])
        tokens, covering = spread(phrases.start[batch], lengths), np.repeat(phrases.phrase[batch], lengths)
        for of_tokens, of_phrase in zip(values, of_phrases, strict=True):
            np.maximum.at(of_tokens, tokens, of_phrase.take(covering).astype(np.float32, copy=False))
    return values

"""The papers' texts seen in other ways: by their titles, their problems, their methods and their topics."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from osusume_gen.arrays import Floats, Sparse, Vectors, spread, with_length
from osusume_gen.papers import LANGUAGES, Citations, Corpus, Language, Paper, language_of
from osusume_gen.signals.cues import METHOD, TARGET, is_others_work, marked_roles
from osusume_gen.signals.embedding import Embedding
from osusume_gen.signals.features import Features
from osusume_gen.signals.phrase_roles import PhraseRoles
from osusume_gen.signals.space import Space
from osusume_gen.text import ABSTRACT, TITLE, Stream, Tokens
from osusume_gen.topics import TopicModel

# An abstract opens with its problem, and comes to its method in the middle.
_PLACES = [0, 0.15, 0.45, 0.65, 0.85]
_ROLE_OF_PLACE = [TARGET / 2, TARGET / 2, METHOD / 2, METHOD / 2, 0]
_FLOOR = 0.2
"""Keeps a word of the other role from vanishing, since the roles are estimates."""


@dataclass(frozen=True)
class Views:
    titles: Sparse
    targets: Space
    """The words of a paper's problem count for more, and those of its techniques for less."""
    methods: Sparse
    """The other way round. The words alone, since their embedding adds nothing."""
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
    emphases = {language: _emphases(tokens[language], roles[language]) for language in LANGUAGES}
    titles, targets, methods = (
        features.vectors(
            features.counts_with(tokens, {language: emphases[language][view] for language in LANGUAGES})
        )
        for view in range(3)
    )
    mixtures = Vectors.of(with_length(np.sqrt(topics.theta), 1))
    return Views(titles, Space.of(targets, embedding, jobs), methods, mixtures)


def cited_titles(citations: Citations) -> Corpus:
    """The works outside the collection, as papers that have only a title."""
    titles = (work.title or "" for work in citations.outside)
    return Corpus(tuple(Paper(id="", title={language_of(title): title}, language="en") for title in titles))


def place_cited_titles(titles: Tokens, tokens: Tokens, features: Features) -> Sparse:
    """The works outside the collection, by the collection's features."""
    return features.vectors(features.counts_of_titles(tokens, titles)) if len(titles) else features.counts[:0]


def _emphases(stream: Stream, roles: PhraseRoles) -> list[Floats]:
    """A factor for each token, in the views of titles, targets and methods."""
    by_place = np.interp(stream.places(), _PLACES, _ROLE_OF_PLACE).astype(np.float32) * (
        stream.field == ABSTRACT
    )
    as_method = expit(1.5 * (marked_roles(stream) + by_place))
    technique, problem = _of_tokens(stream, roles.technique), _of_tokens(stream, roles.problem)
    return [
        (stream.field == TITLE).astype(np.float32),
        4 * (1 - as_method) * (problem + _FLOOR) * (1 - technique + _FLOOR),
        4
        * as_method
        * (technique + _FLOOR)
        * (1 - problem + _FLOOR)
        * np.where(is_others_work(stream), np.float32(_FLOOR), np.float32(1)),
    ]


def _of_tokens(stream: Stream, of_phrases: Floats) -> Floats:
    """For each token, the greatest value among the phrases that cover it."""
    phrases, values = stream.phrases, np.zeros(len(stream.word), np.float32)
    lengths = phrases.length[phrases.phrase]
    np.maximum.at(values, spread(phrases.start, lengths), np.repeat(of_phrases[phrases.phrase], lengths))
    return values

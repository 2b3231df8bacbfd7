"""Names each topic by what its papers are about, and keeps as its members the papers that the name fits.

The model must put every paper somewhere, so a topic also gathers papers that only share its style or its method.
A name taken from the topic's words would be claimed for those too, and their years would make its trend.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from scipy.sparse import hstack

from osusume_gen.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    TopK,
    best_entries,
    column_counts,
    row_of,
    saturated,
    scale_columns,
    tally,
    with_values,
)
from osusume_gen.guide.guide import StudyAids
from osusume_gen.guide.subject_names import (
    Spelling,
    SubjectName,
    names_of_terms,
    spelling_table,
)
from osusume_gen.guide.uses import uses_of_names
from osusume_gen.lexicon import Translations
from osusume_gen.papers import LANGUAGES, Language, language_of
from osusume_gen.signals import FIELD_WEIGHTS, Concepts, PhraseRoles
from osusume_gen.terms import Terms
from osusume_gen.text import Stream, Tokens
from osusume_gen.topics import TopicModel

_NAMES_A_TOPIC = 3
_MEMBER_SHARE = 0.2
"""A paper is a candidate for its main topic, and for any other that makes up this much of it."""
_LEAST_SHARE = 0.1
"""A paper left with no topic may join one of this share, if it uses the name."""
_PLAINLY_ABOUT = 0.55
"""It may join a topic of any share if it uses the name this strongly, as one use in the title does."""
_PHRASES_A_TOPIC = 10
_CANDIDATES = 40
_FEWEST_PAPERS = 2
_LEAST_ALONE = 0.2
_LEAST_GAIN = 0.15
"""A topic's second or third name must add this share of the first name's score."""
_LEAST_PART_OF_USE = 0.2
"""This share of all uses of a second or third name must fall in the topic."""
_FITTED_PAPER_WEIGHT = 0.2
"""The weight of a paper that one of the topic's earlier names already fits."""
_UNTRANSLATED_WEIGHT = 0.7
_BARE_WORD_WEIGHT = 1e-3
"""A topic's own word names it only where no term does, as among a few titles."""
_DESCRIBED_SHARE = 0.25
_NEIGHBOURS = 6


@dataclass(frozen=True)
class NamedTopics:
    names: tuple[tuple[SubjectName, ...], ...]
    """Each topic's names, best first. A topic whose papers share no word has none."""
    members: Sparse
    """Papers by topics: the topic's share of each paper that belongs to it. A paper may belong to none."""
    keys: tuple[str | None, ...] = ()
    """Where the maintainer has renamed topics, what `key_of` gave for each topic before."""

    def texts(self, topic: int, language: Language) -> list[str]:
        return [name.texts[language] for name in self.names[topic] if language in name.texts]

    def key_of(self, topic: int) -> str | None:
        """The topic's first computed name, by which a correction finds it."""
        if self.keys:
            return self.keys[topic]
        return next((text for name in self.names[topic] for text in name.texts.values()), None)


def name_topics(
    tokens: Tokens,
    translations: Translations,
    topics: TopicModel,
    terms: Terms,
    roles: dict[Language, PhraseRoles],
    concepts: Concepts,
    neighbours: TopK,
    guide: StudyAids,
) -> NamedTopics:
    theta = topics.theta
    is_candidate = (theta >= _MEMBER_SHARE) | (np.arange(topics.count) == theta.argmax(axis=1)[:, None])
    is_candidate &= guide.has_text[:, None]
    is_whole = {language: _is_whole_and_specific(tokens[language]) for language in LANGUAGES}
    names = names_of_terms(tokens, terms, guide.counterparts)
    names += _other_names(tokens, translations, terms, concepts, is_whole, _PHRASES_A_TOPIC * topics.count)
    uses = [
        uses_of_names(tokens[one], spelling_table(tokens[one], names), FIELD_WEIGHTS) for one in LANGUAGES
    ]
    aptness = _aptness(names, {one: roles[one].specific * is_whole[one] for one in LANGUAGES})
    words, word_uses = zip(*(_top_words(topics, tokens[one]) for one in LANGUAGES), strict=True)
    names += [name for own in words for name in own]
    aptness = np.append(aptness, np.full(len(names) - len(aptness), _BARE_WORD_WEIGHT, np.float32))
    about = saturated(hstack([uses[0].maximum(uses[1]), *word_uses], format="csr"), 2)
    chosen = _choose(_shares(theta, is_candidate).T.tocsr(), about, names, aptness)
    members = _members(theta, is_candidate, about, chosen, neighbours)
    languages = _languages(members, tokens)
    return NamedTopics(
        tuple(
            tuple(_in_languages(names[number], own) for number in numbers)
            for numbers, own in zip(chosen, languages, strict=True)
        ),
        members,
    )


def _shares(theta: Floats, kept: Bools) -> Sparse:
    rows, columns = np.nonzero(kept)
    return tally(rows, columns, (len(theta), theta.shape[1]), theta[rows, columns])


def _is_whole_and_specific(stream: Stream) -> Bools:
    """Which phrases could name a topic. One that seldom stands alone is a fragment, and stock words say nothing."""
    phrases = stream.phrases
    alone, uses = (
        np.bincount(phrases.phrase[only], minlength=len(phrases)) for only in (phrases.alone, slice(None))
    )
    return np.asarray((uses >= _FEWEST_PAPERS) & (alone >= _LEAST_ALONE * uses) & ~stream.is_stock_phrase)


def _other_names(
    tokens: Tokens,
    translations: Translations,
    terms: Terms,
    concepts: Concepts,
    is_whole: dict[Language, Bools],
    count: int,
) -> list[SubjectName]:
    """The likeliest terms that are not basic ones, as a large collection's topics are narrower than those."""
    names = []
    for language in LANGUAGES:
        termhood = terms.termhood[language]
        phrases = np.flatnonzero((terms.term_of[language] < 0) & is_whole[language])
        for phrase in phrases[np.argsort(-termhood[phrases], kind="stable")[:count]].tolist():
            pair = {one: int(concepts.phrase[one][concepts.of_phrase[language][phrase]]) for one in LANGUAGES}
            spellings = tuple(Spelling(one, number) for one, number in pair.items() if number >= 0)
            texts = {one: translations.text(tokens[one], number) for one, number in spellings}
            if language_of(texts[language]) == language:
                names.append(SubjectName({language: texts[language]} | texts, spellings))
    return names


def _top_words(topics: TopicModel, stream: Stream) -> tuple[list[SubjectName], Sparse]:
    """Each topic's most probable words as names, and a matrix of papers by those words with their counts."""
    language = stream.language
    labels = {
        label for topic in range(topics.count) for label in topics.top_words(topic, language, _NAMES_A_TOPIC)
    }
    words = [word for word, label in enumerate(stream.labels) if label in labels and len(label) > 1]
    column = np.full(len(stream.words) + 1, -1, np.int32)
    column[words] = np.arange(len(words))
    uses = np.flatnonzero((column >= 0)[stream.word])
    return (
        [SubjectName({language: stream.labels[word]}, ()) for word in words],
        tally(stream.row[uses], column[stream.word[uses]], (stream.papers, len(words))),
    )


def _aptness(names: Sequence[SubjectName], of_phrases: dict[Language, Floats]) -> Floats:
    """How well each name would head a page: its own spellings are apt, and both languages' readers can be shown it."""

    def of(name: SubjectName) -> float:
        language, text = next(iter(name.texts.items()))
        best = max((of_phrases[one][phrase] for one, phrase in name.spellings if one == language), default=0)
        return (len(text) > 1) * float(best) * (1 if len(name.texts) > 1 else _UNTRANSLATED_WEIGHT)

    return np.array(list(map(of, names)), np.float32)


def _choose(
    candidates: Sparse, about: Sparse, names: Sequence[SubjectName], aptness: Floats
) -> list[list[int]]:
    """Each topic's names. The first is no other topic's first, and each further one fits papers that are left.

    A name scores by how much of the topic is about it, times the root of its share that falls in the topic.
    """
    inside = Sparse(candidates @ about)
    everywhere = about.sum(axis=0)
    is_shared = column_counts(about) >= min(_FEWEST_PAPERS, about.shape[0])
    scale = is_shared * aptness / np.sqrt(np.maximum(everywhere, 1e-9))
    best = best_entries(scale_columns(with_values(inside, inside.data**1.5), scale), _CANDIDATES)
    chosen: list[list[int]] = [[] for _ in best.columns]
    taken: set[str] = set()
    for place in np.argsort(-best.scores, axis=None, kind="stable")[: best.sizes.sum()].tolist():
        topic, number = place // _CANDIDATES, int(best.columns.flat[place])
        if not chosen[topic] and not taken & _keys(names[number]):
            chosen[topic].append(number)
            taken |= _keys(names[number])
    for topic, own in enumerate(chosen):
        if not own:
            continue
        rows, shares = row_of(candidates, topic)
        numbers = best.row(topic)
        table, scores = about[rows][:, numbers].toarray(), best.scores[topic, : len(numbers)]
        is_free = np.array([not taken & _keys(names[number]) for number in numbers])
        is_free &= np.count_nonzero(table, axis=0) >= _FEWEST_PAPERS
        is_free &= table.sum(axis=0) >= _LEAST_PART_OF_USE * everywhere[numbers]
        left = np.ones(len(rows))
        while len(own) < _NAMES_A_TOPIC:
            left[table[:, numbers.index(own[-1])] > 0] = _FITTED_PAPER_WEIGHT
            is_free[is_free] = [
                not _overlap(names[one], names[own[-1]]) for one in compress(numbers, is_free)
            ]
            gains = is_free * scores * ((shares * left) @ table) / (shares @ table)
            if gains.max() < _LEAST_GAIN * scores[numbers.index(own[0])]:
                break
            own.append(numbers[int(gains.argmax())])
    return chosen


def _keys(name: SubjectName) -> set[str]:
    return {text.casefold() for text in name.texts.values()}


def _overlap(one: SubjectName, other: SubjectName) -> bool:
    """Whether one is a part or a variant of the other, as "parsing" is of "chart parsing"."""
    return not set(one.spellings).isdisjoint(other.spellings) or any(
        mine in theirs or theirs in mine for mine in _keys(one) for theirs in _keys(other)
    )


def _members(
    theta: Floats, is_candidate: Bools, about: Sparse, chosen: Sequence[list[int]], neighbours: TopK
) -> Sparse:
    sizes: Ints = np.array(list(map(len, chosen)))
    numbers = np.array([number for own in chosen for number in own], np.int32)
    naming = tally(numbers, np.repeat(np.arange(len(chosen)), sizes), (about.shape[1], len(chosen)))
    strength = (about @ naming).toarray()
    fits = strength > 0
    # A paper may word the subject otherwise, and then most of its nearest papers speak for it.
    near = neighbours.first(_NEIGHBOURS)
    votes = near.matrix(len(theta), near.filled) @ _shares(theta, is_candidate & fits).sign()
    belongs = is_candidate & (fits | (votes > _NEIGHBOURS / 2).toarray() | (sizes == 0))
    left = np.flatnonzero(~belongs.any(axis=1))
    shares = theta[left] * fits[left] * ((theta[left] >= _LEAST_SHARE) | (strength[left] >= _PLAINLY_ABOUT))
    belongs[left, shares.argmax(axis=1)] = shares.any(axis=1)
    return _shares(theta, belongs)


def _languages(members: Sparse, tokens: Tokens) -> list[list[Language]]:
    """For each topic, the languages in which enough of its papers have a title or an abstract."""
    described = np.stack([tokens[one].has("title") | tokens[one].has("abstract") for one in LANGUAGES], 1)
    counts = members.sign().T @ described.astype(np.float32)
    return [
        [one for one, count in zip(LANGUAGES, own, strict=True) if count >= _DESCRIBED_SHARE * own.max()]
        for own in counts
    ]


def _in_languages(name: SubjectName, languages: Sequence[Language]) -> SubjectName:
    """A name with no translation stands as it is, since a label without it would not fit the topic's papers."""
    own = next(iter(name.texts.values()))
    return SubjectName({language: name.texts.get(language, own) for language in languages}, name.spellings)

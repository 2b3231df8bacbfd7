"""The stage that finds the works on each term and topic, and weighs them by the lists of the papers on it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import hstack

from osusume_gen.arrays import (
    Ints,
    Sparse,
    TopK,
    best_entries,
    column_counts,
    entry_rows,
    keep_largest,
    row_of,
    scale_columns,
    scale_rows,
    values_at,
    with_values,
)
from osusume_gen.guide.aboutness import AboutnessEvidence, aboutness, find_evidence
from osusume_gen.guide.guide import StudyAids
from osusume_gen.guide.outside_works import OutsidePaper, as_paper, tokenize_titles
from osusume_gen.guide.path_order import Candidate, SubjectFacts, Title, order_path
from osusume_gen.guide.path_subjects import PathSubjects
from osusume_gen.guide.paths import ReadingPaths
from osusume_gen.guide.subject_names import names_of_terms, spelling_table
from osusume_gen.guide.topics import NamedTopics
from osusume_gen.lexicon import Translations
from osusume_gen.papers import LANGUAGES, Citations, Corpus, Paper, Reference, spelling_key
from osusume_gen.rank import ListName
from osusume_gen.rank.candidates import first_recent_year
from osusume_gen.signals import Metadata, read_metadata
from osusume_gen.terms import Terms
from osusume_gen.text import TITLE, TextSettings, Tokens

_LEAST_ABOUT = 0.45
_PLAINLY_ABOUT = 0.53
_BY_TITLE_ALONE = 0.75
_HEART_OF_TITLE = 0.62
_PASSING_VOTE = 0.15
"""The weight of a paper's lists when the paper uses the subject's name but is not about it."""
_LIST_WEIGHTS: dict[ListName, float] = {"introductory": 1, "foundational": 1, "latest": 0.1, "similar": 0.1}
_OUTSIDE_CITATIONS = 0.25
_VOTERS = 200
_OUTSIDE_WORKS = 30
_CANDIDATES = 16
_EARLY_SHARE = 0.1


@dataclass(frozen=True)
class PathWorks:
    """All that a path may hold, and the lists that speak for each."""

    corpus: Corpus
    metadata: Metadata
    library: tuple[OutsidePaper, ...]
    citations: Citations
    lists: dict[ListName, TopK]


@dataclass(frozen=True)
class _Group:
    """The collection's papers, or some works outside it."""

    numbers: Ints
    papers: Sequence[Paper]
    metadata: Metadata
    tokens: Tokens
    evidence: AboutnessEvidence
    about: Sparse
    """Subjects by these works: how much each work is about each subject."""


def find_paths(
    works: PathWorks,
    tokens: Tokens,
    translations: Translations,
    terms: Terms,
    neighbours: TopK,
    guide: StudyAids,
    topics: NamedTopics,
    settings: TextSettings,
) -> ReadingPaths:
    subjects = PathSubjects(names_of_terms(tokens, terms, guide.counterparts), topics)
    if not subjects.names:
        return ReadingPaths((), ((),) * len(topics.names))
    evidence = find_evidence(tokens, {one: spelling_table(tokens[one], subjects.names) for one in LANGUAGES})
    about = subjects.among_members(aboutness(evidence, works.metadata.has_abstract, neighbours))
    users = subjects.among_members(evidence.in_title + evidence.in_text).sign()
    groups = [_Group(np.arange(len(tokens)), works.corpus.papers, works.metadata, tokens, evidence, about)]

    voters = keep_largest(about + _PASSING_VOTE * users, _VOTERS)
    citers = Sparse(voters.sign() @ works.citations.cites)
    votes = Sparse(voters @ _recommendations(works) + citers)
    numbers, papers = _outside(works, votes)
    if papers:
        cut, spellings = tokenize_titles(papers, subjects.names, tokens, translations, settings)
        evidence = find_evidence(cut, spellings).of_first(len(papers))
        about = _BY_TITLE_ALONE * subjects.by_first_name(evidence.in_title) * votes[:, numbers].sign()
        groups.append(_Group(numbers, papers, read_metadata(Corpus(tuple(papers))), cut, evidence, about))

    candidates = _candidates(groups, subjects, users, votes, citers)
    paths = tuple(map(order_path, candidates, _facts(users, works.metadata.years)))
    return ReadingPaths(paths[: len(terms.basic)], paths[len(terms.basic) :])


def _recommendations(works: PathWorks) -> Sparse:
    """Papers by works: each work's score in the paper's lists, summed with a weight for each list."""
    first, *others = (
        works.lists[name].matrix(works.citations.cites.shape[1]) * weight
        for name, weight in _LIST_WEIGHTS.items()
        if name in works.lists
    )
    return Sparse(sum(others, first))


def _outside(works: PathWorks, votes: Sparse) -> tuple[Ints, list[Paper]]:
    """The works outside the collection that some subject's papers point to most, and a library's surveys."""
    own = len(works.corpus)
    records: Sequence[OutsidePaper | Reference] = (*works.library, *works.citations.outside)
    # What only one paper cites is that paper's concern, and not yet the field's.
    is_known = column_counts(works.citations.cites) >= 2
    is_known[:own], is_known[own : own + len(works.library)] = False, True
    best = best_entries(scale_columns(votes, is_known), _OUTSIDE_WORKS)
    surveys = own + np.flatnonzero([paper.is_survey for paper in works.library])
    numbers = np.union1d(best.columns[best.filled], surveys)
    return numbers, [as_paper(records[number - own]) for number in numbers.tolist()]


def _candidates(
    groups: list[_Group], subjects: PathSubjects, users: Sparse, votes: Sparse, citers: Sparse
) -> Iterator[list[Candidate]]:
    """Each subject's, best first. Here the groups' works stand side by side as the columns."""
    numbers = np.concatenate([group.numbers for group in groups])
    years, cited, is_survey, is_offered = (
        np.concatenate([getattr(group.metadata, name) for group in groups])
        for name in ("years", "citations", "is_survey", "is_recommendable")
    )
    about, in_title, as_whole_title = (
        scale_columns(hstack(parts, format="csr"), is_offered)
        for parts in (
            [group.about for group in groups],
            [subjects.by_first_name(group.evidence.in_title) for group in groups],
            [subjects.by_first_name(group.evidence.as_whole_title) for group in groups],
        )
    )
    about = with_values(about, about.data * (about.data >= _LEAST_ABOUT))
    overviews = _overviews(scale_columns(as_whole_title, is_survey), about, users)
    about = Sparse(about.maximum(overviews * _LEAST_ABOUT))
    squares = about.power(2)
    scores = (
        scale_columns(squares, 1 + _OUTSIDE_CITATIONS * np.log1p(cited)) + squares * votes[:, numbers].log1p()
    )
    plain = with_values(about, about.data >= _PLAINLY_ABOUT)
    best = _shortlist(scores, overviews, scale_columns(plain, years))

    places = best.columns
    titles = _titles(groups, np.unique(places[best.filled]))
    columns = (
        numbers[places],
        years[places],
        best.scores,
        values_at(citers[:, numbers], places).astype(np.int32),
        places >= len(groups[0].numbers),
        values_at(overviews, places) > 0,
        (values_at(in_title, places) >= _HEART_OF_TITLE) & ~is_survey[places],
        values_at(plain, places) > 0,
    )
    for subject in range(len(places)):
        own = map(titles.__getitem__, best.row(subject))
        yield list(map(Candidate, *(column[subject].tolist() for column in columns), own))


def _overviews(surveys: Sparse, about: Sparse, users: Sparse) -> Sparse:
    """Subjects by works: a subject's own surveys, and those of a subject that most of its works are on.

    The latter must use its name, or they may never come to it.
    """
    on = about.sign()
    surveyed = scale_rows(on, np.diff(surveys.indptr) > 0)
    shared = scale_rows(on @ surveyed.T.tocsr(), 1 / np.maximum(on.sum(axis=1), 3))
    above = with_values(shared, shared.data > 0.5) @ surveys
    users = users.copy()
    users.resize(surveys.shape)
    return Sparse((surveys + above * users).sign())


def _shortlist(scores: Sparse, overviews: Sparse, years: Sparse) -> TopK:
    """Each subject's best works, with its best overview and the best of the last of its `years`."""
    last = best_entries(years, 1).scores[entry_rows(years), 0]
    kept = keep_largest(scores, _CANDIDATES)
    for some in (with_values(years, years.data == last), overviews):
        kept = Sparse(kept.maximum(keep_largest(Sparse(scores * some), 1)))
    return best_entries(kept, _CANDIDATES + 2)


def _titles(groups: list[_Group], places: Ints) -> dict[int, Title]:
    titles, first = {}, 0
    for group in groups:
        for place in places[(places >= first) & (places < first + len(group.papers))].tolist():
            key = spelling_key(group.papers[place - first].own_title)
            titles[place] = Title(key, _title_words(group.tokens, place - first))
        first += len(group.papers)
    return titles


def _title_words(tokens: Tokens, row: int) -> frozenset[str]:
    words = []
    for stream in (tokens.ja, tokens.en):
        field = row * len(stream.fields) + TITLE
        title = slice(stream.offsets[field], stream.offsets[field + 1])
        words += [
            stream.words[word]
            for word in stream.word[title][~stream.is_academic[title]].tolist()
            if word >= 0
        ]
    return frozenset(words)


def _facts(users: Sparse, years: Ints) -> Iterator[SubjectFacts]:
    recent = first_recent_year(years)
    for subject in range(users.shape[0]):
        own = years[row_of(users, subject)[0]]
        dated = np.sort(own[own > 0])
        early = int(dated[int(_EARLY_SHARE * len(dated))]) if len(dated) else 0
        yield SubjectFacts(early, recent, min(len(own), _VOTERS))

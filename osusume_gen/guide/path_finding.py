"""The stage that finds the works on each term and topic, and weighs them by the lists of the papers on it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import (
    Best,
    Ints,
    Sparse,
    best_entries,
    entry_rows,
    keep_largest,
    row_of,
    scale_columns,
    scale_rows,
    tally,
    values_at,
    values_in_cells,
    with_values,
)
from osusume_gen.guide.aboutness import aboutness, find_evidence
from osusume_gen.guide.guide import Guide
from osusume_gen.guide.outside_works import OutsidePaper, as_paper, in_rows, read_titles
from osusume_gen.guide.path_order import Candidate, Years, order_path
from osusume_gen.guide.paths import ReadingPaths
from osusume_gen.guide.subject_names import names_of_terms, spelling_table
from osusume_gen.guide.topics import NamedTopics
from osusume_gen.lexicon import Translations
from osusume_gen.papers import LANGUAGES, Citations, Corpus, Paper, Reference, spelling_key
from osusume_gen.rank import ListName
from osusume_gen.rank.candidates import first_recent_year
from osusume_gen.signals import Metadata, read_metadata
from osusume_gen.terms import Terms
from osusume_gen.text import TextSettings, Tokens

_LEAST_ABOUT = 0.45
_PASSING_VOTE = 0.15
"""What a paper's lists count for when it only uses the name."""
_LIST_WEIGHTS: dict[ListName, float] = {
    "introductory": 1.0,
    "foundational": 1.0,
    "latest": 0.1,
    "similar": 0.1,
}
_VOTERS = 200
_OUTSIDE_WORKS = 30
_CANDIDATES = 20
_BY_TITLE_ALONE = 0.8
_FURTHER_NAME = 0.8
_EARLY_SHARE = 0.1
_MISSED_USES = 5
"""A name is new if, at its later rate, the collection's earlier papers would have used it this often."""


@dataclass(frozen=True)
class Works:
    """All that a path may hold."""

    corpus: Corpus
    metadata: Metadata
    library: tuple[OutsidePaper, ...]
    citations: Citations
    lists: dict[ListName, Best]


def find_paths(
    works: Works,
    tokens: Tokens,
    translations: Translations,
    terms: Terms,
    neighbours: Best,
    guide: Guide,
    topics: NamedTopics,
    settings: TextSettings,
) -> ReadingPaths:
    names = [*names_of_terms(terms, guide.counterparts), *(name for own in topics.names for name in own)]
    subjects = _Subjects(len(terms.basic), topics)
    if not names:
        return ReadingPaths((), ((),) * len(topics.names))
    own, count = works.metadata, works.citations.cites.shape[1]
    evidence = find_evidence(tokens, {one: spelling_table(tokens[one], names) for one in LANGUAGES})
    about = subjects.of_papers(aboutness(evidence, own.has_abstract, neighbours))
    users = subjects.of_papers(evidence.in_title + evidence.in_text).sign()
    voters = keep_largest(about + _PASSING_VOTE * users, _VOTERS)
    votes = voters @ _recommendations(works.lists, count)
    citers = voters.sign() @ works.citations.cites

    outside, papers = _outside(works, votes + citers)
    about.resize((about.shape[0], count))
    whole = subjects.of_heads(evidence.as_whole_title)
    whole.resize(about.shape)
    years, is_survey, is_offered = np.zeros(count, np.int32), np.zeros(count, bool), np.zeros(count, bool)
    described = [(np.arange(len(own)), own)]
    if papers:
        titles = read_titles(papers, names, tokens, translations, settings)
        is_vouched = Sparse((votes + citers).sign())
        about += is_vouched * subjects.of_works(in_rows(titles.in_title, outside, count)) * _BY_TITLE_ALONE
        whole += subjects.of_heads(in_rows(titles.as_whole_title, outside, count))
        described.append((outside, read_metadata(Corpus(tuple(papers)))))
    for rows, metadata in described:
        years[rows], is_survey[rows] = metadata.years, metadata.is_survey
        is_offered[rows] = metadata.is_recommendable

    about = scale_columns(with_values(about, about.data * (about.data >= _LEAST_ABOUT)), is_offered)
    overviews = scale_columns(_overviews(scale_columns(whole, is_survey), about, users), is_offered)
    about = Sparse(about.maximum(overviews * _LEAST_ABOUT))
    cited = np.zeros(count)
    cited[: len(own)] = np.log1p(own.citations)
    weight = np.log1p(values_in_cells(votes + citers, about)) + 0.25 * cited[about.indices]
    scores = with_values(about, about.data**2 * (1 + weight))

    paper_of = dict(zip(outside.tolist(), papers, strict=True))
    shortlist = _shortlist(scores, overviews, years)
    columns = (
        shortlist.columns,
        years[shortlist.columns],
        shortlist.scores,
        values_at(citers, shortlist.columns).astype(np.int32),
        is_survey[shortlist.columns],
        values_at(overviews, shortlist.columns) > 0,
    )
    keys = {
        work: spelling_key((paper_of.get(work) or works.corpus.papers[work]).own_title)
        for work in np.unique(shortlist.columns[shortlist.filled]).tolist()
    }
    paths = []
    for subject, (size, span) in enumerate(zip(shortlist.sizes, _years(users, own.years), strict=True)):
        cells = zip(*(column[subject, :size].tolist() for column in columns), strict=True)
        paths.append(order_path([Candidate._make((*one, keys[one[0]])) for one in cells], span))
    return ReadingPaths(tuple(paths[: len(terms.basic)]), tuple(paths[len(terms.basic) :]))


class _Subjects:
    """The terms and then the topics. Each method turns works by names into subjects by works."""

    def __init__(self, terms: int, topics: NamedTopics) -> None:
        self._terms, self._members = terms, topics.members.T.tocsr()
        sizes = [1] * terms + [len(names) for names in topics.names]
        subject = np.repeat(np.arange(len(sizes)), sizes)
        place = np.arange(len(subject)) - np.searchsorted(subject, subject)
        self._places = [
            tally(subject[place == one], np.flatnonzero(place == one), (len(sizes), len(subject)))
            for one in range(max(sizes))
        ]

    def of_heads(self, by_name: Sparse) -> Sparse:
        """By their first names alone."""
        return Sparse(self._places[0] @ by_name.T.tocsr())

    def of_works(self, by_name: Sparse) -> Sparse:
        found = self.of_heads(by_name)
        for names in self._places[1:]:
            found = Sparse(found.maximum(_FURTHER_NAME * names @ by_name.T.tocsr()))
        return found

    def of_papers(self, by_name: Sparse) -> Sparse:
        """A topic keeps only its members."""
        found = self.of_works(by_name)
        of_topics = found[self._terms :]
        is_kept = np.ones(found.nnz, bool)
        is_kept[found.indptr[self._terms] :] = values_in_cells(self._members, of_topics) > 0
        return with_values(found, found.data * is_kept)


def _recommendations(lists: dict[ListName, Best], works: int) -> Sparse:
    """Papers by works."""
    first, *others = (
        lists[name].matrix(works) * weight for name, weight in _LIST_WEIGHTS.items() if name in lists
    )
    return Sparse(sum(others, first))


def _outside(works: Works, votes: Sparse) -> tuple[Ints, list[Paper]]:
    """The works outside the collection that some subject's papers point to most, and their numbers."""
    own = len(works.corpus)
    records: Sequence[OutsidePaper | Reference] = (*works.library, *works.citations.outside)
    # What only one paper cites is that paper's concern, and not yet the field's.
    is_known = np.asarray(works.citations.cites.sum(axis=0) >= 2)
    is_known[: own + len(works.library)] = True
    is_known[:own] = False
    best = best_entries(scale_columns(votes, is_known), _OUTSIDE_WORKS)
    numbers = np.unique(best.columns[best.filled])
    return numbers, [as_paper(records[number - own]) for number in numbers.tolist()]


def _overviews(surveys: Sparse, about: Sparse, users: Sparse) -> Sparse:
    """Subjects by works: a subject's own surveys, and those of the subject that most of its works are on.

    The latter must be among the papers that use its name, or they may never come to it.
    """
    on = about.sign()
    shared = scale_rows(on @ scale_rows(on, np.diff(surveys.indptr) > 0).T, 1 / np.maximum(on.sum(axis=1), 3))
    above = with_values(shared, shared.data > 0.5) @ surveys
    users = users.copy()
    users.resize(surveys.shape)
    return Sparse((surveys + above * users).sign())


def _shortlist(scores: Sparse, overviews: Sparse, years: Ints) -> Best:
    """Each subject's best works, with its best overview and the best of its last year."""
    rows = entry_rows(scores)
    last = np.zeros(scores.shape[0], np.int32)
    np.maximum.at(last, rows, years[scores.indices])
    newest = with_values(scores, scores.data * (years[scores.indices] == last[rows]))
    kept = keep_largest(scores, _CANDIDATES)
    for some in (newest, Sparse(scores * overviews)):
        kept = Sparse(kept.maximum(keep_largest(some, 1)))
    return best_entries(kept, _CANDIDATES + 2)


def _years(users: Sparse, years: Ints) -> list[Years]:
    everyone, recent, found = np.sort(years[years > 0]), first_recent_year(years), []
    for subject in range(users.shape[0]):
        own = np.sort(years[row_of(users, subject)[0]])
        own = own[own > 0]
        if not len(own):
            found.append(Years(0, 0, recent))
            continue
        before = int(np.searchsorted(everyone, own[0]))
        is_new = before * len(own) >= _MISSED_USES * (len(everyone) - before)
        found.append(Years(int(own[int(_EARLY_SHARE * len(own))]), int(own[0]) * is_new, recent))
    return found

"""The stage that gives each item a true reason, and each empty list a note."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from osusume_gen.arrays import Bools, Ints, Sparse, TopK, sparse_dots, with_values
from osusume_gen.explain.ranking import ExplainedList, Ranking, Reason
from osusume_gen.explain.shared_terms import SharedTermFinder, TermNamer
from osusume_gen.lexicon import Translations
from osusume_gen.rank import BAR, ListName, Lists, ListSettings, Pairs, PairTables
from osusume_gen.signals import CLEAR_ROLE, Signals
from osusume_gen.text import Tokens
from osusume_gen.weights import Weights, log_odds


class _Case(NamedTuple):
    """An item gets the reason of the first case that holds for it."""

    holds: Bools | bool
    kind: str
    number: Ints | int = 0
    terms: Ints | None = None
    """The shared concepts that it names, as `SharedTermFinder.shared` gives them."""


def explain_lists(
    lists: Lists,
    signals: Signals,
    tokens: Tokens,
    translations: Translations,
    relatedness: Weights,
    settings: ListSettings,
    *,
    jobs: int = 1,
) -> Ranking:
    """`relatedness` are the weights that say which papers are related."""
    namer = TermNamer(tokens, translations, signals.concepts, signals.subjects)
    explainer = _Explainer(PairTables(signals), namer, relatedness, lists.fell_back, jobs)
    explained = {name: explainer.explain(name, best) for name, best in lists.best.items()}
    return Ranking(tuple(dict.fromkeys(settings.names)), explained)


def related_citers(tables: PairTables, relatedness: Weights) -> Sparse:
    """A square matrix. Row i has a 1 for each voter of paper i that is close enough to be called related."""
    voters = tables.signals.likely_citations.voters
    if not voters.filled.any():
        return voters.matrix(len(voters.columns))
    pairs = Pairs(tables, np.arange(len(voters.columns)), voters.columns)
    return voters.matrix(len(voters.columns), expit(log_odds(relatedness, pairs)) >= BAR)


class _Explainer:
    def __init__(
        self, tables: PairTables, namer: TermNamer, relatedness: Weights, fell_back: Bools, jobs: int
    ) -> None:
        self._tables, self._namer, self._fell_back, self._jobs = tables, namer, fell_back, jobs
        self._signals, self._metadata = tables.signals, tables.signals.metadata
        self._related = related_citers(tables, relatedness)
        self._cited_by = tables.signals.citations.cites.T.tocsr()
        self._subjects = self._finder(tables.subjects)

    def explain(self, name: ListName, best: TopK) -> ExplainedList:
        papers = np.where(best.columns < len(self._metadata), best.columns, -1)
        cases = self._cases(name, best.columns, papers)
        case_of = np.select(
            [np.broadcast_to(case.holds, papers.shape) for case in cases], list(range(len(cases)))
        )
        numbers = np.choose(case_of, [case.number for case in cases])
        used, reason_of = np.unique(
            np.ravel_multi_index((case_of, numbers), (len(cases), numbers.max() + 1)), return_inverse=True
        )
        reasons = (
            self._reason(cases[case].kind, int(number))
            for case, number in zip(*divmod(used, numbers.max() + 1), strict=True)
        )
        terms = np.full((*papers.shape, 2, 2), -1, np.int32)
        for place, case in enumerate(cases):
            if case.terms is not None:
                terms[case_of == place] = case.terms[case_of == place]
        notes, holds = zip(*self._notes(name, best), strict=True)
        return ExplainedList(
            best=best,
            reasons=tuple(reasons),
            reason_of=reason_of.reshape(papers.shape).astype(np.int32),
            terms=self._namer.named(terms, papers),
            notes=notes,
            note_of=np.select(holds, list(range(len(notes))), -1).astype(np.int8),
        )

    def _reason(self, kind: str, number: int) -> Reason:
        return (
            Reason(kind, field=self._metadata.field_names[number])
            if kind == "field"
            else Reason(kind, number)
        )

    def _cases(self, name: ListName, works: Ints, papers: Ints) -> list[_Case]:
        metadata, subjects = self._metadata, self._signals.subjects
        terms = self._subjects.shared(papers)
        shares = _Case(True, "shares", terms=terms)
        pairs = Pairs(self._tables, np.arange(len(works)), works)
        match name:
            case "international":
                return [
                    shares._replace(holds=_any(terms)),
                    *self._by_citations(pairs, pairs["citation odds"] > 0),
                    _Case(True, "close"),
                ]
            case "latest":
                return [_Case(True, "year", metadata.years[papers], terms)]
            case "discovery":
                techniques = self._shared_in_role(subjects.techniques, self._tables.techniques, papers)
                terms = np.where(_any(techniques)[:, :, None, None], techniques, terms)
                if metadata.field_names:
                    fields = metadata.fields[papers]
                    return [
                        _Case(fields >= 0, "field", np.maximum(fields, 0), terms),
                        _Case(True, "topic", terms=terms),
                    ]
                return [_Case(True, "topic", terms=terms)]
            case "target":
                problems = self._shared_in_role(subjects.problems, self._tables.problems, papers)
                return [_Case(_any(problems), "target", terms=problems), shares]
            case "method":
                clear = self._shared_in_role(subjects.techniques, self._tables.techniques, papers)
                likely = self._finder(self._tables.techniques).shared(papers)
                return [_Case(_any(clear), "method", terms=clear), shares._replace(terms=likely)]
            case "introductory":
                return [
                    *self._by_citations(pairs, papers < 0),
                    _Case(metadata.is_survey[papers], "survey", terms=terms),
                    _Case(pairs["own reference"] > 0, "reference", terms=terms),
                    _Case(True, "earlier", terms=terms),
                ]
            case "foundational":
                is_earlier = (metadata.years[papers] > 0) & (metadata.years[papers] < metadata.years[:, None])
                return [
                    *self._by_citations(pairs, ~self._fell_back[:, None]),
                    _Case(metadata.citations[papers] > 0, "counted", metadata.citations[papers], terms),
                    _Case(is_earlier, "earlier", terms=terms),
                    shares,
                ]
        return [shares]

    def _shared_in_role(self, role: Sparse, weighted: Sparse, papers: Ints) -> Ints:
        """The shared concepts that clearly have the role in both papers."""
        clear = Sparse(weighted.multiply(with_values(role, role.data >= CLEAR_ROLE)))
        return self._finder(clear).shared(papers)

    def _finder(self, weights: Sparse) -> SharedTermFinder:
        return SharedTermFinder(weights, self._signals.concepts, self._signals.subjects.idf, self._jobs)

    def _related_citing(self, works: Ints) -> Ints:
        return sparse_dots(self._related, self._cited_by, works).astype(np.int32)

    def _by_citations(self, pairs: Pairs, among: Bools) -> list[_Case]:
        works, is_cited = pairs.partners, pairs["own reference"] > 0
        related, authors = self._related_citing(works), self._signals.standing.authors
        by_library = self._signals.citations.cites[self._metadata.own :].nnz > 0
        return [
            _Case(among & is_cited & (related > 0), "cited_here_too", related),
            _Case(among & is_cited, "cited_here"),
            _Case(among & (related > 0), "cited", related),
            _Case(among & (sparse_dots(authors, self._cited_by @ authors, works) > 0), "cited_by_authors"),
            _Case(
                among,
                "cited_around" if by_library else "cited_in_collection",
                self._tables.citation_counts[works],
            ),
        ]

    def _notes(self, name: ListName, best: TopK) -> Iterable[tuple[str, Bools]]:
        """Each note's name, and the papers for which it holds. A paper gets the first that holds."""
        metadata, is_empty = self._metadata, best.sizes == 0
        if name == "international":
            japanese, english = metadata.languages == 0, metadata.languages == 1
            yield "no_english", np.asarray(is_empty & japanese & ~english.any())
            yield "no_japanese", np.asarray(is_empty & english & ~japanese.any())
        if name == "latest":
            yield "no_years", np.asarray(is_empty & ~metadata.years.any())
        if name == "foundational" and self._fell_back.any():
            papers = np.where(self._fell_back[:, None], best.columns, -1)
            yield "by_counts", np.asarray(((metadata.citations[papers] > 0) & (papers >= 0)).any(axis=1))
            yield "by_standing", self._fell_back
        yield "no_text", is_empty & (metadata.languages < 0) & (self._signals.neighbours.sizes == 0)
        yield name, is_empty


def _any(terms: Ints) -> Bools:
    return np.asarray(terms[:, :, 0, 0] >= 0)

"""The last stage: the maintainer's word on lists, topics and paths. It is quick, so it is not cached."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from osusume_gen.analysis import Analysis
from osusume_gen.arrays import Ints
from osusume_gen.curate import Corrections
from osusume_gen.curate.own_paths import with_own_paths
from osusume_gen.curate.recommendations import (
    Removal,
    find_removals,
    pin_recommendations,
    remove_recommendations,
    removed_places,
)
from osusume_gen.curate.topic_names import rename_topics
from osusume_gen.curate.work_finder import WorkFinder
from osusume_gen.guide import ReadingPaths, Step
from osusume_gen.papers import Corpus, Paper, Reading
from osusume_gen.papers.finder import PaperFinder
from osusume_gen.papers.values import quoted
from osusume_gen.pipeline.library import outside_papers
from osusume_gen.signals import read_metadata


def correct_guidance(analysis: Analysis, corrections: Corrections, reading: Reading) -> Analysis:
    """Removals come first, so a work that is removed everywhere can still be pinned for one paper."""
    if not (corrections.pin or corrections.remove or corrections.topic or corrections.path):
        return analysis
    finder = WorkFinder(PaperFinder.of(analysis.corpus), reading, analysis.citations.outside)
    keys = [
        *(pin.recommend for pin in corrections.pin),
        *(removal.recommend for removal in corrections.remove),
        *(step.paper for path in corrections.path for step in path.noted_steps),
    ]
    if unranked := finder.take_in((outside.paper for outside in analysis.library), keys):
        analysis = _with_library_papers(analysis, unranked)
    removals = find_removals(corrections.remove, finder)
    for removal in removals:
        if not _is_offered(analysis, removal):
            where = f'in the list "{removal.entry.list}"' if removal.entry.list else "there"
            finder.report(removal.entry, f"{quoted(removal.entry.recommend)} is not recommended {where} now")
    analysis = _after_removals(analysis, removals)
    terms, counterparts = analysis.terms, analysis.guide.counterparts
    ranking = pin_recommendations(analysis.ranking, corrections.pin, finder, len(analysis.corpus))
    named_topics = rename_topics(analysis.named_topics, corrections.topic, terms, finder)
    paths = with_own_paths(analysis.paths, corrections.path, terms.basic, counterparts, finder)
    unmatched = (*analysis.unmatched, *finder.unmatched)
    return replace(analysis, ranking=ranking, named_topics=named_topics, paths=paths, unmatched=unmatched)


def _is_offered(analysis: Analysis, removal: Removal) -> bool:
    """Whether the removal has anything to take away. The reading list's suggestions follow citations too."""
    rows, work = slice(None) if removal.row is None else [removal.row], removal.work
    lists = [one.best for name, one in analysis.ranking.lists.items() if removal.covers(name)]
    if removal.covers("similar") and work < len(analysis.corpus):
        lists += [analysis.neighbours, analysis.ranking.similar_within]
        if analysis.citations.cites[rows][:, [work]].nnz:
            return True
    paths = (*analysis.paths.of_terms, *analysis.paths.of_topics) if removal.is_total else ()
    return any((best.columns[rows] == work).any() for best in lists) or any(
        step.work == work for steps in paths for step in steps
    )


def _after_removals(analysis: Analysis, removals: Sequence[Removal]) -> Analysis:
    """What leaves `similar` also leaves the neighbours. What leaves every list of every paper is offered nowhere."""
    if not removals:
        return analysis
    papers, neighbours = len(analysis.corpus), analysis.neighbours
    banned = {removal.work for removal in removals if removal.is_total}
    unlike = [removal.work for removal in removals if removal.row is None and removal.covers("similar")]
    is_recommendable = analysis.metadata.is_recommendable & ~np.isin(np.arange(papers), unlike)
    return replace(
        analysis,
        ranking=remove_recommendations(analysis.ranking, removals, papers),
        neighbours=neighbours.without(removed_places(neighbours, removals, "similar")),
        metadata=replace(analysis.metadata, is_recommendable=is_recommendable),
        paths=_each_path(analysis.paths, lambda steps: [step for step in steps if step.work not in banned]),
    )


def _with_library_papers(analysis: Analysis, papers: Sequence[Paper]) -> Analysis:
    """They follow the ranked ones, so the cited works' numbers all move up."""
    first_cited, corpus = len(analysis.corpus) + len(analysis.library), Corpus(tuple(papers))

    def moved(works: Ints) -> Ints:
        return np.where(works >= first_cited, works + len(papers), works)

    cites = analysis.citations.cites
    shape = cites.shape[0], cites.shape[1] + len(papers)
    lists = {
        name: replace(one, best=replace(one.best, columns=moved(one.best.columns)))
        for name, one in analysis.ranking.lists.items()
    }
    return replace(
        analysis,
        library=analysis.library + outside_papers(corpus, replace(read_metadata(corpus), own=0)),
        citations=replace(
            analysis.citations, cites=csr_array((cites.data, moved(cites.indices), cites.indptr), shape)
        ),
        ranking=replace(analysis.ranking, lists=lists),
        paths=_each_path(
            analysis.paths, lambda steps: [Step(int(moved(np.array(work))), part) for work, part in steps]
        ),
    )


def _each_path(paths: ReadingPaths, change: Callable[[Sequence[Step]], Sequence[Step]]) -> ReadingPaths:
    return replace(
        paths,
        of_terms=tuple(tuple(change(steps)) for steps in paths.of_terms),
        of_topics=tuple(tuple(change(steps)) for steps in paths.of_topics),
    )

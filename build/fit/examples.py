"""Labelled examples for each model: model-labelled phrases and pairs, and what the collections themselves state."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import numpy as np
from collection import Collection, Shelf, digest, read_table

from osusume_gen.arrays import Bools, Floats, Ints, column_counts, row_of
from osusume_gen.guide.keywords import KeywordTable, count_uses
from osusume_gen.papers import LANGUAGES, Corpus, resolve_citations, spelling_key
from osusume_gen.rank import Pairs
from osusume_gen.rank.lists import Rule
from osusume_gen.signals import cited_titles, place_cited_titles, read_metadata
from osusume_gen.signals.citations import CitationVotes
from osusume_gen.signals.phrase_roles import describe_phrases
from osusume_gen.text import TextSettings, tokenize
from osusume_gen.weights import Columns

LABELS = Path(__file__).with_name("labels")
_MOST_QUERIES = 400
Answers = dict[int, dict[int, float]]
"""For each row that is asked about, the gain of each right answer."""


@dataclass(frozen=True)
class Examples:
    """Queries by candidates."""

    name: str
    group: str
    columns: Columns
    labels: Floats
    filled: Bools
    ideal: Floats | None = None
    """Each query's best possible DCG@10. Such examples teach the order, and not the probability."""


def labelled_phrases(shelf: Shelf, letters: str) -> Iterator[Examples]:
    for (name, language), rows in groupby(
        read_table(LABELS / "phrases.tsv"), itemgetter("collection", "language")
    ):
        study = shelf[name].study
        stream = study.tokens[language]
        shared = np.flatnonzero(column_counts(stream.phrase_bag()) > 1)
        phrase_of = dict(zip(map(digest, stream.phrase_keys(shared)), shared, strict=True))
        known = {
            phrase_of[row["phrase"]]: row["label"] in letters for row in rows if row["phrase"] in phrase_of
        }
        columns = describe_phrases(stream, study.terms.termhood[language], study.space)
        yield _flat(
            shelf[name], {key: values[list(known)] for key, values in columns.items()}, list(known.values())
        )


def own_references(collection: Collection) -> Examples:
    study = collection.study
    cited = tokenize(cited_titles(study.citations), TextSettings())
    titles = place_cited_titles(cited, study.tokens, study.features)
    ballot = CitationVotes(
        study.citations, read_metadata(study.corpus), study.people, study.space, titles, study.neighbours, 1
    )
    return _flat(collection, *ballot.training_table())


def own_keywords(collection: Collection) -> Iterator[Examples]:
    study = collection.study
    counts = count_uses(study.tokens)
    for language in LANGUAGES:
        if study.tokens[language].has("keywords").any():
            table = KeywordTable(
                study.tokens,
                counts,
                language,
                study.translations,
                collection.roles[language],
                study.neighbours,
            )
            yield _flat(collection, *table.training_table())


def labelled_pairs(
    shelf: Shelf,
    gain: Callable[[str], float],
    admits: Callable[[Pairs], Bools] | None = None,
    *,
    outside: bool = False,
) -> Iterator[Examples]:
    """`gain` says how far a pair with these letters keeps the promise."""
    for name, rows in groupby(read_table(LABELS / "pairs.tsv"), itemgetter("collection")):
        collection = shelf[name]
        work_of = {mark: work for work, mark in enumerate(collection.work_digests)}
        width = len(work_of) if outside else len(collection.study.corpus)
        answers = {
            work_of[row["paper"]]: {
                work_of[work]: gain(letters)
                for work, letters in (item.split(":") for item in row["labels"].split())
                if work_of.get(work, width) < width
            }
            for row in rows
            if row["paper"] in work_of
        }
        partners = np.full((len(answers), max(map(len, answers.values()))), -1, np.int32)
        for place, works in enumerate(answers.values()):
            partners[place, : len(works)] = list(works)
        examples = _table(collection, answers, partners, admits)
        if examples.filled.any():
            yield examples


def ranked(
    collection: Collection, rule: Rule, answers: Answers, admits: Callable[[Pairs], Bools] | None = None
) -> Examples:
    """The list's own candidates, against known answers."""
    answers = dict(list(answers.items())[:: -(-len(answers) // _MOST_QUERIES)])
    partners = rule.candidates(collection.tables, collection.run.jobs)[list(answers)]
    table = _table(
        collection, answers, partners, lambda pairs: rule.admits(pairs) & (admits(pairs) if admits else True)
    )
    ideal = np.array([dcg(np.array(sorted(gains.values(), reverse=True))) for gains in answers.values()])
    return Examples(table.name, table.group, table.columns, table.labels, table.filled, ideal)


def dcg(gains: Floats) -> Floats:
    first = gains[..., :10]
    return (first / np.log2(np.arange(first.shape[-1]) + 2)).sum(axis=-1)


def sharing(corpus: Corpus, labels: Iterable[tuple[str, str]], least: int) -> Answers:
    """Papers are right for each other if they share so many labels."""
    holders, own = defaultdict(list), defaultdict(list)
    for paper_id, label in dict.fromkeys(labels):
        if paper_id in corpus.row_of:
            holders[label].append(corpus.row_of[paper_id])
            own[corpus.row_of[paper_id]].append(label)
    answers = {}
    for row, its_labels in own.items():
        shared = np.bincount([other for label in its_labels for other in holders[label]])
        if others := {int(other): 1.0 for other in np.flatnonzero(shared >= least) if other != row}:
            answers[row] = others
    return answers


def same_keywords(shelf: Shelf) -> Answers:
    papers = shelf.read("kaken.jsonl.gz")
    labels = ((paper.id, spelling_key(word)) for paper in papers for word in paper.keywords.get("ja", ()))
    return sharing(shelf["kaken-bare"].study.corpus, labels, 2)


def same_area(shelf: Shelf) -> Answers:
    return sharing(
        shelf["acl-areas"].study.corpus, map(itemgetter("id", "area"), shelf.gold("acl2023_areas.tsv")), 1
    )


def same_facet(shelf: Shelf, facet: str) -> Answers:
    row_of_id, answers = shelf["csfcube"].study.corpus.row_of, defaultdict(dict)
    for row in shelf.gold("csfcube.tsv"):
        if row["facet"] == facet:
            answers[row_of_id[row["query"]]][row_of_id[row["candidate"]]] = float(row["grade"]) / 3
    return answers


def read_first(shelf: Shelf) -> Answers:
    row_of_id = shelf["acl-tutorials"].study.corpus.row_of
    return {
        row_of_id[row["tutorial"]]: {
            row_of_id[paper]: 1.0 for paper in row["papers"].split() if paper in row_of_id
        }
        for row in shelf.gold("reading_lists.tsv")
    }


def cited_abroad(shelf: Shelf) -> Answers:
    journal, shown = shelf.read("jnlp.jsonl"), shelf["jnlp-abroad"].study.corpus.papers
    cites = resolve_citations(Corpus(journal + shown[len(journal) :])).cites[:, : len(shown)]
    cited: dict[int, Ints] = {
        row: row_of(cites, row)[0] for row in range(len(journal)) if not shown[row].references
    }
    abroad = {row: dict.fromkeys(works[works >= len(journal)].tolist(), 1.0) for row, works in cited.items()}
    return {row: works for row, works in abroad.items() if len(works) >= 3}


def other_halves(collection: Collection) -> Answers:
    rows = collection.study.corpus.row_of
    return {row: {rows[f"{paper} en"]: 1.0} for paper, row in rows.items() if f"{paper} en" in rows}


def _flat(collection: Collection, columns: dict[str, Floats], labels: Bools | list[bool]) -> Examples:
    table = {name: values[None] for name, values in columns.items()}
    return Examples(
        collection.name, collection.group, table, np.array([labels], float), np.ones((1, len(labels)), bool)
    )


def _table(
    collection: Collection, answers: Answers, partners: Ints, admits: Callable[[Pairs], Bools] | None
) -> Examples:
    pairs = Pairs(collection.tables, np.array(list(answers)), partners)
    labels = [
        [gains.get(work, 0) for work in works]
        for gains, works in zip(answers.values(), partners.tolist(), strict=True)
    ]
    filled = (partners >= 0) & (partners != pairs.rows[:, None]) & (admits(pairs) if admits else True)
    return Examples(collection.name, collection.group, pairs, np.array(labels), filled)

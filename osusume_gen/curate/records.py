"""Joining, changing and hiding papers that have been read."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from msgspec import structs

from osusume_gen.curate.corrections import Corrections
from osusume_gen.curate.fields import TEXT_FIELDS, changed, field_name
from osusume_gen.curate.keys import each_named
from osusume_gen.curate.record_entries import Change, Hide, Join
from osusume_gen.curate.venues import join_venues
from osusume_gen.errors import Problem
from osusume_gen.papers import Corpus, Paper, Reading, unify_labels
from osusume_gen.papers.citations import redirect_references
from osusume_gen.papers.combine import combine, with_remarks
from osusume_gen.papers.finder import PaperFinder
from osusume_gen.papers.merge import as_paper
from osusume_gen.papers.reading import Revision
from osusume_gen.papers.record import BadRecordError, Record
from osusume_gen.papers.values import quoted

_KEY_FIELDS = ("id", "title", "language", "year", "doi", "url", "citation_keys")


def correct_records(reading: Reading, corrections: Corrections, as_read: Corpus) -> Reading:
    """`as_read` is the collection before any records were kept apart."""
    if not any(
        (corrections.apart, corrections.join, corrections.hide, corrections.change, corrections.join_venues)
    ):
        return reading
    editor = _Editor(reading, corrections.change)
    for join in corrections.join:
        editor.join(join)
    for hide in corrections.hide:
        editor.hide(hide)
    editor.settle()
    for change in corrections.change:
        editor.change(change)
    papers, problems = join_venues(unify_labels(editor.kept(editor.papers)), corrections.join_venues)
    credits, hidden = reading.corpus.credits, editor.hidden_papers()
    return replace(
        reading,
        corpus=Corpus(papers, credits, editor.former()),
        overlap=replace(reading.overlap, copies=tuple(sorted({*reading.overlap.copies, *editor.outside}))),
        unmatched=tuple(
            sorted([*reading.unmatched, *editor.problems, *problems], key=lambda one: one.line or 0)
        ),
        revision=Revision(as_read, Corpus(editor.kept(editor.worded), credits), hidden),
    )


class _Editor:
    """Rows are those of the reading throughout. Keys are looked up as the papers were read, and then as changed."""

    def __init__(self, reading: Reading, changes: Iterable[Change]) -> None:
        self._read = reading.corpus.papers
        self._finder = _knowing_changes(self._read, changes)
        self._library = PaperFinder(reading.library.papers)
        self._owners = list(range(len(self._read)))
        self._joins: list[list[int]] = []
        self._hidden: set[int] = set()
        self.papers = list(self._read)
        self.worded = list(self._read)
        """With the changes to text alone."""
        self.outside: set[int] = set()
        """The library's rows that are hidden."""
        self.problems: list[Problem] = []

    def join(self, entry: Join) -> None:
        rows, failed = each_named(entry.papers, self._find)
        self.problems += (entry.problem(self._finder.fault(key)) for key in failed)
        if len(rows) > 1:
            self._joins.append(rows)
            self._owners = [rows[0] if owner in rows else owner for owner in self._owners]

    def hide(self, entry: Hide) -> None:
        """A key that has become ambiguous hides all its papers, or a new namesake would publish the hidden one."""
        finder, rows, hidden = self._finder, self._find(entry.paper), self._hidden
        if not rows and (outside := self._library.find(entry.paper)):
            finder, rows, hidden = self._library, outside, self.outside
        hidden.update(rows)
        if not rows:
            self.problems.append(entry.problem(f"nothing is hidden: {finder.fault(entry.paper)}"))
        elif len(rows) > 1 and not entry.all:
            cause = f"{quoted(entry.paper)} matches {len(rows):,} papers, and all are hidden"
            self.problems.append(
                entry.problem(f"{cause}; add all = true, or write one of {finder.named(rows)}")
            )

    def settle(self) -> None:
        """Carries out the joins. References follow a joined paper.

        Those to a hidden one go, or its title would show as a cited work.
        """
        targets = {
            row: None if owner in self._hidden else self._read[owner].id
            for row, owner in enumerate(self._owners)
            if owner != row or owner in self._hidden
        }
        self.papers = redirect_references(self.papers, targets)
        for rows in self._joins:
            self.papers[rows[0]] = _joined([self.papers[row] for row in rows])
        self.worded = self.papers.copy()

    def change(self, entry: Change) -> None:
        found = self._find(entry.paper)
        rows = [row for row in found if row not in self._hidden]
        if len(rows) > 1 or not found:
            self.problems.append(entry.problem(self._finder.fault(entry.paper)))
            return
        for row in rows:
            try:
                self.papers[row] = changed(self.papers[row], entry.fields)
            except BadRecordError as error:
                self.problems.append(entry.problem(str(error)))
            texts = {name: getattr(self.papers[row], name) for name in TEXT_FIELDS}
            self.worded[row] = structs.replace(self.worded[row], **texts)

    def kept(self, papers: Sequence[Paper]) -> tuple[Paper, ...]:
        return tuple(papers[row] for row in self._kept_rows())

    def hidden_papers(self) -> tuple[Paper, ...]:
        own = (paper for paper, owner in zip(self._read, self._owners, strict=True) if owner in self._hidden)
        return tuple(map(_keys_only, [*own, *(self._library.papers[row] for row in sorted(self.outside))]))

    def former(self) -> tuple[tuple[int, Paper], ...]:
        new_rows = {row: new for new, row in enumerate(self._kept_rows())}
        return tuple(
            (new_rows[owner], _keys_only(paper))
            for paper, owner in zip(self._read, self._owners, strict=True)
            if owner in new_rows and paper is not self.papers[owner]
            if _keys_only(paper) != _keys_only(self.papers[owner])
        )

    def _kept_rows(self) -> list[int]:
        return [row for row, owner in enumerate(self._owners) if owner == row and row not in self._hidden]

    def _find(self, key: str) -> tuple[int, ...]:
        return tuple(dict.fromkeys(self._owners[row] for row in self._finder.find(key)))


def _knowing_changes(papers: Sequence[Paper], changes: Iterable[Change]) -> PaperFinder:
    """The site shows a paper's new title or DOI, so a maintainer may well use that as its key."""
    finder = PaperFinder(papers)
    renamed: list[tuple[int, Paper]] = []
    for change in changes:
        if not set(map(field_name, change.fields)).isdisjoint(_KEY_FIELDS):
            with suppress(BadRecordError):
                renamed += ((row, changed(papers[row], change.fields)) for row in finder.find(change.paper))
    return PaperFinder(papers, renamed) if renamed else finder


def _keys_only(paper: Paper) -> Paper:
    return Paper(**{name: getattr(paper, name) for name in _KEY_FIELDS})


def _joined(papers: Sequence[Paper]) -> Paper:
    """An abstract that is withheld from one of them is withheld from all."""
    records = [Record(**structs.asdict(paper)) for paper in papers]
    for record in records[1:]:
        record.id = None
    if any(record.abstract_withheld for record in records):
        for record in (record for record in records if not record.abstract_withheld):
            record.abstract, record.sections = {}, ()
    joined = as_paper(with_remarks(combine(records), records), papers[0].id)
    references = tuple(cited for cited in joined.references if cited != joined.id)
    return structs.replace(joined, venue=papers[0].venue or joined.venue, references=references)

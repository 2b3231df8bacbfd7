"""From sources to one collection."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import TypeAlias

from msgspec.structs import asdict

from osusume_gen.errors import InputError, Problem
from osusume_gen.papers.bodies import attach_bodies, drop_private_bodies
from osusume_gen.papers.collector import collector_paused
from osusume_gen.papers.corpus import Corpus, Credit
from osusume_gen.papers.document import Findings
from osusume_gen.papers.grouping import Group, group_records
from osusume_gen.papers.labels import unify_labels
from osusume_gen.papers.library import LinkOnlyPapers, Overlap, find_overlap, given_places, title_key
from osusume_gen.papers.merge import Merge, in_reading_order, merge, merge_with_aliases
from osusume_gen.papers.misreadings import misreadings
from osusume_gen.papers.paper import Paper
from osusume_gen.papers.record import BodyRecord, Record
from osusume_gen.papers.source import Source, files_with_sources
from osusume_gen.papers.unpack import read_file
from osusume_gen.papers.withholding import withhold


@dataclass(frozen=True)
class FileReport:
    file: str
    read: int
    merged: int
    """Records that joined one read before them."""
    withheld: int
    """Records with an abstract or a body that is left out, since their paper's may not be published."""


@dataclass(frozen=True)
class Revision:
    """What lies behind a collection whose records were corrected."""

    as_read: Corpus
    worded: Corpus
    """The corrected collection, row for row, but with only the changes to its text."""
    hidden: tuple[Paper, ...]
    """Only their keys."""


Regroup: TypeAlias = Callable[[list[Group]], tuple[list[Group], list[Problem]]]


@dataclass(frozen=True)
class Reading:
    corpus: Corpus
    """Sorted by id."""
    training: tuple[Paper, ...] = ()
    files: tuple[FileReport, ...] = ()
    skipped: tuple[Problem, ...] = ()
    """What was passed over: bad records under `skip_bad`, other kinds of file, unknown columns and keys."""
    merges: tuple[Merge, ...] = ()
    library: LinkOnlyPapers = field(default_factory=LinkOnlyPapers)
    overlap: Overlap = field(default_factory=Overlap)
    unmatched: tuple[Problem, ...] = ()
    """The corrections to records that match nothing, or several things."""
    misreadings: tuple[Problem, ...] = ()
    """Signs that a file was not read as it was meant."""
    revision: Revision | None = None

    @property
    def hidden(self) -> tuple[Paper, ...]:
        return self.revision.hidden if self.revision else ()

    @property
    def library_size(self) -> int:
        """The link-only papers that the collection does not have itself."""
        return len(self.library) - len(self.overlap.copies)


def read_sources(sources: Sequence[Source], *, skip_bad: bool = False) -> Reading:
    around = read_library(library_files(sources), skip_bad)
    return replace(read_collection(sources, skip_bad, around), library=around.library)


def library_files(sources: Sequence[Source]) -> list[tuple[str, Source]]:
    if absent := [source.path for source in sources if not Path(source.path).exists()]:
        raise InputError(Problem(path, None, "no such file or folder") for path in absent)
    return [(str(path), source) for path, source in files_with_sources(sources) if source.link_only]


@collector_paused()
def read_library(files: Sequence[tuple[str, Source]], skip_bad: bool) -> Reading:
    """A reading of the link-only files alone. Its corpus is empty."""
    found = [read_file(Path(file), source) for file, source in files]
    _drop_deleted(found)
    groups, clashes = _group(found)
    withhold(groups)
    papers, merges, aliases = merge_with_aliases(groups)
    keys = tuple(tuple(map(title_key, paper.title.values())) for paper in papers)
    return Reading(
        Corpus(()),
        files=_reports(found, groups),
        skipped=_skipped(found, clashes, skip_bad),
        merges=tuple(replace(each, id=None) for each in merges),
        library=LinkOnlyPapers(papers, keys, aliases, given_places(groups)),
        misreadings=misreadings(found),
    )


@collector_paused()
def read_collection(
    sources: Sequence[Source], skip_bad: bool, around: Reading, regroup: Regroup | None = None
) -> Reading:
    """All but the library itself, which `around` has, and which the cache should not hold twice."""
    owners = files_with_sources(sources)
    found = [read_file(path, source) for path, source in owners if not source.link_only]
    _drop_deleted(found)
    public, clashes = _group([each for each in found if not each.source.training_only])
    unpublished, more_clashes = _group([each for each in found if each.source.training_only])
    # A flag in the library withholds the collection's copy too, so those few files are read again.
    flagged = {file.file for file in around.files if file.withheld}
    outside, _ = _group([read_file(path, source) for path, source in owners if str(path) in flagged])
    outside += (
        Group([Record(**asdict(paper))]) for paper in around.library.papers if paper.abstract_withheld
    )
    withhold(public + unpublished + outside)
    public, unmatched = regroup(public) if regroup else (public, [])
    papers, merges, aliases = merge_with_aliases(public)
    training, training_merges = merge(unpublished)
    papers, strays = attach_bodies(papers, found, aliases, chain(training, around.library.papers))
    overlap, shared_ids = find_overlap(around.library, papers, public, aliases)
    skipped = _skipped(found, clashes + more_clashes + strays + shared_ids, skip_bad) + around.skipped
    files = _reports(found, public + unpublished) + around.files
    if sources and not files:
        empty = [Problem(source.path, None, "holds no file of papers") for source in sources]
        raise InputError([problem for each in found for problem in each.problems] or [*skipped, *empty])
    merges += (*(replace(each, id=None) for each in training_merges), *around.merges)
    corpus = Corpus(unify_labels(papers), _credits(sources))
    return Reading(
        corpus,
        training,
        files,
        skipped,
        tuple(merges),
        overlap=overlap,
        unmatched=tuple(unmatched),
        misreadings=misreadings(found) + around.misreadings,
    )


def _skipped(found: Sequence[Findings], clashes: list[Problem], skip_bad: bool) -> tuple[Problem, ...]:
    problems = [problem for each in found for problem in each.problems] + clashes
    if problems and not skip_bad:
        raise InputError(problems)
    notes = [Problem(file, line, remark) for each in found for (file, remark), line in each.notes.items()]
    return (*problems, *notes)


def _reports(found: Sequence[Findings], groups: Sequence[Group]) -> tuple[FileReport, ...]:
    merged = (group for group in groups if group.grounds)
    absorbed = {id(record) for group in merged for record in in_reading_order(group.records)[1:]}
    return tuple(_report(each, absorbed) for each in found if each.recognised)


def _drop_deleted(found: Sequence[Findings]) -> None:
    """A repository's later reply withdraws what an earlier one gave, in whichever file."""
    deleted = dict(sorted(deletion for each in found for deletion in each.deletions))
    for each in found if deleted else ():
        kept = [
            record
            for record in each.records
            if record.foreign_id not in deleted or record.revised > deleted[record.foreign_id]
        ]
        if count := len(each.records) - len(kept):
            each.notes[each.file, f"records that the repository has since deleted ({count})"] = None
        each.records = kept


def _group(found: Sequence[Findings]) -> tuple[list[Group], list[Problem]]:
    for each in found:
        drop_private_bodies(each)
        if each.source.holds_rights:
            for record in each.records:
                _release(record)
    return group_records([record for each in found for record in each.records if record.title])


def _release(record: Record) -> None:
    record.abstract = record.restricted | record.abstract
    record.restricted, record.rights_held = {}, True


def _report(found: Findings, absorbed: set[int]) -> FileReport:
    merged = sum(id(record) in absorbed or isinstance(record, BodyRecord) for record in found.records)
    withheld = sum(1 for record in found.records if record.restricted or record.body_withheld)
    return FileReport(found.file, len(found.records), merged, withheld)


def _credits(sources: Sequence[Source]) -> tuple[Credit, ...]:
    """Those of training-only and link-only sources too: their licences may ask for it."""
    return tuple(sorted({credit for source in sources if (credit := source.attribution)}, key=repr))

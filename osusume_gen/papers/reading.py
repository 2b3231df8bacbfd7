"""From sources to one collection."""

import gzip
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from osusume_gen.errors import InputError, Problem
from osusume_gen.papers.corpus import Corpus
from osusume_gen.papers.document import Document
from osusume_gen.papers.formats import own
from osusume_gen.papers.merge import merge
from osusume_gen.papers.paper import Paper
from osusume_gen.papers.source import Source, files_with_sources


@dataclass(frozen=True)
class FileReport:
    file: str
    read: int
    merged: int
    """Records that joined one read before them."""
    withheld: int
    """Records with an abstract that is flagged as not for reuse, and so left out."""


@dataclass(frozen=True)
class Reading:
    corpus: Corpus
    """Sorted by id."""
    training: tuple[Paper, ...] = ()
    files: tuple[FileReport, ...] = ()
    skipped: tuple[Problem, ...] = ()
    """What was passed over: files of other kinds, unknown columns and keys, and bad records under `skip_bad`."""


def read_sources(sources: Sequence[Source], *, skip_bad: bool = False) -> Reading:
    documents = []
    for path, source in files_with_sources(sources):
        if ".jsonl" in path.suffixes:
            data = path.read_bytes()
            document = Document(str(path), gzip.decompress(data) if path.suffix == ".gz" else data, source)
            for number, line in enumerate(document.text.split("\n"), 1):
                if line.strip():
                    document.take(number, own.read, line)
            documents.append(document)
    public, training = (
        merge([record for each in documents if each.source.training_only == only for record in each.records])
        for only in (False, True)
    )
    problems = [problem for each in documents for problem in each.problems] + public.problems
    if problems and not skip_bad:
        raise InputError(problems)
    merged = Counter(record.file for record in public.absorbed + training.absorbed)
    files = tuple(FileReport(each.name, len(each.records), merged[each.name], 0) for each in documents)
    return Reading(Corpus(public.papers), training.papers, files, tuple(problems))

"""The maintainer's own papers, and what may be neither asked of a service nor kept of its answers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from osusume_gen.fetch.files import was_fetched
from osusume_gen.papers import Paper, Reading, Reference, Source, read_sources
from osusume_gen.papers.formats.fetched import FetchedEntry
from osusume_gen.papers.source import files_with_sources
from osusume_gen.papers.spelling import find_doi, spelling_key
from osusume_gen.papers.supplements import describes, title_keys, work_key

_WITHOUT_FLAGGED_ABSTRACTS = "published.jsonl"
"""Where `init` puts the papers of flagged files. An older project's has no `abstract_withheld` marks."""


class Collection:
    def __init__(self, reading: Reading, unmarked: Iterable[Paper] = ()) -> None:
        self.papers = reading.corpus.papers
        self.by_doi: defaultdict[str, list[Paper]] = defaultdict(list)
        for paper in self.papers:
            if paper.doi:
                self.by_doi[paper.doi.lower()].append(paper)
        self._own = _marks(self.papers)
        self._training_only = _marks(reading.training) - self._own
        everything = (*self.papers, *reading.training, *reading.library.papers)
        self._flagged = _marks([*unmarked, *(paper for paper in everything if paper.abstract_withheld)])

    def has(self, work: Paper) -> bool:
        """By its DOI, id or title, so that a preprint of a paper counts as that paper."""
        return not self._own.isdisjoint(_marks([work]))

    def is_training_only(self, cited: str | Reference) -> bool:
        title = cited.title if isinstance(cited, Reference) else None
        return not self._training_only.isdisjoint([work_key(cited), title and spelling_key(title)])

    def is_described_by(self, paper: Paper, fetched: Paper) -> bool:
        return describes(fetched, paper, doi_is_shared=len(self.by_doi[fetched.id]) > 1)

    def permitted(self, entry: FetchedEntry) -> FetchedEntry | None:
        """As much of an answer as may be written to a file that others will see."""
        paper = entry.paper
        marks = _marks([paper]) if paper else {entry.key}
        if entry.key not in self._own and not self._training_only.isdisjoint(marks):
            return None
        if not paper:
            return entry
        references = tuple(cited for cited in paper.references if not self.is_training_only(cited))
        abstract = paper.abstract if self._flagged.isdisjoint(marks) else {}
        return replace(entry, paper=replace(paper, references=references, abstract=abstract))


def read_collection(sources: Sequence[Source], skip_bad: bool) -> Collection:
    """Without anything that was fetched before, so that only the maintainer's own files decide what is asked."""
    sources = [source for source in sources if not was_fetched(Path(source.path))]
    reading = read_sources(sources, skip_bad=skip_bad)
    owners = dict(files_with_sources(sources))
    files = [Path(file.file) for file in reading.files]
    own = [replace(owners[file], path=str(file)) for file in files if not was_fetched(file)]
    if len(own) < len(files):
        reading = read_sources(own, skip_bad=skip_bad)
    stripped = [source for source in own if Path(source.path).name == _WITHOUT_FLAGGED_ABSTRACTS]
    papers = read_sources(stripped, skip_bad=True).corpus.papers
    has_marks = any(paper.abstract_withheld for paper in papers)
    return Collection(reading, () if has_marks else (paper for paper in papers if not paper.abstract))


def _marks(papers: Iterable[Paper]) -> set[str]:
    """Whatever a service's record of these papers may be known by."""
    return {
        mark.lower() if mark.startswith("10.") else mark
        for paper in papers
        for mark in (paper.doi, find_doi(paper.url or ""), work_key(paper.id), *title_keys(paper))
        if mark
    }

"""One run of `fetch enrich`: fill in the collection's papers, name what they cite, and gather a library."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from osusume_gen.fetch.answers import Answers, title_only
from osusume_gen.fetch.client import FetchError
from osusume_gen.fetch.collection import Collection
from osusume_gen.fetch.files import DETAILS, load_files, save_files
from osusume_gen.fetch.indexes import Index, Jalc, OpenAlexIndex
from osusume_gen.fetch.journal import HarvestPlan, Journal
from osusume_gen.fetch.surroundings import Surroundings
from osusume_gen.papers import Paper, Reference
from osusume_gen.papers.formats.fetched import FetchedEntry
from osusume_gen.papers.supplements import OPENALEX_WORK, Role
from osusume_gen.storage.atomic import beside, locked

LIBRARY_SIZE = 1000
_HELD_WHOLE = 5
"""So many times the library's size of cited works are held whole, to spare asking again for those chosen."""


@dataclass(frozen=True)
class Enrichment:
    dois: int
    found: int
    abstracts: int
    """How many papers had none, and now have one. So too for `references`."""
    references: int
    titles: int
    """How many cited works have a fetched title."""
    library: int
    unknown: list[str]
    mismatched: list[str]
    """The DOIs that belong to a work other than the paper that gives them."""


def enrich(
    collection: Collection,
    indexes: Sequence[Index],
    folder: Path,
    *,
    limit: int | None = None,
    full: bool = False,
    say: Callable[[str], None] = lambda _: None,
) -> Enrichment:
    """Writes or updates the files in `folder`. Where services disagree, the earlier of `indexes` wins."""
    journal = Journal(beside(folder / DETAILS, "fetch"))
    with locked(journal.path):
        details, library, earlier_limit = load_files(folder)
        # A paper that has left the collection must not come back through the library.
        details = [
            one for one in details if not (one.paper and one.role == "paper") or one.key in collection.by_doi
        ]
        if limit is None:
            limit = LIBRARY_SIZE if earlier_limit is None else earlier_limit
        plan, pages = journal.resume()
        if not plan or (full and plan != _plan(full=True)):
            plan, pages = _plan(full), []
        is_anew = plan == _plan(full=True)
        answers = Answers(collection, journal, plan, say)
        if is_anew:
            _check_services(details + library, indexes)
        else:
            answers.recall(details + library)
        if pages:
            say("Going on from where the last run stopped")
        answers.resume(pages)
        run = _Run(collection, answers, indexes)
        try:
            new_details, new_library = run.fetch(limit)
        except FetchError as error:
            resuming = " Run the same command again to go on from there." if journal.path.exists() else ""
            raise FetchError(f"{error}\nThe files in {folder} are unchanged.{resuming}") from None
        if is_anew and any(entry.paper for entry in details) and not any(one.paper for one in new_details):
            journal.remove()
            raise FetchError(f"the services now know no paper, so {folder} is kept; delete it to start anew")
        save_files(folder, new_details, new_library, limit)
        journal.remove()
    return run.outcome(new_details, new_library)


def _plan(full: bool) -> HarvestPlan:
    return HarvestPlan({"enrich": "everything" if full else "what is new"}, None)


def _check_services(earlier: Iterable[FetchedEntry], indexes: Sequence[Index]) -> None:
    used = {name for entry in earlier if entry.paper for name in entry.asked}
    if absent := sorted(used - {index.name for index in indexes}):
        raise FetchError(
            f"--full would drop all that {absent[0]} gave, as this run does not ask it"
            " (OpenAlex needs OPENALEX_API_KEY); to start anew without it, delete the files"
        )


@dataclass
class _Run:
    collection: Collection
    answers: Answers
    indexes: Sequence[Index]

    def fetch(self, limit: int) -> tuple[list[FetchedEntry], list[FetchedEntry]]:
        """The entries of the details, and those of the library."""
        self._ask_for_papers()
        ranked = [key for key, _ in self._citers().most_common()]
        likely = ranked[: _HELD_WHOLE * limit]
        self._ask_until_known([*self._untitled(), *likely], "cited", set(likely))
        around = Surroundings(self.answers, list(self._own_entries()), self._citers(), limit)
        for index in self.indexes:
            if isinstance(index, OpenAlexIndex):
                around.fetch_lists(index)
        chosen = around.choose()
        self._ask_until_known(chosen, "library")
        dois = self.collection.by_doi.keys()
        cited = [self.answers.get(key) for key in around.citers if key not in dois]
        details = [self._with_keys(self.answers.get(doi)) for doi in dois] + list(map(title_only, cited))
        linked = {*chosen, *(entry.key for entry in around.own)}
        library = [self._for_library(key, linked) for key in chosen if self.answers.knows(key, "library")]
        return [entry for entry in details if entry.asked], library + around.lists_asked()

    def outcome(self, details: Sequence[FetchedEntry], library: Sequence[FetchedEntry]) -> Enrichment:
        pairs = [(paper, work) for paper in self.collection.papers if (work := self._details(paper))]
        found = {work.id for _, work in pairs}
        missed = sorted(self.collection.by_doi.keys() - found)
        return Enrichment(
            dois=len(self.collection.by_doi),
            found=len(found),
            abstracts=sum(bool(work.abstract and not paper.abstract) for paper, work in pairs),
            references=sum(bool(work.references and not paper.references) for paper, work in pairs),
            titles=sum(entry.role == "cited" for entry in details),
            library=sum(bool(entry.paper) for entry in library),
            unknown=[doi for doi in missed if not self.answers.get(doi).paper],
            mismatched=[doi for doi in missed if self.answers.get(doi).paper],
        )

    def _ask_for_papers(self) -> None:
        """JaLC takes a request for each DOI. It is asked where Crossref fails, and for a paper's Japanese text."""
        for index in self.indexes:
            dois = (
                doi
                for doi, papers in self.collection.by_doi.items()
                if not isinstance(index, Jalc)
                or not self.answers.knows(doi, "paper")
                or any("ja" in paper.title for paper in papers)
            )
            self.answers.ask(index, dois, "paper")

    def _ask_until_known(self, keys: Sequence[str], role: Role, whole: Container[str] = ()) -> None:
        """The services that answer for the most works in a request go first."""
        for index in sorted(self.indexes, key=lambda index: -index.batch_size):
            self.answers.ask(index, (key for key in keys if not self.answers.knows(key, role)), role, whole)

    def _details(self, paper: Paper) -> Paper | None:
        work = self.answers.get(paper.doi.lower()).paper if paper.doi else None
        return work if work and self.collection.is_described_by(paper, work) else None

    def _own_entries(self) -> Iterator[FetchedEntry]:
        for paper in self.collection.papers:
            if work := self._details(paper):
                yield self.answers.get(work.id)
            elif paper.id.startswith(OPENALEX_WORK):
                yield FetchedEntry(paper.id, openalex_ids=(paper.id,))

    def _references(self, paper: Paper) -> Iterator[tuple[str, str | Reference]]:
        """Those that a service can be asked for, each after its key."""
        work = None if paper.references else self._details(paper)
        for cited in work.references if work else paper.references:
            if (key := self.answers.key(cited)) and not self.collection.is_training_only(key):
                yield key, cited

    def _citers(self) -> Counter[str]:
        ids = {paper.id for paper in self.collection.papers}
        keys = (key for paper in self.collection.papers for key in dict(self._references(paper)))
        return Counter(sorted(key for key in keys if key not in ids and key not in self.collection.by_doi))

    def _untitled(self) -> list[str]:
        """A service's reference is often a whole citation in place of a title, so only the maintainer's counts."""
        outside = self._citers()
        return [
            key
            for paper in self.collection.papers
            for key, cited in self._references(paper)
            if key in outside and not (paper.references and isinstance(cited, Reference) and cited.title)
        ]

    def _with_keys(self, entry: FetchedEntry) -> FetchedEntry:
        """A reference to a known work becomes its key, and takes that work's title when the file is read."""
        if not entry.paper:
            return entry

        def shortest(cited: str | Reference) -> str | Reference:
            key = self.answers.key(cited)
            return key if key and (key in self.collection.by_doi or self.answers.get(key).paper) else cited

        references = tuple(dict.fromkeys(map(shortest, entry.paper.references)))
        return replace(entry, paper=replace(entry.paper, references=references))

    def _for_library(self, key: str, linked: set[str]) -> FetchedEntry:
        """It keeps the references that lead into the collection or the library."""
        entry = self.answers.get(key)
        assert entry.paper
        references = tuple(sorted(linked.intersection(map(self.answers.key, entry.paper.references))))
        url = entry.paper.url or (None if entry.paper.doi else key)  # An OpenAlex id is also an address.
        return replace(entry, role="library", paper=replace(entry.paper, references=references, url=url))

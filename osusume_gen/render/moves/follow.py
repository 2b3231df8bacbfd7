"""From the earlier site's record and today's pages to the new record, and a way on from every old address.

Each way is worked out afresh and ends at one of today's pages, so there is never a chain or a loop.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

from osusume_gen.render.addresses import citations_address, topic_address, topic_listing_address
from osusume_gen.render.moves.authors import follow_authors
from osusume_gen.render.moves.papers import Successors
from osusume_gen.render.moves.record import AddressRecord, PaperEntry, TopicAddress
from osusume_gen.render.moves.shelves import follow_shelves
from osusume_gen.render.moves.terms import follow_terms
from osusume_gen.render.moves.topics import follow_topics
from osusume_gen.render.pages import Catalogue
from osusume_gen.render.pages.browse import shelf_page_address


@dataclass(frozen=True)
class Moves:
    record: AddressRecord
    redirects: dict[str, str]
    """From an address that has no page to the one page that it leads to."""
    departed: dict[str, list[int]]
    """For the address of a paper, the rows of those that had it before and are now elsewhere."""


class Follower:
    """It works in two steps, since the topics' numbers are needed before the pages can be planned."""

    def __init__(self, earlier: AddressRecord, catalogue: Catalogue) -> None:
        self._earlier, self._catalogue = earlier, catalogue
        self._successors = Successors(
            earlier.papers, catalogue.papers, catalogue.paper_addresses, catalogue.analysis.corpus.former
        )
        self._topics, self._topic_addresses = follow_topics(
            earlier, catalogue.subjects.topics, self._successors
        )
        self.topic_numbers = [entry.number for entry in self._topics]

    def moves(self, pages: Collection[str]) -> Moves:
        """`pages` are the addresses of today's pages."""
        earlier, catalogue, successors = self._earlier, self._catalogue, self._successors
        papers = self._paper_entries(pages)
        terms, term_leads = follow_terms(earlier.terms, catalogue, successors)
        authors, author_leads = follow_authors(earlier.authors, catalogue, successors)
        shelves, shelf_leads = follow_shelves(earlier.shelves, catalogue, successors)
        leads = term_leads | author_leads | shelf_leads | dict(_topic_leads(self._topic_addresses, pages))
        departed = _departed(papers)
        for address, rows in departed.items():
            if len(rows) == 1:
                leads[address] = papers[rows[0]].address
        leads |= _citation_leads(papers, pages)
        by_address = attrgetter("address")
        record = AddressRecord(
            papers=tuple(papers),
            terms=tuple(sorted(terms, key=by_address)),
            authors=tuple(sorted(authors, key=by_address)),
            topics=tuple(self._topics),
            topic_addresses=tuple(self._topic_addresses),
            shelves=tuple(sorted(shelves, key=by_address)),
        )
        return Moves(record, {old: new for old, new in leads.items() if old not in pages}, departed)

    def _paper_entries(self, pages: Collection[str]) -> list[PaperEntry]:
        addresses = self._catalogue.paper_addresses
        others = defaultdict[int, set[str]](set)
        for entry, row in zip(self._earlier.papers, self._successors.rows, strict=True):
            if row is not None and (entry.others or entry.address != addresses[row]):
                others[row] |= {entry.address, *entry.others} - {addresses[row]}
        for row, citations in enumerate(map(citations_address, addresses)):
            if citations in pages:
                others[row].add(citations)
        return [
            PaperEntry(address, marks, tuple(sorted(others.get(row, ()))))
            for row, (address, marks) in enumerate(zip(addresses, self._successors.marks, strict=True))
        ]


def _departed(papers: Sequence[PaperEntry]) -> dict[str, list[int]]:
    departed = defaultdict(list)
    for row, entry in enumerate(papers):
        for address in entry.others:
            if address.startswith("papers/"):
                departed[address].append(row)
    return dict(departed)


def _citation_leads(papers: Iterable[PaperEntry], pages: Collection[str]) -> dict[str, str]:
    leads = {}
    for entry in papers:
        for address in entry.others:
            if address.startswith("citations/"):
                own = citations_address(entry.address)
                leads[address] = own if own in pages else entry.address
    return leads


def _topic_leads(addresses: Iterable[TopicAddress], pages: Collection[str]) -> Iterator[tuple[str, str]]:
    for old in addresses:
        heir = listing = "topics.html"
        if old.leads_to:
            heir, listing = topic_address(old.leads_to), topic_listing_address(old.leads_to)
        yield topic_address(old.number), heir
        for number in range(1, old.pages + 1):
            address = shelf_page_address(topic_listing_address(old.number), number)
            yield address, listing if listing in pages else heir

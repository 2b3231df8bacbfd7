"""What search needs to know of the pages."""

from osusume_gen.arrays import row_of
from osusume_gen.papers import language_of
from osusume_gen.render.pages.catalogue import Catalogue
from osusume_gen.search import Label, Listing, Page, Searchable


def searchable(catalogue: Catalogue) -> Searchable:
    papers, basic = catalogue.papers, catalogue.analysis.terms.basic
    terms = [
        (Page(link.address, link.text, link.language, len(link.rows)), (term.text, *term.variants))
        for link, term in zip(catalogue.terms, basic, strict=True)
    ]
    authors = []
    for author in catalogue.authors:
        assert author.address is not None
        names = [name for _, name in sorted(author.names.items(), reverse=True)]
        authors.append(
            (
                Page(author.address, " / ".join(names), language_of(names[0]), len(author.rows)),
                author.spellings,
            )
        )
    listings = [
        Listing(papers[row], catalogue.paper_addresses[row], _field(catalogue, row))
        for row in catalogue.newest_first
    ]
    return Searchable(listings, terms, authors, catalogue.analysis.dictionary)


def _field(catalogue: Catalogue, row: int) -> Label:
    if catalogue.has_fields:
        return catalogue.papers[row].field
    topics, shares = row_of(catalogue.subjects.by_paper, row)
    return catalogue.subjects.topics[topics[shares.argmax()]].label if len(topics) else None

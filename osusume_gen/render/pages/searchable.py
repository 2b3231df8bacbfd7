"""What search needs to know of the pages."""

from osusume_gen.arrays import row_of
from osusume_gen.papers import language_of
from osusume_gen.render.pages.catalogue import Catalogue, Work
from osusume_gen.render.pages.meaning import meanings_of
from osusume_gen.render.pages.path import is_path
from osusume_gen.search import Label, ListedAuthor, ListedTerm, Listing, Searchable, SuggestedPage

NEAREST_PAPERS = 8


def searchable(catalogue: Catalogue) -> Searchable:
    terms = [_term(catalogue, number) for number in range(len(catalogue.terms))]
    number_of = {row: number for number, row in enumerate(catalogue.newest_first)}
    nearest = catalogue.analysis.ranking.similar_within.columns[:, :NEAREST_PAPERS].tolist()
    listings = [
        _listing(catalogue, row, [number_of[other] for other in nearest[row] if other in number_of])
        for row in catalogue.newest_first
    ]
    authors = []
    for number, author in enumerate(catalogue.authors):
        assert author.address is not None
        names = [name for _, name in sorted(author.names.items(), reverse=True)]
        page = SuggestedPage(
            author.address, " / ".join(names), language_of(names[0]), len(author.rows), number
        )
        authors.append(ListedAuthor(page, author.spellings, sorted(number_of[row] for row in author.rows)))
    analysis = catalogue.analysis
    return Searchable(listings, terms, authors, analysis.dictionary, analysis.related_words)


def _listing(catalogue: Catalogue, row: int, similar: list[int]) -> Listing:
    persons = (catalogue.people[person] for person in catalogue.analysis.people.bylines[row] if person >= 0)
    names = [name for person in persons for name in person.spellings]
    return Listing(
        catalogue.papers[row],
        catalogue.paper_addresses[row],
        _field(catalogue, row),
        names,
        similar,
        catalogue.works[row].is_retracted,
    )


def _field(catalogue: Catalogue, row: int) -> Label:
    if catalogue.has_fields:
        return catalogue.papers[row].field
    topics, shares = row_of(catalogue.subjects.by_paper, row)
    return catalogue.subjects.topics[topics[shares.argmax()]].label if len(topics) else None


def _term(catalogue: Catalogue, number: int) -> ListedTerm:
    link, term = catalogue.terms[number], catalogue.analysis.terms.basic[number]
    meanings = [
        {
            "text": each.meaning.text,
            "language": each.meaning.language,
            "origin": each.meaning.origin,
            "modelWritten": each.meaning.model_written,
            "source": each.source,
            "quoted": each.quoted and _work(each.quoted),
        }
        for each in meanings_of(catalogue, number)
    ]
    steps = catalogue.analysis.paths.of_terms[number]
    path = [_work(catalogue.works[work]) for work, _ in steps] if is_path(steps) else []
    page = SuggestedPage(link.address, link.text, link.language, len(link.rows), number)
    chosen = {"isChosen": True} if number in catalogue.analysis.paths.commentaries else {}
    return ListedTerm(page, (term.text, *term.variants), {"meanings": meanings, "path": path, **chosen})


def _work(work: Work) -> dict[str, object]:
    """Its keys are those of a result's record, so that one script shows the titles of both."""
    return {
        "title": work.paper.title if work.paper else {work.language: work.title},
        "language": work.language,
        "model_written": work.paper.model_written if work.paper else (),
        "year": work.year,
        "address": work.address,
    }

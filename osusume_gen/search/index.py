"""Writes the search index: postings, names, facets and records."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from osusume_gen.arrays import Floats
from osusume_gen.lexicon import Dictionary, RelatedWords
from osusume_gen.papers import Paper, spellings
from osusume_gen.search import rule
from osusume_gen.search.characters import character_tokens
from osusume_gen.search.facets import Label, facet
from osusume_gen.search.files import Files, ShardedTable
from osusume_gen.search.names import SuggestedPage, name_forms, name_table, related_table
from osusume_gen.search.occurrences import SearchTokens, occurrences
from osusume_gen.search.postings import FIELD_BOOSTS, LEVELS, PEAK_UNIT, Shard, length_norms, shards
from osusume_gen.search.records import record
from osusume_gen.search.words import word_tokens

SMALLEST_SHARD_BYTES = 2000
NAMES_IN_A_SHARD = 56
DOIS_IN_A_SHARD = 500
RELATED_IN_A_SHARD = 64


@dataclass(frozen=True)
class Listing:
    """A paper with what the site knows of it."""

    paper: Paper
    address: str
    field: Label
    author_spellings: Sequence[str] = ()
    """How any paper writes the names of this one's authors."""
    similar: Sequence[int] = ()
    """Its nearest papers, by their numbers in the index."""
    is_retracted: bool = False


@dataclass(frozen=True)
class ListedTerm:
    page: SuggestedPage
    spellings: Sequence[str]
    lesson: object
    """What is shown above the results of a query that names it."""


@dataclass(frozen=True)
class ListedAuthor:
    page: SuggestedPage
    spellings: Sequence[str]
    papers: Sequence[int]
    """By their numbers in the index."""


@dataclass(frozen=True)
class Searchable:
    listings: Sequence[Listing]
    """Newest first: a paper's place here is its number in the index, which sorts results by date."""
    terms: Sequence[ListedTerm]
    """Most essential first."""
    authors: Sequence[ListedAuthor]
    dictionary: Dictionary
    related_words: RelatedWords = field(default_factory=dict)


def write_search_index(searchable: Searchable, folder: Path, previous: Path | None = None) -> None:
    files = Files(folder, previous)
    listings, terms, authors = searchable.listings, searchable.terms, searchable.authors
    papers = [listing.paper for listing in listings]
    names = name_table(
        ((term.page, term.spellings) for term in terms),
        ((author.page, author.spellings) for author in authors),
        searchable.dictionary.values(),
    )
    related = related_table(searchable.related_words)
    dois = {rule.fold(paper.doi): number for number, paper in enumerate(papers) if paper.doi}
    files.write("terms", [term.page for term in terms])
    files.write(
        "facets",
        {
            "year": facet([paper.year for paper in papers]),
            "language": facet([paper.language for paper in papers]),
            "venue": facet([paper.venue for paper in papers]),
            "field": facet([listing.field for listing in listings]),
        },
    )
    numbered: dict[str, Sequence[object]] = {
        "records": [record(each.paper, each.address, each.similar, each.is_retracted) for each in listings],
        "lessons": [term.lesson for term in terms],
        "authors": [author.papers for author in authors],
    }
    files.finish(
        {
            "rule": rule.patterns(),
            "papers": len(papers),
            "peakUnit": PEAK_UNIT,
            "levels": LEVELS,
            "inFile": {name: files.write_numbered(name, values) for name, values in numbered.items()},
            "tables": {
                "names": files.write_sorted("names", names, NAMES_IN_A_SHARD),
                "related": files.write_sorted("related", related, RELATED_IN_A_SHARD),
                "dois": files.write_sorted("dois", dois, DOIS_IN_A_SHARD),
                **_write_postings(listings, files),
            },
        }
    )


def passages(listing: Listing) -> list[str]:
    """The paper's searchable text, a passage for each of FIELD_BOOSTS."""
    paper = listing.paper
    written = [name for author in paper.authors for name in spellings(author).values()]
    names: list[str] = []
    for name in dict.fromkeys([*written, *listing.author_spellings]):
        # Words match in any order; characters do not.
        names.extend(name_forms(name) if rule.has_unspaced(name) else [name])
    keywords = [keyword for keywords in paper.keywords.values() for keyword in keywords]
    join = rule.SEPARATOR.join
    # Short texts are quicker to fold together. Long ones are quicker apart, as English is often plain ASCII.
    return [
        join(map(_searched, paper.title.values())),
        _searched(join(keywords)),
        _searched(join(names)),
        join(map(_searched, paper.abstract.values())),
    ]


def _searched(text: str) -> str:
    return rule.close_up(rule.fold(text))


def _write_postings(listings: Sequence[Listing], files: Files) -> dict[str, ShardedTable]:
    texts = [passage for listing in listings for passage in passages(listing)]
    words, vocabulary = word_tokens(texts)
    characters = character_tokens(texts)
    del texts
    lengths = words.lengths + characters.lengths
    norms = length_norms(lengths)
    # Shards and the manifest's list of them both grow with the root of the index's size.
    size = max(SMALLEST_SHARD_BYTES, 2 * math.isqrt(int(lengths.sum())))
    batches = occurrences(characters, len(FIELD_BOOSTS))
    pairs = (shard for found in batches for shard in shards(found, norms, size))
    return {
        "words": files.write_table("words", _word_shards(words, norms, size, files)),
        "characters": files.write_table("characters", ((shard.terms, shard) for shard in pairs)),
        "vocabulary": files.write_sorted("vocabulary", vocabulary, 1),
    }


def _word_shards(
    words: SearchTokens, norms: Floats, size: int, files: Files
) -> Iterator[tuple[list[str], Shard]]:
    """Only a phrase in quotation marks needs the offsets of words, so each shard's go in a file of their own."""
    batches = occurrences(words, len(FIELD_BOOSTS))
    parts = (shard for found in batches for shard in shards(found, norms, size, offsets_apart=True))
    for number, shard in enumerate(parts):
        files.write(f"offsets-{number}", shard.offsets)
        yield shard.terms, replace(shard, offsets="")

"""The collection and its shortlist as one corpus, in which a reference to a library paper resolves to it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace
from rapidfuzz.distance import OSA

from osusume_gen.arrays import Ints
from osusume_gen.papers import Corpus, LinkOnlyPapers, Overlap, Paper, Reference, unify_labels
from osusume_gen.papers.library import title_key
from osusume_gen.papers.spelling import find_doi
from osusume_gen.signals.metadata import stated_fields

_TITLE_END = 12
_CROWD = 200


def widen(corpus: Corpus, library: LinkOnlyPapers, overlap: Overlap, nearest: Ints) -> Corpus:
    """The collection's papers come first. To the `nearest` rows are added those that citations lead to."""
    own, copies = corpus.papers, set(overlap.copies)
    chosen = {*nearest.tolist(), *_cited(own, library), *_citing(corpus, library, overlap)} - copies
    # A work that two papers cite may be recommended, and should then have its record.
    cited = _cited([library.papers[row] for row in sorted(chosen)], library)
    much_cited = {row for row, count in cited.items() if count > 1} - chosen - copies
    has_fields = bool(stated_fields(own))

    def in_library(cited: str) -> str:
        return overlap.ids.get(cited, cited)

    def from_collection(cited: str) -> str:
        return cited if cited in corpus.row_of else in_library(library.aliases.get(cited, cited))

    papers = [
        replace(
            paper,
            references=tuple(
                from_collection(one) if isinstance(one, str) else one for one in paper.references
            ),
        )
        for paper in own
    ]
    for row in sorted(chosen | much_cited):
        paper = library.papers[row]
        references = paper.references if row in chosen else ()
        papers.append(
            replace(
                paper,
                id=in_library(paper.id),
                field=paper.field if has_fields else None,
                references=tuple(in_library(one) if isinstance(one, str) else one for one in references),
            )
        )
    return Corpus(unify_labels(papers, settled=len(own)))


def _cited(papers: Sequence[Paper], library: LinkOnlyPapers) -> Counter[int]:
    """How often each row of the library may be what a reference means. `resolve_citations` decides later."""
    references = Counter(cited for paper in papers for cited in paper.references)
    names: Counter[str] = Counter()
    titles: Counter[str] = Counter()
    for cited, count in references.items():
        names.update(dict.fromkeys({library.aliases.get(name, name) for name in _names(cited)}, count))
        if isinstance(cited, Reference) and cited.title:
            titles[title_key(cited.title)] += count
    # A slip of one letter leaves one end of a title whole.
    by_end: dict[str, list[str]] = {}
    for title in titles:
        for end in _ends(title):
            by_end.setdefault(end, []).append(title)

    def citing_title(key: str) -> int:
        near = {title for end in _ends(key) for title in by_end.get(end, ())[:_CROWD]} | {key}
        return sum(titles[title] for title in near if OSA.distance(key, title, score_cutoff=1) <= 1)

    found: Counter[int] = Counter()
    for row, (paper, keys) in enumerate(
        zip(library.papers, library.title_keys, strict=True) if references else ()
    ):
        count = sum(names.get(name, 0) for name in {paper.id, (paper.doi or "").lower()})
        if count := count + (sum(map(citing_title, keys)) if titles else 0):
            found[row] = count
    return found


def _citing(corpus: Corpus, library: LinkOnlyPapers, overlap: Overlap) -> Iterator[int]:
    """The rows that cite the collection by an id or a DOI."""
    own = {*corpus.row_of, *overlap.ids, *(paper.doi.lower() for paper in corpus.papers if paper.doi)}
    for row, paper in enumerate(library.papers):
        if paper.references and any(name in own for cited in paper.references for name in _names(cited)):
            yield row


def _names(cited: str | Reference) -> Iterable[str]:
    if isinstance(cited, Reference):
        return [cited.doi.lower()] if cited.doi else []
    doi = find_doi(cited) if "10." in cited else None
    return [cited, doi.lower()] if doi else [cited]


def _ends(key: str) -> tuple[str, str]:
    return key[:_TITLE_END], key[-_TITLE_END:]

"""The cleaning that all foreign formats share: a reader finds the values, and this makes the record."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from osusume_gen.papers.author_lists import Author, read_byline
from osusume_gen.papers.categories import category_in_type, read_category
from osusume_gen.papers.details import (
    as_doi,
    first_address,
    link_address,
    local_path,
    read_number,
    read_pages,
)
from osusume_gen.papers.markup import tidy, without_copyright, without_markup
from osusume_gen.papers.paper import Reference, Section
from osusume_gen.papers.paper_types import THESES, read_type
from osusume_gen.papers.record import BadRecordError, Record, in_language_order
from osusume_gen.papers.spelling import find_doi, language_of
from osusume_gen.papers.tagged import (
    Tagged,
    keywords_by_language,
    language_code,
    settle_languages,
    texts_by_language,
)
from osusume_gen.papers.values import read_year


@dataclass(kw_only=True)
class Draft:
    """Values as a file gives them. Where there are several of a kind, the best comes first."""

    titles: Sequence[Tagged]
    subtitles: Sequence[Tagged] = ()
    abstracts: Sequence[Tagged] = ()
    restricted: Sequence[Tagged] = ()
    """Abstracts that are flagged as not for reuse."""
    keywords: Sequence[Tagged] = ()
    authors: Iterable[Author] = ()
    more_authors: bool = False
    venues: Sequence[Tagged] = ()
    volume: str | None = None
    issue: str | None = None
    pages: str | None = None
    """A range, or the first page, or an article's number."""
    last_page: str | None = None
    publishers: Sequence[Tagged] = ()
    language: str | None = None
    date: str | None = None
    id: str | None = None
    key: str | None = None
    """A citation key. It names no paper, unless it is a DOI."""
    doi: str | None = None
    url: str | None = None
    links: Iterable[tuple[str, str | None]] = ()
    """Each address after its kind."""
    links_may_be_files: bool = False
    """A maintainer wrote the links, so a path names a file for readers, and not a reference manager's copy."""
    type: str | None = None
    type_detail: str | None = None
    """A second field on the type, such as a thesis's degree."""
    field: str | None = None
    references: Iterable[str | Reference | None] = ()
    citations: int | None = None
    sections: tuple[Section, ...] = ()
    session: str | None = None
    award: str | None = None
    category: str | None = None
    """A heading of a lab's list, such as 「国内会議」."""
    extra: Mapping[str, str] | None = None
    """The file's other fields, by their names there."""

    def record(self, clean: Callable[[str], str] = without_markup) -> Record:
        """A format whose parser has dealt with the markup passes `tidy`, so that "<b>" in its text stays."""
        title = texts_by_language(self.titles, clean)
        if not title:
            raise BadRecordError("the record has no title")
        for language, subtitle in texts_by_language(self.subtitles, clean).items():
            main = language if language in title else next(iter(title))
            title[main] = _with_subtitle(title[main], subtitle)

        def clean_abstract(text: str) -> str:
            return without_copyright(clean(text))

        authors, more_authors = read_byline(self.authors, clean)
        record = Record(
            title=title,
            abstract=texts_by_language(self.abstracts, clean_abstract),
            restricted=texts_by_language(self.restricted, clean_abstract),
            keywords=keywords_by_language(self.keywords, clean),
            authors=authors,
            more_authors=bool(authors) and (more_authors or self.more_authors),
            language=language_code(self.language) if self.language else None,
            year=read_year(self.date) if self.date else None,
            foreign_id=tidy(self.id or "") or None,
            doi=tidy(self.doi or "") or None,
            url=first_address(tidy(self.url or "")),
            type=read_type(self.type or "", self.type_detail or ""),
            field=clean(self.field or "") or None,
            references=tuple(dict.fromkeys(filter(None, self.references))),
            citations=self.citations,
            sections=self.sections,
            citation_keys=(key,) if (key := tidy(self.key or "")) else (),
            session=clean(self.session or "") or None,
            award=clean(self.award or "") or None,
            category=read_category(self.category)
            or category_in_type(self.type_detail)
            or category_in_type(self.type),
            extra=_filled(self.extra) if self.extra else {},
        )
        settle_languages(record)
        self._add_publication(record, clean)
        self._add_links(record)
        return record

    def _add_publication(self, record: Record, clean: Callable[[str], str]) -> None:
        record.venue = _in_own_language(record, self.venues, clean)
        record.publisher = _in_own_language(record, self.publishers, clean)
        # Formats differ on whether a university or an institute is the venue or the publisher.
        if record.type in (*THESES, "report") and record.venue in (None, record.publisher):
            record.venue, record.publisher = record.publisher, None
        if self.volume:
            record.volume = read_number(clean(self.volume))
        if self.issue:
            record.issue = read_number(clean(self.issue))
        if self.pages or self.last_page:
            record.pages = read_pages(clean(self.pages or ""), clean(self.last_page or ""))

    def _add_links(self, record: Record) -> None:
        for kind, written in self.links:
            if not written:
                continue
            if address := link_address(written.strip()):
                record.links.setdefault(kind, address)
            elif self.links_may_be_files and (path := local_path(written.strip())):
                record.files.setdefault(kind, path)
        doi = as_doi(record.foreign_id or self.key or "")
        if doi and not find_doi(record.doi or ""):
            record.doi, record.doi_is_from_id = doi, True


def _filled(values: Mapping[str, str]) -> dict[str, str]:
    texts = {tidy(name): tidy(value) for name, value in values.items()}
    return {name: texts[name] for name in in_language_order(texts) if name and texts[name]}


def _in_own_language(record: Record, values: Sequence[Tagged], clean: Callable[[str], str]) -> str | None:
    if len(values) == 1:
        return clean(values[0][1]) or None
    texts = texts_by_language(values, clean)
    return texts.get(record.written_in) or next(iter(texts.values()), None)


def _with_subtitle(title: str, subtitle: str) -> str:
    if subtitle in title:
        return title
    if not subtitle[0].isalnum() or title[-1] in ":：?？!！":
        return f"{title} {subtitle}"
    return f"{title}{'：' if language_of(title) == 'ja' else ': '}{subtitle}"

"""Paper records: what they hold, and how files become them."""

from osusume_gen.papers.citations import Citations, resolve_citations
from osusume_gen.papers.copyright import without_copyright
from osusume_gen.papers.corpus import Corpus, Credit
from osusume_gen.papers.encodings import as_utf8
from osusume_gen.papers.formats.own import write_papers
from osusume_gen.papers.labels import unify_labels
from osusume_gen.papers.language_codes import language_name
from osusume_gen.papers.library import LinkOnlyPapers, Overlap
from osusume_gen.papers.merge import Merge
from osusume_gen.papers.paper import (
    LANGUAGES,
    OTHER_LANGUAGE,
    Language,
    LanguageCode,
    Name,
    Paper,
    Reference,
    Section,
    Texts,
    spellings,
)
from osusume_gen.papers.reading import FileReport, Reading, read_sources
from osusume_gen.papers.source import Source, source_files
from osusume_gen.papers.spelling import in_common_kanji, language_of, name_key, spelling_key
from osusume_gen.papers.third_languages import analysable, expected_language, written_language
from osusume_gen.papers.unpack import packed_as

__all__ = [
    "LANGUAGES",
    "OTHER_LANGUAGE",
    "Citations",
    "Corpus",
    "Credit",
    "FileReport",
    "Language",
    "LanguageCode",
    "LinkOnlyPapers",
    "Merge",
    "Name",
    "Overlap",
    "Paper",
    "Reading",
    "Reference",
    "Section",
    "Source",
    "Texts",
    "analysable",
    "as_utf8",
    "expected_language",
    "in_common_kanji",
    "language_name",
    "language_of",
    "name_key",
    "packed_as",
    "read_sources",
    "resolve_citations",
    "source_files",
    "spelling_key",
    "spellings",
    "unify_labels",
    "without_copyright",
    "write_papers",
    "written_language",
]

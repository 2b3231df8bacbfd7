"""Paper records: what they hold, and how files become them."""

from osusume_gen.papers.citations import Citations, resolve_citations
from osusume_gen.papers.corpus import Corpus, Credit
from osusume_gen.papers.formats.own import write_papers
from osusume_gen.papers.paper import LANGUAGES, OTHER_LANGUAGE, Language, Paper, Reference
from osusume_gen.papers.reading import FileReport, Reading, read_sources
from osusume_gen.papers.source import Source, source_files
from osusume_gen.papers.spelling import language_of
from osusume_gen.papers.unpack import packed_as

__all__ = [
    "LANGUAGES",
    "OTHER_LANGUAGE",
    "Citations",
    "Corpus",
    "Credit",
    "FileReport",
    "Language",
    "Paper",
    "Reading",
    "Reference",
    "Source",
    "language_of",
    "packed_as",
    "read_sources",
    "resolve_citations",
    "source_files",
    "write_papers",
]

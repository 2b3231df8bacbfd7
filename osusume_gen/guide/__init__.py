"""What a page tells a beginner about a paper or a term, besides the lists."""

from osusume_gen.guide.definitions import quote_definitions
from osusume_gen.guide.dictionary_meanings import dictionary_meanings
from osusume_gen.guide.glossary_meanings import glossary_meanings
from osusume_gen.guide.guide import Counterpart, StudyAids, make_guide
from osusume_gen.guide.keywords import estimate_keywords
from osusume_gen.guide.meanings import Meaning, Meanings, find_meanings
from osusume_gen.guide.paths import ReadingPaths, Step
from osusume_gen.guide.prerequisites import Prerequisites, find_prerequisites
from osusume_gen.guide.shared_meanings import shared_meanings

__all__ = [
    "Counterpart",
    "Meaning",
    "Meanings",
    "Prerequisites",
    "ReadingPaths",
    "Step",
    "StudyAids",
    "dictionary_meanings",
    "estimate_keywords",
    "find_meanings",
    "find_prerequisites",
    "glossary_meanings",
    "make_guide",
    "quote_definitions",
    "shared_meanings",
]

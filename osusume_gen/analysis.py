"""Everything that is known of a collection: the one input of the site and the export."""

from dataclasses import dataclass

from osusume_gen.arrays import TopK
from osusume_gen.errors import Problem
from osusume_gen.explain import Ranking
from osusume_gen.guide import Meanings, Prerequisites, ReadingPaths, StudyAids
from osusume_gen.guide.outside_works import OutsidePaper
from osusume_gen.guide.topics import NamedTopics
from osusume_gen.lexicon import Dictionary, RelatedWords
from osusume_gen.papers import Citations, Corpus, LanguageCode
from osusume_gen.people import People
from osusume_gen.signals import Metadata
from osusume_gen.terms import Terms
from osusume_gen.topics import TopicModel

__all__ = ["Analysis", "OutsidePaper"]


@dataclass(frozen=True)
class Analysis:
    corpus: Corpus
    people: People
    metadata: Metadata
    citations: Citations
    cited_languages: tuple[LanguageCode, ...]
    """The language of each title in `citations.outside`."""
    topics: TopicModel
    named_topics: NamedTopics
    terms: Terms
    dictionary: Dictionary
    related_words: RelatedWords
    guide: StudyAids
    ranking: Ranking
    meanings: Meanings
    prerequisites: Prerequisites
    paths: ReadingPaths
    neighbours: TopK
    """Each paper's nearest papers within the collection."""
    library: tuple[OutsidePaper, ...] = ()
    """Those that were ranked. As works, they are numbered after the collection's papers."""
    unmatched: tuple[Problem, ...] = ()
    """The corrections that the analysis could not apply, since they match nothing, or several things."""

"""The signals' values together: the one input of the ranking."""

from dataclasses import dataclass

from osusume_gen.arrays import TopK
from osusume_gen.papers import Citations
from osusume_gen.signals.citations import LikelyCitations
from osusume_gen.signals.concepts import Concepts
from osusume_gen.signals.metadata import Metadata
from osusume_gen.signals.space import Space
from osusume_gen.signals.standing import Standing
from osusume_gen.signals.subjects import Subjects
from osusume_gen.signals.views import Views


@dataclass(frozen=True)
class Signals:
    metadata: Metadata
    space: Space
    neighbours: TopK
    views: Views
    concepts: Concepts
    subjects: Subjects
    standing: Standing
    citations: Citations
    likely_citations: LikelyCitations

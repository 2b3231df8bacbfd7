"""The Python API.

>>> from osusume_gen.api import analyse, read_papers
>>> papers = read_papers("papers.bib")
>>> library = analyse(papers)
>>> library.lists(papers[0].id)["similar"]
"""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from osusume_gen.actions.analyse import analyse_reading, read_project, start_run
from osusume_gen.actions.read import corrected, corrections_of
from osusume_gen.analysis import Analysis
from osusume_gen.config import Project, Settings, open_project
from osusume_gen.errors import OsusumeError
from osusume_gen.guide import Meaning
from osusume_gen.guide.paths import Part
from osusume_gen.output.export import ExportedLists, Recommendation
from osusume_gen.papers import Corpus, Language, Paper, Reading, unify_labels
from osusume_gen.rank import ListName
from osusume_gen.render import SiteSettings
from osusume_gen.run import Run
from osusume_gen.terms import Term
from osusume_gen.topics import DISTANCES, DistanceName

__all__ = [
    "BasicTerm",
    "Library",
    "OsusumeError",
    "Paper",
    "Recommendation",
    "Settings",
    "analyse",
    "read_papers",
]


@dataclass(frozen=True)
class BasicTerm(Term):
    """A term with all that its page teaches."""

    meanings: tuple[Meaning, ...]
    prerequisites: tuple[int, ...]
    """Places in `Library.terms`, the first to learn first."""
    reading_path: tuple[tuple[Part, Recommendation], ...]


class Library:
    """An analysed collection. An id that it does not have raises KeyError."""

    def __init__(self, analysis: Analysis, site: SiteSettings) -> None:
        self.analysis = analysis
        self.papers: tuple[Paper, ...] = analysis.corpus.papers
        self._row_of = analysis.corpus.row_of
        self._lists = ExportedLists(analysis, site)
        self.terms = tuple(
            BasicTerm(
                **vars(term),
                meanings=analysis.meanings.of_terms[number],
                prerequisites=analysis.prerequisites.of_terms[number],
                reading_path=self._path_of_term(number),
            )
            for number, term in enumerate(analysis.terms.basic)
        )
        self.courses = {
            course.name: self._lists.path(course.steps, course.commentary)
            for course in analysis.paths.courses
        }

    def lists(self, paper_id: str) -> dict[ListName, list[Recommendation]]:
        return self._lists.items(self._row_of[paper_id])

    def notes(self, paper_id: str) -> dict[ListName, str]:
        """Why a list is empty or fell back."""
        return self._lists.notes(self._row_of[paper_id])

    def keywords(self, paper_id: str, language: Language) -> list[str]:
        return self.analysis.guide.keywords(self._row_of[paper_id], language)

    def topic_distances(self, paper_id: str, distance: DistanceName = "kl") -> dict[str, float]:
        """How far each other paper's topic mixture is from this paper's, by id, nearest first.

        "kl" is KL(this paper || the other), which is not symmetric. The others are "cosine" and "euclidean".
        """
        if distance not in DISTANCES:
            raise OsusumeError(f"there is no distance {distance!r}; choose one of {', '.join(DISTANCES)}")
        row, theta = self._row_of[paper_id], self.analysis.topics.theta
        distances = DISTANCES[distance](theta[row], theta)
        order = distances.argsort(kind="stable").tolist()
        return {self.papers[other].id: float(distances[other]) for other in order if other != row}

    def _path_of_term(self, number: int) -> tuple[tuple[Part, Recommendation], ...]:
        steps = self.analysis.paths.of_terms[number]
        works = self._lists.path(steps, self.analysis.paths.commentaries.get(number))
        return tuple((step.part, work) for step, work in zip(steps, works, strict=True))


def read_papers(*sources: str | Path) -> tuple[Paper, ...]:
    """The merged papers of files, folders or a project."""
    return read_project(open_project(sources), Run()).corpus.papers


def analyse(
    papers: Iterable[Paper] | str | Path, settings: Settings | None = None, *, jobs: int | None = None
) -> Library:
    """Analyses papers, or a source. `settings` take the place of a project's own. Nothing is written."""
    named = open_project([papers]) if isinstance(papers, str | Path) else Project(Settings())
    # Other settings must not bring back a paper that the project hides.
    corrections = (settings and settings.corrections) or named.settings.corrections
    kept = {"sources": named.settings.sources, "corrections": corrections}
    project = Project(settings).changed(kept) if settings else named
    run = start_run(project, jobs=jobs, cache=False)
    reading = (
        read_project(project, run) if isinstance(papers, str | Path) else _reading_of(papers, project, run)
    )
    analysis = analyse_reading(reading, project, run)
    return Library(analysis, project.settings.site)


def _reading_of(papers: Iterable[Paper], project: Project, run: Run) -> Reading:
    corpus = Corpus(unify_labels(tuple(papers)))
    if not corpus.papers or len(corpus.row_of) < len(corpus):
        raise OsusumeError("give at least one paper, and each id only once")
    return corrected(Reading(corpus), project, corrections_of(project), corpus, run)

"""The maintainer's own reading paths, for terms and for courses."""

from collections.abc import Sequence
from dataclasses import replace

from osusume_gen.curate.guidance_entries import ReadingPath
from osusume_gen.curate.work_finder import WorkFinder
from osusume_gen.guide import Counterpart, ReadingPaths, Step
from osusume_gen.guide.paths import Commentary, Course, OwnText
from osusume_gen.hints import did_you_mean
from osusume_gen.papers.values import quoted
from osusume_gen.terms import Term
from osusume_gen.terms.spellings import TermsBySpelling


def with_own_paths(
    paths: ReadingPaths,
    entries: Sequence[ReadingPath],
    terms: Sequence[Term],
    counterparts: Sequence[Counterpart | None],
    finder: WorkFinder,
) -> ReadingPaths:
    """A term's path is also its translation's, unless that has one of its own."""
    own: dict[int, tuple[tuple[Step, ...], Commentary]] = {}
    courses: dict[str, Course] = {}
    term_finder = TermsBySpelling(terms if entries else ())
    for entry in entries:
        steps, commentary = _path(entry, finder)
        if entry.course and entry.address:
            if entry.address in courses:
                finder.report(
                    entry, f"an earlier course has the address {entry.address!r}, so this has no page"
                )
            else:
                # The page stays even with no step left, since a syllabus may link to it.
                courses[entry.address] = Course(entry.address, entry.course, steps, commentary)
        elif (term := term_finder.find(entry.term or "")) is None:
            finder.report(entry, _no_term(entry.term or "", terms))
        elif term in own:
            finder.report(entry, f"{quoted(terms[term].text)} has an earlier path, which is kept")
        elif steps:
            own[term] = steps, commentary
    for term, path in list(own.items()):
        if (counterpart := counterparts[term]) and counterpart.term is not None:
            own.setdefault(counterpart.term, path)
    return replace(
        paths,
        of_terms=tuple(own[term][0] if term in own else steps for term, steps in enumerate(paths.of_terms)),
        commentaries={term: commentary for term, (_, commentary) in own.items()},
        courses=tuple(courses.values()),
    )


def _path(entry: ReadingPath, finder: WorkFinder) -> tuple[tuple[Step, ...], Commentary]:
    """Without the steps that match nothing."""
    notes: dict[int, OwnText] = {}
    for step in entry.noted_steps:
        if (work := finder.work(step.paper, entry)) in notes:
            finder.report(
                entry, f"{quoted(step.paper)} is an earlier step of this path too, and is shown once"
            )
        elif work is not None:
            notes[work] = step.note
    return tuple(Step(work, "chosen") for work in notes), Commentary(
        entry.introduction, tuple(notes.values())
    )


def _no_term(word: str, terms: Sequence[Term]) -> str:
    advice = did_you_mean(word, (term.text for term in terms)) or "; make the path a course to give it a page"
    return f"no basic term is spelt {quoted(word)}{advice}"

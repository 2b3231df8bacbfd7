"""A page for each course whose reading path the maintainer wrote."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from osusume_gen.guide.paths import Course
from osusume_gen.render.pages.catalogue import Catalogue
from osusume_gen.render.pages.path import Readings, readings
from osusume_gen.render.pages.plan import Planned
from osusume_gen.render.wording import Wording, in_both


class CourseLink(NamedTuple):
    title: Wording
    address: str
    steps: int


@dataclass(frozen=True)
class CoursePage:
    course: CourseLink
    readings: Readings
    others: list[CourseLink]


def course_links(catalogue: Catalogue) -> list[CourseLink]:
    """In the maintainer's order."""
    return list(map(_link, catalogue.analysis.paths.courses))


def course_pages(catalogue: Catalogue) -> Iterator[Planned]:
    for course in catalogue.analysis.paths.courses:
        yield Planned(_link(course).address, "course", partial(_course_page, catalogue, course))


def _link(course: Course) -> CourseLink:
    return CourseLink(in_both(course.title), f"browse/course-{course.name}.html", len(course.steps))


def _course_page(catalogue: Catalogue, course: Course) -> CoursePage:
    link = _link(course)
    others = [other for other in course_links(catalogue) if other != link]
    return CoursePage(link, readings(catalogue, course.steps, course.commentary), others)

"""The errors that a user can mend. Anything else that is raised is a bug."""

from collections.abc import Iterable
from dataclasses import dataclass


class OsusumeError(Exception):
    """Its message is shown to the user as it is, with no traceback."""


@dataclass(frozen=True)
class Problem:
    file: str
    line: int | None
    cause: str

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.cause}"


class InputError(OsusumeError):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(map(str, self.problems)))

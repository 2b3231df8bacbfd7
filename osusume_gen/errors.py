"""The errors that a user can mend. Anything else that is raised is a bug."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

_MOST_LINES_ALIKE = 10
_MOST_FILES_ALIKE = 40
_MOST_SHOWN = 60
_PARTICULARS = re.compile(r"""'.*'|".*"|「.*」|\d+""")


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
        super().__init__("\n".join(abridged(self.problems)))

    def __reduce__(self) -> tuple[object, ...]:
        """Lets a worker process send the error back."""
        return InputError, (self.problems,)


def abridged(problems: Iterable[Problem]) -> Iterator[str]:
    """The first few problems of each kind, so that a repeated one hides no other, then a count of the rest."""
    shown: Counter[str] = Counter()
    left_out: Counter[str] = Counter()
    for problem in problems:
        kind = _PARTICULARS.sub("", problem.cause)
        most = _MOST_FILES_ALIKE if problem.line is None else _MOST_LINES_ALIKE
        if shown[kind] < most and shown.total() < _MOST_SHOWN:
            shown[kind] += 1
            yield str(problem)
        else:
            left_out[problem.file] += 1
    if len(left_out) == 1:
        yield f"... and {left_out.total():,} more in {next(iter(left_out))}"
    elif len(left_out) == left_out.total() > 0:
        yield f"... and {len(left_out):,} more files"
    elif left_out:
        yield f"... and {left_out.total():,} more in {len(left_out):,} files"

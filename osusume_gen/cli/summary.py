"""The closing summary."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.filesize import decimal

from osusume_gen.errors import abridged
from osusume_gen.papers import LANGUAGES, Reading

if TYPE_CHECKING:  # `import` shows its reading too, and should not wait for the analysis to load.
    from osusume_gen.actions.report import Report

_MOST_FILES = 40
"""Past this many, files are summed up. The report has them all."""
_MOST_MERGES = 20
_PLACES_A_MERGE = 4


def reading_lines(reading: "Reading | Report") -> Iterator[str]:
    """Each file's records, the merges, and what was skipped."""
    rows = [(file.read, file.merged, file.withheld, file.file) for file in reading.files]
    if len(rows) > _MOST_FILES:
        rows, rest = rows[: _MOST_FILES - 1], rows[_MOST_FILES - 1 :]
        read, merged, withheld, _ = zip(*rest, strict=True)
        rows.append((sum(read), sum(merged), sum(withheld), f"{len(rest):,} more files"))
    yield f"{'Read':>9}{'Merged':>9}{'Withheld':>10}  File"
    yield from (f"{read:>9,}{merged:>9,}{withheld:>10,}  {file}" for read, merged, withheld, file in rows)
    for merge in reading.merges[:_MOST_MERGES]:
        places = " + ".join(merge.records[:_PLACES_A_MERGE]) + " + …" * (len(merge.records) > _PLACES_A_MERGE)
        yield f"Merged: {places}: {'; '.join(merge.grounds)}"
    if (more := len(reading.merges) - _MOST_MERGES) > 0:
        yield f"Merged: {_counted(more, 'more paper')}; `build --report FILE` names them all"
    yield from (f"Skipped: {line}" for line in abridged(reading.skipped))
    if hidden := len(reading.hidden) if isinstance(reading, Reading) else reading.hidden_papers:
        yield f"Hidden by corrections: {_counted(hidden, 'paper')}"
    yield from (f"Warning: {line}" for line in abridged(reading.misreadings))
    yield from (f"Correction: {problem}" for problem in reading.unmatched)


def summary_lines(report: "Report", out: object) -> Iterator[str]:
    for block in (reading_lines(report), _collection(report), _lists(report)):
        if lines := list(block):
            yield from ["", *lines]
    yield ""
    yield from (f"Warning: {warning}" for warning in report.warnings)
    yield from (f"Tip: {tip}" for tip in report.tips)
    yield _outcome(report, out)


def _collection(report: "Report") -> Iterator[str]:
    training = f", and {report.training_papers:,} for training only" if report.training_papers else ""
    yield f"{_counted(report.papers, 'paper')}{training}; {_counted(report.topics, 'topic')}"
    if report.library_papers:
        yield f"{_counted(report.library_papers, 'more paper')} in the library, for links only"
    yield _row("", ["Japanese", "English"])
    yield _row("written in", [f"{report.languages[language]:,}" for language in LANGUAGES])
    for name in dict.fromkeys(key.partition(".")[0] for key in report.fields if "." in key):
        yield _row(name, [f"{report.fields[f'{name}.{language}']:,}" for language in LANGUAGES])
    if report.terms:
        yield _row("basic terms", [f"{report.terms.get(language, 0):,}" for language in LANGUAGES])
    yield "  with " + ", ".join(
        f"{name} {count:,}" for name, count in report.fields.items() if "." not in name
    )


def _lists(report: "Report") -> Iterator[str]:
    columns = 4 if report.library_papers else 3
    if report.lists:
        yield _row("List", ["Mean size", "Full", "Empty", "Outside"][:columns])
    for name, fill in report.lists.items():
        cells = [
            f"{fill.items / report.papers:.1f}",
            f"{fill.full:,}",
            f"{fill.empty:,}",
            f"{fill.outside / max(fill.items, 1):.0%}",
        ]
        yield _row(name, cells[:columns])


def _outcome(report: "Report", out: object) -> str:
    size = f"{_counted(report.output.files, 'file')}, {decimal(report.output.bytes)}"
    zipped = f" ({decimal(report.zip_bytes)} zipped)" if report.zip_bytes else ""
    return f"{'Up to date:' if report.unchanged else 'Wrote'} {out}  {size}{zipped}"


def _row(label: str, cells: Sequence[str]) -> str:
    return f"  {label:<14}" + "".join(f"{cell:>10}" for cell in cells)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"

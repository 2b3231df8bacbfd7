"""What a change costs beside a cold build, and what each of the three interfaces costs."""

import shutil
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from statistics import median

import tomli_w
from featured import add_features
from input_files import write_jsonl
from measure import OURS, print_header, print_row, seconds, seconds_and_peak
from samples import Record, resized

_BUILD = ("build", ".", "--out", "site")
_SETTINGS = 'sources = ["papers.jsonl"]\n'
_API = "from osusume_gen.api import analyse; analyse('.')"
_LIBRARY = 1300


def after_changes(records: list[Record], repeat: int, folder: Path, earlier: Path | None) -> None:
    """`earlier` is the command of another release, whose cold build is timed in the same rounds."""
    times = defaultdict(list)
    for _ in range(repeat):
        if earlier:
            _start_afresh(records[:-1], folder)
            times["A cold build by the other release"].append(seconds(folder, earlier, *_BUILD))
        _start_afresh(records[:-1], folder)
        times["A cold build"].append(seconds(folder, *OURS, *_BUILD))
        write_jsonl(records, folder / "papers.jsonl")
        times["One more paper"].append(seconds(folder, *OURS, *_BUILD))
        for label, files in _changes(records):
            for name, text in files.items():
                (folder / name).write_text(text, encoding="utf-8")
            times[label].append(seconds(folder, *OURS, *_BUILD))
    print(f"{len(records) - 1:,} Japanese records; the median of {repeat}.\n")
    print_header("build", "seconds", "as fast as our cold build")
    cold = median(times["A cold build"])
    for label, taken in times.items():
        print_row([label, f"{median(taken):.1f}", f"{cold / median(taken):.2f}×"])


def by_interface(records: list[Record], sizes: Sequence[int], folder: Path) -> None:
    """Each run is cold. The API writes no page."""
    print_header("papers", "project", "command line", "plugin", "API")
    commands = (*OURS, *_BUILD), (sys.executable, "-m", "mkdocs", "build"), (sys.executable, "-c", _API)
    for size, is_featured in product(sizes, (False, True)):
        own = resized(records[:-_LIBRARY], size)
        cells = [f"{size:,}", "with features" if is_featured else "plain"]
        for command in commands:
            _start_afresh(own, folder)
            (folder / "docs").mkdir()
            (folder / "docs" / "index.md").write_text("# Home\n", encoding="utf-8")
            (folder / "mkdocs.yml").write_text("site_name: Host\nplugins: [osusume]\n", encoding="utf-8")
            if is_featured:
                add_features(own, records[-_LIBRARY:], folder)
            taken, peak = seconds_and_peak(folder, *command)
            cells.append(f"{taken:.1f} s, {peak / 2**30:.2f} GiB")
        print_row(cells)


def _start_afresh(records: list[Record], folder: Path) -> None:
    shutil.rmtree(folder)
    folder.mkdir()
    (folder / "osusume.toml").write_text(_SETTINGS, encoding="utf-8")
    write_jsonl(records, folder / "papers.jsonl")


def _changes(records: list[Record]) -> Iterator[tuple[str, dict[str, str]]]:
    """What the project's files hold after each change. Each is made on top of those before it."""
    first, second, third = (record["id"] for record in records[:3])
    corrections = {}
    for label, kind, fields in (
        ("A pinned recommendation", "pin", {"paper": first, "recommend": second}),
        ("A changed year", "change", {"paper": first, "year": 2001}),
        ("A hidden paper", "hide", {"paper": third}),
    ):
        corrections[kind] = [fields]
        yield label, {"corrections.toml": tomli_w.dumps(corrections)}

    japanese, english = (_commonest_keywords(records, language) for language in ("ja", "en"))
    settings, glossary = f'{_SETTINGS}glossary = "glossary.csv"\n', f"ja,en\n{japanese[0]},its translation\n"
    yield "A translation in the glossary", {"osusume.toml": settings, "glossary.csv": glossary}
    pair = f"{japanese[-1]},{english[0]}\n"
    yield "A glossary row that pairs two of the papers' phrases", {"glossary.csv": glossary + pair}

    # A particle ends a phrase, so a title with one is no phrase.
    title = min(
        (title for record in records[3:] if "の" in (title := record["title"].get("ja", ""))), key=len
    )
    for label, terms in (
        ("A term added in `[terms]`", japanese[:1]),
        ("A term that is no phrase yet", [japanese[0], title]),
    ):
        yield label, {"osusume.toml": settings + tomli_w.dumps({"terms": {"add": terms}})}


def _commonest_keywords(records: list[Record], language: str) -> list[str]:
    counts = Counter(word for record in records for word in record.get("keywords", {}).get(language, ()))
    return [word for word, _ in counts.most_common(50)]

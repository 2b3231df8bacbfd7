"""Every command, on collections of each language, size and shape. One cold run each."""

import json
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from input_files import WRITERS
from measure import OURS, print_header, print_row, seconds
from samples import Record, Samples, resized, with_long_abstracts, with_references

_MOST_RESHAPED = 5000


def commands_by_size(samples: Samples, sizes: Sequence[int], folder: Path) -> None:
    print(f"`--help`: {seconds(folder, *OURS, '--help'):.2f} s. The rest, in seconds:\n")
    imports = [f"import .{suffix}" for suffix in WRITERS]
    print_header("collection", "papers", *imports, "train", "export", "evaluate", "build", "and `--zip`")
    for label, records in _collections(samples, sizes):
        (place := folder / "run").mkdir()
        print_row([label, f"{len(records):,}", *(f"{taken:.2f}" for taken in _times(records, place))])
        shutil.rmtree(place)


def _collections(samples: Samples, sizes: Sequence[int]) -> Iterator[tuple[str, list[Record]]]:
    for label, records in (("English", samples.english), ("Japanese", samples.japanese)):
        for size in sizes:
            yield label + (", repeated" if size > len(records) else ""), resized(records, size)
    usual = samples.abstracts(min(max(sizes), _MOST_RESHAPED))
    yield "English, ten abstracts in one", with_long_abstracts(usual, samples.english)
    yield "English, 100 references each", with_references(usual, samples.english)


def _times(records: list[Record], folder: Path) -> Iterator[float]:
    for suffix, write in WRITERS.items():
        write(records, folder / f"papers.{suffix}")
        yield seconds(folder, *OURS, "import", f"papers.{suffix}")
    yield seconds(folder, *OURS, "train", "papers.jsonl", "--out", "model", "--no-cache")
    yield seconds(folder, *OURS, "export", "papers.jsonl", "--out", "export", "--no-cache")
    yield seconds(folder, *OURS, "evaluate", "papers.jsonl")
    options = "--out", "site", "--zip", "site.zip", "--report", "report.json", "--no-cache"
    whole = seconds(folder, *OURS, "build", "papers.jsonl", *options)
    zipping = json.loads((folder / "report.json").read_bytes())["seconds"]["zip"]
    yield from (whole - zipping, zipping)

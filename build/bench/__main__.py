"""Measures osusume-gen beside its peers, and prints Markdown: `make bench BENCH="build wide"`."""

import os
import platform
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import blind
import click
import list_quality
import meanings
import prerequisite_pairs
import psutil
import rebuilds
import whole_build
import wide
from samples import Samples

HERE = Path(__file__).resolve().parent
SCRIPTS = {"sampler": "sampler.py", "topics": "topic_quality.py"}
PARTS = (
    *SCRIPTS,
    "blind",
    "pruning",
    "meanings",
    "prerequisites",
    "build",
    "rebuilds",
    "interfaces",
    "scale",
    "wide",
)


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path, resolve_path=True),
    default=HERE.parents[2] / "shared" / "data",
    help="A folder with acl.jsonl.gz (English), kaken.jsonl.gz (Japanese) and jnlp.jsonl (both).",
)
@click.option("--papers", default=5000, show_default=True, help="build: how many abstracts.")
@click.option(
    "--repeat",
    default=3,
    show_default=True,
    help="build, rebuilds: runs of each, of which the median counts.",
)
@click.option("--records", default=6000, show_default=True, help="rebuilds: how many Japanese records.")
@click.option(
    "--earlier",
    type=click.Path(exists=True, dir_okay=False, path_type=Path, resolve_path=True),
    help="rebuilds: the osusume-gen command of another release, to time beside this one.",
)
@click.option("--most", type=int, help="scale: papers in the larger run. [default: all]")
@click.option(
    "--size",
    "sizes",
    multiple=True,
    default=(200, 5000, 100_000),
    help="interfaces, wide: papers; repeatable.",
)
@click.option(
    "--sheets",
    type=click.Path(path_type=Path),
    default="blind",
    show_default=True,
    help="blind, prerequisites: their folder.",
)
@click.option("--judged", default=30, show_default=True, help="blind: papers from each collection.")
@click.option(
    "--seed", default=0, show_default=True, help="blind, prerequisites: another draws another sample."
)
def main(
    parts: tuple[str, ...],
    data: Path,
    papers: int,
    repeat: int,
    records: int,
    earlier: Path | None,
    most: int | None,
    sizes: tuple[int, ...],
    sheets: Path,
    judged: int,
    seed: int,
) -> None:
    """Runs the parts named, or all."""
    memory = psutil.virtual_memory().total / 2**30
    print(
        f"{platform.platform()}, {os.cpu_count()} cores, {memory:.0f} GiB, Python {platform.python_version()}"
    )
    samples = Samples(data)
    for part in parts or PARTS:
        print(f"\n## {part}\n", flush=True)
        with TemporaryDirectory(prefix="osusume-bench-") as scratch:
            match part:
                case "sampler" | "topics":
                    subprocess.run([sys.executable, HERE / SCRIPTS[part], data], check=True)
                case "blind":
                    blind.blind(data, sheets, judged, seed)
                case "pruning":
                    list_quality.pruning(data)
                case "meanings":
                    meanings.coverage(data, Path(scratch))
                case "prerequisites":
                    prerequisite_pairs.prerequisites(data, sheets, seed)
                case "build":
                    whole_build.beside_peers(samples.abstracts(papers), repeat, Path(scratch))
                case "rebuilds":
                    rebuilds.after_changes(samples.japanese[: records + 1], repeat, Path(scratch), earlier)
                case "interfaces":
                    rebuilds.by_interface(samples.english, sizes, Path(scratch))
                case "scale":
                    whole_build.scaling(samples.english[:most], Path(scratch))
                case "wide":
                    wide.commands_by_size(samples, sizes, Path(scratch))


if __name__ == "__main__":
    main()

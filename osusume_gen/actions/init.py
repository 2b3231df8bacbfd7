"""Starting a project. Nothing that is already in its folder is overwritten."""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from string import Template

import msgspec
import tomli_w

import osusume_gen.corpus
from osusume_gen.config import SETTINGS_FILE, open_project
from osusume_gen.errors import OsusumeError
from osusume_gen.output.guard import holds
from osusume_gen.papers import Source, read_sources

_SCAFFOLD = Path(__file__).parent / "scaffold"
_IGNORED = ("/site/", "/site.zip", ".osusume-cache/")


def init_project(folder: Path, papers: Sequence[Path], install: str | Path | None) -> list[Path]:
    """Starts with these papers, or else the starter collection. Returns the files written."""
    if (folder / SETTINGS_FILE).exists():
        raise OsusumeError(f"{folder} is a project already")
    sources = open_project(papers or [Path(osusume_gen.corpus.__file__).parent]).settings.sources
    copies, placed = _place(sources, folder)
    if isinstance(install, Path):
        copies[Path("wheels", install.name)] = install
        install = f"./wheels/{install.name}"
    name_line = tomli_w.dumps({"name": folder.resolve().name}).strip()
    texts = {
        Path(SETTINGS_FILE): _filled(SETTINGS_FILE, sources=_as_toml(placed), name=name_line),
        Path("pages/about.md"): _filled("about.md"),
        Path(".github/workflows/publish.yml"): _filled(
            "publish.yml", python="{}.{}".format(*sys.version_info)
        ),
        Path("requirements.txt"): _filled("requirements.txt", requirement=install or ""),
    }
    if taken := [str(folder / name) for name in [*copies, *texts] if (folder / name).exists()]:
        raise OsusumeError(f"init would overwrite {', '.join(taken)}, so nothing was written")
    for name in [*copies, *texts]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if name in copies:
            shutil.copyfile(copies[name], folder / name)
        else:
            (folder / name).write_text(texts[name], encoding="utf-8", newline="\n")
    with (folder / ".gitignore").open("a", encoding="utf-8", newline="\n") as ignored:
        ignored.write("\n".join(["", *_IGNORED, ""] if ignored.tell() else [*_IGNORED, ""]))
    return [folder / name for name in [*texts, *copies, Path(".gitignore")]]


def _place(sources: Sequence[Source], folder: Path) -> tuple[dict[Path, Path], list[Source]]:
    """The files to copy in, by their new names, and the sources as the project will name them."""
    copies: dict[Path, Path] = {}
    placed = []
    for source in sources:
        path = Path(source.path).resolve()
        files = [Path(file.file) for file in read_sources([source], skip_bad=True).files]
        if holds(folder, path):
            name = path.relative_to(folder.resolve())
        else:
            name = Path("papers", path.name)
            for file in files:
                if copies.setdefault(name / file.relative_to(source.path), file) != file:
                    raise OsusumeError(f"two sources are called {path.name}; rename one")
        placed.append(msgspec.structs.replace(source, path=name.as_posix()))
    return copies, placed


def _as_toml(sources: Sequence[Source]) -> str:
    """The folder papers/ is named as a whole, so that a file added there is read too."""
    tables: list[dict[str, object]] = []
    for source in sources:
        plain = msgspec.structs.asdict(Source(source.path))
        own = {key: value for key, value in msgspec.structs.asdict(source).items() if value != plain[key]}
        in_papers = source.path.startswith("papers/")
        if in_papers and {"path": "papers"} not in tables:
            tables.append({"path": "papers"})
        if own or not in_papers:
            tables.append({"path": source.path} | own)
    return tomli_w.dumps({"sources": tables})


def _filled(name: str, /, **values: str) -> str:
    return Template((_SCAFFOLD / name).read_text(encoding="utf-8")).safe_substitute(values)

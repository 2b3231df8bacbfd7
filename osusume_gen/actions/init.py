"""Starting a project. Nothing that is already in its folder is overwritten."""

import re
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from string import Template

import msgspec
import tomli_w

import osusume_gen.corpus
from osusume_gen.actions.placement import LIBRARY_RECORDS, RECORDS, Placement, place_papers
from osusume_gen.config import CORRECTIONS_FILE, SETTINGS_FILE, Settings, open_project
from osusume_gen.errors import InputError, OsusumeError
from osusume_gen.output.guard import holds
from osusume_gen.papers import Source
from osusume_gen.papers.columns import NAME_THE_TITLE

_SCAFFOLD = Path(__file__).parent / "scaffold"
_IGNORED = ("/site/", "/site.zip", ".osusume-cache/")


def init_project(
    folder: Path, papers: Sequence[Path], install: str | Path | None
) -> tuple[list[Path], Placement]:
    """Starts with these papers, or else the starter collection. Returns the files written, and the papers' places."""
    if (folder / SETTINGS_FILE).exists():
        raise OsusumeError(f"{folder} is a project already")
    settings = open_project(papers or [Path(osusume_gen.corpus.__file__).parent]).settings
    placement = _placement(settings, folder)
    copies = dict(placement.copies)
    if isinstance(install, Path):
        copies[Path("wheels", install.name)] = install
        install = f"./wheels/{install.name}"
    vocabulary = _vocabulary(settings, folder, copies)
    name_line = tomli_w.dumps({"name": folder.resolve().name}).strip()
    texts = {
        Path(SETTINGS_FILE): _filled(
            SETTINGS_FILE, vocabulary=vocabulary, sources=_as_toml(placement), name=name_line
        ),
        Path("pages/about.md"): _filled("about.md"),
        Path(".github/workflows/publish.yml"): _filled(
            "publish.yml", python="{}.{}".format(*sys.version_info)
        ),
        Path("requirements.txt"): _filled("requirements.txt", requirement=install or ""),
    }
    # Corrections that the folder has already are its own.
    if settings.corrections and Path(settings.corrections).resolve() != (folder / CORRECTIONS_FILE).resolve():
        copies[Path(CORRECTIONS_FILE)] = Path(settings.corrections)
    elif not (folder / CORRECTIONS_FILE).exists():
        texts[Path(CORRECTIONS_FILE)] = _filled(CORRECTIONS_FILE)
    written = {RECORDS: placement.records} if placement.records else {}
    written |= {LIBRARY_RECORDS: placement.library_records} if placement.library else {}
    for name, records in written.items():
        if name in copies:
            raise OsusumeError(f"init writes its own {name}; rename {copies[name]}")
        texts[name] = records.decode()
    if taken := [str(folder / name) for name in [*copies, *texts] if (folder / name).exists()]:
        raise OsusumeError(f"init would overwrite {', '.join(taken)}, so nothing was written")
    for name in [*copies, *texts]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if name in copies:
            shutil.copyfile(copies[name], folder / name)
        else:
            (folder / name).write_text(texts[name], encoding="utf-8", newline="\n")
    with (folder / ".gitignore").open("a", encoding="utf-8", newline="\n") as ignored:
        lines = [*_IGNORED, *map(_ignore_pattern, placement.ignored), ""]
        ignored.write("\n".join(["", *lines] if ignored.tell() else lines))
    return [folder / name for name in [*texts, *copies, Path(".gitignore")]], placement


def _placement(settings: Settings, folder: Path) -> Placement:
    try:
        return place_papers(settings, folder)
    except InputError as error:
        if not any(NAME_THE_TITLE in problem.cause for problem in error.problems):
            raise
        raise OsusumeError(
            f"{error}\nTo start the project first, give init each file of papers by its name, and not their folder."
        ) from error


def _vocabulary(settings: Settings, folder: Path, copies: dict[Path, Path]) -> str:
    """The lines for the glossary and the dictionary. Their files join `copies`, unless the folder has them."""
    values: dict[str, str | bool] = {} if settings.dictionary else {"dictionary": False}
    for key, value in (("glossary", settings.glossary), ("dictionary", settings.dictionary)):
        if isinstance(value, str):
            file, name = Path(value), Path(Path(value).name)
            if holds(folder, file):
                name = file.resolve().relative_to(folder.resolve())
            elif copies.setdefault(name, file) != file:
                raise OsusumeError(f"the glossary and the dictionary are both called {name}; rename one")
            values[key] = name.as_posix()
    hint = "" if settings.glossary else '# glossary = "glossary.csv"   # `osusume-gen glossary .` writes it\n'
    return tomli_w.dumps(values) + hint


def _ignore_pattern(name: Path) -> str:
    return "/" + re.sub(r"[\\*?\[ ]", r"\\\g<0>", name.as_posix())


def _as_toml(placement: Placement) -> str:
    """The folder papers/ is named as a whole, so that a file added there is read too, unless it has ignored files."""
    tables: list[dict[str, object]] = []
    whole = not any(name.parts[0] == "papers" for name in placement.ignored)
    for source in placement.sources:
        plain = msgspec.structs.asdict(Source(source.path))
        own = {key: value for key, value in msgspec.structs.asdict(source).items() if value != plain[key]}
        in_papers = whole and source.path.startswith("papers/")
        if in_papers and {"path": "papers"} not in tables:
            tables.append({"path": "papers"})
        if (own or not in_papers) and (table := {"path": source.path} | own) not in tables:
            tables.append(table)
    awaiting = [problem.file for problem in placement.awaiting_columns]
    tables += ({"path": path} for path in awaiting if {"path": path} not in tables)
    return "\n".join(_source_lines(table, table["path"] in awaiting) for table in tables)


def _source_lines(table: dict[str, object], awaits_columns: bool) -> str:
    """Under a heading of its own, since TOML lets no [[sources]] be added to a list in brackets."""
    hint = '# columns = { "HEADER" = "title" }\n' * awaits_columns
    return tomli_w.dumps({"sources": table}).replace("[sources]", "[[sources]]", 1) + hint


def _filled(name: str, /, **values: str) -> str:
    return Template((_SCAFFOLD / name).read_text(encoding="utf-8")).safe_substitute(values)

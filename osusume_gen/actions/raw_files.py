"""The files of a project that a site around it must not copy."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from osusume_gen.config import CORRECTIONS_FILE, SETTINGS_FILE, Project
from osusume_gen.errors import Problem
from osusume_gen.output.guard import holds
from osusume_gen.output.ours import is_ours
from osusume_gen.papers import Reading, Source
from osusume_gen.papers.projects import KEPT_PRIVATE
from osusume_gen.papers.source import private_files
from osusume_gen.storage.fingerprint import files_under

_BACKUP_ENDING = re.compile(r"(\.(bak|orig|old|tmp|sav)|~)$", re.IGNORECASE)


def raw_files(project: Project, reading: Reading, docs: Path) -> set[Path]:
    """By their real paths. A picture or a PDF beside published papers is not among them."""
    papers = {file.resolve() for file in _paper_files(project, reading)}
    stems = {file.with_suffix("") for file in papers}
    own = [
        project.file,
        project.cache,
        *map(project.assets.get, ("text.user_dictionary", "dictionary", "glossary", "corrections")),
    ]
    raw = [
        *papers,
        *(file for file in project.source_files() if file.name in (SETTINGS_FILE, CORRECTIONS_FILE)),
        *private_files([*project.settings.sources, Source(str(docs))]),
        *(file for path in own if path for file in files_under(path)),
        *_drafts(project.assets.get("site.pages"), docs),
    ]
    for file in map(Path.resolve, files_under(docs)):
        original, is_backup = _BACKUP_ENDING.subn("", str(file))
        if (is_backup and (Path(original) in papers or Path(original) in stems)) or is_ours(file, "model"):
            raw.append(file)
    return {file.resolve() for file in raw}


def _paper_files(project: Project, reading: Reading) -> Iterator[Path]:
    yield from (Path(file.file) for file in reading.files)
    yield from files_on_disk(note for note in reading.skipped if note.cause in KEPT_PRIVATE)
    # A file that is too damaged to give a paper still holds their text.
    if project.settings.skip_bad:
        yield from files_on_disk(note for note in reading.skipped if "not a paper format" not in note.cause)


def files_on_disk(problems: Iterable[Problem]) -> Iterator[Path]:
    """For a problem in a member of a zip, that is the zip."""
    for place in map(Path, {problem.file for problem in problems}):
        yield from filter(Path.is_file, [place, *place.parents])


def _drafts(pages: Path | None, docs: Path) -> Iterable[Path]:
    if pages is None or not (holds(docs, pages) or holds(pages, docs)):
        return []
    # Only here is MkDocs needed, and `init` should not wait for it to load.
    from osusume_gen.render.drafts import has_draft_name, is_draft

    return [
        file
        for file in files_under(pages)
        if has_draft_name(file.relative_to(pages)) or (file.suffix == ".md" and is_draft(file))
    ]

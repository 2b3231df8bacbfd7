"""Writing the basic terms into a table, for the maintainer to define."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import msgspec
import tomli_w

from osusume_gen.actions.analyse import analyse_reading, read_project
from osusume_gen.analysis import Analysis
from osusume_gen.config import SETTINGS_FILE, Project
from osusume_gen.guide.glossary_meanings import glossary_meanings
from osusume_gen.output.glossary import GlossaryFile
from osusume_gen.output.guard import guard_files
from osusume_gen.papers import OTHER_LANGUAGE
from osusume_gen.papers.glossary import ESTIMATED, GlossaryEntry, estimate_mark, read_glossary
from osusume_gen.papers.spelling import spelling_key
from osusume_gen.run import Run
from osusume_gen.terms import Terms
from osusume_gen.text import TextSettings


def glossary_path(project: Project, named: Path | None) -> Path:
    return named or project.assets.get("glossary") or project.folder / "glossary.csv"


def how_to_turn_on(project: Project, path: Path) -> str | None:
    """None if the project's builds read this table already."""
    if (used := project.assets.get("glossary")) and used.resolve() == path.resolve():
        return None
    try:
        name = Path(os.path.relpath(path, project.folder))
    except ValueError:  # It is on another drive.
        name = path.resolve()
    if project.file:
        line = tomli_w.dumps({"glossary": name.as_posix()})
        return f"To use it, put this line at the top of {project.file}:\n\n{line}"
    sources = [{"path": Path(source.path).as_posix()} for source in project.settings.sources]
    lines = tomli_w.dumps({"glossary": name.as_posix(), "sources": sources})
    return (
        f"To use it, save this here as {SETTINGS_FILE}, and run `osusume-gen build . --out site`:\n\n{lines}"
    )


def write_glossary(project: Project, run: Run, path: Path) -> tuple[int, list[dict[str, str]]]:
    """Adds a row for each basic term that the table lacks. Returns how many rows it kept, and the new ones."""
    used = project.assets.get("glossary")
    guard_files([path], [file for file in project.inputs if file != used])
    if used and used.resolve() == path.resolve() and not (path.exists() and path.stat().st_size):
        project = replace(project, settings=msgspec.structs.replace(project.settings, glossary=None))
    GlossaryFile(path)  # A table that cannot be extended is refused before the analysis.
    analysis = analyse_reading(read_project(project, run), project, run)
    table = GlossaryFile(path)
    kept = [GlossaryEntry(values["ja"], values["en"]) for _, values in table.rows()]
    if not kept and used and used.resolve() != path.resolve():
        # A second table starts with what the project's own one says.
        kept = list(read_glossary(used))
        for entry in kept:
            table.add(asdict(entry))
    added = list(_new_rows(analysis, _listed(kept, analysis.terms, project.settings.text)))
    for row in added:
        table.add(row)
    table.save()
    return len(kept), added


def _listed(entries: Sequence[GlossaryEntry], terms: Terms, settings: TextSettings) -> set[int]:
    """The terms that have a row: those that a definition in some row would reach."""
    defined = [GlossaryEntry(entry.ja, entry.en, definition_en="any") for entry in entries]
    return {term for term, found in enumerate(glossary_meanings(defined, terms, settings).of_terms) if found}


def _new_rows(analysis: Analysis, listed: set[int]) -> Iterator[dict[str, str]]:
    """By level, and within it by rank in the term's own language."""
    basic = analysis.terms.basic
    japanese = sum(term.language == "ja" for term in basic)
    ranks = [*range(japanese), *range(len(basic) - japanese)]
    spelt = {(term.language, spelling_key(term.text)): number for number, term in enumerate(basic)}
    for number in sorted(range(len(basic)), key=lambda number: (basic[number].level, ranks[number])):
        if number in listed:
            continue
        term, other = basic[number], OTHER_LANGUAGE[basic[number].language]
        row: dict[str, str] = {term.language: term.text}
        listed.add(number)
        # A name such as BERT is a term of both languages, and is its own translation.
        twin, translation = spelt.get((other, spelling_key(term.text))), ""
        if twin is None and (counterpart := analysis.guide.counterparts[number]):
            twin, translation = counterpart.term, counterpart.text
        if twin is not None and twin not in listed:
            translation = basic[twin].text
            listed.add(twin)
        if translation:
            row[other] = translation
            row[ESTIMATED] = estimate_mark(row["ja"], row["en"])
        yield row

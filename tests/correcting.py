"""Applying the text of a file of corrections to a finished analysis."""

from pathlib import Path
from tempfile import TemporaryDirectory

from osusume_gen.curate import read_corrections
from osusume_gen.papers import LinkOnlyPapers, Reading
from osusume_gen.pipeline.correcting import correct_guidance


def corrections_in(text):
    with TemporaryDirectory() as folder:
        Path(folder, "corrections.toml").write_text(text, "utf-8")
        return read_corrections(Path(folder, "corrections.toml"))


def corrected(analysis, text, library=()):
    reading = Reading(analysis.corpus, library=LinkOnlyPapers(tuple(library)))
    return correct_guidance(analysis, corrections_in(text), reading)

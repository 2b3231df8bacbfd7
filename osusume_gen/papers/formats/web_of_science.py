"""Web of Science's cited references, which its tagged text and its tables write alike."""

import re

from osusume_gen.papers.markup import tidy
from osusume_gen.papers.paper import Reference
from osusume_gen.papers.spelling import find_doi

# A DOI may be doubled, or one of several in brackets: "DOI [10.1/a, DOI 10.1/A]".
_DOI = re.compile(r"(?:^|, )DOI (?:DOI |\[)*")
_YEAR = re.compile(r"(?:^|, )([12]\d{3})(?:,|$)")
_NUMBERING = re.compile(r", [VPp][A-Za-z]?\d")
_NO_AUTHOR = re.compile(r"^(?:\[Anonymous\](?:, |$)|\*)", re.IGNORECASE)
# Many different works are cited so, and would be counted as one.
_NO_WORK = re.compile(r"(?:\d{4}(?:, |$))?(?:THESIS|COMMUNICATION|UNPUB|IN PRESS|NO TITLE CAPTURED)?", re.I)


def cited_reference(text: str) -> Reference | None:
    """From "Holm P, 2015, HARB STUD, V12, P45, DOI 10.5555/a". It has no title, so the rest stands as one."""
    citation, *dois = _DOI.split(tidy(text), maxsplit=1)
    doi = find_doi(dois[0].split(", ")[0]) if dois else None
    citation = _NO_AUTHOR.sub("", citation).rstrip(".")
    year = _YEAR.search(citation)
    # Without numbers it would pass for a real title, and be kept apart from the paper that has the DOI.
    is_told = _NUMBERING.search(citation) if doi else not _NO_WORK.fullmatch(citation)
    if not is_told and not doi:
        return None
    return Reference(citation if is_told else None, int(year[1]) if year else None, doi)


def cited_references(cell: str) -> list[Reference | None]:
    """A table parts them with semicolons. One within a DOI has no space after it."""
    return [cited_reference(text) for text in cell.split("; ")]

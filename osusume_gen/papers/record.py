"""What one file says of one paper, before it is merged with the rest."""

from collections.abc import Iterable

from osusume_gen.papers.paper import LanguageCode, PaperFields, Texts


class BadRecordError(Exception):
    """A record cannot be read. The message is the cause; whoever catches it knows the place."""


class Record(PaperFields, kw_only=True):
    """The fields of a paper, of which only the title is certain, and what merging needs to know."""

    foreign_id: str | None = None
    """Another format's id. Unlike `id`, two that differ do not keep records apart."""
    doi_is_from_id: bool = False
    """The DOI stood only as an id or a citation key. The paper's own id is derived as if it had no DOI."""
    revised: str = ""
    """When a repository last changed it, in ISO 8601."""
    restricted: Texts = {}  # noqa: RUF012 (msgspec copies it)
    """Abstracts that are flagged as not for reuse. They are not in `abstract`."""
    body_withheld: bool = False
    """It had a body, which may not be published."""
    is_extracted: bool = False
    """A program read it from a PDF, so any other record of its paper knows better."""
    rights_held: bool = False
    file: str = ""
    line: int | None = None

    @property
    def written_in(self) -> LanguageCode:
        """Unless it is stated: Japanese, else a third language, since English is what titles are translated to."""
        return self.language or min(self.title, key=lambda language: (language == "en", language != "ja"))


class BodyRecord(Record, kw_only=True):
    """Only sections, and the id or DOI of the paper that they belong to. Its title is empty."""


def in_language_order(codes: Iterable[LanguageCode]) -> list[LanguageCode]:
    """Japanese, English, then the rest, so that the order in a file changes nothing."""
    return sorted(set(codes), key=lambda code: (code != "ja", code != "en", code))

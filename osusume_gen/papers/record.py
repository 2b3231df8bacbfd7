"""What one file says of one paper, before it is merged with the rest."""

from msgspec import Struct

from osusume_gen.papers.paper import Language, Reference


class BadRecordError(Exception):
    """A record cannot be read. The message is the cause; whoever catches it knows the place."""


class Record(Struct, kw_only=True, gc=False):
    """The fields of `Paper`, of which only the title is certain, and what merging needs to know."""

    id: str | None = None
    title: dict[Language, str]
    abstract: dict[Language, str] = {}
    keywords: dict[Language, tuple[str, ...]] = {}
    authors: tuple[dict[Language, str], ...] = ()
    language: Language | None = None
    year: int | None = None
    venue: str | None = None
    field: str | None = None
    url: str | None = None
    doi: str | None = None
    type: str | None = None
    references: tuple[str | Reference, ...] = ()
    citations: int | None = None
    model_written: tuple[str, ...] = ()

    foreign_id: str | None = None
    """Another format's id. Unlike `id`, two that differ do not keep records apart."""
    revised: str = ""
    """When a repository last changed it, in ISO 8601."""
    restricted: dict[Language, str] = {}
    """Abstracts that are flagged as not for reuse. They are not in `abstract`."""
    rights_held: bool = False
    file: str = ""
    line: int | None = None

    @property
    def written_in(self) -> Language:
        return self.language or ("ja" if "ja" in self.title else "en")

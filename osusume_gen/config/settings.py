"""All settings. Each stage's are defined beside it."""

from typing import Annotated

from msgspec import Meta, Struct, field

from osusume_gen.papers import Source
from osusume_gen.rank import ListSettings
from osusume_gen.render import SiteSettings
from osusume_gen.terms import TermSettings
from osusume_gen.text import TextSettings
from osusume_gen.topics import TopicSettings

FORMAT = 1


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: Annotated[int, Meta(ge=1)] = FORMAT
    sources: tuple[Source, ...] = ()
    skip_bad: bool = False
    """Leave out records that cannot be read, and name them, instead of stopping."""
    model: str | None = None
    """A saved model to use instead of training one."""
    dictionary: Annotated[str, Meta(min_length=1)] | bool = True
    """A file of JMdict to use instead of the installed one, or false for no general dictionary."""
    glossary: Annotated[str, Meta(min_length=1)] | None = None
    """A table of terms whose translations win over all others."""
    corrections: Annotated[str, Meta(min_length=1)] | None = None
    """The file of corrections. A project's `corrections.toml` needs no setting."""
    addresses: Annotated[str, Meta(min_length=1)] | None = None
    """A file that keeps the record of the site's addresses from build to build."""
    seed: Annotated[int, Meta(ge=0, lt=2**32)] = 0
    text: TextSettings = field(default_factory=TextSettings)
    topics: TopicSettings = field(default_factory=TopicSettings)
    terms: TermSettings = field(default_factory=TermSettings)
    lists: ListSettings = field(default_factory=ListSettings)
    site: SiteSettings = field(default_factory=SiteSettings)

"""What a maintainer can say about the site."""

from collections import Counter
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from osusume_gen.papers import LANGUAGES, Corpus, Language

Colour: TypeAlias = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]
WebAddress: TypeAlias = Annotated[str, Meta(pattern=r"^https?://[^\s/?#]+[^\s?#]*$")]
Text: TypeAlias = str | Annotated[dict[Language, str], Meta(min_length=1)]
"""One text for both interface languages, or one for each."""


class MenuItem(Struct, frozen=True, forbid_unknown_fields=True):
    title: Text
    link: str
    """A Markdown file in the pages folder, or a web address."""


class SiteSettings(Struct, frozen=True, forbid_unknown_fields=True):
    name: Text | None = None
    description: Text | None = None
    url: WebAddress | None = None
    """Where the site is published. Canonical links and the sitemap need it; nothing else does."""
    language: Language | None = None
    """The interface's language on a first visit. Default: the one that most papers are written in."""
    colour: Colour = "#1f3a68"
    accent: Colour = "#c2451e"
    logo: str | None = None
    pages: str | None = None
    """A folder of Markdown pages."""
    menu: tuple[MenuItem, ...] | None = None
    """Added after the site's own entries. Default: the pages at the top of `pages`."""
    templates: str | None = None
    """A folder whose files stand in for those of the same name in `site_templates`."""

    def language_for(self, corpus: Corpus) -> Language:
        written_in = Counter(paper.language for paper in corpus.papers)
        return self.language or max(LANGUAGES, key=written_in.__getitem__)

"""The site's look and words: the settings with their defaults filled in. Templates know it as `site`."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from osusume_gen import site_templates
from osusume_gen.errors import OsusumeError
from osusume_gen.papers import Corpus, Language
from osusume_gen.render.settings import SiteSettings
from osusume_gen.render.wording import Phrasebook, Wording, in_both
from osusume_gen.storage.fingerprint import files_under
from osusume_gen.storage.text import read_utf8

_TEXT_SUFFIXES = {".html", ".htm", ".j2", ".jinja", ".css", ".js", ".toml", ".txt", ".svg"}


@dataclass(frozen=True)
class Design:
    settings: SiteSettings
    folders: list[Path]
    """Where templates are looked for, in order."""
    phrasebook: Phrasebook
    name: Wording
    description: Wording
    language: Language
    logo: str
    """The logo's address, from the site's root."""
    titles: list[str]
    """The papers' titles, by which a copy of the site on a disk knows another."""

    @cached_property
    def shown_name(self) -> str:
        """The name in the language that pages open in."""
        return self.name.of(self.language)


def design_site(settings: SiteSettings, corpus: Corpus) -> Design:
    for setting, path in (("templates", settings.templates), ("pages", settings.pages)):
        if path and not Path(path).is_dir():
            raise OsusumeError(f"{path}: site.{setting} must be a folder")
    folders = [Path(site_templates.__file__).parent]
    if settings.templates:
        _refuse_other_encodings(Path(settings.templates))
        folders.insert(0, Path(settings.templates))
    phrasebook = Phrasebook(settings.templates)
    return Design(
        settings=settings,
        folders=folders,
        phrasebook=phrasebook,
        name=in_both(settings.name) if settings.name else phrasebook.wording("site_name"),
        description=in_both(settings.description) if settings.description else phrasebook.wording("purpose"),
        language=settings.language_for(corpus),
        logo=f"assets/logo{Path(settings.logo or 'logo.svg').suffix.lower()}",
        titles=[paper.own_title for paper in corpus.papers],
    )


def _refuse_other_encodings(templates: Path) -> None:
    """Checked at once, since Jinja would fail on such a file without naming it."""
    for file in files_under(templates):
        is_hidden = any(part.startswith(".") for part in file.relative_to(templates).parts)
        if file.suffix.lower() in _TEXT_SUFFIXES and not is_hidden:
            read_utf8(file)

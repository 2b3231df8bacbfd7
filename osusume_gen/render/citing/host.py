"""What an MkDocs site around the papers' site needs in order to lead into it."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urljoin

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Link, Section
from mkdocs.utils import markdown_extensions

from osusume_gen.papers import LANGUAGES, Language
from osusume_gen.render.drafts import has_draft_name, is_draft
from osusume_gen.storage.fingerprint import files_under

_SCHEME = "osusume:"
_ANCHOR = re.compile(r'<a\s[^>]*?\bhref="([^"]*)"[^>]*>')


def host_language(config: MkDocsConfig) -> Language | None:
    """Material has `language`, and MkDocs' own themes have `locale`. None if the interface does not speak it."""
    code = str(config.theme.get("language") or config.theme.locale)
    return next((language for language in LANGUAGES if re.match(rf"{language}(?![a-z])", code.lower())), None)


def own_page_addresses(pages: Path) -> Iterator[str]:
    """Those that the files of `site.pages` will have."""
    for file in files_under(pages):
        name = file.relative_to(pages)
        is_hidden = name.name == "README.md" or any(part.startswith(".") for part in name.parts)
        if file.suffix in markdown_extensions and not (is_hidden or has_draft_name(name) or is_draft(file)):
            yield name.with_suffix(".html").as_posix()


def disguised(nav: Any, folder: str) -> Any:
    """MkDocs warns of a `nav` entry that is not in docs/, unless it is an outside address, so ours pass for such."""
    if isinstance(nav, dict):
        return {title: disguised(entry, folder) for title, entry in nav.items()}
    if isinstance(nav, list):
        return [disguised(entry, folder) for entry in nav]
    return _SCHEME + nav if isinstance(nav, str) and nav.startswith(f"{folder}/") else nav


def undisguised(items: Iterable[StructureItem]) -> Iterator[Link]:
    """The entries that `disguised` changed, each with its address back."""
    for item in items:
        if isinstance(item, Section):
            yield from undisguised(item.children)
        elif isinstance(item, Link) and item.url.startswith(_SCHEME):
            item.url = item.url.removeprefix(_SCHEME)
            yield item


def without_instant_loading(html: str, page_url: str, folder: str) -> str:
    """Material's `navigation.instant` pours any page of the sitemap into its own frame, where ours do not work.

    It leaves alone a link that has a target.
    """

    def targeted(anchor: re.Match[str]) -> str:
        leads_in = unquote(urljoin(page_url, anchor[1])).startswith(folder)
        return f'{anchor[0][:-1]} target="_self">' if leads_in and " target=" not in anchor[0] else anchor[0]

    return _ANCHOR.sub(targeted, html)

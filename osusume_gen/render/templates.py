"""Jinja, set up for the site's templates."""

import re
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from traceback import extract_tb
from typing import Any, NamedTuple

from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PrefixLoader,
    StrictUndefined,
    TemplateError,
)
from jinja2.ext import Extension
from markupsafe import Markup

from osusume_gen.errors import OsusumeError, Problem
from osusume_gen.papers import LANGUAGES, LanguageCode, language_name, written_language
from osusume_gen.render._values import AttributeReader
from osusume_gen.render.addresses import doi_link, published_address, web_link
from osusume_gen.render.citation import link_buttons, numbering
from osusume_gen.render.design import Design
from osusume_gen.render.escaping import QuickEscaping
from osusume_gen.render.runs import CACHED_FRAGMENTS, title_data
from osusume_gen.render.wording import Wording, in_both, marked, switchable


class Frame(NamedTuple):
    """A page, cut where its own head and its content go."""

    top: Markup
    middle: Markup
    bottom: Markup


class Frames(NamedTuple):
    """What MkDocs made."""

    by_place: dict[str, Frame]
    """The frame for each page at the root, by its address, and for each folder, by its name."""
    prose: list[str]
    """The addresses of the maintainer's pages."""
    notes: list[Problem]
    """Their links that do not lead where they were meant to."""


class Unindent(Extension):
    """Drops a template's layout before it is compiled, which spares every page a fifth of its bytes."""

    _BETWEEN_TAGS = re.compile(r"(?<=[>}])\s*\n\s*(?=[<{])")
    _INDENT = re.compile(r"\n\s+")

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        # The line breaks move into comments, so that errors keep their line numbers.
        def hide(space: re.Match[str]) -> str:
            return "{#" + "\n" * space[0].count("\n") + "#}"

        return self._INDENT.sub(
            lambda space: "\n" * space[0].count("\n"), self._BETWEEN_TAGS.sub(hide, source)
        )


def loader(design: Design) -> BaseLoader:
    """A maintainer's template can extend the one that it replaces, as own/NAME."""
    own = PrefixLoader({"own": FileSystemLoader(design.folders[-1])})
    return ChoiceLoader([own, FileSystemLoader(design.folders, encoding="utf-8-sig")])


def equip(environment: Environment, design: Design) -> None:
    """Adds what the frame's templates and the pages' both use."""

    @lru_cache(CACHED_FRAGMENTS)
    def say(key: str, **values: str | int) -> Markup:
        return switchable(design.phrasebook.wording(key, **values))

    @lru_cache(CACHED_FRAGMENTS)
    def name_of_language(code: LanguageCode) -> Markup:
        if code in LANGUAGES:
            return say(f"language_{code}")
        return switchable(Wording(language_name(code, "ja"), language_name(code, "en")))

    environment.add_extension(Unindent)
    environment.globals.update(site=design, wording=design.phrasebook.wording, published=published_address)
    # Filters, since Jinja applies one to a constant while it compiles, and calls the rest directly.
    environment.filters.update(
        say=say,
        switchable=lru_cache(CACHED_FRAGMENTS)(switchable),
        marked=lru_cache(CACHED_FRAGMENTS)(marked),
        in_both=in_both,
        language=written_language,
        language_name=name_of_language,
        web_link=web_link,
    )


class _PageEnvironment(Environment):
    code_generator_class = QuickEscaping

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja copies a template's globals for every page, and a dict is copied far faster than its ChainMap."""
        return {**self.globals, **d} if d else self.globals


def page_environment(design: Design) -> Environment:
    environment = _PageEnvironment(
        loader=loader(design),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        cache_size=-1,
    )
    environment.getattr = AttributeReader(environment.getattr).read  # type: ignore[assignment]
    equip(environment, design)
    environment.filters.update(
        title_data=title_data, link_buttons=link_buttons, numbering=numbering, doi_link=doi_link
    )
    environment.globals.update(set=set)
    # A paper, an author or a topic looks the same on every page that lists it, so each is drawn once.
    fragments = vars(environment.get_template("pages/fragments.html").module)
    environment.filters.update(
        {name: lru_cache(CACHED_FRAGMENTS)(macro) for name, macro in fragments.items() if callable(macro)}
    )
    return environment


@contextmanager
def naming_template_faults(overrides: str | None) -> Iterator[None]:
    """A fault in a maintainer's template becomes an error that names its file and line."""
    try:
        yield
    except (TemplateError, LookupError, TypeError) as error:
        for frame in reversed(extract_tb(error.__traceback__)):
            if overrides and Path(frame.filename).is_relative_to(overrides):
                raise OsusumeError(f"{frame.filename}:{frame.lineno}: {error}") from None
        raise

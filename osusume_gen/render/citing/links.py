"""The Markdown extension that resolves links, both in the site's own pages and in an MkDocs site around it."""

import gc
import logging
import posixpath
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from urllib.parse import SplitResult, unquote, urlsplit
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.extensions.toc import render_inner_html
from markdown.treeprocessors import Treeprocessor
from markupsafe import Markup, escape
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from osusume_gen.errors import InputError, Problem
from osusume_gen.papers import Language, Paper, written_language
from osusume_gen.render.addresses import FOLDERS, HUBS, web_link
from osusume_gen.render.citing import patterns
from osusume_gen.render.citing.labels import CitationLabels
from osusume_gen.render.citing.lines import find_lines
from osusume_gen.render.citing.patterns import FORM, unescaped
from osusume_gen.render.citing.syntax import bare_key
from osusume_gen.render.citing.targets import NoTargetError, Target, Targets
from osusume_gen.render.wording import Phrasebook

_TERM = "term:"


@dataclass(frozen=True)
class Place:
    """Where the generated pages lie in the site that MkDocs is building."""

    folder: str = ""
    """Empty if they are at its root, among the maintainer's pages."""
    own_pages: Collection[str] = ()
    """The addresses, within the folder, of pages that another run of MkDocs builds."""

    def inside(self, path: str) -> str | None:
        """The path within the generated site, if it is that of a page there."""
        stem, ending = posixpath.splitext(path)
        if ending not in ("", ".md", ".html"):
            return None
        if not self.folder:
            return path if stem in HUBS or stem.partition("/")[0] in FOLDERS else None
        return path[len(self.folder) + 1 :] if f"{path}/".startswith(f"{self.folder}/") else None


class _Fault(NamedTuple):
    written: str
    cause: str
    is_error: bool


class Links(Extension):
    """Call `note_faults` after each page and `check` after the last."""

    def __init__(self, targets: Callable[[], Targets], phrasebook: Phrasebook, place: Place) -> None:
        """`targets` is called only if a page has need of it."""
        super().__init__()
        self._load, self.phrasebook, self.place = targets, phrasebook, place
        self.roots_absolute_links = False
        self.faults: dict[str, list[_Fault]] = {}
        self.notes: list[Problem] = []
        self._errors: list[Problem] = []

    @cached_property
    def targets(self) -> Targets:
        return self._load()

    def forget_targets(self) -> None:
        """They hold a whole analysis, whose memory the pages need."""
        if vars(self).pop("targets", None):
            gc.collect()

    def add_to(self, config: MkDocsConfig) -> None:
        config["markdown_extensions"].append(self)
        # "relative_to_docs" is the one value of this setting that MkDocs does not turn into a level of logging.
        self.roots_absolute_links = config.validation.links.absolute_links < logging.DEBUG

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        if "@" not in md.ESCAPED_CHARS:
            md.ESCAPED_CHARS.append("@")
        # After inline HTML (90), and before bare addresses and mentions (85 and 80), entities and emphasis.
        md.inlinePatterns.register(patterns.BracketedPattern(md), "osusume-bracketed", 88)
        in_text = patterns.InTextPattern(md, lambda word: self.targets.is_key(word))
        md.inlinePatterns.register(in_text, "osusume-in-text", 84)
        resolver = _Resolver(md, self)
        # Labels are in place before the table of contents (5) is made.
        md.treeprocessors.register(resolver, "osusume-resolve", 12)
        # MkDocs' own check of links (0) knows no generated page, so their addresses are set after it.
        md.treeprocessors.register(_Addresser(resolver), "osusume-address", -1)

    def note_faults(self, page: Page, config: MkDocsConfig, name: str) -> None:
        """`name` is the page's file, as a message should give it."""
        faults = self.faults.pop(page.file.src_uri, [])
        if not faults:
            return

        def links_in(text: str) -> list[str]:
            md = Markdown(extensions=config.markdown_extensions, extension_configs=config.mdx_configs)
            md.convert(text)
            resolver = md.treeprocessors["osusume-resolve"]
            assert isinstance(resolver, _Resolver)
            return resolver.written

        lines = find_lines(page.file.content_string, [fault.written for fault in faults], links_in)
        placed = [(line, fault) for fault in dict.fromkeys(faults) for line in lines[fault.written] or [0]]
        for line, fault in sorted(placed):
            # `mkdocs serve` also shows drafts, which must not stop the preview.
            is_error = fault.is_error and page.file.inclusion is not InclusionLevel.DRAFT
            (self._errors if is_error else self.notes).append(Problem(name, line or None, fault.cause))

    def page_address(self, path: str, name: str) -> str:
        """For a link that stands in the file `name`, and in no page. Both addresses are from the root."""
        try:
            target = self.page(path)
        except NoTargetError as error:
            self._errors.append(Problem(name, None, str(error)))
            return path
        return posixpath.join(self.place.folder, target.address) if target else path

    def page(self, link: str) -> Target | None:
        """For a link from the root. None unless it leads among the generated pages."""
        written = urlsplit(link)
        if (address := self.place.inside(unquote(written.path))) is None:
            return None
        found = urlsplit(self.targets.page(address, self.place.own_pages).address)
        return Target(found._replace(query=found.query or written.query, fragment=written.fragment).geturl())

    def check(self) -> None:
        if self._errors:
            raise InputError(self._errors)


class _Resolver(Treeprocessor):
    def __init__(self, md: Markdown, links: Links) -> None:
        super().__init__(md)
        self._links = links
        self.written: list[str] = []
        self.addresses: dict[Element, str] = {}

    def run(self, root: Element) -> None:
        anchors = {anchor: unescaped(anchor.get("href", "")) for anchor in root.iter("a")}
        self.written, self.addresses = list(anchors.values()), {}
        if "relpath" not in self.md.treeprocessors:
            return
        # MkDocs gives each parser this processor, and so does Material's blog for an excerpt on another page.
        relative = vars(self.md.treeprocessors["relpath"])
        file, files = relative["file"], relative["files"]
        language = _language_of(file)
        papers: dict[Element, Paper] = {}
        faults = self._links.faults[file.src_uri] = []
        for anchor, written in anchors.items():
            try:
                target = self._target(anchor, written, file, files, language)
            except NoTargetError as error:
                faults.append(_Fault(written, str(error), is_error=True))
                anchor.set("href", "")
                continue
            if target:
                self._lead(anchor, target, file)
                if target.note:
                    faults.append(_Fault(written, target.note, is_error=False))
                if target.paper:
                    papers[anchor] = target.paper
        self._label(root, papers, language)

    def _target(
        self, anchor: Element, written: str, file: File, files: Files, language: Language
    ) -> Target | None:
        """None for a link that is not ours."""
        if written.lower().startswith(_TERM):
            name = " ".join(unquote(written[len(_TERM) :]).split())
            if not _has_content(anchor):
                anchor.text = self._as_text(name)
            return self._links.targets.term(name or self._words_of(anchor), language)
        found = files.get_file_from_path(unquote(_beside(file.src_uri, written).path))
        if found and not found.generated_by and FORM not in anchor.attrib:
            return None
        if written.startswith("@"):
            return self._links.targets.paper(bare_key(written[1:]) or self._words_of(anchor))
        parts = urlsplit(written)
        if parts.scheme or parts.netloc or not parts.path:
            return None
        if parts.path.startswith("/"):
            return self._links.page(written[1:]) if self._links.roots_absolute_links else None
        # With `use_directory_urls`, a link may have been written from the page's address and not its file.
        links = (_beside(page, written).geturl() for page in (file.src_uri, file.url))
        return next(filter(None, map(self._links.page, links)), None)

    def _lead(self, anchor: Element, target: Target, file: File) -> None:
        anchor.set("href", "")
        if web_link(target.address):
            anchor.set("rel", "external")
            self.addresses[anchor] = self._as_text(target.address)
        else:
            path, rest = urlsplit(target.address).path, urlsplit(target.address)._replace(path="").geturl()
            self.addresses[anchor] = (
                get_relative_url(posixpath.join(self._links.place.folder, path), file.url) + rest
            )

    def _label(self, root: Element, papers: dict[Element, Paper], language: Language) -> None:
        cited = (paper for anchor, paper in papers.items() if FORM in anchor.attrib)
        labels = CitationLabels(self._links.phrasebook, language, cited)
        for anchor, paper in papers.items():
            names, year, title = labels.names(paper), labels.year(paper), labels.title(paper)
            match anchor.attrib.pop(FORM, None):
                case patterns.AUTHOR_YEAR:
                    anchor.text = self._as_text(f"{names} {year}")
                case patterns.YEAR:
                    anchor.text = self._as_text(year)
                case patterns.AUTHOR_IN_TEXT:
                    anchor.text = self._as_text(labels.say("cite_in_text", names=names, year=year))
                case _ if not _has_content(anchor):
                    anchor.text = self._as_text(title)
                    continue
            anchor.attrib.setdefault("title", self._as_text(title))
        opening, _, closing = labels.say("cite_brackets", text="\0").partition("\0")
        for group in _groups(root):
            del group.attrib[FORM]
            group.text = opening + (group.text or "")
            group[-1].tail = (group[-1].tail or "") + closing

    def _as_text(self, text: str) -> str:
        """A placeholder, which becomes the escaped text only when the parser has finished."""
        return self.md.htmlStash.store(str(escape(text)))

    def _words_of(self, anchor: Element) -> str:
        return " ".join(unescaped(Markup(render_inner_html(anchor, self.md)).striptags()).split())


class _Addresser(Treeprocessor):
    def __init__(self, resolver: _Resolver) -> None:
        super().__init__(resolver.md)
        self._resolver = resolver

    def run(self, root: Element) -> None:
        for anchor, address in self._resolver.addresses.items():
            anchor.set("href", address)


def _groups(root: Element) -> Iterator[Element]:
    return (span for span in root.iter("span") if span.get(FORM) == patterns.GROUP)


def _has_content(anchor: Element) -> bool:
    return bool(len(anchor) or (anchor.text or "").strip())


def _beside(page: str, link: str) -> SplitResult:
    parts = urlsplit(link)
    return parts._replace(path=posixpath.normpath(posixpath.join(posixpath.dirname(page), parts.path)))


def _language_of(file: File) -> Language:
    page = file.page
    code = page and (page.meta.get("lang") or written_language(page.markdown or ""))
    return "ja" if str(code).lower().startswith("ja") else "en"

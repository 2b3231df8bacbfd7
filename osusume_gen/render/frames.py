"""The one module that knows MkDocs and Material.

MkDocs builds the maintainer's Markdown pages, and an empty page for each hub and folder. Those are kept as
frames, which the generated pages fill, so a paper's text never meets a Markdown parser.
"""

import logging
import posixpath
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import distribution
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from jinja2 import ChoiceLoader, DictLoader, Environment, FileSystemLoader
from markdown.extensions.toc import slugify_unicode
from markupsafe import Markup
from mkdocs.commands.build import build
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

from osusume_gen.errors import OsusumeError
from osusume_gen.render.addresses import FOLDERS, HUBS, web_link
from osusume_gen.render.assets import BUNDLES, Vendored
from osusume_gen.render.citing.links import Links, Place
from osusume_gen.render.citing.targets import Targets
from osusume_gen.render.design import Design
from osusume_gen.render.disk import write_disk_files
from osusume_gen.render.drafts import has_draft_name, is_draft
from osusume_gen.render.settings import MenuItem
from osusume_gen.render.templates import Frame, Frames, equip, loader
from osusume_gen.render.wording import Wording, in_both
from osusume_gen.storage.fingerprint import files_under

GAP = "<!--osusume-->"
_STYLES = "assets/stylesheets"
_OWN_ASSETS = (
    rf"assets/(site\.|({'|'.join(BUNDLES)}|disk)\.js|store\.xhtml|logo\.|notices\.txt"
    r"|(terms|moves|nearby)/.*\.js$)"
)

# Material's script is left out. It would fetch the sitemap and, for some pages, scripts from other hosts.
_STAND_INS = {
    "main.html": '{% extends "frame/main.html" %}',
    "404.html": '{% extends "frame/404.html" %}',
    "partials/javascripts/base.html": "",
    "partials/javascripts/content.html": "",
    # This is slow to compile, and gives nothing unless the theme is given icons.
    "partials/icons.html": "",
}
# Only that script and Material's own header use these, and no block of its template lets them be left out.
_SCRIPT_HOOKS = re.compile(
    r'<input class="md-toggle"[^>]*>|<label class="md-overlay"[^>]*></label>|<div data-md-component="\w+"></div>'
    r'|<div class="md-dialog"[^>]*><div[^>]*></div></div>| data-md-component="(?:container|main)"'
)


def build_frames(design: Design, targets: Targets, folder: Path) -> Frames:
    """Also writes the maintainer's pages, Material's styles, and the files that the frame needs on a disk."""
    links = Links(lambda: targets, design.phrasebook, Place())
    plugin = _Framer(design, links)
    with TemporaryDirectory() as empty, TemporaryDirectory() as output:
        config = _configure(design, design.settings.pages or empty, output)
        links.add_to(config)
        config.plugins["osusume-frames"] = plugin
        with _warnings_only():
            build(config)
        # `copytree` would give the site the temporary folder's mode, which shuts out a web server.
        for file in files_under(Path(output)):
            copy = folder / file.relative_to(output)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
    write_disk_files(design, folder)
    return Frames(plugin.frames, [page.url for page in plugin.prose], links.notes)


def vendored() -> Vendored:
    material = distribution("mkdocs-material")
    icons = Path(str(material.locate_file("material/templates/.icons")))
    licences = {
        "Material for MkDocs (assets/stylesheets)": material.read_text("licenses/LICENSE"),
        "Material Design Icons (within Material's styles)": (icons / "material/LICENSE").read_text("utf-8"),
        "Octicons (within Material's styles)": (icons / "octicons/LICENSE").read_text("utf-8"),
    }
    lunr = distribution("mkdocs").locate_file("mkdocs/contrib/search/templates/search/lunr.js")
    notices = "".join(f"\n\n== {name} ==\n\n{text}" for name, text in licences.items())
    return Vendored(Path(str(lunr)).read_text("utf-8"), notices)


def _configure(design: Design, pages: str, output: str) -> MkDocsConfig:
    config = MkDocsConfig(config_file_path=str(Path(output, "mkdocs.yml")))
    config.load_dict(
        {
            "site_name": "osusume",
            "site_url": design.settings.url,
            "docs_dir": str(Path(pages).absolute()),
            "site_dir": output,
            "exclude_docs": "README.md",
            "use_directory_urls": False,
            "theme": {"name": "material", "language": design.language, "font": False},
            "plugins": [],
            "markdown_extensions": [
                *("admonition", "attr_list", "def_list", "footnotes", "md_in_html"),
                {"toc": {"slugify": slugify_unicode}},
            ],
        }
    )
    errors, _ = config.validate()
    if errors:
        raise OsusumeError("\n".join(f"site: {setting}: {error}" for setting, error in errors))
    # A missing page may be asked for at any depth, so its links work only from a known address.
    config.theme.static_templates = {"404.html"} if design.settings.url else set()
    return config


@contextmanager
def _warnings_only() -> Iterator[None]:
    """Within a lab's own `mkdocs build`, this run's progress would pass for that one's."""
    logger = logging.getLogger("mkdocs")
    level = logger.level
    logger.setLevel(max(level, logging.WARNING))
    try:
        yield
    finally:
        logger.setLevel(level)


class _Framer(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    def __init__(self, design: Design, links: Links) -> None:
        self.design = design
        self._links = links
        self.frames: dict[str, Frame] = {}
        self.prose: list[Page] = []
        self._attachments: list[File] = []
        self._theme_folders: list[str] = []

    def on_config(self, config: MkDocsConfig, /) -> None:
        # MkDocs would list Material's thousands of icons to find its static files, of which we want one.
        self._theme_folders, config.theme.dirs = config.theme.dirs, []

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        published = (file for file in files if file.inclusion is InclusionLevel.INCLUDED)
        own = [file for file in published if file.src_dir == config.docs_dir and not _is_draft(file)]
        pages = [file for file in own if file.is_documentation_page()]
        self._attachments = [file for file in own if not file.is_documentation_page()]
        [path] = Path(self._theme_folders[0], _STYLES).glob("main.*.min.css")
        css = path.read_text("utf-8").partition("/*# sourceMappingURL")[0]
        styles = File.generated(config, f"{_STYLES}/{path.name}", content=css)
        for page in pages:
            _refuse_clash(page)
        places = [*(f"{hub}.md" for hub in HUBS), *(f"{folder}/frame.md" for folder in FOLDERS)]
        frames = [File.generated(config, place, content="") for place in places]
        return Files([styles, *pages, *self._attachments, *frames])

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        self._links.note_faults(page, config, str(Path(self.design.settings.pages or "", page.file.src_uri)))

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> Environment:
        self._links.check()
        pages = [file for file in files.documentation_pages() if not file.generated_by]
        self.prose = [file.page for file in pages if file.page]
        linked = {address for page in self.prose for address in _linked_files(page)}
        for file in self._attachments:
            if file.dest_uri in linked:
                _refuse_clash(file)
            else:
                files.remove(file)
        theme = FileSystemLoader(self._theme_folders)
        env.loader = ChoiceLoader([DictLoader(_STAND_INS), loader(self.design), theme])
        equip(env, self.design)
        env.globals.update(gap=Markup(GAP), menu=self._menu(), title_of=_title)
        return env

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        if not page.file.generated_by:
            return output
        parts = _SCRIPT_HOOKS.sub("", output).split(GAP)
        if len(parts) != len(Frame._fields):
            raise OsusumeError("frame/main.html must hold {{ gap }} twice: in the head, and for the content")
        self.frames[page.file.dest_uri.partition("/")[0]] = Frame(*map(Markup, parts))
        return ""

    def _menu(self) -> list[tuple[Wording, str]]:
        addresses = {page.file.src_uri: page.url for page in self.prose}
        items = self.design.settings.menu
        if items is None:
            top = [page for page in self.prose if "/" not in page.url]
            items = tuple(MenuItem(_title(page), page.file.src_uri) for page in top)
        menu = []
        for item in items:
            address = addresses.get(item.link) or web_link(item.link)
            if address is None:
                raise OsusumeError(
                    f"site.menu: {item.link} is neither a page in site.pages nor a web address"
                )
            menu.append((in_both(item.title), address))
        return menu


def _title(page: Page) -> str:
    """As plain text. One from a heading comes as HTML."""
    return str(page.meta.get("title") or Markup(page.title).striptags())


def _linked_files(page: Page) -> Iterator[str]:
    for address in re.findall(r"""(?:href|src)=["']([^"'#?]+)""", page.content or ""):
        yield posixpath.normpath(posixpath.join(posixpath.dirname(page.file.dest_uri), unquote(address)))


def _is_draft(file: File) -> bool:
    if has_draft_name(PurePosixPath(file.src_uri)):
        return True
    return file.is_documentation_page() and is_draft(Path(file.abs_src_path or ""))


def _refuse_clash(file: File) -> None:
    first = PurePosixPath(file.dest_uri.lower()).parts[0]
    taken = {*FOLDERS, "search", "404.html", "sitemap.xml", *(f"{hub}.html" for hub in HUBS)}
    if first in taken or re.match(_OWN_ASSETS, file.dest_uri.lower()):
        raise OsusumeError(f"{file.abs_src_path}: the site has its own {file.dest_uri}, so rename this")

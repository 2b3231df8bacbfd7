"""`plugins: [osusume]` in mkdocs.yml: the papers' site, in a sub-folder of an MkDocs site."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.files import Files, InclusionLevel
from mkdocs.structure.nav import Link, Navigation
from mkdocs.structure.pages import Page

from osusume_gen.actions.addresses import earlier_record, set_record_aside
from osusume_gen.actions.analyse import analyse_reading, read_project, start_run
from osusume_gen.actions.old_site import OldSite
from osusume_gen.actions.process import tune_allocator, tune_process
from osusume_gen.actions.raw_files import raw_files
from osusume_gen.actions.write import build
from osusume_gen.config import CORRECTIONS_FILE, SETTINGS_FILE, Project, open_project
from osusume_gen.errors import OsusumeError, abridged
from osusume_gen.output.folder import MARKER
from osusume_gen.output.guard import holds
from osusume_gen.render import MenuItem
from osusume_gen.render.addresses import page_name
from osusume_gen.render.citing.host import (
    disguised,
    host_language,
    own_page_addresses,
    undisguised,
    without_instant_loading,
)
from osusume_gen.render.citing.links import Links, Place
from osusume_gen.render.citing.targets import Targets
from osusume_gen.render.site import plan_site
from osusume_gen.render.sitemap import join_sitemap
from osusume_gen.render.wording import Phrasebook
from osusume_gen.run import Run

log = get_plugin_logger("osusume")


@contextmanager
def _as_plugin_errors() -> Iterator[None]:
    try:
        yield
    except (OsusumeError, OSError) as error:
        raise PluginError(f"osusume: {error}") from error


class PluginConfig(Config):  # type: ignore[no-untyped-call]
    sources = config_options.ListOfItems(config_options.Type(str), default=[])
    folder = config_options.Type(str, default="osusume")
    title = config_options.Type(str, default="Papers")
    addresses = config_options.Optional(config_options.Type(str))


class OsusumePlugin(BasePlugin[PluginConfig]):  # type: ignore[no-untyped-call]
    _command: str | None = None
    """None where another program calls MkDocs, and so owns the process."""
    _old_site: OldSite | None = None

    def on_startup(self, *, command: str, **_: object) -> None:
        self._command = command
        tune_process()

    def on_config(self, config: MkDocsConfig) -> None:
        site = Path(config.site_dir).resolve()
        self._out = (site / self.config.folder).resolve()
        if site not in self._out.parents:
            raise PluginError(f'osusume: folder "{self.config.folder}" must lie inside the site')
        self._address = self._out.relative_to(site).as_posix()
        # MkDocs spares a hidden file at the top of the site, so this outlasts a build that fails.
        self._set_aside = site / f".osusume-earlier-{page_name(self._address)}.json"
        with _as_plugin_errors():
            self._project = self._open(config)
            if self._command:
                tune_allocator(self._project.source_files())
            pages = self._project.assets.get("site.pages")
            place = Place(self._address, set(own_page_addresses(pages)) if pages else ())
            self._links = Links(self._targets, Phrasebook(self._project.settings.site.templates), place)
        self._links.add_to(config)
        config.nav = disguised(config.nav, self._address)
        # MkDocs watches all of docs/, so a cache there would make `mkdocs serve` rebuild without end.
        self._caches = not holds(Path(config.docs_dir), self._project.cache)

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        """MkDocs is about to clean the site, before any link in its pages has been checked."""
        if (self._out / MARKER).exists():
            with _as_plugin_errors():
                set_record_aside(self._out, self._set_aside)
                self._old_site = OldSite(Path(config.site_dir).resolve())

    @event_priority(100)  # before any plugin that reads or copies the files
    def on_files(self, files: Files, *, config: MkDocsConfig) -> None:
        """MkDocs copies whatever is in docs/, and a source there has all that the papers' site withholds."""
        with _as_plugin_errors():
            reading = read_project(self._project, self._start_run())
            raw = raw_files(self._project, reading, Path(config.docs_dir))
        for file in files:
            if file.abs_src_path and Path(file.abs_src_path).resolve() in raw:
                file.inclusion = InclusionLevel.EXCLUDED

    def on_nav(self, nav: Navigation, *, config: MkDocsConfig, **_: object) -> None:
        home = f"{self._address}/index.html"
        entries = list(undisguised(nav.items))
        for entry in entries:
            entry.url = self._links.page_address(entry.url, Path(config.config_file_path).name)
        if self.config.title and home not in (entry.url for entry in entries):
            nav.items.append(Link(self.config.title, home))

    def on_page_content(self, html: str, *, page: Page, config: MkDocsConfig, **_: object) -> None:
        file = Path(page.file.abs_src_path or page.file.src_uri)
        name = file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file
        self._links.note_faults(page, config, str(name))

    def on_env(self, env: object, **_: object) -> None:
        """Every page has been read, and none is written yet."""
        for note in abridged(self._links.notes):
            log.info(note)
        with _as_plugin_errors():
            self._links.check()

    def on_post_page(self, output: str, *, page: Page, config: MkDocsConfig) -> str:
        if "navigation.instant" not in (config.theme.get("features") or ()):
            return output
        return without_instant_loading(output, f"/{page.url}", f"/{self._address}/")

    def on_build_error(self, **_: object) -> None:
        if self._old_site:
            self._old_site.restore()
        self._drop_old_site()

    def on_shutdown(self) -> None:
        self._drop_old_site()

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._links.forget_targets()
        with _as_plugin_errors():
            report = build(
                self._project,
                self._start_run(),
                self._out,
                preview=self._command == "serve",
                set_aside=self._set_aside,
                previous=self._old_site.kept / self._address if self._old_site else None,
            )
            self._set_aside.unlink(missing_ok=True)
            if config.site_url and Path(config.site_dir, "sitemap.xml").exists():
                join_sitemap(Path(config.site_dir), config.site_url, self._address)
        self._drop_old_site()
        problems = [*abridged(report.skipped + report.misreadings), *map(str, report.unmatched)]
        for note in [*problems, *report.warnings]:
            log.info(note)
        log.info(f"{report.papers:,} papers in {self._address}/")

    def on_serve(self, server: LiveReloadServer, **_: object) -> None:
        for path in self._project.inputs:
            # Watching the folder that holds the cache would rebuild without end.
            server.watch(str(path), recursive=path.resolve() != self._project.folder.resolve())
        if not self._project.settings.corrections:  # MkDocs can watch only what exists.
            log.info(f"There is no {CORRECTIONS_FILE} yet. If you make one, start `mkdocs serve` again.")

    def _drop_old_site(self) -> None:
        if self._old_site:
            self._old_site.discard()
        self._old_site = None

    def _start_run(self) -> Run:
        return start_run(self._project, cache=self._caches)

    def _targets(self) -> Targets:
        """The build that follows finds the analysis in the cache."""
        project, kept = self._project, self._project.settings.addresses
        with _as_plugin_errors():
            earlier = earlier_record(self._out, Path(kept) if kept else None, self._set_aside)
            reading = read_project(project, run := self._start_run())
            catalogue, pages, moves = plan_site(analyse_reading(reading, project, run), earlier)
        return Targets(catalogue, {page.address for page in pages}, moves, reading)

    def _open(self, config: MkDocsConfig) -> Project:
        root = Path(config.config_file_path or "mkdocs.yml").parent
        default = SETTINGS_FILE if (root / SETTINGS_FILE).exists() else "papers"
        project = open_project([root / source for source in self.config.sources or [default]])
        site = project.settings.site
        values: dict[str, object] = {
            "site.name": site.name or config.site_name,
            "site.language": site.language or host_language(config),
        }
        if self.config.addresses:
            values["addresses"] = str(root / self.config.addresses)
        if not project.file and (root / CORRECTIONS_FILE).exists():
            values["corrections"] = str(root / CORRECTIONS_FILE)
        if config.site_url:
            values["site.url"] = f"{config.site_url}{self._address}/"
            if not project.file:
                values["site.menu"] = (MenuItem(config.site_name, config.site_url),)
        return project.changed(values)

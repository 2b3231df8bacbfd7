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

from osusume_gen.actions.addresses import set_record_aside
from osusume_gen.actions.analyse import read_project, start_run
from osusume_gen.actions.raw_files import raw_files
from osusume_gen.actions.write import build
from osusume_gen.config import SETTINGS_FILE, Project, open_project
from osusume_gen.errors import OsusumeError, abridged
from osusume_gen.output.folder import MARKER
from osusume_gen.output.guard import holds
from osusume_gen.render import MenuItem
from osusume_gen.render.addresses import page_name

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
    _is_preview = False

    def on_startup(self, *, command: str, **_: object) -> None:
        self._is_preview = command == "serve"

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
        # MkDocs watches all of docs/, so a cache there would make `mkdocs serve` rebuild without end.
        self._caches = not holds(Path(config.docs_dir), self._project.cache)

    def on_pre_build(self, **_: object) -> None:
        """MkDocs is about to clean the site, and the record of its addresses would go with it."""
        if (self._out / MARKER).exists():
            with _as_plugin_errors():
                set_record_aside(self._out, self._set_aside)

    @event_priority(100)  # before any plugin that reads or copies the files
    def on_files(self, files: Files, *, config: MkDocsConfig) -> None:
        """MkDocs copies whatever is in docs/, and a source there has all that the papers' site withholds."""
        with _as_plugin_errors():
            reading = read_project(self._project, start_run(self._project, cache=self._caches))
            raw = raw_files(self._project, reading, Path(config.docs_dir))
        for file in files:
            if file.abs_src_path and Path(file.abs_src_path).resolve() in raw:
                file.inclusion = InclusionLevel.EXCLUDED

    def on_nav(self, nav: Navigation, **_: object) -> None:
        home = f"{self._address}/index.html"
        if self.config.title:
            nav.items.append(Link(self.config.title, home))

    def on_post_build(self, **_: object) -> None:
        with _as_plugin_errors():
            run = start_run(self._project, cache=self._caches)
            report = build(self._project, run, self._out, preview=self._is_preview, set_aside=self._set_aside)
            self._set_aside.unlink(missing_ok=True)
        for note in [*abridged(report.skipped), *map(str, report.unmatched), *report.warnings]:
            log.info(note)
        log.info(f"{report.papers:,} papers in {self._address}/")

    def on_serve(self, server: LiveReloadServer, **_: object) -> None:
        for path in self._project.inputs:
            # Watching the folder that holds the cache would rebuild without end.
            server.watch(str(path), recursive=path.resolve() != self._project.folder.resolve())

    def _open(self, config: MkDocsConfig) -> Project:
        root = Path(config.config_file_path or "mkdocs.yml").parent
        default = SETTINGS_FILE if (root / SETTINGS_FILE).exists() else "papers"
        project = open_project([root / source for source in self.config.sources or [default]])
        values: dict[str, object] = {"site.name": project.settings.site.name or config.site_name}
        if self.config.addresses:
            values["addresses"] = str(root / self.config.addresses)
        if config.site_url:
            values["site.url"] = f"{config.site_url}{self._address}/"
            if not project.file:
                values["site.menu"] = (MenuItem(config.site_name, config.site_url),)
        return project.changed(values)

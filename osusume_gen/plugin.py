"""`plugins: [osusume]` in mkdocs.yml: the papers' site, in a sub-folder of an MkDocs site."""

from pathlib import Path

from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, get_plugin_logger
from mkdocs.structure.nav import Link, Navigation

from osusume_gen.actions.analyse import start_run
from osusume_gen.actions.write import build
from osusume_gen.config import SETTINGS_FILE, Project, open_project
from osusume_gen.errors import OsusumeError
from osusume_gen.render import MenuItem

log = get_plugin_logger("osusume")


class PluginConfig(Config):  # type: ignore[no-untyped-call]
    sources = config_options.ListOfItems(config_options.Type(str), default=[])
    folder = config_options.Type(str, default="osusume")
    title = config_options.Type(str, default="Papers")


class OsusumePlugin(BasePlugin[PluginConfig]):  # type: ignore[no-untyped-call]
    def on_config(self, config: MkDocsConfig) -> None:
        site = Path(config.site_dir).resolve()
        self._out = (site / self.config.folder).resolve()
        if site not in self._out.parents:
            raise PluginError(f'osusume: folder "{self.config.folder}" must lie inside the site')
        self._address = self._out.relative_to(site).as_posix()
        try:
            self._project = self._open(config)
        except (OsusumeError, OSError) as error:
            raise PluginError(f"osusume: {error}") from error

    def on_nav(self, nav: Navigation, **_: object) -> None:
        home = f"{self._address}/index.html"
        if self.config.title:
            nav.items.append(Link(self.config.title, home))

    def on_post_build(self, **_: object) -> None:
        try:
            report = build(self._project, start_run(self._project), self._out)
        except (OsusumeError, OSError) as error:
            raise PluginError(f"osusume: {error}") from error
        for note in [*map(str, report.skipped), *report.warnings]:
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
        if config.site_url:
            values["site.url"] = f"{config.site_url}{self._address}/"
            if not project.file:
                values["site.menu"] = (MenuItem(config.site_name, config.site_url),)
        return project.changed(values)

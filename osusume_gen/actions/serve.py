"""A preview on loopback that follows the project's files."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from osusume_gen.actions.freshness import disk_state, input_files
from osusume_gen.config import SETTINGS_FILE, open_project
from osusume_gen.errors import OsusumeError

_HOST = "127.0.0.1"
_POLL_SECONDS = 0.3


class Preview(LiveReloadServer):
    """MkDocs' server, without its watcher: that would take each write to the cache for a change."""

    def reload_browsers(self) -> None:
        with self._epoch_cond:
            self._visible_epoch = self._wanted_epoch = self._visible_epoch + 1
            self._epoch_cond.notify_all()


@contextmanager
def serving(folder: Path, port: int) -> Iterator[Preview]:
    with Preview(lambda: None, _HOST, port, str(folder)) as server:
        try:
            server.server_bind()
        except OSError as error:
            raise OsusumeError(f"port {port}: {error.strerror}; choose another with --port") from error
        server.server_activate()
        server.watch(str(folder))  # Only so that pages get the reload script; the watcher is never started.
        server.url = f"http://{_HOST}:{server.server_port}/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server


class Watcher:
    def __init__(self, sources: Sequence[Path]) -> None:
        self._sources = sources
        self._files: list[Path] = []
        self._seen = self._state()

    def wait_for_change(self) -> None:
        """Returns once the inputs differ from the last time, and have stopped changing."""
        previous = self._seen
        while (state := self._state()) == self._seen or state != previous:
            previous = state
            time.sleep(_POLL_SECONDS)
        self._seen = state

    def _state(self) -> str:
        # While the settings are broken, the files that they last named are still watched.
        with suppress(OsusumeError, OSError):
            self._files = input_files(open_project(self._sources))
        named = [source / SETTINGS_FILE if source.is_dir() else source for source in self._sources]
        return disk_state([*named, *self._files])

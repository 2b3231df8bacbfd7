"""A preview on loopback that follows the project's files."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from osusume_gen.actions.freshness import disk_state, input_files
from osusume_gen.config import SETTINGS_FILE, open_project
from osusume_gen.errors import OsusumeError

_HOST = "127.0.0.1"
_POLL_SECONDS = 0.3
_EDITION_ADDRESS = "/.edition"
_RELOAD_SCRIPT = """<script>
setInterval(async () => {{
  const edition = !document.hidden && await fetch("{address}").then((answer) => answer.text(), () => "");
  if (edition && edition !== "{edition}") location.reload();
}}, 1000);
</script>"""


class Preview(ThreadingHTTPServer):
    """Its pages ask which edition of the site is current, and reload when it is no longer theirs."""

    def __init__(self, folder: Path, port: int) -> None:
        super().__init__((_HOST, port), partial(_Handler, directory=str(folder)))
        self.url = f"http://{_HOST}:{self.server_port}/"
        # From the clock, so that a page that was left open also follows the next `serve`.
        self.edition = time.time_ns()

    def reload_browsers(self) -> None:
        self.edition += 1


class _Handler(SimpleHTTPRequestHandler):
    server: Preview

    def handle(self) -> None:
        with suppress(ConnectionError):  # A browser hangs up when its reader moves on.
            super().handle()

    def do_GET(self) -> None:
        address, edition = urlsplit(self.path).path, self.server.edition
        file = Path(self.translate_path(address + "index.html" * address.endswith("/")))
        if address == _EDITION_ADDRESS:
            self._send(str(edition).encode(), "text/plain")
        elif file.suffix == ".html" and file.is_file():
            script = _RELOAD_SCRIPT.format(address=_EDITION_ADDRESS, edition=edition)
            self._send(file.read_bytes() + script.encode(), "text/html")
        else:
            super().do_GET()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """Requests would bury the summary."""

    def _send(self, content: bytes, kind: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)


@contextmanager
def serving(folder: Path, port: int) -> Iterator[Preview]:
    try:
        server = Preview(folder, port)
    except OSError as error:
        raise OsusumeError(f"port {port}: {error.strerror}; choose another with --port") from error
    with server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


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

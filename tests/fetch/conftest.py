from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

import pytest


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        query = dict(parse_qsl(urlsplit(self.path).query))
        if (path := urlsplit(self.path).path) != "/":
            query["path"] = path
        server.requests.append(query)
        server.agent = self.headers["User-Agent"]
        fault = server.faults.pop(len(server.requests), None)
        if fault == "hang up":
            return
        if fault == "silence":
            self.rfile.read(1)  # until the client gives up
            return
        status, body, headers = fault if isinstance(fault, tuple) else (*server.answer(query), {})
        body = body.encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            if fault != "half, unannounced":
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if str(fault).startswith("half") else body)

    def date_time_string(self, _=None):
        return "Sat, 15 Jun 2024 12:00:00 GMT"

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """On loopback. Give it `answer(query) -> (status, body)`, and `faults` by the number of the request."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.faults = [], {}
        server.url = f"http://127.0.0.1:{server.server_port}/"
        Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        yield server
        server.shutdown()

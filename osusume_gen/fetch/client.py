"""Polite requests: one at a time, with a pause, a time limit, and retries that wait as they are told."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import TypeVar
from urllib.parse import urlsplit

import msgspec
import requests
from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from osusume_gen.errors import OsusumeError
from osusume_gen.papers.controls import parsable

Reply = TypeVar("Reply")

_LONGEST_WAIT = 300  # seconds
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)
_FAILURES = {
    requests.Timeout: "no answer in time",
    requests.exceptions.SSLError: "its certificate could not be checked",
    requests.ConnectionError: "the connection failed",
    requests.exceptions.ChunkedEncodingError: "the connection was dropped",
    requests.TooManyRedirects: "it redirects in a circle",
}


class FetchError(OsusumeError):
    pass


class RefusedError(FetchError):
    """The service will not answer this request, however often it is asked."""

    def __init__(self, cause: str, status: int | None = None) -> None:
        super().__init__(cause)
        self.status = status


class PassingError(FetchError):
    """A fault that may be gone at the next try."""

    def __init__(self, cause: str, wait: float | None = None) -> None:
        super().__init__(cause)
        self.wait = wait


@dataclass
class Client:
    timeout: float = 60
    retries: int = 5
    pause: float = 1
    has_daily_budget: bool = True
    """Whether HTTP 429 with no time to wait ends the run. Otherwise it only asks for a slower pace."""
    contact: str = ""
    """How the service can reach whoever runs this."""
    say: Callable[[str], None] = lambda _: None
    sleep: Callable[[float], None] = time.sleep
    _session: requests.Session = field(default_factory=requests.Session)
    _has_asked: bool = False

    def get(self, url: str, query: Mapping[str, str], parse: Callable[[requests.Response], Reply]) -> Reply:
        """`parse` raises PassingError for a reply that is cut short."""
        if self._has_asked:
            self.sleep(self.pause)
        self._has_asked = True
        host = urlsplit(url).hostname
        attempt = 0
        while True:
            try:
                return parse(self._request(url, query))
            except PassingError as error:
                if attempt == self.retries:
                    raise FetchError(f"{host}: {error} (tried {attempt + 1} times)") from None
                wait = min(2**attempt, _LONGEST_WAIT) if error.wait is None else error.wait
                self.say(f"{host}: {error}; trying again in {wait:g} s")
                self.sleep(wait)
                attempt += 1

    def _request(self, url: str, query: Mapping[str, str]) -> requests.Response:
        agent = f"osusume-gen/{version('osusume-gen')}"
        headers = {"User-Agent": f"{agent} ({self.contact})" if self.contact else agent}
        try:
            response = self._session.get(url, params=query, headers=headers, timeout=self.timeout)
        except requests.RequestException as error:
            # The library's own message holds the whole address, and so any key in it.
            causes = (cause for kind, cause in _FAILURES.items() if isinstance(error, kind))
            raise PassingError(next(causes, type(error).__name__)) from None
        # A reply that asks for a paid plan is a refusal, whatever its status.
        if (
            response.status_code in _PASSING_STATUSES
            and b"upgrade required" not in response.content[:200].lower()
        ):
            raise busy(response, f"HTTP {response.status_code}", self.has_daily_budget)
        return response


def decoded(response: requests.Response, kind: type[Reply]) -> Reply:
    try:
        return msgspec.json.decode(parsable(response.content), type=kind)
    except ValueError as error:
        raise PassingError(f"the reply is damaged or cut short ({error})") from None


def busy(response: requests.Response, status: str, has_daily_budget: bool = False) -> FetchError:
    """The error for a reply that asks for a wait: a passing one, unless the wait is too long."""
    try:
        wait = Retry().parse_retry_after(response.headers.get("Retry-After", "none"))
    except InvalidHeader:
        wait = None
    is_spent = has_daily_budget and response.status_code == 429 and wait is None
    if (wait or 0) <= _LONGEST_WAIT and not is_spent:
        return PassingError(status, wait)
    cause = "the allowance of requests is spent" if response.status_code == 429 else "the service is busy"
    when = f"in {wait / 60:.0f} minutes" if wait else "later"
    return FetchError(f"{urlsplit(response.url).hostname}: {cause} ({status}); come back {when}")

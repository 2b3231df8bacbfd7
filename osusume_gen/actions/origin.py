"""Where this installation came from, so that a project's workflow can install the same."""

import importlib.metadata
import json
import subprocess
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname


def install_source() -> str | Path | None:
    """A pip requirement, or a wheel for GitHub's runners. None where only this machine has the code."""
    # https://packaging.python.org/en/latest/specifications/direct-url/
    record = json.loads(importlib.metadata.distribution("osusume-gen").read_text("direct_url.json") or "{}")
    url, commit = record.get("url", ""), record.get("vcs_info", {}).get("commit_id")
    if url.startswith("file:"):
        path = Path(url2pathname(urlsplit(url).path))
        if path.is_file():
            return path if path.match("*linux*x86_64*.whl") else None
        url, commit = _git(path, "remote", "get-url", "origin"), commit or _git(path, "rev-parse", "HEAD")
    return _requirement(url, commit)


def _requirement(url: str, commit: str | None) -> str | None:
    if url.startswith("git@"):
        url = "ssh://" + url.replace(":", "/", 1)
    parts = urlsplit(url)
    if parts.scheme not in ("https", "ssh"):
        return None
    # A name, a password or a token in the address must not reach the user's repository.
    host = parts.netloc.rpartition("@")[2] if parts.scheme == "https" else parts.hostname
    address = f"https://{host}{parts.path}"
    return f"osusume-gen @ git+{address}@{commit}" if commit else f"osusume-gen @ {address}"


def _git(checkout: Path, *arguments: str) -> str:
    if not (checkout / ".git").exists():
        return ""
    command = ["git", "-C", str(checkout), *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False).stdout.strip()

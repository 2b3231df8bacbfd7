"""The files with which pages on a disk share what a reader stores. docs/browsers.md has the method."""

from hashlib import blake2s
from heapq import nsmallest
from pathlib import Path

import msgspec
from jinja2 import Environment
from rjsmin import jsmin

from osusume_gen.render.design import Design
from osusume_gen.render.templates import loader

SCRIPTS = ("records", "ledger", "folders", "cookies", "store", "start")
SAMPLE_SIZE = 48
_HASH_BYTES = 4


class _Identity(msgspec.Struct):
    """What tells another build of this site from another site. `scripts/disk/ledger.js` compares two."""

    url: str | None
    name: str | None
    sample: list[int]
    """The lowest hashes of the titles (a bottom-k sketch). Ids would not do, as many collections count from 1."""
    limit: int
    """Every title whose hash is at most this is in the sample."""


def write_disk_files(design: Design, folder: Path) -> None:
    def read(name: str) -> str:
        return loader(design).get_source(Environment(), name)[0]

    identity = f"const SITE={msgspec.json.encode(_identity(design)).decode()};"
    script = "\n".join([identity, *(read(f"scripts/disk/{name}.js") for name in SCRIPTS)])
    (folder / "assets").mkdir(exist_ok=True)
    # The block keeps these names apart from those of the other bundles.
    (folder / "assets/disk.js").write_bytes(f'"use strict";{{{jsmin(script)}}}\n'.encode())
    (folder / "assets/store.xhtml").write_bytes(read("frame/store.xhtml").encode())


def _identity(design: Design) -> _Identity:
    hashes = {
        int.from_bytes(blake2s(title.encode(), digest_size=_HASH_BYTES).digest()) for title in design.titles
    }
    sample = nsmallest(SAMPLE_SIZE, hashes)
    settings = design.settings
    return _Identity(
        url=settings.url and settings.url.rstrip("/"),
        # The default name is left out, since a later release may word it otherwise.
        name=design.name.ja if settings.name else None,
        sample=sample,
        limit=sample[-1] if len(hashes) > SAMPLE_SIZE else 256**_HASH_BYTES,
    )

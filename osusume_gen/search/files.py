"""How search data lies on disk: a manifest, and a folder of small files that is named by their content.

A page opened from a disk may not fetch, so each file is a classic script that hands over its JSON.
"""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import msgspec

from osusume_gen.search.packing import pack
from osusume_gen.storage.atomic import rename
from osusume_gen.storage.small_files import DraftFolder

NUMBERED_FILE_BYTES = 3600


class ShardedTable(msgspec.Struct, rename="camel"):
    """What the manifest says of a sorted table, by shard."""

    first_keys: list[str]
    """Each is cut to what tells it from the keys of the shard before, as every query loads the manifest."""
    kilobytes: str
    """Each shard's size, as `packing.py` packs numbers."""


class Files:
    def __init__(self, folder: Path, previous: Path | None = None) -> None:
        """`previous` is the same folder of the site that this one will replace."""
        self._folder = folder
        self._draft = DraftFolder(
            folder / "data", previous and next(filter(Path.is_dir, previous.glob("*")), None)
        )
        self._draft.path.mkdir(parents=True)
        self._digest = hashlib.blake2b(digest_size=4)

    def write(self, name: str, value: object) -> int:
        script = data_script(value)
        self._digest.update(script)
        self._draft.write(f"{name}.js", script)
        return len(script)

    def write_table(self, table: str, shards: Iterable[tuple[Sequence[str], object]]) -> ShardedTable:
        """Each shard comes with its keys, sorted."""
        first_keys, sizes, last_key = [], [], ""
        for number, (keys, shard) in enumerate(shards):
            first_keys.append(_shortest_after(last_key, keys[0]))
            last_key = keys[-1]
            sizes.append(self.write(f"{table}-{number}", shard) // 1000 + 1)
        return ShardedTable(first_keys, pack(sizes))

    def write_sorted(self, table: str, entries: Mapping[str, object], size: int) -> ShardedTable:
        """A table whose shards are lists of `size` keys, each with its value."""
        keys = sorted(entries)
        parts = (keys[start : start + size] for start in range(0, len(keys), size))
        return self.write_table(table, ((part, [(key, entries[key]) for key in part]) for part in parts))

    def write_numbered(self, name: str, values: Sequence[object]) -> int:
        """Values that are looked up by their number. Gives how many a file has."""
        sample = values[:: len(values) // 500 + 1]
        size = max(1, NUMBERED_FILE_BYTES * len(sample) // len(msgspec.json.encode(sample)))
        for number, start in enumerate(range(0, len(values), size)):
            self.write(f"{name}-{number}", values[start : start + size])
        return size

    def finish(self, manifest: dict[str, object]) -> None:
        # A browser that has kept the files of an earlier build must never mix them with these.
        version = self._digest.hexdigest()
        rename(self._draft.path, self._folder / version)
        (self._folder / "manifest.js").write_bytes(data_script(manifest | {"version": version}))


def _shortest_after(earlier: str, key: str) -> str:
    """The shortest beginning of the key that still sorts after the earlier one."""
    return next(key[:end] for end in range(1, len(key) + 1) if key[:end] > earlier)


def data_script(value: object) -> bytes:
    """A page on a disk may not fetch, but it may load a script, which leaves the value on its own element."""
    return b"document.currentScript.data=" + msgspec.json.encode(value)

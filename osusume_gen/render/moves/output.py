"""What the moves add to a site: pages that lead on, and the data by which saved reading lists follow."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path

import msgspec

from osusume_gen.papers import spellings
from osusume_gen.render.moves.follow import Moves
from osusume_gen.render.pages import Catalogue, Planned
from osusume_gen.search import data_script
from osusume_gen.storage.fingerprint import digest

FOLDER = "assets/moves"


class _Holder(msgspec.Struct, omit_defaults=True):
    """A paper that has or had an address, with enough to tell which one a reader saved."""

    id: str
    address: str
    titles: list[str]
    language: str
    """That of the first title."""
    year: int | None = None
    names: list[str] = []


def moved_pages(moves: Moves, catalogue: Catalogue, pages: Collection[str]) -> Iterator[Planned]:
    for address, target in moves.redirects.items():
        yield Planned(address, "redirect", partial(str, target), indexed=False)
    for address, rows in moves.departed.items():
        if len(rows) > 1 and address not in pages:
            yield Planned(address, "moved", partial(catalogue.works_at, rows), indexed=False)


def write_moved_papers(moves: Moves, catalogue: Catalogue, folder: Path) -> str:
    """Writes a script for each first letter of the old names. Returns those letters and a version, or ""."""
    if not moves.departed:
        return ""
    row_at = {address: row for row, address in enumerate(catalogue.paper_addresses)}
    shards = defaultdict[str, dict[str, list[_Holder]]](dict)
    for address, rows in sorted(moves.departed.items()):
        holders = [row_at[address], *rows] if address in row_at else rows
        shards[address.removeprefix("papers/")[0]][address] = [_holder(catalogue, row) for row in holders]
    scripts = {letter: data_script(shard) for letter, shard in shards.items()}
    (folder / FOLDER).mkdir(exist_ok=True)
    for letter, script in scripts.items():
        (folder / FOLDER / f"{letter}.js").write_bytes(script)
    return f"{''.join(scripts)} {digest(scripts.values())[:8]}"


def _holder(catalogue: Catalogue, row: int) -> _Holder:
    paper = catalogue.papers[row]
    return _Holder(
        paper.id,
        catalogue.paper_addresses[row],
        list(dict.fromkeys([paper.own_title, *paper.title.values()])),
        paper.title_language,
        paper.year,
        [name for author in paper.authors[:1] for name in spellings(author).values()],
    )

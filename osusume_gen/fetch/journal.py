"""The pages of a harvest that is under way, kept so that a later run can go on from the last of them."""

from pathlib import Path

import msgspec
from msgspec import Struct

from osusume_gen.fetch.service import FORMAT, ReplyPage


class HarvestPlan(Struct, frozen=True):
    query: dict[str, str]
    since: str | None
    format: int = FORMAT


class Journal:
    """A line of JSON for each page, after one for the plan. A line that a crash cut short is dropped."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def resume(self) -> tuple[HarvestPlan | None, list[ReplyPage]]:
        lines = self.path.read_bytes().split(b"\n")[:-1] if self.path.exists() else []
        try:
            plan = msgspec.json.decode(b"".join(lines[:1]), type=HarvestPlan)
            pages = [msgspec.json.decode(line, type=ReplyPage) for line in lines[1:]]
        except msgspec.MsgspecError:
            return None, []
        with self.path.open("r+b") as stream:
            stream.truncate(sum(len(line) + 1 for line in lines))
        return plan, pages

    def add(self, plan: HarvestPlan, page: ReplyPage, *, first: bool) -> None:
        with self.path.open("wb" if first else "ab") as stream:
            stream.write(msgspec.json.Encoder().encode_lines([plan, page] if first else [page]))

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)

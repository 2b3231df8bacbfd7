"""One run of `fetch`: page through a service, then replace the file in one step."""

import gzip
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from osusume_gen.fetch.client import Client, FetchError, RefusedError
from osusume_gen.fetch.journal import HarvestPlan, Journal
from osusume_gen.fetch.service import FORMAT, ReplyPage, Service, Stamp, announced_total
from osusume_gen.papers import packed_as
from osusume_gen.storage.atomic import beside, locked, replacing

Progress = Callable[[int, int | None], None]


@dataclass(frozen=True)
class Outcome:
    records: int
    added: int
    changed: int
    removed: int


def harvest(
    service: Service, out: Path, client: Client, *, full: bool = False, progress: Progress = lambda *_: None
) -> Outcome:
    """Writes `out`, or updates it. Whatever goes wrong, the file is either as it was or whole."""
    journal = Journal(beside(out, "fetch"))
    with locked(journal.path):
        stamp, old = _load(service, out)
        since = None if full else _day_before(stamp.complete_to)
        try:
            plan, pages = _Download(service, client, journal, progress).finish(since)
            received = {key: record for page in pages for key, record in page.records.items()}
            absent = old.keys() - received.keys() if received and not plan.since else set()
            passed_over = service.passed_over(client, pages, absent)
        except FetchError as error:
            resuming = " Run the same command again to go on from there." if journal.path.exists() else ""
            raise FetchError(f"{error}\n{out} is unchanged.{resuming}") from None
        is_whole = service.is_whole(pages)
        if not is_whole:
            client.say(
                f"The service gave {len(received):,} records, and had promised {announced_total(pages):,}. "
                "Earlier records are all kept, and the next run asks for the same again."
            )
        if old and not plan.since and not received:
            journal.remove()
            raise FetchError(f"the service now has no records, so {out} is kept; delete it to start anew")
        kept = old if plan.since or not is_whole else {key: old[key] for key in passed_over}
        records = {key: record for key, record in sorted((kept | received).items()) if record is not None}
        stamp = Stamp(service.query, pages[0].date if is_whole else stamp.complete_to)
        with replacing(out) as stream, packed_as(out, stream) as packed:
            packed.writelines(service.dump(stamp, records.values()))
        journal.remove()
    changed = sum(key in old and old[key] != record for key, record in records.items())
    return Outcome(len(records), len(records.keys() - old.keys()), changed, len(old.keys() - records.keys()))


def _load(service: Service, out: Path) -> tuple[Stamp, dict[str, bytes]]:
    data = out.read_bytes() if out.exists() else b""
    if not data:
        return Stamp(service.query, None), {}
    try:
        stamp, records = service.load(gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data)
    except (ValueError, OSError, EOFError, zlib.error):
        raise FetchError(f"{out} is not a harvest of this service, and would be lost; name another") from None
    if stamp.format > FORMAT:
        raise FetchError(f"{out} was written by a later release of osusume-gen; upgrade")
    if stamp.query != service.query:
        asked = ", ".join(f"{name} {value}" for name, value in stamp.query.items())
        raise FetchError(f"{out} is the harvest of another query ({asked}); name another file, or delete it")
    return stamp, records


def _day_before(day: str | None) -> str | None:
    """Repositories are careless with time zones, and asking twice for a day costs little."""
    try:
        return str(date.fromisoformat(day or "") - timedelta(days=1))
    except ValueError:
        return None


@dataclass
class _Download:
    service: Service
    client: Client
    journal: Journal
    progress: Progress

    def finish(self, since: str | None) -> tuple[HarvestPlan, list[ReplyPage]]:
        plan, pages = self._resume(since) or self._begin(since)
        ids = {key for page in pages for key in page.records}
        tokens = {page.token for page in pages}
        self.progress(len(ids), pages[-1].total)
        while pages[-1].token:
            page = self.service.page(self.client, plan.since, pages[-1].token)
            if page.token in tokens and ids.issuperset(page.records):
                self.journal.remove()
                raise FetchError("the service gives the same pages over and over")
            self._keep(plan, pages, page)
            ids.update(page.records)
            tokens.add(page.token)
            self.progress(len(ids), page.total)
        return plan, pages

    def _resume(self, since: str | None) -> tuple[HarvestPlan, list[ReplyPage]] | None:
        plan, pages = self.journal.resume()
        if (
            not plan
            or not pages
            or plan not in (HarvestPlan(self.service.query, day) for day in (since, None))
        ):
            return None
        self.client.say(f"Going on after {sum(len(page.records) for page in pages):,} records")
        try:
            if token := pages[-1].token:
                self._keep(plan, pages, self.service.page(self.client, plan.since, token))
        except RefusedError as error:
            self.client.say(f"Starting again, as the place has expired: {error}")
            return None
        return plan, pages

    def _begin(self, since: str | None) -> tuple[HarvestPlan, list[ReplyPage]]:
        plan, pages = HarvestPlan(self.service.query, since), list[ReplyPage]()
        try:
            self._keep(plan, pages, self.service.page(self.client, since, None))
        except RefusedError as error:
            if not since:
                raise
            # OpenAlex keeps the filter by date of change for paying users.
            self.client.say(f"Fetching everything, as the changes alone are refused: {error}")
            return self._begin(None)
        return plan, pages

    def _keep(self, plan: HarvestPlan, pages: list[ReplyPage], page: ReplyPage) -> None:
        self.journal.add(plan, page, first=not pages)
        pages.append(page)

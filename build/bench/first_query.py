"""What a first search costs on a built site: `python build/bench/first_query.py SITE QUERY...`."""

import gzip
import shutil
import sys
from pathlib import Path
from statistics import median
from urllib.parse import urlencode, urlsplit
from urllib.request import url2pathname

from measure import print_header, print_row
from playwright.sync_api import Browser, sync_playwright

RUNS = 5
STOPWATCH = """new MutationObserver(() => {
    if (document.querySelector("[data-total]")) window.shown ??= performance.now();
}).observe(document, {attributes: true, subtree: true})"""


def first_query(browser: Browser, site: Path, query: str) -> tuple[int, int, float, float]:
    """Papers found, gzipped bytes, and milliseconds to results from navigation and from the script."""
    with browser.new_context() as context:
        page, files = context.new_page(), set()
        page.on("request", lambda request: files.add(Path(url2pathname(urlsplit(request.url).path))))
        page.add_init_script(STOPWATCH)
        page.goto(f"{site.resolve().as_uri()}/search.html?{urlencode({'q': query})}")
        page.wait_for_selector("#search-results[aria-busy=false]", state="attached")
        total = int(page.get_attribute("#search-results", "data-total") or 0)
        shown = page.evaluate("shown")
        ready = page.evaluate("performance.getEntriesByType('navigation')[0].domContentLoadedEventStart")
    own = (file for file in files if file.parent.name != "stylesheets")
    return total, sum(len(gzip.compress(file.read_bytes(), 6)) for file in own), shown, shown - ready


def main(site: str, *queries: str) -> None:
    print_header("Query", "Papers", "kB gzipped", "ms from navigation", "ms from the script's start")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for query in queries:
            runs = [first_query(browser, Path(site), query) for _ in range(RUNS)]
            total, size, shown, searching = map(median, zip(*runs, strict=True))
            print_row([query, f"{total:,}", f"{size / 1000:.0f}", f"{shown:.0f}", f"{searching:.0f}"])


if __name__ == "__main__":
    main(*sys.argv[1:])

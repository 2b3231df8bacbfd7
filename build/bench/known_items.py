"""Does a pasted title find its paper first? `python build/bench/known_items.py SITE...`."""

import shutil
import sys
from pathlib import Path

from measure import print_header, print_row
from playwright.sync_api import sync_playwright

PAPERS = 100
FORMS = ("With its year", "As a citation", "With a word missing")
FOUND_FIRST = """async count => {
    const found = [0, 0, 0];
    for (let step = 0; step < count; step++) {
        const paper = Math.floor((step * manifest.papers) / count);
        const record = await loadRecord(paper);
        const title = record.title[record.language] ?? Object.values(record.title)[0];
        const authors = (record.authors ?? []).map(author => Object.values(author)[0]).join(", ");
        const segments = [...new Intl.Segmenter("ja", {granularity: "word"}).segment(title)];
        const words = segments.filter(({isWordLike}) => isWordLike);
        const missing = words[words.length >> 1];
        const queries = [
            `${title} ${record.year ?? ""}`,
            `${authors} (${record.year ?? "n.d."}). ${title}. ${record.venue ?? ""}, 12(3), pp. 45-67.`,
            segments.filter(each => each !== missing).map(({segment}) => segment).join(""),
        ];
        for (const [form, query] of queries.entries())
            found[form] += (await findPapers(query)).hits[0]?.paper === paper;
    }
    return found;
}"""


def main(*sites: str) -> None:
    print_header("Site", *FORMS)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for site in map(Path, sites):
            page.goto(f"{site.resolve().as_uri()}/search.html?q=")
            page.wait_for_selector("#search-results[data-total]", state="attached")
            print_row([site.name, *(f"{found / PAPERS:.0%}" for found in page.evaluate(FOUND_FIRST, PAPERS))])


if __name__ == "__main__":
    main(*sys.argv[1:])

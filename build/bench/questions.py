"""Do a beginner's questions find fitting papers?

    python build/bench/questions.py build/bench/questions.tsv jnlp=SITE kaken=SITE > sheet.txt
    python build/bench/questions.py build/bench/questions.tsv jnlp=SITE kaken=SITE --judgements FILE

The questions are model-written, and have the columns `collection`, `half`, `question` and `fits`. The first
command prints each one's first ten papers, sorted by id so that a judge cannot tell their ranks. The judgements
have the columns `question`, `paper` and `fits` (1 or 0). With them, it prints the share of questions that have seven
fitting papers.
"""

import argparse
import csv
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from measure import print_header, print_row
from playwright.sync_api import sync_playwright

ENOUGH = 7
ABSTRACT_CHARACTERS = 200
FIRST_TEN = """async query => {
    const shown = [...document.querySelectorAll("[data-paper-id]")].map(item => item.dataset.paperId);
    const {hits} = await findPapers(query);
    const records = await Promise.all(hits.slice(0, 10).map(hit => loadRecord(hit.paper)));
    const first = texts => Object.values(texts ?? {})[0] ?? "";
    return shown.map(id => records.find(record => record.id === id))
        .map(record => [record.id, first(record.title), first(record.abstract)]);
}"""


class Result(NamedTuple):
    id: str
    title: str
    abstract: str


Row = dict[str, str]
Answer = tuple[Row, list[Result]]


def read_table(path: Path) -> list[Row]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def ask(questions: list[Row], sites: dict[str, str]) -> Iterator[Answer]:
    """Questions of a collection that has no site are left out."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for row in questions:
            if site := sites.get(row["collection"]):
                page.goto(f"{Path(site).resolve().as_uri()}/search.html?{urlencode({'q': row['question']})}")
                page.wait_for_selector("#search-results[data-total]", state="attached")
                yield row, [Result(*each) for each in page.evaluate(FIRST_TEN, row["question"])]


def print_sheet(answers: list[Answer]) -> None:
    for row, results in answers:
        print(f"# {row['question']}\n# {row['fits']}")
        for paper, title, abstract in sorted(results):
            print(paper, title, " ".join(abstract[:ABSTRACT_CHARACTERS].split()), sep="\t")
        print()


def print_scores(answers: list[Answer], judgements: list[Row]) -> None:
    """A paper that is not judged counts as not fitting."""
    fits = {(row["question"], row["paper"]): row["fits"] == "1" for row in judgements}
    print_header("Collection", "Questions", f"With {ENOUGH} fitting", "Mean fitting", "Papers not judged")
    for name in [*dict.fromkeys(row["collection"] for row, _ in answers), "all"]:
        verdicts = [
            [fits.get((row["question"], result.id)) for result in results]
            for row, results in answers
            if name in (row["collection"], "all")
        ]
        counts = [each.count(True) for each in verdicts]
        share, mean = sum(count >= ENOUGH for count in counts) / len(counts), sum(counts) / len(counts)
        unjudged = sum(each.count(None) for each in verdicts)
        print_row([name, str(len(counts)), f"{share:.0%}", f"{mean:.1f}", str(unjudged)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("questions", type=Path)
    parser.add_argument("sites", nargs="+", metavar="COLLECTION=SITE")
    parser.add_argument("--judgements", type=Path)
    parser.add_argument("--half", choices=("held", "tuning"), default="held")
    given = parser.parse_args()
    questions = [row for row in read_table(given.questions) if row["half"] == given.half]
    answers = list(ask(questions, dict(site.split("=", 1) for site in given.sites)))
    if not answers:
        parser.error("no question belongs to these collections")
    if given.judgements:
        print_scores(answers, read_table(given.judgements))
    else:
        print_sheet(answers)


if __name__ == "__main__":
    main()

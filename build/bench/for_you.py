"""How well a built site's script recommends from several papers: `python build/bench/for_you.py SITE`."""

import random
import shutil
import sys
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from lxml import html
from measure import print_header, print_row
from playwright.sync_api import sync_playwright

MOST_TRIALS = 1500
LARGE_INTEREST = 15
# For each trial and method: the ten papers, each with the source that led to it.
METHODS = """trials => Promise.all(trials.map(async ([numbers, unwanted]) => {
    const sources = await Promise.all(numbers.map(cardAt));
    const votes = sources.flatMap(({ number, similar }) => similar.map((vote) => ({ ...vote, source: number })));
    const summed = [...Map.groupBy(votes, (vote) => vote.number)]
        .filter(([number]) => number !== unwanted && !numbers.includes(number))
        .map(([number, its]) => [number, greatest(its, (vote) => vote.score).source,
            its.reduce((sum, vote) => sum + vote.score, 0)])
        .sort((one, other) => other[2] - one[2]).slice(0, 10).map((each) => each.slice(0, 2));
    const found = await recommend(sources, 10, (card) => card.number !== unwanted);
    return [summed, found.map(({ card, source }) => [card.number, source.number])];
}))"""


class Trial(NamedTuple):
    sources: list[int]
    wanted: int
    """A hidden paper that should be recommended, or a source that should lead to a recommendation."""
    unwanted: int | None = None


def hiding_each(papers: list[int], unwanted: int | None = None) -> list[Trial]:
    return [Trial(rest, one, unwanted) for one in papers if (rest := [p for p in papers if p != one])]


def with_two_interests(cards: list[dict[str, Any]], generator: random.Random) -> list[Trial]:
    """Some papers near one paper, and a single one that is not."""
    trials = []
    for card in cards:
        near, other = [each["number"] for each in card["nearest"]], generator.choice(cards)
        if len(near) >= LARGE_INTEREST and other["similar"] and other["number"] not in near:
            trials.append(Trial([*generator.sample(near, LARGE_INTEREST), other["number"]], other["number"]))
    return trials


def main(site: Path) -> None:
    generator = random.Random(1)
    addresses = sorted(f"papers/{path.name}" for path in site.glob("papers/*.html"))
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"{site.resolve().as_uri()}/reading-list.html")
        page.wait_for_selector("#for-you[aria-busy=false]")
        cards = [*filter(None, page.evaluate("all => Promise.all(all.map(cardOf))", addresses))]
        number_of = {card["address"]: card["number"] for card in cards}
        authors = [
            [number_of[address] for address in own.split()]
            for path in sorted(site.glob("authors/*.html"))
            for own in html.parse(path).xpath("//@data-papers")
        ]
        tasks = {
            "An author's paper": [trial for papers in authors for trial in hiding_each(papers)],
            "A reference": [trial for card in cards for trial in hiding_each(card["cites"], card["number"])],
            "A small interest": with_two_interests(cards, generator),
        }
        print_header("Task", "Trials", "Sum of similar lists", "For you")
        for name, every in tasks.items():
            # A collection may have no authors, or no references.
            if not every:
                continue
            trials = generator.sample(every, min(len(every), MOST_TRIALS))
            results = page.evaluate(METHODS, [[trial.sources, trial.unwanted] for trial in trials])
            # A hidden paper is never a source, and a source is never recommended.
            hits = [
                [any(trial.wanted in pair for pair in found) for found in methods]
                for trial, methods in zip(trials, results, strict=True)
            ]
            print_row([name, f"{len(trials):,}", *(f"{mean(each):.3f}" for each in zip(*hits, strict=True))])


if __name__ == "__main__":
    main(Path(sys.argv[1]))

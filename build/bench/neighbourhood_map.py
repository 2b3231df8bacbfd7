"""How well the map's distances follow likeness: `python build/bench/neighbourhood_map.py SOURCE SITE`.

SITE is a default build of SOURCE. The likeness of every pair is computed afresh, as the site holds only some.
"""

import gzip
import random
import shutil
import sys
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit
from urllib.request import url2pathname

import numpy as np
from measure import print_header, print_row
from playwright.sync_api import Page, sync_playwright
from scipy.spatial.distance import pdist, squareform
from scipy.stats import spearmanr

from osusume_gen.actions.analyse import read_project, start_run
from osusume_gen.arrays import Floats
from osusume_gen.config import open_project
from osusume_gen.pipeline.stages import study
from osusume_gen.render.addresses import paper_address
from osusume_gen.signals import Space, blend

MAPS = 50
WIDTHS = (1300, 390)
CLOSEST = 3
IDS = "async () => (await neighbourhoodOf(byId('paper').dataset.address)).papers.map((paper) => paper.id)"
CENTRES = "discs => discs.map(disc => disc.getBoundingClientRect()).map(b => [b.x + b.width / 2, b.y + b.height / 2])"


def likenesses(space: Space, rows: list[int]) -> Floats:
    words, partners = space.words[rows], np.tile(np.int32(rows), (len(rows), 1))
    return blend((words @ words.T).toarray(), space.by_embedding(partners[0], partners))


def agreement(points: Floats, alike: Floats) -> list[float]:
    """Two rank correlations, and the share of papers whose most alike is among the closest."""
    distances, itself = pdist(points), np.eye(len(points), dtype=bool)
    closest = np.argsort(squareform(distances), axis=1)[:, 1 : CLOSEST + 1]
    most_alike = np.where(itself, -np.inf, alike).argmax(axis=1)
    best = flat_projection(alike)
    pairs = squareform(alike, checks=False)
    return [
        spearmanr(-distances, pairs).statistic,
        spearmanr(-pdist(best), pairs).statistic,
        (closest == most_alike[:, None]).any(axis=1).mean(),
    ]


def flat_projection(alike: Floats) -> Floats:
    """Classical multidimensional scaling, which knows every likeness and lets papers overlap."""
    centring = np.eye(len(alike)) - 1 / len(alike)
    values, vectors = np.linalg.eigh(centring @ alike @ centring)
    return np.asarray(vectors[:, -2:] * np.sqrt(values[-2:]))


def open_map(page: Page) -> float:
    """Gives the gzipped kilobytes that it loads."""
    files: set[Path] = set()
    page.on("request", lambda request: files.add(Path(url2pathname(urlsplit(request.url).path))))
    page.locator("#neighbourhood > summary").dispatch_event("click")
    page.wait_for_selector(".paper-map")
    own = (file for file in files if file.name == "map.js" or "nearby" in file.parts)
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in own) / 1000


def main(source: str, site: str) -> None:
    project = open_project([source])
    run = start_run(project)
    studied = study(read_project(project, run), project.settings, run, None)
    paths = [Path(site, paper_address(paper.id)).resolve() for paper in studied.corpus.papers]
    mapped = [path for path in paths if 'id="neighbourhood"' in path.read_text("utf-8")]
    sample = random.Random(0).sample(mapped, min(MAPS, len(mapped)))
    print_header("Width", "Correlation", "Of classical scaling", "Most alike is close", "kB gzipped")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for width in WIDTHS:
            context, agreements, sizes = browser.new_context(viewport={"width": width, "height": 800}), [], []
            for path in sample:
                with context.new_page() as page:
                    page.goto(path.as_uri())
                    sizes.append(open_map(page))
                    rows = [studied.corpus.row_of[paper_id] for paper_id in page.evaluate(IDS)]
                    points = np.array(page.eval_on_selector_all(".disc", CENTRES))
                agreements.append(agreement(points, likenesses(studied.space, rows)))
            means = (f"{mean:.2f}" for mean in np.mean(agreements, axis=0))
            print_row([str(width), *means, f"{median(sizes):.0f}"])


if __name__ == "__main__":
    main(*sys.argv[1:])

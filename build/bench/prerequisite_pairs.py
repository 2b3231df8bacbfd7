"""A sheet for judging the shown prerequisites blind to their order, and the tally of the judge's labels.

The collections are ones that no weight was fitted to.
"""

import json
import random
import re
from collections.abc import Iterator
from pathlib import Path

from measure import print_header, print_row

from osusume_gen.analysis import Analysis
from osusume_gen.api import Paper, analyse, read_papers

_FIELDS = (
    "英語学",
    "計算機システム",
    "外国語教育",
    "ソフトコンピューティング",
    "ヒューマンインタフェースおよびインタラクション",
)
_PAIRS_A_FIELD = 20
_ENGLISH_PAIRS = 50
_INSTRUCTIONS = """Each line has two terms in no order: A | B.
Say which must be learnt first, if a beginner really needs it to understand the other. Give - to synonyms, siblings and
terms that are merely related, and where the first would be an everyday word or a fragment.
Write the labels to prerequisite-labels.txt, like this: 0:A 1:- 2:B
"""


def prerequisites(data: Path, folder: Path, seed: int) -> None:
    """Draws the sheet, or tallies it once the folder has the labels."""
    key_file = folder / "prerequisite-key.json"
    if key_file.exists():
        _tally(
            json.loads(key_file.read_text("utf-8")), (folder / "prerequisite-labels.txt").read_text("utf-8")
        )
        return
    draw, lines, key = random.Random(seed), [_INSTRUCTIONS], []
    number = 0
    for name, papers, size in _collections(data):
        analysis = analyse(papers).analysis
        basic = analysis.terms.basic
        shown = [
            (basic[other].text, term.text)
            for term, others in zip(basic, analysis.prerequisites.of_terms, strict=True)
            for other in others
        ]
        lines.append(f"# {name}")
        answers = {}
        for first, then in draw.sample(shown, min(size, len(shown))):
            answers[number] = draw.choice("AB")
            lines.append(
                f"{number} {first} | {then}" if answers[number] == "A" else f"{number} {then} | {first}"
            )
            number += 1
        key.append({"name": name, "answers": answers, "coverage": _coverage(analysis), "shown": len(shown)})
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "prerequisite-pairs.txt").write_text("\n".join([*lines, ""]), "utf-8")
    key_file.write_text(json.dumps(key), "utf-8")
    print(
        f"Give prerequisite-pairs.txt in {folder} to a judge who has not seen the key, then run this again."
    )


def _collections(data: Path) -> Iterator[tuple[str, list[Paper], int]]:
    yield "csfcube", list(read_papers(data / "csfcube.jsonl.gz")[2::3]), _ENGLISH_PAIRS
    kaken = read_papers(data / "kaken.jsonl.gz")
    for field in _FIELDS:
        yield field, [paper for paper in kaken if paper.field == field], _PAIRS_A_FIELD


def _coverage(analysis: Analysis) -> float:
    """The share of the basic terms that have a prerequisite."""
    return sum(map(bool, analysis.prerequisites.of_terms)) / len(analysis.terms.basic)


def _tally(key: list[dict], text: str) -> None:
    labels = dict(re.findall(r"(\d+):([AB-])", text))

    def shares(answers: dict[str, str]) -> list[str]:
        right = sum(labels[number] == answer for number, answer in answers.items())
        backwards = sum(labels[number] not in (answer, "-") for number, answer in answers.items())
        return [f"{right / len(answers):.0%} of {len(answers)}", str(backwards)]

    print_header("collection", "right", "backwards", "pairs shown", "terms with any")
    for one in key:
        print_row([one["name"], *shares(one["answers"]), str(one["shown"]), f"{one['coverage']:.0%}"])
    print_row(
        ["all", *shares({number: answer for one in key for number, answer in one["answers"].items()}), "", ""]
    )

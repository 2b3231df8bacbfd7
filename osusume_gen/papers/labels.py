"""One spelling for each venue and each field, where records differ only in case or width."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from unicodedata import normalize

from msgspec.structs import replace

from osusume_gen.papers.paper import Paper

# Japanese names use full-width brackets on purpose, so only letters, digits and spaces are converted.
_ODD_WIDTH = re.compile("[０-９Ａ-Ｚａ-ｚ\u3000｡-ﾟ]+")
_LETTERS = re.compile(r"[^\W\d_]+")
_LONGEST_ACRONYM = 5


def unify_labels(papers: Sequence[Paper], settled: int = 0) -> tuple[Paper, ...]:
    """The first `settled` papers have been through this already, and their spellings win."""
    venues = _respellings([paper.venue for paper in papers], settled)
    fields = _respellings([paper.field for paper in papers], settled)
    return tuple(
        replace(paper, venue=venues.get(paper.venue, paper.venue), field=fields.get(paper.field, paper.field))
        if paper.venue in venues or paper.field in fields
        else paper
        for paper in papers
    )


def _respellings(labels: Sequence[str | None], settled: int) -> dict[str | None, str]:
    """Maps each spelling that must change to the best one. A label with one spelling stays as written."""
    groups = defaultdict[str, Counter[str]](Counter)
    for label, count in Counter(filter(None, labels)).items():
        groups[" ".join(normalize("NFKC", label).casefold().split())][label] = count
    fixed = set(labels[:settled])
    changes: dict[str | None, str] = {}
    for group in groups.values():
        if len(group) > 1:
            best = next((label for label in group if label in fixed), None) or _best(group)
            changes |= {label: best for label in group if label != best}
    return changes


def _best(spellings: Counter[str]) -> str:
    counts: Counter[str] = Counter()
    for spelling, count in spellings.items():
        counts[_ODD_WIDTH.sub(lambda run: normalize("NFKC", run[0]), spelling)] += count

    def faults(spelling: str) -> tuple[bool, bool, int, bool, str]:
        words = _LETTERS.findall(spelling)
        is_short = len(words) < 3 and all(len(word) <= _LONGEST_ACRONYM for word in words)
        is_shouted = spelling.isupper() and not is_short and " " in spelling
        # Between equally common spellings, "ACL" beats "Acl", and "Nature" beats "NATURE".
        return spelling.islower(), is_shouted, -counts[spelling], spelling.isupper() != is_short, spelling

    return min(counts, key=faults)

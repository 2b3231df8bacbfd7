"""Which descriptions of a cited work mean the same one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from unicodedata import normalize

from rapidfuzz.distance import OSA

from osusume_gen.papers.paper import Paper, Reference
from osusume_gen.papers.spelling import spelling_key

_LANGUAGE_REMARK = re.compile(
    r"(?:[(\[] ?|[,.] )(?:written )?in japanese(?: with english \w+)?\W*$|\((?:和文|日本語)\)\W*$"
)
_WORD = re.compile(r"\d+|[a-z]+|[\w+#]")
_NUMERAL = re.compile(r"\d+|[ivx]+|[a-z+#]|[一二三四五六七八九十上中下前後続]")

# Lengths are in Latin letters; any other counts as _WIDE of them.
_WIDE = 2
_DISTINCTIVE = 24  # a shorter title, such as "Introduction", is told from its namesakes by the exact year
_CROWD = 40  # neighbours tried on each side, where many titles begin or end alike


@dataclass(slots=True)
class _Work:
    year: int | None
    doi: str | None
    row: int | None = None


class Works:
    """The papers of a collection, and the other works that they cite."""

    def __init__(self, papers: Sequence[Paper], uses: Counter[Reference]) -> None:
        self.count = len(papers)
        self.uses = uses
        self.by_doi: dict[str, _Work] = {}
        self.by_title: dict[str, dict[int | None, list[_Work]]] = defaultdict(lambda: defaultdict(list))
        cited_titles = [cited.title for cited, _ in uses.most_common() if cited.title]
        self.key_of = _title_keys(
            [title for paper in papers for title in paper.title.values()] + cited_titles
        )
        cited_keys = {self.key_of[title] for title in cited_titles}
        for row, paper in enumerate(papers):
            work = _Work(paper.year, paper.doi and paper.doi.lower(), row)
            for title in paper.title.values():
                self._file(work, title if self.key_of[title] in cited_keys else None)

    def number(self) -> dict[Reference, int]:
        """Each reference's work: a paper's row, or a number that follows the rows."""
        # The fullest and commonest descriptions go first, so that the vaguer ones find a work to join.
        order = sorted(self.uses, key=lambda cited: (not cited.doi, not cited.year, -self.uses[cited]))
        works = {cited: self._place(cited) for cited in order}
        outside = (work for work in works.values() if work.row is None)
        for number, work in enumerate(outside, self.count):
            work.row = number
        return {cited: work.row or 0 for cited, work in works.items()}

    def _place(self, cited: Reference) -> _Work:
        doi = cited.doi and cited.doi.lower()
        work = self.by_doi.get(doi or "") or self._by_title(cited, doi) or _Work(cited.year, doi)
        work.doi, work.year = work.doi or doi, work.year or cited.year
        self._file(work, cited.title)
        return work

    def _file(self, work: _Work, title: str | None) -> None:
        if work.doi:
            self.by_doi.setdefault(work.doi, work)
        if title:
            namesakes = self.by_title[self.key_of[title]][work.year]
            if len(namesakes) < _CROWD and not any(other is work for other in namesakes):
                namesakes.append(work)

    def _by_title(self, cited: Reference, doi: str | None) -> _Work | None:
        if not cited.title:
            return None
        key = self.key_of[cited.title]
        by_year = self.by_title[key]
        distinctive = _length(key) >= _DISTINCTIVE
        if cited.year is None:
            steps = [list(by_year)]
        elif distinctive:
            steps = [[cited.year], [cited.year - 1, cited.year + 1], [None]]
        else:
            steps = [[cited.year], [None]]
        for years in steps:
            found = [work for year in years for work in by_year.get(year, ()) if not (doi and work.doi)]
            if len(found) == 1 or (found and distinctive):
                return found[0]
            if found:
                return next((work for work in found if work.row is None and work.year == cited.year), None)
        return None


def _plain(title: str) -> str:
    """Without what citing authors add or drop at will."""
    text = normalize("NFKC", title).casefold()
    if "japanese" in text or not text.isascii():
        text = _LANGUAGE_REMARK.sub("", text).replace("ー", "")
    return f" {text}".replace(" a ", " ").replace(" an ", " ").replace(" the ", " ").strip() or title


def _length(key: str) -> int:
    return len(key) if key.isascii() else sum(1 if letter.isascii() else _WIDE for letter in key)


def _title_keys(titles: Sequence[str]) -> dict[str, str]:
    """A key for each title, which its misspellings share. The earliest spelling gives it."""
    plain = {title: _plain(title) for title in dict.fromkeys(titles)}
    keys = {title: spelling_key(text) for title, text in plain.items()}
    text_of: dict[str, str] = {}
    for title, key in keys.items():
        text_of.setdefault(key, plain[title])
    long_keys = [key for key in text_of if len(key) >= _DISTINCTIVE or _length(key) >= _DISTINCTIVE]
    corrected: dict[str, str] = {}
    for earlier, later in sorted(_near_pairs(long_keys)):
        right, wrong = long_keys[earlier], long_keys[later]
        if right not in corrected and _is_slip(text_of[right], text_of[wrong]):
            corrected.setdefault(wrong, right)
    return {title: corrected.get(key, key) for title, key in keys.items()}


def _near_pairs(keys: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Keys one edit apart. An edit leaves one end whole, so they are close when sorted from that end."""
    for ends in keys, [key[::-1] for key in keys]:
        order = sorted(range(len(ends)), key=ends.__getitem__)
        for place, one in enumerate(order):
            half = ends[one][: len(ends[one]) // 2 - 1]
            for other in order[place + 1 : place + _CROWD]:
                if not ends[other].startswith(half):
                    break
                if OSA.distance(keys[one], keys[other], score_cutoff=1) == 1:
                    yield min(one, other), max(one, other)


def _is_slip(one: str, other: str) -> bool:
    """Whether the one letter in which two titles differ is a mistake, and not a number or another word."""
    words, other_words = Counter(_WORD.findall(one)), Counter(_WORD.findall(other))
    changed = [*(words - other_words), *(other_words - words)]
    if any(map(_NUMERAL.fullmatch, changed)):
        return False
    if all(word.isascii() for word in changed):
        return max(map(len, changed), default=5) >= 5 and not _opposites(changed)
    # One kanji more or less, or in another's place, often makes another word: 日英 and 日中, 線形 and 非線形.
    return not any("一" <= word <= "鿿" for word in changed)


def _opposites(words: Sequence[str]) -> bool:
    """Such as "symmetric" and "asymmetric", "micro" and "macro", or "BERT" and "mBERT"."""
    return len(words) == 2 and (
        words[0][0] != words[1][0] or {word[:5] for word in words} == {"micro", "macro"}
    )

"""What a venue's name tells: whether another can name the same venue, and whether it is arXiv."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from unicodedata import normalize

from osusume_gen.papers.details import arxiv_address
from osusume_gen.papers.spelling import language_of, spelling_key

_NUMBER = re.compile(r"(?<![\d'’])(?!(?:19|20)\d\d(?!\d))\d+")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)?|第\d+回")
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_WORD = re.compile(r"[^\W\d_]+")
_ARXIV = re.compile(r"(?:arxiv(?: e-?prints?| preprint)?|corr(?=$|,| abs))\b[ ,:]*(.*)", re.IGNORECASE)
_FILLERS = frozenset(
    """a an and annual at conf conference for in int international meeting no of on papers pp proc proceedings
    symposium the vol volume""".split()  # noqa: SIM905
)


@lru_cache(maxsize=4096)
def are_other_venues(one: str, other: str) -> bool:
    """An abbreviation names the same venue, and so may a name in another language."""
    one, other = (normalize("NFKC", name).casefold() for name in (one, other))
    fewer, more = sorted((_NUMBER.findall(one), _NUMBER.findall(other)), key=len)
    if not _is_subsequence(fewer, more):
        return True
    if language_of(one) != language_of(other):
        return False
    return not any(_abbreviates(short, full) for short, full in [(one, other), (other, one)])


def names_arxiv(venue: str) -> bool:
    """Google Scholar and DBLP export a preprint as an article in "arXiv preprint arXiv:…" or "CoRR"."""
    return bool(_ARXIV.fullmatch(venue))


def arxiv_in_venue(venue: str, volume: str) -> str | None:
    """The preprint's address. DBLP has its identifier as the volume."""
    match = _ARXIV.fullmatch(venue)
    return match and arxiv_address(match[1] or volume)


def _abbreviates(short: str, full: str) -> bool:
    letters = "".join(word for word in _words(_REMARK.sub(" ", short)) if word not in _FILLERS)
    name = _REMARK.sub(" ", full)
    if language_of(full) == "ja":
        whole = "".join(_words(name))
        return letters[:1] == whole[:1] and _is_subsequence(letters, whole)
    # A conference's acronym often follows its name, in brackets or after a colon.
    forms = [name, *re.split("[:,]| - ", name), *_REMARK.findall(full)]
    return any(_is_spelt_from(letters, _words(form)) for form in forms)


def _words(name: str) -> list[str]:
    return list(map(spelling_key, _WORD.findall(_ORDINAL.sub(" ", name))))


def _is_spelt_from(letters: str, words: Sequence[str]) -> bool:
    """Whether each word in turn gives its first letter and perhaps more. A filler may give none."""
    reached = {0}
    for word in words:
        ends = {
            end
            for start in reached
            if letters[start : start + 1] == word[0]
            for end in range(start + 1, min(start + len(word), len(letters)) + 1)
            if _is_subsequence(letters[start:end], word)
        }
        reached = ends | reached if word in _FILLERS else ends
    return len(letters) in reached


def _is_subsequence(part: Iterable[str], whole: Iterable[str]) -> bool:
    rest = iter(whole)
    return all(item in rest for item in part)

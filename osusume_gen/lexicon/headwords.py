"""The dictionary's headwords, each with its short English glosses and a weight for each gloss."""

import re
from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from osusume_gen.lexicon.jmdict import DictionaryEntry, look_up
from osusume_gen.storage.memo import Memo

LEAST_SEARCHED_WEIGHT = 0.5
"""Search uses a gloss of this weight although no paper confirms it. It admits the first few of the first senses."""
_LONGEST_GLOSS = 4
"""In words."""
_SENSE_DECAY = 0.35
_GLOSS_DECAY = 0.2
_RARE_ENTRY_WEIGHT = 0.4
_ASIDE = re.compile(r"\((?:[^()]++|\([^()]*\))*\)|\{[^{}]*\}")
_PLAIN_GLOSS = re.compile(r"(?:to be |to |an? |the )?([^\W_][\w' -]*)")


class Headword(NamedTuple):
    weights: dict[str, float]
    """By gloss: 1 for the first gloss of the first sense, and less for later ones."""
    clarity: float
    """The share of its main sense among all its senses."""


@dataclass(frozen=True)
class _KnownWords:
    asked: list[str]
    found: dict[str, Headword]


def find_headwords(words: Set[str], dictionary: str | bool, memo: Memo | None = None) -> dict[str, Headword]:
    """Those of the words that the dictionary has, sorted.

    `dictionary` is a file of JMdict, or whether to use the installed one. The words that `memo` kept from the last
    call are not looked up again.
    """
    if not dictionary or not words:
        return {}
    known = (memo and memo.load(_KnownWords)) or _KnownWords([], {})
    new = set(words).difference(known.asked)
    found = known.found | _look_up(new, dictionary) if new else known.found
    found = {word: found[word] for word in sorted(found.keys() & words)}
    if memo and (new or len(words) < len(known.asked)):
        memo.save(_KnownWords(list(words), found))
    return found


def _look_up(words: Set[str], dictionary: str | bool) -> dict[str, Headword]:
    entries: defaultdict[str, list[DictionaryEntry]] = defaultdict(list)
    for entry in look_up(words, Path(dictionary) if isinstance(dictionary, str) else None):
        entries[entry.headword].append(entry)
    return {word: _weighed(own) for word, own in entries.items()}


def _weighed(entries: list[DictionaryEntry]) -> Headword:
    has_common = any(entry.is_common for entry in entries)
    weights: dict[str, float] = {}
    squares = []
    for entry in entries:
        entry_weight = _RARE_ENTRY_WEIGHT if has_common and not entry.is_common else 1
        for rank, sense in enumerate(entry.senses):
            sense_weight = entry_weight / (1 + _SENSE_DECAY * rank)
            squares.append(sense_weight**2)
            for place, text in enumerate(map(plain_gloss, sense.glosses)):
                if text and (weight := sense_weight / (1 + _GLOSS_DECAY * place)) > weights.get(text, 0):
                    weights[text] = weight
    return Headword(weights, max(squares) / sum(squares) if squares else 0)


def plain_gloss(gloss: str) -> str:
    """Without its asides. An explanation or an ending, such as "-ness", is no translation, and gives ""."""
    if gloss.isalpha():  # Half of all glosses are one word.
        return gloss
    words = _ASIDE.sub(" ", gloss).split()
    found = len(words) <= _LONGEST_GLOSS and _PLAIN_GLOSS.fullmatch(" ".join(words))
    return found[1] if found and not found[1].endswith("-") else ""

"""Tells a sentence that gives a term's sense in one study, such as recall as a share of syllabuses."""

import re

import numpy as np

from osusume_gen.papers import LANGUAGES, Corpus, Paper
from osusume_gen.papers.spelling import KATAKANA
from osusume_gen.terms import Terms
from osusume_gen.text import Bodies

_WORD = re.compile(rf"[一-龥{KATAKANA}・ー]{{2,}}|[A-Za-z]{{3,}}")
_EXAMPLE = re.compile(r"「[^「」]*」|“[^“”]*”")
_HABITUAL_USES = 5
_FEWEST_PEERS, _MOST_PEERS = 5, 100
_LEAST_SHARE_OF_PEERS = 1 / 15


class Jargon:
    """Words that a paper keeps using, and that the other papers on a term do without. Only bodies can show them."""

    def __init__(self, corpus: Corpus, bodies: Bodies, terms: Terms) -> None:
        self._papers, self._terms = corpus.papers, terms
        self._has_body = np.array([bool(paper.sections) for paper in corpus.papers], bool)
        self._in_abstracts = terms.usage.tocsc()
        self._in_bodies = {one: bodies.uses(one, alone=True).tocsc() for one in LANGUAGES}

    def is_in(self, text: str, row: int, term: int) -> bool:
        """Whether a text of this paper's has any. Its quoted examples do not count."""
        peers = self._peers(row, term)
        if len(peers) < _FEWEST_PEERS:
            return False
        least = max(1, _LEAST_SHARE_OF_PEERS * len(peers))
        return any(
            _uses(self._papers[row], word) >= _HABITUAL_USES
            and sum(_uses(paper, word) > 0 for paper in peers) < least
            for word in set(_WORD.findall(_EXAMPLE.sub("", text)))
        )

    def _peers(self, row: int, term: int) -> list[Paper]:
        """The other papers that are about the term, or if those are few, that use it at all."""
        rows = self._in_abstracts[:, [term]].indices
        rows = rows[self._has_body[rows] & (rows != row)]
        if len(rows) < _FEWEST_PEERS:
            language = self._terms.basic[term].language
            spellings = np.flatnonzero(self._terms.term_of[language] == term)
            rows = np.setdiff1d(self._in_bodies[language][:, spellings].indices, [row])
        return [self._papers[peer] for peer in rows[:_MOST_PEERS].tolist()]


def _uses(paper: Paper, word: str) -> int:
    return sum(section.text.count(word) for section in paper.sections)

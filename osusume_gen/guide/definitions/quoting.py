"""Finds the sentences that define each basic term, and quotes the best."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from osusume_gen.guide.definitions import english, japanese
from osusume_gen.guide.definitions.claim import Claim
from osusume_gen.guide.meanings import Meaning, Meanings
from osusume_gen.guide.term_finder import ABBREVIATION, TermFinder
from osusume_gen.papers import LANGUAGES, Corpus, Language, Paper, language_of
from osusume_gen.signals.genres import is_retracted
from osusume_gen.terms import Term, Terms
from osusume_gen.text import TextSettings
from osusume_gen.text.section_kinds import section_kinds

_CLAIMS = {"ja": japanese.claims, "en": english.claims}
# A paper gives the field's sense of a word at its start, and often its own in its method and experiments.
_OPENINGS = ("abstract", "introduction", "related work")
_OPENING_BONUS = 0.5
_SUBJECT_BONUS = 0.5
_HEDGE_COST = 0.7
_LEAST_SCORE = 1.95
_MOST_TRIED = 5

_ABBREVIATION = re.compile(ABBREVIATION)
_WORD = re.compile(r"[一-龥ァ-ー]{2,}|[A-Za-z]{3,}")
_EXAMPLE = re.compile(r"「[^「」]*」|“[^“”]*”")
_JARGON_USES = 5
_FEWEST_PEERS, _MOST_PEERS = 8, 100


class _Passage(NamedTuple):
    text: str
    language: Language
    is_opening: bool
    model_written: bool


class _Candidate(NamedTuple):
    score: float
    meaning: Meaning
    account: str
    paper: Paper


def quote_definitions(corpus: Corpus, terms: Terms, settings: TextSettings) -> Meanings:
    """At most one sentence for each term, in the term's own language."""
    chosen: list[tuple[Meaning, ...]] = [()] * len(terms.basic)
    users = terms.usage.T.tocsr()
    for term, candidates in _candidates(corpus, terms, settings).items():
        rows = users.indices[users.indptr[term] : users.indptr[term + 1]][:_MOST_PEERS]
        papers = [corpus.papers[row] for row in rows.tolist()]
        best = sorted(candidates, key=lambda one: (one.meaning.model_written, -one.score))[:_MOST_TRIED]
        chosen[term] = tuple(islice((one.meaning for one in best if not _has_jargon(one, papers)), 1))
    return Meanings(tuple(chosen))


def _candidates(corpus: Corpus, terms: Terms, settings: TextSettings) -> dict[int, list[_Candidate]]:
    finders = {language: TermFinder(terms, language, settings) for language in LANGUAGES}
    found = defaultdict(list)
    for row, paper in enumerate(corpus.papers):
        for text, language, is_opening, model_written in _passages(paper):
            for claim in _CLAIMS[language](text):
                term = _term_of(claim, finders[language], terms)
                if (
                    term is None
                    or is_retracted(paper)
                    or _is_unexplained(claim.name, terms.basic[term], text)
                ):
                    continue
                score = (
                    claim.strength
                    + _OPENING_BONUS * is_opening
                    + _SUBJECT_BONUS * bool(terms.usage[row, term])
                    - _HEDGE_COST * (claim.is_hedged and not is_opening)
                )
                if score >= _LEAST_SCORE:
                    meaning = Meaning(claim.text, language, "paper", row=row, model_written=model_written)
                    found[term].append(_Candidate(score, meaning, claim.account, paper))
    return found


def _passages(paper: Paper) -> Iterator[_Passage]:
    if paper.abstract_withheld:
        return
    for language in LANGUAGES:
        if language in paper.abstract:
            yield _Passage(
                paper.abstract[language], language, True, _is_generated(paper, "abstract", language)
            )
    for section, kind in zip(paper.sections, section_kinds(paper.sections), strict=True):
        if kind:
            language = language_of(section.text)
            yield _Passage(
                section.text, language, kind in _OPENINGS, _is_generated(paper, "sections", language)
            )


def _is_generated(paper: Paper, field: str, language: Language) -> bool:
    return not {field, f"{field}.{language}"}.isdisjoint(paper.model_written)


def _term_of(claim: Claim, finder: TermFinder, terms: Terms) -> int | None:
    """An abbreviation counts only where it names the page: "zero-shot translation (NMT)" does not define NMT."""
    if (term := finder.find(claim.name)) is not None or not claim.alias:
        return term
    term = finder.find(claim.alias)
    is_spelt_out = claim.name[0].casefold() == claim.alias[0].casefold() or not claim.name.isascii()
    return term if term is not None and terms.basic[term].text == claim.alias and is_spelt_out else None


def _is_unexplained(name: str, term: Term, text: str) -> bool:
    """Whether the name is an abbreviation that the text may use for something else than the term."""
    is_abbreviation = _ABBREVIATION.fullmatch(name) and not _ABBREVIATION.fullmatch(term.text)
    return bool(is_abbreviation) and term.text.casefold() not in text.casefold()


def _has_jargon(candidate: _Candidate, users: Sequence[Paper]) -> bool:
    """Whether it leans on a word that its paper keeps using, and that the term's other papers do without.

    Such a sentence gives the term's sense in one study, such as recall as a share of syllabuses.
    """
    language = candidate.meaning.language
    peers = [paper for paper in users if paper is not candidate.paper and paper.sections]
    if len(peers) < _FEWEST_PEERS:
        return False
    own = " ".join(passage.text for passage in _passages(candidate.paper) if passage.language == language)
    return any(
        own.count(word) >= _JARGON_USES
        and sum(_uses(paper, word) for paper in peers) < max(1, len(peers) / 15)
        for word in set(_WORD.findall(_EXAMPLE.sub("", candidate.account)))
    )


def _uses(paper: Paper, word: str) -> bool:
    return any(word in section.text for section in paper.sections)

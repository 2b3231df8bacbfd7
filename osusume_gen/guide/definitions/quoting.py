"""Finds the sentences that define each basic term, and quotes the best."""

import re
from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256
from itertools import islice
from typing import Literal, NamedTuple, TypeAlias

from osusume_gen.guide.definitions import english, japanese
from osusume_gen.guide.definitions.claim import MEASURES, Claim
from osusume_gen.guide.definitions.jargon import Jargon
from osusume_gen.guide.meanings import Meaning, Meanings
from osusume_gen.guide.term_finder import ABBREVIATION, TermFinder
from osusume_gen.papers import LANGUAGES, Corpus, Language, Paper, language_of
from osusume_gen.papers.spelling import KATAKANA
from osusume_gen.signals.genres import is_retracted
from osusume_gen.storage.memo import Memo
from osusume_gen.terms import Term, Terms
from osusume_gen.text import Bodies, SectionKind, TextSettings
from osusume_gen.text.section_kinds import section_kinds

_Place: TypeAlias = Literal["abstract"] | SectionKind

_CLAIMS = {"ja": japanese.claims, "en": english.claims}
# A paper gives the field's sense of a word at its start, and often its own in its method and experiments.
_OPENINGS = ("abstract", "introduction", "related work")
_OPENING_BONUS = 0.5
_SUBJECT_BONUS = 0.5
_HEDGE_COST = 0.7
_LEAST_SCORE = 2
_MOST_TRIED = 5

_AS_A_TASK = re.compile(f"(?<=[一-龥{KATAKANA}・ー]{{4}})(?:タスク|問題|処理|技術)$")
_ABBREVIATION = re.compile(ABBREVIATION)


class _Passage(NamedTuple):
    text: str
    language: Language
    place: _Place


class _Candidate(NamedTuple):
    score: float
    meaning: Meaning
    account: str
    row: int


def quote_definitions(
    corpus: Corpus, bodies: Bodies, terms: Terms, settings: TextSettings, memo: Memo | None = None
) -> Meanings:
    """At most one sentence for each term, in the term's own language.

    `memo` keeps which texts have nothing in the form of a definition, so that they are not searched again.
    """
    chosen: list[tuple[Meaning, ...]] = [()] * len(terms.basic)
    jargon = Jargon(corpus, bodies, terms)
    for term, candidates in _candidates(corpus, terms, settings, memo).items():
        best = sorted(candidates, key=lambda one: (one.meaning.model_written, -one.score))[:_MOST_TRIED]
        general = (one.meaning for one in best if not jargon.is_in(one.account, one.row, term))
        chosen[term] = tuple(islice(general, 1))
    return Meanings(tuple(chosen))


def _candidates(
    corpus: Corpus, terms: Terms, settings: TextSettings, memo: Memo | None
) -> dict[int, list[_Candidate]]:
    finders = {language: TermFinder(terms, language, settings) for language in LANGUAGES}
    found = defaultdict(list)
    for row, (text, language, place), claim in _claims(corpus, memo):
        paper, term = corpus.papers[row], _term_of(claim, finders[language], terms)
        if term is None or is_retracted(paper) or _is_unexplained(claim.name, terms.basic[term], text):
            continue
        score = _score(claim, place, bool(terms.usage[row, term]))
        if score >= _LEAST_SCORE:
            is_generated = paper.is_model_written("abstract" if place == "abstract" else "sections", language)
            meaning = Meaning(claim.text, language, "paper", row=row, model_written=is_generated)
            found[term].append(_Candidate(score - claim.padding, meaning, claim.account, row))
    return found


def _claims(corpus: Corpus, memo: Memo | None) -> list[tuple[int, _Passage, Claim]]:
    known_fruitless = (memo and memo.load(set[bytes])) or set()
    found, fruitless = [], set()
    for row, paper in enumerate(corpus.papers):
        for passage in _passages(paper):
            key = sha256(f"{passage.language} {passage.text}".encode(errors="surrogatepass")).digest()
            claims = [] if key in known_fruitless else list(_CLAIMS[passage.language](passage.text))
            found += [(row, passage, claim) for claim in claims]
            if not claims:
                fruitless.add(key)
    if memo and fruitless != known_fruitless:
        memo.save(fruitless)
    return found


def _score(claim: Claim, place: _Place, is_subject: bool) -> float:
    """`is_subject` tells whether the paper's title, abstract or keywords have the term."""
    if place in _OPENINGS:
        return claim.strength + _OPENING_BONUS + _SUBJECT_BONUS * is_subject
    # Experiments give words such as "baseline" a sense of their own, but explain the field's measures.
    if place == "experiments" and not is_subject and not MEASURES.search(claim.text):
        return 0
    return claim.strength + _SUBJECT_BONUS * is_subject - _HEDGE_COST * claim.is_hedged


def _passages(paper: Paper) -> Iterator[_Passage]:
    if paper.abstract_withheld:
        return
    for language in LANGUAGES:
        if language in paper.abstract:
            yield _Passage(paper.abstract[language], language, "abstract")
    if not paper.sections:
        return
    for section, kind in zip(paper.sections, section_kinds(paper.sections), strict=True):
        if kind:
            yield _Passage(section.text, language_of(section.text), kind)


def _term_of(claim: Claim, finder: TermFinder, terms: Terms) -> int | None:
    """An abbreviation counts only where it names the page: "zero-shot translation (NMT)" does not define NMT."""
    for name in dict.fromkeys((claim.name, _AS_A_TASK.sub("", claim.name))):
        if (term := finder.find(name)) is not None:
            return term
    term = finder.find(claim.alias) if claim.alias else None
    is_spelt_out = claim.name[:1].casefold() == claim.alias[:1].casefold() or not claim.name.isascii()
    return term if term is not None and terms.basic[term].text == claim.alias and is_spelt_out else None


def _is_unexplained(name: str, term: Term, text: str) -> bool:
    """Whether the name is an abbreviation that the text may use for something else than the term."""
    is_abbreviation = _ABBREVIATION.fullmatch(name) and not _ABBREVIATION.fullmatch(term.text)
    return bool(is_abbreviation) and term.text.casefold() not in text.casefold()

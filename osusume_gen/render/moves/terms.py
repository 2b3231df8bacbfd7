"""Where the address of a term leads once the term has left the list."""

import re
from collections.abc import Sequence
from unicodedata import normalize
from urllib.parse import urlencode

from rapidfuzz import fuzz, process

from osusume_gen.papers import LANGUAGES, Language, Paper, spelling_key
from osusume_gen.parallel import batches
from osusume_gen.render.moves.papers import Successors
from osusume_gen.render.moves.record import TermEntry, sample
from osusume_gen.render.pages import Catalogue

NEAR_SPELLING = 80
PAPERS_IN_A_SCAN = 1000
_JOINTS = re.compile(r"[ \t\u2010-\u2015-]+")


def follow_terms(
    earlier: Sequence[TermEntry], catalogue: Catalogue, successors: Successors
) -> tuple[list[TermEntry], dict[str, str]]:
    """The entries to record, and where those that have no page lead."""
    entries = [
        TermEntry(link.address, term.language, (term.text, *term.variants), sample(link.rows.tolist()))
        for link, term in zip(catalogue.terms, catalogue.analysis.terms.basic, strict=True)
    ]
    listed = _Listed(entries)
    addresses = {entry.address for entry in entries}
    fallen = [entry for entry in earlier if entry.address not in addresses]
    unlisted = {text for entry in fallen for text in entry.spellings if not listed.find(text, entry.language)}
    used = still_used(unlisted, catalogue.papers)
    leads = {}
    for entry in fallen:
        language = entry.language
        on_list = [found[0] for text in entry.spellings if (found := listed.find(text, language))]
        kept = [*dict.fromkeys(on_list), *(text for text in entry.spellings if text in used)]
        rows = successors.with_their_text(entry.papers)
        if not kept and not rows:
            continue
        # Its papers are here and its spelling is not, so that was mended, and is not kept.
        kept = kept or listed.nearest(entry.spellings[:1], language)
        entries.append(TermEntry(entry.address, language, tuple(kept), sample(rows)))
        if kept and (found := listed.find(kept[0], language)):
            leads[entry.address] = found[1]
        else:
            leads[entry.address] = f"search.html?{urlencode({'q': kept[0]})}" if kept else "terms.html"
    return entries, leads


class _Listed:
    """The terms that have a page, by their spellings."""

    def __init__(self, entries: Sequence[TermEntry]) -> None:
        self._by_key: dict[Language, dict[str, tuple[str, str]]] = {language: {} for language in LANGUAGES}
        for entry in entries:
            for text in entry.spellings:
                self._by_key[entry.language].setdefault(spelling_key(text), (text, entry.address))

    def find(self, text: str, language: Language) -> tuple[str, str] | None:
        """The spelling that the page has, and its address."""
        key = spelling_key(text)
        return next(filter(None, (self._by_key[each].get(key) for each in (language, *LANGUAGES))), None)

    def nearest(self, texts: Sequence[str], language: Language) -> list[str]:
        own = self._by_key[language]
        matches = (
            process.extractOne(spelling_key(text), list(own), scorer=fuzz.ratio, score_cutoff=NEAR_SPELLING)
            for text in texts
        )
        return [own[match[0]][0] for match in matches if match]


def still_used(spellings: set[str], papers: Sequence[Paper]) -> set[str]:
    """Those that are in the published text. Most are met in the first papers, which ends the search."""
    missing = {text: _plain(text) for text in spellings}
    for span in batches(len(papers), PAPERS_IN_A_SCAN):
        if not missing:
            break
        published = _plain("\n".join(text for paper in papers[span] for text in texts_of(paper)))
        missing = {text: plain for text, plain in missing.items() if not _occurs(plain, published)}
    return spellings - set(missing)


def texts_of(paper: Paper) -> list[str]:
    keywords = (keyword for some in paper.keywords.values() for keyword in some)
    return [*paper.title.values(), *paper.abstract.values(), *keywords]


def _plain(text: str) -> str:
    return _JOINTS.sub(" ", normalize("NFKC", text).casefold())


def _occurs(term: str, text: str) -> bool:
    """A term in Latin letters must stand as whole words, though it may be in the plural."""
    if (start := text.find(term)) < 0:
        return False
    before = f"(?<![a-z].{{{len(term)}}})" if term[:1].isascii() else ""
    after = "(?:e?s)?(?![a-z])" if term[-1:].isascii() else ""
    return bool(re.compile(f"{re.escape(term)}{before}{after}").search(text, start))

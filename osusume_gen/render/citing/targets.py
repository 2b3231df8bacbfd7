"""What a key, a term or an address in the maintainer's Markdown leads to."""

import re
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from osusume_gen.hints import did_you_mean
from osusume_gen.papers import Language, Paper, Reading
from osusume_gen.papers.finder import PaperFinder
from osusume_gen.papers.spelling import KANJI, KATAKANA
from osusume_gen.papers.values import quoted
from osusume_gen.render.addresses import look_up_link, original_link
from osusume_gen.render.moves.follow import Moves
from osusume_gen.render.moves.terms import still_used, texts_of
from osusume_gen.render.pages import Catalogue
from osusume_gen.terms.spellings import TermsBySpelling, loose_spelling

_SCRIPTS = (f"[{KANJI}]", f"[{KATAKANA}ー]")


class NoTargetError(Exception):
    """The message is the cause. Whoever catches it knows the place."""


class Target(NamedTuple):
    address: str
    """From the site's root, or on the web."""
    paper: Paper | None = None
    note: str = ""
    """Why the link does not lead where its author meant it to."""


class Targets:
    """Each index is built when it is first needed, so a site that cites nothing pays nothing."""

    def __init__(
        self, catalogue: Catalogue, pages: Collection[str], moves: Moves, reading: Reading | None
    ) -> None:
        """`reading` has the whole library. The analysis has only a shortlist, which changes from build to build."""
        self._catalogue, self._pages, self._moves = catalogue, pages, moves
        self._own = PaperFinder.of(catalogue.analysis.corpus)
        self._library = PaperFinder(reading.library.papers if reading else ())
        self._hidden = PaperFinder(reading.hidden if reading else ())
        self._overlap = reading.overlap if reading else None

    def paper(self, key: str) -> Target:
        if (row := self._own.row(key)) is not None:
            return Target(self._catalogue.paper_addresses[row], self._own.papers[row])
        if self._own.find(key):
            raise NoTargetError(self._own.fault(key))
        if self._hidden.find(key):
            raise NoTargetError(
                f"{quoted(key)} is hidden by a correction; take away the link or the [[hide]]"
            )
        if (row := self._library.row(key)) is not None:
            paper = self._library.papers[row]
            if self._overlap and row in self._overlap.copies:
                # A correction may have hidden the collection's own record.
                if self._own.row(own_id := self._overlap.ids[paper.id]) is not None:
                    return self.paper(own_id)
                raise NoTargetError(self._own.fault(key))
            return Target(original_link(paper) or look_up_link(paper.own_title), paper)
        is_outside = self._library.find(key) or (not self._own.near(key) and self._library.near(key))
        raise NoTargetError((self._library if is_outside else self._own).fault(key))

    def is_key(self, word: str) -> bool:
        """Whether it is exactly a paper's id, citation key or DOI. Any other @word may be someone's handle."""
        return not word.isdigit() and word in self._keys

    def term(self, name: str, language: Language) -> Target:
        """The list of terms changes as papers come, so a term that has no page must not stop a build."""
        terms = self._catalogue.terms
        same = [term for term in terms if term.text == name]
        if same:
            return Target(min(same, key=lambda term: term.language != language).address)
        number = self._term_finder.find(name)
        if number is None:
            number = self._translations.get(loose_spelling(name))
        if number is not None:
            return Target(terms[number].address)
        if self._had_a_page(name) or self._is_used(name):
            note = f"the term {quoted(name)} has no page, so its link leads to a search"
            return Target(f"search.html?{urlencode({'q': name})}", note=f"{note}; terms.add can give it one")
        hint = did_you_mean(name, (term.text for term in terms))
        raise NoTargetError(f"no term is called {quoted(name)}, and no paper uses it{hint}")

    def page(self, address: str, own_pages: Collection[str]) -> Target:
        """A page may be named as MkDocs names one, with .md, or without an ending."""
        stem = re.sub(r"\.(md|html)$", "", address)
        for page in (f"{stem}.html", f"{stem}/index.html".lstrip("/")):
            if page in self._moves.redirects:
                return Target(self._moves.redirects[page])
            if page in self._pages or page in self._moves.departed or page in own_pages:
                return Target(page)
        folder, _, name = stem.partition("/")
        if name and folder == "papers":
            hint = "; cite a paper as [@key]"
        elif name and folder == "terms":
            hint = "; link to a term as [its name](term:)"
        else:
            hint = did_you_mean(f"{stem}.html", sorted({*self._pages, *own_pages}))
        raise NoTargetError(f"the site has no page {quoted(address)}{hint}")

    @cached_property
    def _keys(self) -> set[str | None]:
        papers = (*self._own.papers, *self._library.papers)
        return {key for paper in papers for key in (paper.id, paper.doi, *paper.citation_keys)}

    @cached_property
    def _term_finder(self) -> TermsBySpelling:
        return TermsBySpelling(self._catalogue.analysis.terms.basic)

    @cached_property
    def _translations(self) -> Mapping[str, int]:
        """For the other language's word on a term's page. Of terms that share one, the most essential has it."""
        counterparts = reversed(list(enumerate(self._catalogue.analysis.guide.counterparts)))
        return {loose_spelling(other.text): number for number, other in counterparts if other}

    def _had_a_page(self, name: str) -> bool:
        return any(name in entry.spellings for entry in self._moves.record.terms)

    def _is_used(self, name: str) -> bool:
        """As a whole word. 形態素解 is in every paper that says 形態素解析, and is a slip all the same."""
        before, after = (
            next((script for script in _SCRIPTS if re.match(script, end)), None)
            for end in (name[:1], name[-1:])
        )
        if not (before or after):
            return bool(name and still_used({name}, self._catalogue.papers))
        # The word comes first in the pattern, which makes the scan of a large collection quick.
        opening = f"(?<!{before}.{{{len(name)}}})" if before else ""
        whole = re.compile(re.escape(name) + opening + (f"(?!{after})" if after else ""))
        return any(whole.search(text) for paper in self._catalogue.papers for text in texts_of(paper))

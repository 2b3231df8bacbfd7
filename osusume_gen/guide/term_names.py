"""Finds the basic terms inside other terms' names and inside definitions, in both languages."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from osusume_gen.lexicon import CONFIDENT, Translations
from osusume_gen.papers import LANGUAGES, OTHER_LANGUAGE, Language
from osusume_gen.terms import Terms
from osusume_gen.text import TextSettings, Tokens
from osusume_gen.text.english import ENGLISH
from osusume_gen.text.forms import Form
from osusume_gen.text.japanese import japanese_analyser
from osusume_gen.text.phrases import LONGEST_PHRASE

Words: TypeAlias = tuple[Form, ...]

_SHORTEST_ROOT = 4
_SHORTEST_ENDING = 2


class Name(NamedTuple):
    words: Words
    is_translation: bool


class Found(NamedTuple):
    """A term that some words name, from `start` up to `end`."""

    term: int
    start: int
    end: int
    is_translation: bool


class TermNames:
    """Each term's spellings, with its abbreviations and their long forms, and its confident translations."""

    def __init__(
        self, tokens: Tokens, terms: Terms, translations: Translations, settings: TextSettings
    ) -> None:
        self._analyser = japanese_analyser(settings.user_dictionary)
        self._languages = [term.language for term in terms.basic]
        own = [[self.cut(text) for text in (term.text, *term.variants)] for term in terms.basic]
        self.of_terms = [[Name(words, False) for words in spellings] for spellings in own]
        """The term's main spelling comes first."""
        for term, text, twin in _translated(tokens, terms, translations):
            known = {_key(name.words) for name in self.of_terms[term]}
            foreign = own[twin] if twin >= 0 else [self.cut(text)]
            self.of_terms[term] += [Name(words, True) for words in foreign if _key(words) not in known]
        self._by_key: defaultdict[tuple[Language, str], list[tuple[int, bool]]] = defaultdict(list)
        self._by_root: defaultdict[tuple[Language, str], list[tuple[int, bool]]] = defaultdict(list)
        for term, names in enumerate(self.of_terms):
            for words, is_translation in names:
                self._by_key[self._languages[term], _key(words)].append((term, is_translation))
                if root := _root(words):
                    self._by_root[self._languages[term], root].append((term, is_translation))

    def cut(self, text: str) -> Words:
        analyser = ENGLISH if text.isascii() else self._analyser
        forms = (form for piece in analyser.cut(text) for form in analyser.forms_of(piece))
        return tuple(form for form in forms if form.unit.strip())

    def synonyms(self, term: int) -> set[int]:
        """The terms of its language that share a name or a translation with it, itself among them."""
        keys = ((self._languages[term], _key(name.words)) for name in self.of_terms[term])
        return {other for key in keys for other, _ in self._by_key[key]}

    def whole_in(self, words: Words, language: Language) -> Iterator[Found]:
        """The language's terms that have a run of the words as a name."""
        for start in range(len(words)):
            key = ""
            for end, word in enumerate(words[start : start + LONGEST_PHRASE], start + 1):
                key += word.unit
                for term, is_translation in self._by_key.get((language, key), ()):
                    yield Found(term, start, end, is_translation)

    def derived_in(self, words: Words, language: Language) -> Iterator[Found]:
        """Those that a word is made from: "anaphora" in "anaphoric relation", and 名詞 in 代名詞."""
        for end, word in enumerate(words, 1):
            if word.unit.isascii():
                sizes = range(_SHORTEST_ROOT, len(word.unit) + 1)
                roots = [
                    (start, _key(words[start : end - 1]) + word.unit[:size])
                    for start in range(end)
                    for size in sizes
                ]
                index = self._by_root
            else:
                inner = [word.unit[1:], word.unit[:-1]] if len(word.unit) > _SHORTEST_ENDING else []
                roots, index = [(end - 1, root) for root in inner], self._by_key
            for start, root in roots:
                for term, is_translation in index.get((language, root), ()):
                    yield Found(term, start, end, is_translation)


def _translated(tokens: Tokens, terms: Terms, translations: Translations) -> Iterator[tuple[int, str, int]]:
    """Each term with a confident translation of a spelling, and the basic term which that spells, or -1."""
    for language in LANGUAGES:
        other, choices = OTHER_LANGUAGE[language], translations.phrases[language]
        term_of, twin_of = terms.term_of[language], terms.term_of[other]
        for phrase in np.flatnonzero((term_of >= 0) & (choices.scores[:, 0] >= CONFIDENT)).tolist():
            choice = int(choices.columns[phrase, 0])
            twin = int(twin_of[choice]) if choice < len(twin_of) else -1
            yield int(term_of[phrase]), translations.text(tokens[other], choice), twin


def _key(words: Words) -> str:
    return "".join([word.unit for word in words])


def _root(words: Words) -> str:
    """An English name up to its last stem, less two letters: stems alone part "syntax" from "syntactic"."""
    stem = words[-1].word if words else ""
    if not stem.isascii() or len(stem) < _SHORTEST_ROOT:
        return ""
    return _key(words[:-1]) + stem[: max(len(stem) - 2, _SHORTEST_ROOT)]

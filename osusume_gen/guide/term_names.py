"""Finds the basic terms inside other terms' names and inside definitions, in both languages."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from osusume_gen.lexicon import CONFIDENT, Translations
from osusume_gen.papers import LANGUAGES, OTHER_LANGUAGE, Language, language_of
from osusume_gen.terms import Terms
from osusume_gen.text import TextSettings, Tokens
from osusume_gen.text.english import ENGLISH
from osusume_gen.text.forms import Form, bare
from osusume_gen.text.japanese import japanese_analyser
from osusume_gen.text.phrases import LONGEST_PHRASE

Words: TypeAlias = tuple[Form, ...]

_SHORTEST_STEM = 4


class TermName(NamedTuple):
    words: Words
    is_translation: bool


class Found(NamedTuple):
    """A term that the words from `start` up to `end` name."""

    term: int
    start: int
    end: int
    is_translation: bool

    @property
    def size(self) -> int:
        return self.end - self.start

    def is_inside(self, other: "Found") -> bool:
        return other.start <= self.start and self.end <= other.end and self.size < other.size


class TermNames:
    """Each term's spellings, with its abbreviations and their long forms, and its confident translations."""

    def __init__(
        self, tokens: Tokens, terms: Terms, translations: Translations, settings: TextSettings
    ) -> None:
        self._analysers = {"ja": japanese_analyser(settings.user_dictionary), "en": ENGLISH}
        self._languages = [term.language for term in terms.basic]
        own = [[self.cut(text) for text in (term.text, *term.variants)] for term in terms.basic]
        self.main = [spellings[0] for spellings in own]
        """Each term's words, as its page spells it."""
        self.of_terms = [[TermName(words, False) for words in spellings] for spellings in own]
        for term, text, twin in _translated(tokens, terms, translations):
            known = {_key(name.words) for name in self.of_terms[term]}
            foreign = own[twin] if twin >= 0 else [self.cut(text)]
            self.of_terms[term] += [TermName(words, True) for words in foreign if _key(words) not in known]
        self._by_key: defaultdict[tuple[Language, str], list[tuple[int, bool]]] = defaultdict(list)
        self._by_root: defaultdict[tuple[Language, str], list[int]] = defaultdict(list)
        for term, (language, names) in enumerate(zip(self._languages, self.of_terms, strict=True)):
            for words, is_translation in names:
                self._by_key[language, _key(words)].append((term, is_translation))
                if not is_translation and (root := _root(words)):
                    self._by_root[language, root].append(term)

    def cut(self, text: str) -> Words:
        analyser = self._analysers[language_of(text)]
        forms = analyser.forms(text)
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

    def derived_in(self, words: Words, language: Language) -> Iterator[int]:
        """Those that a word is made from: "anaphora" in "anaphoric relation", and 名詞 in 代名詞."""
        for place, word in enumerate(words):
            if word.unit.isascii():
                beginnings = [word.unit[:size] for size in range(_SHORTEST_STEM, len(word.unit) + 1)]
                for before in (_key(words[start:place]) for start in range(place + 1)):
                    for beginning in beginnings:
                        yield from self._by_root.get((language, before + beginning), ())
            elif len(word.unit) > 2:
                for inner in (word.unit[1:], word.unit[:-1]):
                    yield from (term for term, _ in self._by_key.get((language, inner), ()))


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
    """An English name up to its last stem, less two letters, as stems alone part "syntax" from "syntactic".

    A doer has none, since "parser" is made from "parsing" and not the other way. Nor has a name such as "OpenAI".
    """
    if not words or len((last := words[-1]).word) < _SHORTEST_STEM or not last.word.isascii():
        return ""
    if last.unit.endswith(("er", "or")) or not bare(last.surface)[1:].islower():
        return ""
    return _key(words[:-1]) + last.word[: max(len(last.word) - 2, _SHORTEST_STEM + 1)]

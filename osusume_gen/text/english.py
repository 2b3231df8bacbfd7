"""Cuts English into forms. With no tagger at hand, a word's role is guessed from its ending and its use."""

import re
import unicodedata
from collections.abc import Set
from functools import cache, partial

import numpy as np
import Stemmer

from osusume_gen.arrays import Bools, Floats, Ints, numbered
from osusume_gen.text.analyser import Analyser
from osusume_gen.text.common_words import DETERMINERS, ENGLISH_FILLERS, ENGLISH_FUNCTION_WORDS, VERB_CUES
from osusume_gen.text.forms import Form, Role

_CHUNK = re.compile(r"\s*\S+")
_WORD = r"(?:[^\W_]\.){2,}|\d+(?:[.,]\d+)+|[^\W_]+(?:\+\+|#(?!\w))?"
_TOKEN = re.compile(
    rf"(?P<gap>\s*|(?<=[^\W_])[-‐‑－](?=[^\W_]))(?:(?P<word>{_WORD})|(?![-‐‑－]\b)\S|\B\S)|\s*\S"
)
_ADJECTIVE_ENDINGS = (
    "al",
    "ive",
    "ous",
    "ic",
    "able",
    "ible",
    "ful",
    "less",
    "ary",
    "ent",
    "ant",
    "ed",
    "ar",
)
_ADVERB = re.compile(r"ly$(?<!family)(?<!anomaly)(?<!assembly)(?<!supply)(?<!italy)(?<!^early)")
_BRITISH = re.compile(r"is(?<=\w{3}is)(?=ation|ed$|ing$|er$)")
_IRREGULAR = {
    "analyses": "analysis",
    "biases": "bias",
    "bias": "bias",
    "children": "child",
    "corpora": "corpus",
    "criteria": "criterion",
    "hypotheses": "hypothesis",
    "indices": "index",
    "matrices": "matrix",
    "metrics": "metric",
    "news": "news",
    "phenomena": "phenomenon",
    "series": "series",
    "species": "species",
    "thesauri": "thesaurus",
    "topics": "topic",
}
_STEMMER = Stemmer.Stemmer("english", 0)


def _chunks(text: str) -> list[str]:
    # Most text has no white space but single spaces between words, and splitting is far faster than a pattern.
    if text.isprintable() and text and "  " not in f" {text} ":
        return text.replace(" ", "\n ").split("\n")
    return _CHUNK.findall(text)


def forms_of(chunk: str) -> list[Form]:
    """A chunk is text without spaces, with any space before it."""
    spelling = chunk.lstrip()
    # Most chunks are one word, alone or before one mark, and need no pattern.
    if spelling.isalpha():
        return [_word_form(chunk, spelling, False, False)]
    if spelling[:-1].isalpha() and spelling[-1] in ",.;:)":
        return [_word_form(chunk[:-1], spelling[:-1], False, False), _mark(spelling[-1])]
    tokens = list(_TOKEN.finditer(chunk))
    hyphenated = [bool(token["gap"]) and not token["gap"].isspace() for token in tokens]
    return [
        _word_form(token[0], token["word"], after_hyphen, before_hyphen) if token["word"] else _mark(token[0])
        for token, after_hyphen, before_hyphen in zip(
            tokens, hyphenated, [*hyphenated[1:], False], strict=False
        )
    ]


@cache
def _mark(surface: str) -> Form:
    unit = unicodedata.normalize("NFKC", surface.strip())
    return Form(surface, unit, "", Role.ENDS_SENTENCE if unit in ".?!。" else Role.NONE)


def _word_form(surface: str, spelling: str, after_hyphen: bool, before_hyphen: bool) -> Form:
    unit, word, role = _look_up(spelling)
    if before_hyphen:
        role = Role.INSIDE if after_hyphen else Role.MODIFIER
    elif after_hyphen:
        role = Role.SUFFIX if role == Role.NOUN and not unit.endswith("ed") else Role.INSIDE
    return Form(surface, unit, word, role, doubtful=role == Role.NOUN and spelling[1:].islower())


@cache
def _look_up(spelling: str) -> tuple[str, str, int]:
    """The unit, word and role of a form that is spelt so."""
    spelling = unicodedata.normalize("NFKC", spelling)
    lower = spelling.casefold().removesuffix(".")
    if lower in ENGLISH_FUNCTION_WORDS or not any(map(str.isalpha, lower)):
        return lower, "", Role.NONE
    unit = lower if spelling.isupper() else _BRITISH.sub("iz", _singular(lower))
    outside_terms = lower in ENGLISH_FILLERS or (len(lower) > 4 and _ADVERB.search(lower))
    return unit, _STEMMER.stemWord(unit), Role.NONE if outside_terms else Role.NOUN


def _singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is", "ics")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


def _settle_roles(forms: list[Form], tokens: Ints) -> Ints:
    """Each token's role, with the verbs and adjectives told from the nouns by their neighbours."""
    spellings, spelling_of_form = numbered([form.surface.strip().lower() for form in forms])
    role = np.array([form.role for form in forms], np.uint8).take(tokens)
    # Only the doubtful tokens are judged, and every array below has one value for each of them.
    doubtful = np.flatnonzero(np.array([form.doubtful for form in forms]).take(tokens))
    spelling = spelling_of_form[tokens[doubtful]]
    # A boundary ends the stream, so each has a token after it, and the first has that boundary before it.
    before, after = tokens[doubtful - 1], tokens[doubtful + 1]
    uses = np.bincount(spelling, minlength=len(spellings))
    units = [form.unit for form in forms]

    def forms_among(wanted: Set[str]) -> Bools:
        return np.fromiter(map(wanted.__contains__, units), bool, len(units))

    def share_of_uses(has_sign: Bools, prior: Floats | float) -> Floats:
        """How often the token's spelling has this sign in the whole collection. The prior counts as two uses."""
        signs = np.bincount(spelling.compress(has_sign), minlength=len(spellings))
        return np.take(((signs + 2 * prior) / (uses + 2)).astype(np.float32), spelling)

    is_determiner = forms_among(DETERMINERS)
    after_subject, after_determiner = forms_among(VERB_CUES)[before], is_determiner[before]
    before_object, before_clause = is_determiner[after], forms_among({"that"})[after] & ~after_determiner
    after_to = forms_among({"to", "that", "and"})[before]
    verbal = share_of_uses(after_subject | before_object | before_clause, 0.05)
    is_verb = (
        after_subject | ((verbal > 0.35) & ~after_determiner) | ((verbal > 0.15) & (before_object | after_to))
    )

    ends_phrase = role[doubtful + 1] & Role.NOUN == 0
    like_adjective = [text.endswith(_ADJECTIVE_ENDINGS) for text in spellings]
    nominal = share_of_uses(ends_phrase, np.where(like_adjective, 0, 0.6))
    least_for_noun = list(map(partial(_least_share_for_noun, set(spellings)), spellings, like_adjective))

    role[doubtful.compress(nominal < np.array(least_for_noun, np.float32).take(spelling))] = Role.MODIFIER
    role[doubtful.compress(is_verb)] = Role.NONE
    return role


def _least_share_for_noun(attested: set[str], spelling: str, like_adjective: bool) -> float:
    """How often a word must end its phrase to count as a noun: "retrieval" does, and "lexical" does not."""
    if spelling.endswith("ed") and not spelling.endswith("eed"):
        return 2.0
    return 0.4 if like_adjective and spelling + "s" not in attested else 0.12


ENGLISH = Analyser("en", _chunks, forms_of, _settle_roles, characters_a_second=8_000_000)

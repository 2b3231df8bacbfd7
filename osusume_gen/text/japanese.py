"""Cuts Japanese into forms, with Sudachi."""

import re
import threading
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import TypeAlias

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from sudachipy import Config, Dictionary, Morpheme
from sudachipy.errors import SudachiError

from osusume_gen.arrays import Ints, numbered, places_in
from osusume_gen.errors import InputError, Problem
from osusume_gen.papers.name_readings import core_dictionary
from osusume_gen.papers.spelling import HIRAGANA, KATAKANA
from osusume_gen.text import english
from osusume_gen.text.analyser import Analyser
from osusume_gen.text.common_words import JAPANESE_FUNCTION_WORDS
from osusume_gen.text.forms import JOINING_MARKS, Form, Role


class _Morpheme(Struct, frozen=True, eq=False, gc=False):
    """What Sudachi says of a morpheme. Equal ones are one object, which is far quicker to hash than its parts."""

    surface: str
    normalised: str
    part_of_speech: int


Piece: TypeAlias = str | _Morpheme
"""Latin text, or a morpheme."""

# Latin words follow the English rules, so that they match across languages. Sudachi would make "gram" グラム.
_LETTER, _ALNUM = "A-Za-zÀ-ÖØ-öø-žＡ-Ｚａ-ｚ", "A-Za-zÀ-ÖØ-öø-žＡ-Ｚａ-ｚ0-9０-９₀-₉⁰¹²³⁴-⁹"
_LATIN = re.compile(
    rf"(?=[ 0-9{_LETTER}])"  # This test is quick, and nearly every place in Japanese text fails it.
    rf"( ?(?<![{_ALNUM}])[0-9]*[{_LETTER}][{_ALNUM}]*(?:[-－][{_ALNUM}]+)*(?:\+\+|#)?(?: (?![{_LETTER}]))?)"
)
_KATAKANA = re.compile(f"[{KATAKANA}ー]+")
# Other marks and digits come in two widths, which Sudachi takes for one word.
_HAS_ONE_SPELLING = re.compile(f"[{HIRAGANA}{KATAKANA}ー々一-鿿、。・「」]+")
# Sudachi takes 65,535 bytes after normalising, which makes up to 33 bytes of one character.
_LONGEST_PIECE = 1900
_SHORT_ENOUGH = re.compile(
    rf".{{1,{_LONGEST_PIECE}}}(?:\Z|(?<=[。．、，\s]))|.{{1,{_LONGEST_PIECE}}}", re.DOTALL
)


def japanese_analyser(user_dictionary: str | None) -> Analyser:
    sudachi = _Sudachi(user_dictionary)
    return Analyser("ja", sudachi.cut, sudachi.forms_of, _settle_roles, characters_a_second=800_000)


class _Sudachi:
    def __init__(self, user_dictionary: str | None) -> None:
        self._user_dictionary = user_dictionary
        self._local = threading.local()  # A Sudachi tokenizer fails when threads share it.
        self._morpheme = cache(_Morpheme)
        self._known_words: dict[int, _Morpheme] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """A spawned worker opens the dictionary for itself."""
        return _Sudachi, (self._user_dictionary,)

    @cached_property
    def _dictionary(self) -> Dictionary:
        if self._user_dictionary is None:
            return core_dictionary()
        try:
            return Dictionary(Config(user=[str(Path(self._user_dictionary).resolve())]))
        except SudachiError as error:
            cause = f"not a compiled Sudachi user dictionary (make one with `sudachipy ubuild`): {error}"
            raise InputError([Problem(self._user_dictionary, None, cause)]) from error

    def cut(self, text: str) -> list[Piece]:
        pieces: list[Piece] = []
        for place, part in enumerate(_LATIN.split(text)):
            if place % 2:
                pieces.append(part)
            elif len(part) > _LONGEST_PIECE:
                pieces += chain.from_iterable(map(self._morphemes, _SHORT_ENOUGH.findall(part)))
            elif part:
                pieces += self._morphemes(part)
        return pieces

    def _morphemes(self, text: str) -> list[_Morpheme]:
        if not hasattr(self._local, "tokenizer"):
            self._local.tokenizer = self._dictionary.tokenizer("A", fields={"pos", "normalized_form"})
        morphemes = self._local.tokenizer.tokenize(text)
        known = self._known_words.get
        pieces = [known(morpheme.word_id()) or self._read(morpheme) for morpheme in morphemes]
        # Sudachi also finds a known word in other spellings, such as half-width katakana.
        if "".join([piece.surface for piece in pieces]) != text:
            return list(map(self._read, morphemes))
        return pieces

    def _read(self, morpheme: Morpheme) -> _Morpheme:
        """Reading a morpheme costs half as much as finding it, so a word of the dictionary is kept by its id."""
        surface = morpheme.raw_surface()
        piece = self._morpheme(surface, morpheme.normalized_form(), morpheme.part_of_speech_id())
        if not morpheme.is_oov() and _HAS_ONE_SPELLING.fullmatch(surface):
            self._known_words[morpheme.word_id()] = piece
        return piece

    def forms_of(self, piece: Piece) -> list[Form]:
        if isinstance(piece, str):
            *forms, last = english.forms_of(piece)
            last = replace(last, surface=last.surface + piece[len(piece.rstrip()) :])
            return [replace(form, doubtful=False) for form in (*forms, last)]
        surface = piece.surface
        form = _form(surface, piece.normalised, self._dictionary.pos_of(piece.part_of_speech) or ())
        if form.doubtful and form.role == Role.NONE and form.word:
            # Sudachi takes 埋め込み for a verb in one place and a noun in another, and the compound is the same.
            nouns = [
                entry for entry in self._dictionary.lookup(surface) if entry.part_of_speech()[0] == "名詞"
            ]
            form = replace(form, unit=nouns[0].normalized_form()) if nouns else form
        return [form]


def _form(surface: str, unit: str, part_of_speech: tuple[str, ...]) -> Form:
    if unit in ("。", "!", "?") or surface == "．":
        return Form(surface, unit, "", Role.ENDS_SENTENCE)
    may_be_noun = part_of_speech[:1] == ("動詞",) and part_of_speech[-1] == "連用形-一般" and len(surface) > 1
    if unit in JAPANESE_FUNCTION_WORDS or not any(map(str.isalnum, unit)):
        return Form(surface, unit, "", Role.NONE, doubtful=may_be_noun and unit == "成る")
    if len(unit) > 3:  # Sudachi joins サーバ and サーバー, but not the words that it does not know.
        unit = unit.removesuffix("ー")
    match part_of_speech:
        case ("名詞", "数詞", *_):
            # ゼロ代名詞 and 3次元 are terms; 1500文 is not.
            short = len(surface) == 1 or not any(map(str.isdigit, surface))
            return Form(
                surface, unit, "" if surface.isdigit() else unit, Role.MODIFIER if short else Role.NONE
            )
        case ("名詞", _, "副詞可能", *_):
            return Form(surface, unit, unit, Role.SUFFIX, doubtful=True)
        case ("名詞", "普通名詞" | "固有名詞", *_):
            return Form(surface, unit, unit, Role.NOUN)
        case ("接頭辞", *_) | ("形状詞", "一般", *_) | ("記号", "文字", *_):
            return Form(surface, unit, unit, Role.MODIFIER)
        case ("接尾辞", "名詞的", "一般" | "サ変可能", *_):
            return Form(surface, unit, unit, Role.SUFFIX)
        case ("接尾辞", "形状詞的", *_) | ("接尾辞", "名詞的", "副詞可能", *_):
            return Form(surface, unit, "", Role.INSIDE)
        case ("動詞", "一般", *_, inflection):
            return Form(surface, unit, unit, Role.NONE, doubtful=inflection == "連用形-一般")
        case ("形容詞", "一般", *_):
            return Form(surface, unit, unit, Role.NONE)
    return Form(surface, unit, "", Role.NONE, doubtful=may_be_noun)


def _settle_roles(forms: list[Form], tokens: Ints) -> Ints:
    """Each token's role. A verb or adverb may open a compound if it mostly does: 隠れマルコフ, 同時通訳."""
    role = np.array([form.role for form in forms], np.uint8)
    doubtful = np.array([form.doubtful for form in forms])
    is_verb = (doubtful & (role == Role.NONE)).take(tokens)
    before_noun = np.roll(role.take(tokens), -1) == Role.NOUN
    uses = np.bincount(tokens, minlength=len(forms))
    mostly = 2 * np.bincount(tokens.compress(before_noun), minlength=len(forms)) > uses
    role[mostly & doubtful & np.array([bool(form.word) for form in forms])] |= np.uint8(Role.MODIFIER)
    role = role.take(tokens)
    # Sudachi cuts a compound verb in two, and both halves belong to the noun after them: なり|すまし|攻撃.
    second_halves = np.flatnonzero(is_verb & np.roll(is_verb, 1) & before_noun)
    role[second_halves] = role[second_halves - 1] = Role.MODIFIER
    role[_joining_marks(forms, tokens, role)] = Role.INSIDE
    return role


def _joining_marks(forms: list[Form], tokens: Ints, role: Ints) -> Ints:
    """The dots and hyphens within a loanword, as in アクティブ・ラーニング and e-ラーニング.

    A dot also means "and", so the two words must be written together elsewhere, unless the first is no noun.
    """
    _, unit_of_form = numbered([form.unit for form in forms])
    is_katakana = np.array([bool(_KATAKANA.fullmatch(form.unit)) for form in forms])
    is_letter = np.array([len(form.unit) == 1 and form.unit.isascii() and bool(form.word) for form in forms])
    marks = np.flatnonzero(np.array([form.unit in JOINING_MARKS for form in forms]).take(tokens))
    marks = marks[(is_katakana | is_letter)[tokens[marks - 1]] & is_katakana[tokens[marks + 1]]]

    def pairs(left: Ints, right: Ints) -> Ints:
        return unit_of_form[tokens[left]].astype(np.int64) * len(forms) + unit_of_form[tokens[right]]

    loanwords = np.flatnonzero(is_katakana.take(tokens))
    is_attested = places_in(np.sort(pairs(loanwords - 1, loanwords)), pairs(marks - 1, marks + 1)) >= 0
    return np.asarray(marks[is_attested | (role[marks - 1] == Role.MODIFIER) | is_letter[tokens[marks - 1]]])

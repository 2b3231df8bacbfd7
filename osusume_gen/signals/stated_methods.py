"""The techniques that a paper's body says that it uses: 「本研究ではXを用いる」, "we use X"."""

import numpy as np

from osusume_gen.arrays import Bools, Floats, Sparse, scale_columns, tally, values_in_cells, with_values
from osusume_gen.papers import Language
from osusume_gen.signals.cues import matches
from osusume_gen.text import Bodies, SectionKind, Stream
from osusume_gen.text.phrases import Phrases

_OWN_SECTIONS: tuple[SectionKind, ...] = ("method", "experiments")
_LEAST_PROBABILITY = 0.5
_USES: dict[Language, str] = {
    "ja": "を 用いる, を 使う, を 利用, を 使用, を 適用, を 採用, に 基づく",
    "en": "we use, we used, we employ, we employed, we adopt, we adopted, we apply, we applied",
}
_THIS_WORK = "本 研究, 本 論文, 本稿, 本 稿, 本 手法, 提案 手法, 本 システム, 本 実験, 我々, ここ で, 此処 で"
_NOT_OURS: dict[Language, str] = {
    "ja": "従来, 既存, 先行, ベースライン, 比べる, 比較, ず, ない",
    "en": "baseline, previous, existing, compare, compared, comparison, if",
}


def stated_methods(bodies: Bodies, language: Language, is_technique: Floats) -> Sparse:
    """Has a row for each paper, with `is_technique` for each phrase of the main stream that it says it uses.

    Counting a phrase in the method sections tells no more than the abstract does, so a statement is asked for.
    """
    stream, phrases = bodies.tokens[language], bodies.main_phrases[language]
    kinds = [stream.fields.index(kind) for kind in _OWN_SECTIONS]
    stated = phrases.alone & np.isin(stream.field[phrases.start], kinds) & _is_stated(stream, phrases)
    counts = tally(stream.row[phrases.start[stated]], phrases.phrase[stated], (stream.papers, len(phrases)))
    own = values_in_cells(bodies.uses(language, _OWN_SECTIONS), counts)
    others = values_in_cells(bodies.uses(language, ["related work"]), counts)
    return scale_columns(
        with_values(counts, own > others), is_technique * (is_technique >= _LEAST_PROBABILITY)
    )


def _is_stated(stream: Stream, phrases: Phrases) -> Bools:
    """For each use of a phrase, whether its sentence says that this paper uses it."""

    def in_sentence(patterns: str) -> Bools:
        return np.isin(stream.sentence[phrases.start], stream.sentence[matches(stream, patterns)])

    uses = matches(stream, _USES[stream.language])
    if stream.language == "ja":
        stated = uses[phrases.end] & in_sentence(_THIS_WORK)
    else:
        after_article = stream.is_unit("a", "an", "the")[phrases.start - 1]
        stated = uses[np.maximum(phrases.start - 2 - after_article, 0)] & (phrases.start >= 2)
    return np.asarray(stated & ~in_sentence(_NOT_OURS[stream.language]))

"""How far each work is about each name, as opposed to only using it."""

from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    TopK,
    entry_rows,
    saturated,
    tally,
    values_in_cells,
    values_in_rows,
    with_values,
)
from osusume_gen.guide.uses import uses_of_names
from osusume_gen.papers import LANGUAGES, Language
from osusume_gen.text import TITLE, Role, Stream, Tokens
from osusume_gen.text.common_words import GENERAL_WORDS

_AS_A_KIND = 0.88
"""The weight of a name that ends a compound, as "parsing" ends "chart parsing"."""
_AS_A_MODIFIER = 0.55
"""The weight of a name that only modifies a compound's head: a "language model" is no language."""
_AS_A_SETTING = 0.8
"""The weight of a name that is only the means or the purpose, as in "paraphrasing for question answering"."""
_SETTING_BEFORE = ("for", "in", "with", "using", "via", "from", "by", "through", "without")
_SETTING_AFTER = ("為", "おく", "於く", "用いる", "基づく", "よる", "因る", "依る", "利用")
"""Words that mark the name before them as a setting. Each follows a particle, as in のための and を用いた."""
_FRAMING_WORDS = """advance automated automatic basic comprehensive history introductory primer recent review status
    text trend サーベイ チュートリアル テキスト 入門 動向 展望 概観 概説 総説 解説 話題 進展""".split()  # noqa: SIM905
"""Words that frame a title without narrowing its subject."""
_NEIGHBOURS = 10
_DWELT_ON = 0.7
_WITHOUT_TITLE = 0.7


@dataclass(frozen=True)
class AboutnessEvidence:
    """Each matrix is works by names, from 0 to 1."""

    in_title: Sparse
    """How much of the title's subject the name is."""
    as_whole_title: Sparse
    """Whether the title speaks of nothing else, its subtitle aside."""
    in_text: Sparse
    """How much the abstract and the keywords dwell on it."""

    def of_first(self, works: int) -> "AboutnessEvidence":
        return AboutnessEvidence(self.in_title[:works], self.as_whole_title[:works], self.in_text[:works])


def find_evidence(tokens: Tokens, spellings: dict[Language, Sparse]) -> AboutnessEvidence:
    """`spellings` are phrases by names. The language that says most of a work counts."""
    japanese, english = (_in_stream(tokens[language], spellings[language]) for language in LANGUAGES)
    return AboutnessEvidence(
        *(Sparse(one.maximum(other)) for one, other in zip(japanese, english, strict=True))
    )


def aboutness(evidence: AboutnessEvidence, has_abstract: Bools, neighbours: TopK) -> Sparse:
    """Papers by names, from 0 to 1. The title says most, if the abstract and the nearest papers bear it out."""
    title, text = evidence.in_title, evidence.in_text
    claimed = Sparse(title.maximum(with_values(text, _WITHOUT_TITLE * text.data * (text.data > _DWELT_ON))))
    rows, near = entry_rows(claimed), neighbours.first(_NEIGHBOURS)
    partners = near.columns[rows]
    is_used = (
        values_in_rows(title + text, partners.ravel(), np.repeat(claimed.indices, partners.shape[1])) > 0
    )
    around = np.minimum(
        (is_used.reshape(partners.shape) & (partners >= 0)).sum(axis=1) / (_NEIGHBOURS / 2), 1
    )
    support = np.where(
        has_abstract[rows], (2 * values_in_cells(text, claimed) + around) / 3, (1 + around) / 2.5
    )
    return with_values(claimed, claimed.data * (0.4 + 0.6 * support))


def _is_setting(stream: Stream, start: Ints, end: Ints) -> Bools:
    if stream.language == "en":
        return np.asarray(stream.is_unit(*_SETTING_BEFORE)[start - 1] | stream.is_unit("based")[end])
    second = np.minimum(end + 1, len(stream.unit) - 1)
    return np.asarray(stream.is_unit(*_SETTING_AFTER)[second] & (stream.word[end] < 0))


def _in_stream(stream: Stream, spellings: Sparse) -> list[Sparse]:
    phrases = stream.phrases
    is_spelling = (np.diff(spellings.indptr) > 0)[phrases.phrase]
    uses = np.flatnonzero(is_spelling & (stream.field[phrases.start] == TITLE))
    start, phrase = phrases.start[uses], phrases.phrase[uses]
    end, rows = start + phrases.length[phrase], stream.row[start]

    is_telling = (stream.word >= 0) & ~stream.is_academic & ~stream.is_unit(*GENERAL_WORDS, *_FRAMING_WORDS)
    passed = np.append(0, np.cumsum(is_telling, dtype=np.int32))
    # Differences of `passed` count the telling words of the name, and of its title.
    own = passed[end] - passed[start]
    first = stream.offsets[rows * len(stream.fields) + TITLE]
    last = stream.offsets[rows * len(stream.fields) + TITLE + 1]
    focus = np.maximum(own, 1) / np.maximum(passed[last] - passed[first] + (own == 0), 1)

    # The words of the compound around the name lie between two tokens that can be in none.
    edges = np.append(-1, np.flatnonzero((stream.role & Role.INSIDE == 0) & (stream.field == TITLE)))
    opens, closes = edges[np.searchsorted(edges, start) - 1] + 1, edges[np.searchsorted(edges, end)]
    is_inside = ~phrases.alone[uses]
    strength = 0.6 + 0.4 * np.sqrt(focus)
    strength *= np.where(is_inside & (passed[start] > passed[np.maximum(opens, first)]), _AS_A_KIND, 1)
    strength *= np.where(is_inside & (passed[closes] > passed[end]), _AS_A_MODIFIER, 1)
    strength *= np.where(_is_setting(stream, start, closes), _AS_A_SETTING, 1)

    breaks = np.flatnonzero(
        stream.is_unit(":", "：", "(", "（", "—", "–", "―") | (stream.role == Role.ENDS_SENTENCE)
    )
    after = np.searchsorted(breaks, start)
    is_whole = (own > 0) & (passed[breaks[after]] - passed[first] == own)

    def by_name(values: Floats | Bools) -> Sparse:
        table = tally(rows, phrase, (stream.papers, len(phrases)), values.astype(np.float32)) @ spellings
        counts = tally(rows, phrase, (stream.papers, len(phrases))) @ spellings
        return with_values(table, table.data / values_in_cells(counts, table))

    in_text = uses_of_names(stream, spellings, {"abstract": 1, "keywords": 2})
    return [by_name(strength), by_name(is_whole), saturated(in_text, 1.5)]

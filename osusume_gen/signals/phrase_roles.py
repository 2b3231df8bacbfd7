"""Tells, from how the whole collection uses a phrase, whether it names a technique, a problem, or nothing specific."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from osusume_gen.arrays import Bools, Floats, Ints, Sparse, dense_product, totals
from osusume_gen.papers import LANGUAGES, Language
from osusume_gen.signals.cues import marked_roles, matches
from osusume_gen.signals.space import Space
from osusume_gen.text import ABSTRACT, KEYWORDS, TITLE, Role, Stream, Tokens
from osusume_gen.weights import Models, log_odds

# These end the names of techniques in any field: "hidden Markov model", 因子分析.
_TECHNIQUE_HEADS = """model modeling modelling algorithm learning network theory method approach regression machine
    programming inference optimization sampling training tuning search filter filtering estimation decomposition
    factorization transform simulation imaging spectroscopy microscopy mechanism kernel encoder decoder classifier
    clustering embedding grammar
    モデル モデリング アルゴリズム 学習 ネットワーク ネット 理論 法 手法 回帰 分析 計測
    シミュレーション 探索 フィルタ 分解 変換 センサ 文法 クラスタリング""".split()  # noqa: SIM905
# These end the names of people, measures and materials.
_OTHER_HEADS = """data dataset corpus set score rate measure metric accuracy user participant subject
    information feature resource result knowledge benchmark
    者 データ コーパス 率 度 数 値 性 量 情報 結果 精度 尺度 指標 知識""".split()  # noqa: SIM905
_PROBLEM_MARKS = "task, problem, system, タスク, 問題, システム, 研究"
_PRIOR_USES = 4
_OPENING = 0.2
_SAMPLED_DIMENSIONS = 64


@dataclass(frozen=True)
class PhraseRoles:
    """Three probabilities for each phrase of one language."""

    specific: Floats
    """The probability that it is specific enough to be worth naming when two papers share it."""
    technique: Floats
    """The probability that it names something that papers work with."""
    problem: Floats
    """The probability that it names something that papers work on."""


def estimate_roles(
    tokens: Tokens, termhood: dict[Language, Floats], space: Space, models: Models
) -> dict[Language, PhraseRoles]:
    roles = {}
    for language in LANGUAGES:
        columns = describe_phrases(tokens[language], termhood[language], space)
        odds = (log_odds(models[name], columns) for name in ("specific", "technique", "problem"))
        roles[language] = PhraseRoles(*map(expit, odds))
    return roles


def describe_phrases(stream: Stream, termhood: Floats, space: Space) -> dict[str, Floats]:
    """The columns that the three models read, each with a value for each phrase. They suit any discipline."""
    phrases, count = stream.phrases, len(stream.phrases)
    start, phrase = phrases.start, phrases.phrase
    head = stream.spelt_at + phrases.length - 1
    marked, field, place = marked_roles(stream)[start], stream.field[start], stream.places()[start]
    users = stream.phrase_bag().sign().T.tocsr()
    df = np.diff(users.indptr)
    everyday = np.append(stream.everyday, 5)

    def rate(evidence: Floats | Bools, among: Bools, groups: Ints | None = None) -> Floats:
        """The log ratio of how often a phrase's uses have the evidence, to how often all uses do.

        Only the uses in `among` count. Phrases with the same number in `groups` pool their uses.
        """
        has_evidence = np.flatnonzero(among & (evidence > 0))
        found = totals(phrase[has_evidence], evidence[has_evidence], count)
        uses = totals(phrase, among, count)
        usual = (found.sum() + 1) / (uses.sum() + 2)
        if groups is not None:
            found, uses = totals(groups, found)[groups], totals(groups, uses)[groups]
        return np.asarray(np.log((found + 1) / (usual * uses + 1)), np.float32)

    is_title, is_abstract, everywhere = field == TITLE, field == ABSTRACT, np.ones(len(start), bool)
    ends_run = stream.role[phrases.end] & Role.INSIDE == 0
    as_method, as_target = np.maximum(marked, 0), np.maximum(-marked, 0)
    heads, firsts = stream.unit[head], stream.unit[stream.spelt_at]
    is_capitals = np.array([sum(map(str.isupper, surface)) > 1 for surface in stream.surfaces], bool)
    is_single = phrases.length == 1
    columns = {
        "termhood": np.clip(termhood, -8, 4),
        "df": np.log(df + 1) / np.log(stream.papers + 10),
        "cohesion": _cohesion(users, space),
        "repeats": np.log((np.bincount(phrase, minlength=count) + 2) / (df + 2)),
        "one word": is_single,
        "everyday single word": is_single * everyday[stream.word[head]],
        "everyday words": stream.phrase_sums(everyday[stream.word]) / phrases.length,
        "acronym": is_single & is_capitals[stream.surface[head]],
        "academic head": stream.is_academic[head],
        "technique head": stream.is_unit(*_TECHNIQUE_HEADS)[head] & ~is_single,
        "other head": stream.is_unit(*_OTHER_HEADS)[head],
        "in keywords": rate(field == KEYWORDS, everywhere),
        "head in titles": rate(is_title, field != KEYWORDS, heads),
        "first in titles": rate(is_title, field != KEYWORDS, firsts),
        "opens abstracts": rate(place < _OPENING, is_abstract),
        "method in titles": rate(as_method, is_title & ends_run),
        "method in abstracts": rate(as_method, is_abstract & ends_run),
        "target in titles": rate(as_target, is_title),
        "head as method": rate(as_method, ends_run, heads),
        "head as target": rate(as_target, ends_run, heads),
        "first as method": rate(as_method, everywhere, firsts),
        "first as target": rate(as_target, everywhere, firsts),
        "before technique head": rate(stream.is_unit(*_TECHNIQUE_HEADS, "based")[phrases.end], everywhere),
        "before problem mark": rate(matches(stream, _PROBLEM_MARKS)[phrases.end], everywhere),
    }
    return {name: values.astype(np.float32, copy=False) for name, values in columns.items()}


def _cohesion(users: Sparse, space: Space) -> Floats:
    """The mean cosine of two papers that use the phrase. `users` has a row of papers for each phrase.

    The papers on a problem are alike, and those that use a generic word are not.
    """
    df = np.diff(users.indptr)
    shared = np.flatnonzero(df > 1)
    vectors = space.embedded.values[:, :_SAMPLED_DIMENSIONS].astype(np.float32)
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    sums = dense_product(users[shared], vectors)
    cohesion = np.zeros(len(df), np.float32)
    cohesion[shared] = (np.einsum("ij,ij->i", sums, sums) - df[shared]) / (
        df[shared] * (df[shared] - 1.0) + _PRIOR_USES
    )
    return np.sqrt(np.maximum(cohesion, 0))

"""Fits termhood and essentiality across fields, and measures them on fields that they never met."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import correlation

import numpy as np
from collection import Shelf, digest, read_table
from examples import LABELS
from msgspec.structs import replace

from osusume_gen.arrays import Floats, Ints
from osusume_gen.lexicon.technical import technical_words
from osusume_gen.papers import Corpus, Language, Paper, Source, read_sources, spelling_key
from osusume_gen.people import People, identify_people
from osusume_gen.terms import TermSettings
from osusume_gen.terms.selection import Selection, select_terms
from osusume_gen.terms.termhood import (
    Candidates,
    Termhood,
    estimate_termhood,
    find_candidates,
    keyword_examples,
    termhood_columns,
)
from osusume_gen.text import Stream, TextSettings, tokenize, tokenize_bodies
from osusume_gen.weights import BIAS, Models, Weights, fit

_EXAMPLES_A_FIELD = 4000
_PRIOR_STRENGTH = 20.0
_TERMS = 500
_ESSENTIALITY = (
    "termhood",
    "groups",
    "stability",
    "papers alone",
    "compounds",
    "repeats",
    "in a list",
    "length",
    "one word",
    "rarest word",
    "field tag",
    "field tag, one word",
    "Latin in Japanese",
    "ever chosen",
)
_LANGUAGE_PROCESSING = "language processing"

# KAKEN's fields. The first have model-labelled terms, and the others teach by their authors' keywords.
_LABELLED = {
    "networks": "情報ネットワーク",
    "interaction": "ヒューマンインタフェースおよびインタラクション",
    "statistics": "統計科学",
    "teaching": "日本語教育",
    "perception": "知覚情報処理",
}
_BY_KEYWORDS = {
    "foreign languages": "外国語教育",
    "intelligence": "知能情報学",
    "medicine": "生命、健康および医療情報学",
    "soft computing": "ソフトコンピューティング",
    "libraries": "図書館情報学および人文社会情報学",
    "cognition": "認知科学",
    "security": "情報セキュリティ",
    "software": "ソフトウェア",
    "Japanese": "日本語学",
    "English": "英語学",
    "learning systems": "学習支援システム",
}
_WATCHED = {"linguistics": "言語学", "education": "教育工学"}


def term_digest(text: str) -> str:
    key = spelling_key(text)
    return digest(key.removesuffix("s") if text.isascii() else key)


@dataclass
class Field:
    name: str
    group: str
    """Collections of one field are held out together."""
    language: Language
    papers: Sequence[Paper]
    levels: dict[str, int]
    """The right terms, by their digests."""
    by_keywords: bool = False
    """The right terms are the authors' hidden keywords, which have no levels."""

    @cached_property
    def _measured(self) -> tuple[Corpus, People, Stream, Candidates]:
        corpus = Corpus(tuple(self.papers))
        people, tokens = identify_people(corpus), tokenize(corpus, TextSettings())
        bodies, stream = tokenize_bodies(corpus, tokens, TextSettings()), tokens[self.language]
        return corpus, people, stream, find_candidates(people, stream, bodies, technical_words(self.language))

    @property
    def candidates(self) -> Candidates:
        return self._measured[3]

    @cached_property
    def examples(self) -> Ints:
        """The commonest phrases. The rest are hardly ever terms, and would teach only that."""
        text = self.candidates.from_text
        use = text["papers"] + text["papers alone"] + text["titles"] + 2 * (self.candidates.times_chosen > 0)
        allowed = np.flatnonzero(self.candidates.is_allowed)
        return allowed[np.argsort(-use[allowed], kind="stable")[:_EXAMPLES_A_FIELD]]

    @cached_property
    def labels(self) -> Ints:
        """For each phrase, the level of the term that it spells, or 0."""
        stream, main = self._measured[2], self.candidates.variants.main
        levels = np.zeros(len(main), np.int32)
        for phrase in np.flatnonzero(np.isin(main, self.examples)).tolist():
            levels[main[phrase]] = levels[main[phrase]] or self._level(stream.phrase_text(phrase))
        return levels

    def termhood(self, models: Models) -> Floats:
        return estimate_termhood(self.candidates, models)

    def selected(self, models: Models) -> Selection:
        termhood = Termhood.of(self.candidates, models, {*models["essentiality"], *_ESSENTIALITY})
        return select_terms(*self._measured[:3], termhood, {}, models["essentiality"], TermSettings())

    def scores(self, models: Models) -> tuple[float, float]:
        """F@500, and the correlation of the right terms' places with their levels."""
        texts = map(self._measured[2].phrase_text, self.selected(models).phrases.tolist())
        levels = [level for text in texts if (level := self._level(text))]
        order = correlation(range(len(levels)), levels) if len(set(levels)) > 1 else np.nan
        return 2 * len(levels) / (_TERMS + len(self.levels)), order

    def _level(self, text: str) -> int:
        return self.levels.get(term_digest(text), 0)


@dataclass(frozen=True)
class Fields:
    taught: list[Field]
    with_bodies: Field
    """The only collection with bodies. Its authors' keywords teach what bodies add."""
    watched: list[Field]
    """Measured, and never fitted to."""


def gather_fields(shelf: Shelf) -> Fields:
    labelled = read_table(LABELS / "terms.tsv")

    def labels(name: str) -> dict[str, int]:
        return {row["term"]: int(row["level"]) for row in labelled if row["field"] == name}

    def kaken(field: str) -> list[Paper]:
        return [paper for paper in shelf.read("kaken.jsonl.gz") if paper.field == field]

    def gold(column: str) -> dict[str, int]:
        return {term_digest(row[column]): int(row["level"]) for row in reversed(shelf.gold("nlp_terms.tsv"))}

    taught = [_by_keywords(name, name, "ja", kaken(field)) for name, field in _BY_KEYWORDS.items()]
    for name, field in _LABELLED.items():
        taught.append(Field(name, name, "ja", kaken(field), labels(name)))
        taught.append(Field(f"{name}, bare", name, "ja", _bare(kaken(field)), labels(name)))
    english = [paper for paper in shelf.read("kaken.jsonl.gz") if "en" in paper.abstract]
    abstracts = [paper for paper in shelf.read("acl.jsonl.gz") if paper.abstract]
    taught += [
        _by_keywords("kaken in English", "kaken in English", "en", english),
        Field("csfcube", _LANGUAGE_PROCESSING, "en", shelf.read("csfcube.jsonl.gz")[::5], labels("csfcube")),
        Field("acl", _LANGUAGE_PROCESSING, "en", abstracts[::60], labels("acl")),
    ]
    files = (Source(str(shelf.data / name)) for name in ("jnlp.jsonl", "jnlp_sections.jsonl.gz"))
    whole, journal = read_sources(list(files)).corpus.papers, shelf.read("jnlp.jsonl")
    in_english = [replace(paper, authors=()) for paper in _bare(journal) if "en" in paper.abstract]
    watched = [
        Field("jnlp", _LANGUAGE_PROCESSING, "ja", journal, gold("term")),
        Field("jnlp, bare", _LANGUAGE_PROCESSING, "ja", _bare(journal), gold("term")),
        Field("jnlp, bodies", _LANGUAGE_PROCESSING, "ja", _bare(whole), gold("term")),
        Field("jnlp in English", _LANGUAGE_PROCESSING, "en", in_english, gold("en")),
        *(_by_keywords(name, name, "ja", kaken(field)) for name, field in _WATCHED.items()),
    ]
    return Fields(taught, _by_keywords("jnlp", _LANGUAGE_PROCESSING, "ja", whole), watched)


def _bare(papers: Iterable[Paper]) -> list[Paper]:
    return [replace(paper, keywords={}) for paper in papers]


def _by_keywords(name: str, group: str, language: Language, papers: Sequence[Paper]) -> Field:
    """The right terms are the keywords of two papers, or of three in a large field."""
    times = Counter(
        key for paper in papers for key in set(map(term_digest, paper.keywords.get(language, ())))
    )
    least = 3 if len(papers) > 900 else 2
    return Field(name, group, language, _bare(papers), {key: 1 for key in times if times[key] >= least}, True)


def fit_term_models(taught: Sequence[Field], with_bodies: Field) -> Models:
    ignoring_bodies = dict.fromkeys([BIAS, *with_bodies.candidates.from_bodies], 0.0)
    models: Models = {"keyword habit": _keyword_habit(taught), "termhood in bodies": ignoring_bodies}
    models["termhood"] = _termhood(taught, models["keyword habit"])
    models["termhood in bodies"] = _body_weights(with_bodies, models)
    models["essentiality"] = {BIAS: 0, "termhood": 1}
    models["essentiality"] = _essentiality([field for field in taught if not field.by_keywords], models)
    return models


def _joined(fields: Sequence[Field], values: Callable[[Field], Floats | Ints]) -> Floats:
    return np.concatenate([values(field) for field in fields])


def _keyword_habit(fields: Sequence[Field]) -> Weights:
    """What kind of phrase authors choose as a keyword, in any field."""
    examples = [
        (one, *keyword_examples(one)) for field in fields if (one := field.candidates).times_chosen.any()
    ]
    names = fields[0].candidates.from_text
    columns = {
        name: np.concatenate([one.from_text[name][phrases] for one, phrases, _ in examples]) for name in names
    }
    labels = np.concatenate([chosen for _, _, chosen in examples])
    return fit(columns, labels, dict.fromkeys([BIAS, *columns], 0.0), _PRIOR_STRENGTH)


def _termhood(fields: Sequence[Field], keyword_habit: Weights) -> Weights:
    """Keywords are scarcer in one field than in another, so each field that they label gets its own intercept."""
    tables = [termhood_columns(field.candidates, keyword_habit) for field in fields]
    columns = {
        name: np.concatenate(
            [table[name][field.examples] for table, field in zip(tables, fields, strict=True)]
        )
        for name in tables[0]
    }
    place = np.repeat(np.arange(len(fields)), [len(field.examples) for field in fields])
    intercepts = {field.name: place == own for own, field in enumerate(fields) if field.by_keywords}
    labels = _joined(fields, lambda field: field.labels[field.examples] > 0)
    joint = fit(
        columns | intercepts, labels, dict.fromkeys([BIAS, *columns, *intercepts], 0.0), _PRIOR_STRENGTH
    )
    return {name: joint[name] for name in (BIAS, *columns)}


def _body_weights(field: Field, models: Models) -> Weights:
    """What bodies add to the odds from the abstracts."""
    columns = {name: values[field.examples] for name, values in field.candidates.from_bodies.items()}
    odds = field.termhood(models)[field.examples]
    prior = dict.fromkeys([BIAS, *columns], 0.0) | {"odds": 1}
    joint = fit(columns | {"odds": odds}, field.labels[field.examples] > 0, prior, _PRIOR_STRENGTH)
    return {BIAS: 0.0} | {name: joint[name] / joint["odds"] for name in columns}


def _essentiality(fields: Sequence[Field], models: Models) -> Weights:
    """The label falls from 1 for level 1 to 0 for level 4. A chosen phrase that is no term counts for little."""
    selections = [field.selected(models) for field in fields]
    levels = np.concatenate(
        [field.labels[one.phrases] for field, one in zip(fields, selections, strict=True)]
    )
    columns = {
        name: np.concatenate([one.columns[name] - one.columns[name].mean() for one in selections])
        for name in _ESSENTIALITY
    }
    labels, importance = np.where(levels > 0, (4 - levels) / 3, 0), np.where(levels > 0, 1, 0.1)
    return fit(columns, labels, dict.fromkeys([BIAS, *columns], 0.0), _PRIOR_STRENGTH, importance)


def held_out(fields: Fields) -> Iterator[tuple[Field, Models]]:
    """Each collection, with weights that met no collection of its field. Only the bodies' weights must."""
    everything = [*fields.taught, *fields.watched]
    for group in dict.fromkeys(field.group for field in everything):
        models = fit_term_models([one for one in fields.taught if one.group != group], fields.with_bodies)
        yield from ((field, models) for field in everything if field.group == group)

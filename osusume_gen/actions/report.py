"""The figures of a run: the closing summary shows them, and `--report` saves them."""

from collections import Counter
from dataclasses import dataclass, field

from osusume_gen.actions.suggestions import suggestions
from osusume_gen.analysis import Analysis
from osusume_gen.config import Settings
from osusume_gen.errors import Problem
from osusume_gen.papers import (
    LANGUAGES,
    Corpus,
    FileReport,
    Language,
    LanguageCode,
    Merge,
    Reading,
    language_name,
)
from osusume_gen.run import Run
from osusume_gen.topics import TopicModel

_TEXT_FIELDS = ("title", "abstract", "keywords")
_OTHER_FIELDS = ("authors", "year", "venue", "field", "url", "doi", "references", "sections")


@dataclass(frozen=True)
class ListFill:
    items: int
    full: int
    empty: int
    outside: int
    """The items that are a library's papers."""


@dataclass(frozen=True)
class Size:
    files: int
    bytes: int


@dataclass
class Report:
    papers: int
    training_papers: int
    library_papers: int
    """The link-only papers that the collection does not have itself."""
    languages: dict[LanguageCode, int]
    """How many papers are written in each: always "ja" and "en", then any others."""
    fields: dict[str, int]
    """How many papers have each, such as "year" or "abstract.ja"."""
    files: tuple[FileReport, ...]
    skipped: tuple[Problem, ...]
    merges: tuple[Merge, ...]
    topics: int
    tokens: int
    """Those that the sampler visits in a sweep."""
    seconds: dict[str, float]
    cached: list[str]
    """The stages that came from the cache."""
    hidden_papers: int = 0
    misreadings: tuple[Problem, ...] = ()
    """Signs that a file was not read as it was meant."""
    unmatched: tuple[Problem, ...] = ()
    """The corrections that match nothing, or several things."""
    terms: dict[Language, int] = field(default_factory=dict)
    lists: dict[str, ListFill] = field(default_factory=dict)
    output: Size = Size(0, 0)
    zip_bytes: int | None = None
    warnings: list[str] = field(default_factory=list)
    tips: list[str] = field(default_factory=list)
    unchanged: bool = False
    """The output was up to date, and was left alone."""


def training_report(reading: Reading, topics: TopicModel, run: Run) -> Report:
    written_in = Counter(paper.language for paper in reading.corpus.papers)
    return Report(
        papers=len(reading.corpus),
        training_papers=len(reading.training),
        library_papers=reading.library_size,
        languages={language: written_in[language] for language in (*LANGUAGES, *sorted(written_in))},
        fields=_coverage(reading.corpus),
        files=reading.files,
        skipped=reading.skipped,
        merges=reading.merges,
        topics=topics.count,
        tokens=topics.sampled_tokens,
        seconds=run.seconds,
        cached=run.cached,
        hidden_papers=len(reading.hidden),
        unmatched=reading.unmatched,
        misreadings=reading.misreadings,
    )


def analysis_report(reading: Reading, analysis: Analysis, settings: Settings, run: Run) -> Report:
    report = training_report(reading, analysis.topics, run)
    report.unmatched = tuple(sorted(reading.unmatched + analysis.unmatched, key=lambda one: one.line or 0))
    report.tips = suggestions(reading)
    report.terms = dict(Counter(term.language for term in analysis.terms.basic))
    for name in analysis.ranking.names:
        sizes, works = analysis.ranking.sizes(name), analysis.ranking.lists[name].best.columns - report.papers
        outside = int(((works >= 0) & (works < len(analysis.library))).sum())
        report.lists[name] = ListFill(
            int(sizes.sum()), int((sizes >= settings.lists.length).sum()), int((sizes == 0).sum()), outside
        )
    if others := {code: count for code, count in report.languages.items() if code not in LANGUAGES}:
        counts = ", ".join(f"{language_name(code, 'en')} {count:,}" for code, count in others.items())
        report.warnings.append(
            f"Papers in other languages ({counts}) are shown and searched,"
            " but only their Japanese and English text is analysed."
        )
    if settings.topics.count not in (None, report.topics):
        report.warnings.append(
            f"The saved model has {report.topics} topics, so the number asked for is unused."
        )
    return report


def _coverage(corpus: Corpus) -> dict[str, int]:
    counts: dict[str, int] = {}
    for name in _TEXT_FIELDS:
        have = Counter(language for paper in corpus.papers for language in getattr(paper, name))
        counts |= {f"{name}.{language}": have[language] for language in LANGUAGES}
    return counts | {
        name: sum(bool(getattr(paper, name)) for paper in corpus.papers) for name in _OTHER_FIELDS
    }

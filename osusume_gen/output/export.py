"""The analysis as three files of JSON Lines, and a fourth where there are courses."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

import msgspec

from osusume_gen.analysis import Analysis
from osusume_gen.explain import PINNED
from osusume_gen.guide import Meaning, Step
from osusume_gen.guide.paths import Commentary, OwnText
from osusume_gen.papers import LANGUAGES, Language, Paper, spellings
from osusume_gen.rank import ListName
from osusume_gen.render import SiteSettings
from osusume_gen.render.addresses import look_up_link, original_link
from osusume_gen.render.wording import Phrasebook, in_both


class Recommendation(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    title: str
    """In the work's own language."""
    score: float
    reason: str
    id: str | None = None
    """None for a cited work that has no record."""
    outside: bool = False
    """It is a library's paper, which has no page. Only those have the fields below."""
    url: str | None = None
    """Its own address, else its DOI's, else a search for its title."""
    authors: tuple[str, ...] = ()
    venue: str | None = None
    year: int | None = None
    pinned: bool = False
    """The maintainer chose it, so its score is no estimate."""


class ExportedLists:
    """A paper's lists as plain values, with reasons and notes in one language."""

    def __init__(self, analysis: Analysis, site: SiteSettings) -> None:
        self._ranking, self._language = analysis.ranking, site.language_for(analysis.corpus)
        self._phrasebook = Phrasebook(site.templates)
        self._why = cache(lambda reason: self._phrasebook.reason(reason).of(self._language))
        self.works = [
            *(Recommendation(paper.own_title, 0, "", paper.id) for paper in analysis.corpus.papers),
            *(_from_library(outside.paper, self._language) for outside in analysis.library),
            *(Recommendation(work.title or work.doi or "", 0, "") for work in analysis.citations.outside),
        ]

    def items(self, row: int) -> dict[ListName, list[Recommendation]]:
        return {name: self._items(name, row) for name in self._ranking.names}

    def notes(self, row: int) -> dict[ListName, str]:
        notes = {name: self._ranking.note(name, row) for name in self._ranking.names}
        return {
            name: self._phrasebook.wording(f"note_{note}").of(self._language)
            for name, note in notes.items()
            if note
        }

    def path(self, steps: Sequence[Step], commentary: Commentary | None) -> list[Recommendation]:
        """A step has no score. Its reason is the maintainer's note, if there is one."""
        notes = commentary.notes if commentary else [""] * len(steps)
        return [
            msgspec.structs.replace(self.works[step.work], reason=self.said(note))
            for step, note in zip(steps, notes, strict=True)
        ]

    def said(self, text: OwnText) -> str:
        return in_both(text).of(self._language)

    def _items(self, name: ListName, row: int) -> list[Recommendation]:
        found = []
        for item in self._ranking.items(name, row):
            why, terms = self._why(item.reason), item.terms[LANGUAGES.index(self._language)]
            reason = f"{why}: {terms}" if terms else why
            score, pinned = round(item.score, 6), item.reason == PINNED
            found.append(
                msgspec.structs.replace(self.works[item.work], score=score, reason=reason, pinned=pinned)
            )
        return found


def _from_library(paper: Paper, language: Language) -> Recommendation:
    return Recommendation(
        paper.own_title,
        score=0,
        reason="",
        id=paper.id,
        outside=True,
        url=original_link(paper) or look_up_link(paper.own_title),
        authors=tuple(in_both(spellings(name)).of(language) for name in paper.authors),
        venue=paper.venue,
        year=paper.year,
    )


def write_export(analysis: Analysis, site: SiteSettings, folder: Path) -> None:
    lists = ExportedLists(analysis, site)
    _write(folder / "lists.jsonl", _lists(analysis, lists))
    _write(folder / "keywords.jsonl", _keywords(analysis))
    _write(folder / "terms.jsonl", _terms(analysis, lists))
    if analysis.paths.courses:
        _write(folder / "courses.jsonl", _courses(analysis, lists))


def _write(path: Path, records: Iterable[object]) -> None:
    with path.open("wb") as stream:
        stream.writelines(msgspec.json.encode(record) + b"\n" for record in records)


def _lists(analysis: Analysis, lists: ExportedLists) -> Iterator[object]:
    for row, paper in enumerate(analysis.corpus.papers):
        yield {"id": paper.id} | lists.items(row) | {"notes": lists.notes(row)}


def _keywords(analysis: Analysis) -> Iterator[object]:
    for row, paper in enumerate(analysis.corpus.papers):
        yield {"id": paper.id} | {language: analysis.guide.keywords(row, language) for language in LANGUAGES}


def _terms(analysis: Analysis, lists: ExportedLists) -> Iterator[object]:
    basic, paths = analysis.terms.basic, analysis.paths
    for number, (term, counterpart) in enumerate(zip(basic, analysis.guide.counterparts, strict=True)):
        meanings = analysis.meanings.of_terms[number]
        shown = {
            "translation": counterpart and counterpart.text,
            "definition": meanings and meanings[0].text,
            "definitions": [_definition(meaning, lists.works) for meaning in meanings],
            "variants": term.variants,
            "prerequisites": [basic[other].text for other in analysis.prerequisites.of_terms[number]],
            **_path(paths.of_terms[number], paths.commentaries.get(number), lists),
        }
        ranked = {
            "term": term.text,
            "language": term.language,
            "level": term.level,
            "score": round(term.score, 6),
        }
        yield ranked | _filled(shown)


def _definition(meaning: Meaning, works: Sequence[Recommendation]) -> dict[str, object]:
    quoted = None if meaning.row is None else works[meaning.row]
    return _filled(
        {
            "text": meaning.text,
            "language": meaning.language,
            "origin": meaning.origin,
            "source": quoted.title if quoted else meaning.source,
            "id": quoted and quoted.id,
            "model_written": meaning.model_written,
        }
    )


def _courses(analysis: Analysis, lists: ExportedLists) -> Iterator[object]:
    for course in analysis.paths.courses:
        named = {"course": lists.said(course.title), "address": course.name}
        yield named | _filled(_path(course.steps, course.commentary, lists))


def _path(steps: Sequence[Step], commentary: Commentary | None, lists: ExportedLists) -> dict[str, object]:
    """The works are named as in the lists."""
    return {
        "introduction": commentary and lists.said(commentary.introduction),
        "reading_path": [
            {"part": step.part} | _filled(msgspec.structs.asdict(work))
            for step, work in zip(steps, lists.path(steps, commentary), strict=True)
        ],
    }


def _filled(record: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in record.items() if value}

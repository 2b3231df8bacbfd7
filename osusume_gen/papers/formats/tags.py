"""A record as tags and values, and the paper that a service's table of tags makes of it."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from osusume_gen.papers.assemble import Draft
from osusume_gen.papers.author_lists import Author, WrittenName, gather_spellings, names_in_field
from osusume_gen.papers.cited import cited_work, cited_works
from osusume_gen.papers.details import as_doi
from osusume_gen.papers.formats.web_of_science import cited_reference
from osusume_gen.papers.markup import tidy, without_markup
from osusume_gen.papers.names import INITIALS
from osusume_gen.papers.record import Record
from osusume_gen.papers.spelling import language_of, name_key
from osusume_gen.papers.subject_headings import subjects
from osusume_gen.papers.tagged import untagged
from osusume_gen.papers.third_languages import third_language
from osusume_gen.papers.values import find_year

Fields: TypeAlias = Mapping[str, list[str]]

# Databases end each title with a full stop. That of an abbreviation stays.
_FULL_STOP = re.compile(r"(?<=[\w)\]\"'])\.$")
_ABBREVIATION = re.compile(r"(?:\b[A-Z]|\.\w|\b(?:spp?|nov|al|etc|Inc|Ltd|Co|Corp|Jr|Sr))\.$")
# A translated title stands in brackets, and the language may follow.
_TRANSLATED = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])+)\](?:\.? \[[A-Z][a-z]+\])?")
_NO_TEXT = re.compile(r"\[?(?:no abstract(?: is)? available|(?:abstract )?not available)\]?\.?", re.I)
# Passing through a second program can put an address or a journal's code in the place of the issue.
_NO_ISSUE = re.compile(r"\d{7}|.{60}")
_POSTAL_ADDRESS = re.compile(r"Tel:|e-mail:|Web site:|Available from:|ISBN")


class Tags:
    """One record's values, in the file's order and by tag."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self.pairs = [pair for pair in pairs if pair[1]]
        self._by_tag: dict[str, list[str]] = {}
        for tag, value in self.pairs:
            self._by_tag.setdefault(tag, []).append(value)

    def values(self, choice: str) -> list[str]:
        """For "TI+TT BT": the values of TI and of TT, or failing both, those of BT."""
        for tags in _alternatives(choice):
            if found := [value for tag in tags if tag in self._by_tag for value in self._by_tag[tag]]:
                return found
        return []

    def text(self, choice: str) -> str:
        return "\n".join(self.values(choice))


@dataclass(frozen=True)
class Vocabulary:
    """What a service means by its tags."""

    fields: Mapping[str, str]
    """The tags of each field, as `Tags.values` takes them."""
    by_line: Collection[str] = ()
    """The fields in which each line is a value. In the others, a line continues the one above."""
    particular: Callable[[Tags], Fields] = lambda _: {}
    """The fields that take more than a tag to find. They win over the others."""

    def record(self, tags: Tags, clean: Callable[[str], str] = without_markup) -> Record:
        fields = defaultdict(list, {name: tags.values(choice) for name, choice in self.fields.items()})
        fields.update((name, values) for name, values in self.particular(tags).items() if values)
        for name in self.by_line:
            fields[name] = [
                line for value in fields[name] for line in map(str.strip, value.split("\n")) if line
            ]
        return _draft(fields).record(clean)


@cache
def _alternatives(choice: str) -> list[list[str]]:
    return [each.split("+") for each in choice.split()]


def _draft(fields: Fields) -> Draft:
    def first(name: str) -> str:
        return fields[name][0] if fields[name] else ""

    titles = [title for title in map(bare_title, fields["titles"]) if not _NO_TEXT.fullmatch(title)]
    dates = fields["date"] + fields["other_dates"]
    return Draft(
        titles=untagged(titles or fields["titles"]),
        abstracts=untagged(_joined(fields["abstracts"]) + fields["other_abstracts"]),
        keywords=untagged(_keywords(fields)),
        authors=_authors(fields, is_bilingual=len(set(map(language_of, titles))) > 1),
        venues=untagged(fields["venues"]),
        volume=first("volume"),
        issue=None if _NO_ISSUE.search(first("issue")) else first("issue"),
        pages=first("pages") or (None if fields["last_page"] else first("article_number")),
        last_page=first("last_page"),
        publishers=untagged([_publisher(first("publisher"))]),
        language=first("language").rstrip("."),
        date=next(filter(find_year, dates), first("date")),
        key=first("key"),
        doi=first("doi") or next(filter(None, map(as_doi, fields["perhaps_doi"])), None),
        url=first("url").partition("   ")[0],  # Rayyan leaves a tag that it does not know on the line
        links=[("pdf", address) for address in fields["pdf"] if not as_doi(address)],
        type=first("type"),
        type_detail="; ".join(map(tidy, fields["type_details"])),
        references=[
            *(cited_work(without_markup(text)) for text in fields["references"]),
            *(work for text in fields["reference_lists"] for work in cited_works(without_markup(text))),
            *map(cited_reference, fields["untitled_references"]),
        ],
        citations=int(count) if re.fullmatch("[0-9]{1,9}", count := first("citations")) else None,
    )


def bare_title(text: str) -> str:
    text = tidy(text)
    if text.endswith(".") and not _ABBREVIATION.search(text[-8:]):
        text = _FULL_STOP.sub("", text)
    return translated[1] if (translated := _TRANSLATED.fullmatch(text)) else text


def _publisher(text: str) -> str:
    """ERIC adds where to order."""
    return re.split("[.,;] ", text)[0] if _POSTAL_ADDRESS.search(text) else text


def _joined(paragraphs: list[str]) -> list[str]:
    """A repeated abstract is the one in another language, or the next paragraph."""
    paragraphs = [text for text in dict.fromkeys(paragraphs) if not _NO_TEXT.fullmatch(text)]
    if len(paragraphs) < 2:
        return paragraphs
    by_language = defaultdict(list)
    for paragraph in paragraphs:
        by_language[third_language(paragraph) or language_of(paragraph)].append(paragraph)
    return ["\n".join(parts) for parts in by_language.values()]


def _keywords(fields: Fields) -> list[str]:
    keywords, headings = (
        [
            word
            for value in fields[name]
            for word in map(tidy, value.split("; "))
            if word.lower() not in ("", "n/a")
        ]
        for name in ("keywords", "headings")
    )
    words = subjects(keywords, headings)
    # A lone value is split at its commas, as a list. Said twice, "Evolution, Molecular" stays one word.
    return words * 2 if len(words) == 1 and (headings or len(keywords) > 1) else words


def _authors(fields: Fields, *, is_bilingual: bool) -> list[Author]:
    """`bodies` says which of the authors are no persons. `orcids` are written "name; ORCID: id", as Ovid does."""
    bodies = set(fields["bodies"])
    names = [
        name
        for text in _with_stray_initials(fields["authors"])
        for name in ([WrittenName(text, body=True)] if text in bodies else names_in_field(text))
    ]
    if notes := [note.partition("; ORCID:") for note in fields["orcids"]]:
        orcids = {name_key(name): orcid for name, _, orcid in notes}
        names = [name._replace(orcid=orcids.get(name_key(name.text))) for name in names]
    return gather_spellings(names) if is_bilingual else [(name,) for name in names]


def _with_stray_initials(names: Sequence[str]) -> list[str]:
    """EPPI-Reviewer writes "Dos Santos, H.B." as two authors, "Dos Santos" and "H B"."""
    whole: list[str] = []
    for name in names:
        is_initials = INITIALS.fullmatch(name) and not re.search("[A-Z]{2}", name)
        if is_initials and whole and "," not in whole[-1]:
            whole[-1] += f" {name}"
        else:
            whole.append(name)
    return whole

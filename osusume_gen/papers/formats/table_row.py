"""One row of a table, with its cells sorted by field, as a record."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from osusume_gen.papers.assemble import Draft
from osusume_gen.papers.author_lists import (
    Author,
    WrittenName,
    gather_spellings,
    side_by_side,
    split_names,
)
from osusume_gen.papers.cited import cited_works
from osusume_gen.papers.columns import EXTRA
from osusume_gen.papers.details import LINK_KINDS, Numbering, find_numbering
from osusume_gen.papers.markup import without_markup
from osusume_gen.papers.paper import Reference
from osusume_gen.papers.record import Record
from osusume_gen.papers.spelling import language_of, name_key
from osusume_gen.papers.subject_headings import subjects
from osusume_gen.papers.tagged import Tagged
from osusume_gen.papers.values import find_year, is_blank, read_count, split_keywords

Values: TypeAlias = dict[str, list[Tagged]]
"""The cells of each field, the best first."""

_PUBLIC = re.compile(
    "disclosed|public|open|yes|true|1|公開(?:する|可)?|有り?|あり|可|[○〇◯]|null|", re.IGNORECASE
)
_YES = re.compile("yes|true|1|[○〇◯◎✓]|有り?|あり", re.IGNORECASE)
_NO = re.compile("no|false|0", re.IGNORECASE)
_NUMBERS = ("id", "volume", "issue", "pages", "first_page", "last_page", "article_number")
_GROUPED = re.compile(r"\d{1,3}(?:[,\s]\d{3})+")  # by a spreadsheet; under "pages" it may be two pages
_LONGEST_NUMBER = 40  # a longer volume or issue is some other field that has slipped into its column
# Ovid: "Harbour Studies. 12(3):45-67, 2020 Mar." Embase: "Harbour Studies (2020) 12:3 (45-67)."
_CITED_VENUE = re.compile(r"(\D+?)(?:\. (?:Vol\.|\d|\(|Conference)| \(\d{4}\))")
_VOLUME_AND_ISSUE = re.compile(r"\D*(\d+)(?:\D+(\d+(?:[-/・]\d+)?))?\D*")


def is_public(cells: Values) -> bool:
    """A word that is not known may well mean "private"."""
    return all(_PUBLIC.fullmatch(cell) for _, cell in cells.get("visibility", ()))


def row_record(
    cells: Values,
    family_first: bool | None = None,
    references: Callable[[str], Iterable[str | Reference | None]] = cited_works,
) -> Record:
    values = defaultdict(
        list, {field: [each for each in cells[field] if not is_blank(each[1])] for field in cells}
    )

    first = defaultdict(str, {field: found[0][1] for field, found in values.items() if found})

    for field in _NUMBERS:
        if first[field].endswith(".0") and first[field][:-2].isdigit():
            first[field] = first[field][:-2]  # pandas writes so in a column that has an empty cell
        if field not in ("id", "pages") and _GROUPED.fullmatch(first[field]):
            first[field] = re.sub(r"\D", "", first[field])
    for field in "volume", "issue":
        if len(first[field]) > _LONGEST_NUMBER:
            del first[field]
    if not values["venue"] and (venue := _CITED_VENUE.match(first["citation"])):
        values["venue"] = [(None, venue[1])]
    dates = [cell for _, cell in values["year"]]
    numbering = _numbering(first["volume_and_issue"], first["citation"])
    return Draft(
        titles=values["title"] or [each for each in cells["title"] if each[1].isalpha()],
        subtitles=values["subtitle"],
        abstracts=values["abstract"],
        keywords=[(tag, word) for tag, cell in values["keywords"] for word in _keywords(_unlisted(cell))],
        authors=_with_orcids(
            _people(values["full_names"] or values["authors"], family_first), first["orcids"]
        ),
        venues=values["venue"],
        volume=first["volume"] or numbering.volume,
        issue=first["issue"] or numbering.issue,
        pages=first["pages"] or first["first_page"] or first["article_number"] or numbering.pages,
        last_page=first["last_page"],
        publishers=values["publisher"],
        links=[(kind, first[f"links.{kind}"]) for kind in LINK_KINDS],
        links_may_be_files=True,
        language=first["language"],
        date=first["year"] if len(dates) < 2 else next(filter(find_year, dates), dates[0]),
        id=first["id"],
        key=first["key"],
        doi=first["doi"],
        url=first["url"].split("   ")[0],  # Rayyan leaves a tag of RIS after it
        type=first["type"],
        type_detail="; ".join([first["type_detail"], *(cell for _, cell in values["type"][1:])]),
        field=first["field"],
        references=[cited for _, cell in values["references"] for cited in references(_unlisted(cell))],
        citations=read_count(first["citations"]) if values["citations"] else None,
        session=first["session"],
        award=_award(first["award"], first["title"]),
        extra={field.removeprefix(EXTRA): cell for field, cell in first.items() if field.startswith(EXTRA)},
    ).record()


def _unlisted(cell: str) -> str:
    """Ready to split: without markup, whose ; and / part nothing, or the ['a', 'b'] that scripts write."""
    if "<" in cell or "&" in cell:
        cell = "\n".join(map(without_markup, re.split("\n|<br ?/?>", cell)))
    if cell[:2] in ("['", '["') and cell[-2:] in ("']", '"]'):
        return re.sub(r"""['"], ?['"]""", ";", cell[2:-2]) + ";"
    return cell


def _award(cell: str, title: str) -> str:
    """The column may only say whether there was one."""
    if _YES.fullmatch(cell):
        return "受賞" if language_of(title) == "ja" else "Award"
    return "" if _NO.fullmatch(cell) else cell


def _keywords(cell: str) -> list[str]:
    """In a list with semicolons, a comma belongs to the keyword: "Child, Preschool"."""
    return subjects(split_keywords(cell, one_of_many=cell.count(";") + cell.count("\n") > 1))


def _numbering(volume_and_issue: str, citation: str) -> Numbering:
    if match := _VOLUME_AND_ISSUE.fullmatch(volume_and_issue):
        is_issue = not match[2] and re.search("号|no", volume_and_issue, re.IGNORECASE)
        return Numbering(issue=match[1]) if is_issue else Numbering(match[1], match[2])
    return find_numbering(citation) if citation else Numbering()


def _people(cells: Sequence[Tagged], family_first: bool | None) -> list[Author]:
    """Columns with one language mark continue one list: 「著者1」, 「著者2」."""
    bylines: dict[str | None, list[WrittenName]] = defaultdict(list)
    for language, cell in cells:
        names = list(map(WrittenName, split_names(_unlisted(cell), family_first=family_first)))
        bylines[language] = _continued(bylines[language], names) if bylines[language] else names
    return gather_spellings(bylines[None]) if bylines.keys() == {None} else side_by_side(*bylines.values())


def _continued(earlier: list[WrittenName], later: list[WrittenName]) -> list[WrittenName]:
    """A programme may name the speaker in one column, and again among the authors in another."""
    one, other = ({name_key(name.text) for name in names} for names in (earlier, later))
    return earlier if other <= one else later if one <= other else earlier + later


def _with_orcids(people: list[Author], cell: str) -> list[Author]:
    """OpenAlex lists them in the order of the names, with a gap for an author who has none."""
    orcids = cell.split("|")
    if not cell or len(orcids) != len(people):
        return people
    return [
        [name._replace(orcid=orcid) for name in names] for names, orcid in zip(people, orcids, strict=True)
    ]

"""researchmap's lists of achievements: the JSON of its export and its API, and the kinds of its CSV."""

from collections.abc import Callable, Collection
from typing import Any

from osusume_gen.papers.document import NOT_PUBLIC
from osusume_gen.papers.formats.keyed import KeyMap, mapped_values
from osusume_gen.papers.formats.table_row import row_record
from osusume_gen.papers.record import Record
from osusume_gen.papers.spelling import spelling_key

PAPER_KINDS = {"published_papers": "", "misc": "", "presentations": "talk", "books_etc": "book"}
"""The kinds of achievement that are papers, each with the type of one that states none."""
OTHER_KINDS = "entries of researchmap that are no papers, talks or books, such as awards and posts"

_KIND_OF = {spelling_key(kind): kind for kind in PAPER_KINDS}
_TYPES = {
    "article": "research_institution report_scientific_journal report_research_institution",
    "conference paper": "symposium research_society summary_international_conference summary_national_conference",
    "tutorial": "introduction_scientific_journal introduction_international_proceedings"
    " introduction_research_institution introduction_commerce_magazine introduction_other",
}
_TYPE_OF = {word: kind for kind, words in _TYPES.items() for word in words.split()}
_KEYS = KeyMap(
    {
        **dict.fromkeys(("paper_title", "presentation_title", "book_title"), "title"),
        **dict.fromkeys(("authors", "presenters"), "authors"),
        **dict.fromkeys(("publication_name", "event"), "venue"),
        **dict.fromkeys(("publication_date", "from_event_date"), "year"),
        **dict.fromkeys(("published_paper_type", "misc_type"), "type"),
        "description": "abstract",
        "publisher": "publisher",
        "volume": "volume",
        "number": "issue",
        "starting_page": "first_page",
        "ending_page": "last_page",
        "languages": "language",
        "identifiers.doi": "doi",
        "rm:id": "id",
    }
)


def paper_type(word: str) -> str:
    return _TYPE_OF.get(word, word)


def is_entry(keys: Collection[str]) -> bool:
    """A line of the export, or an item of the API's reply."""
    has_action = "insert" in keys or "update" in keys or "delete" in keys
    return "rm:id" in keys or (has_action and "title" not in keys)


def record(entry: dict[str, Any], note: Callable[[str], None]) -> Record | None:
    target = entry.get("insert") or entry.get("update") or {}
    if not isinstance(target, dict):
        target = {}
    fields = next((entry[key] for key in ("merge", "similar_merge", "force", "doc") if key in entry), entry)
    kind = _KIND_OF.get(spelling_key(str(target.get("type") or entry.get("@type"))))
    if not isinstance(fields, dict) or not kind:
        note(OTHER_KINDS)
        return None
    if spelling_key(str(fields.get("display", "disclosed"))) != "disclosed":
        note(NOT_PUBLIC)
        return None
    values = mapped_values({"rm:id": target.get("id"), **fields}, _KEYS)
    values["type"] = [(None, paper_type(word)) for _, word in values["type"]] or [(None, PAPER_KINDS[kind])]
    for link in fields.get("see_also") or ():
        if isinstance(link, dict) and link.get("label") in ("url", "doi", "cinii_articles", "cinii_research"):
            values["url"].append((None, str(link.get("@id", ""))))
    return row_record(values)

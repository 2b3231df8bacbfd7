"""What a table's column, or a key of a JSON file, can hold."""

from collections.abc import Mapping

from osusume_gen.hints import closest_or_all
from osusume_gen.papers.details import LINK_KINDS
from osusume_gen.papers.paper import LANGUAGES

EXTRA = "extra."
"""Before a name of the maintainer's choice, under which a column is passed to the templates."""
NAME_THE_TITLE = 'name it in osusume.toml: `columns = { "HEADER" = "title" }`'
"""Part of the message for a file in which nothing is known to be the title."""
_BILINGUAL = ("title", "subtitle", "abstract", "keywords", "authors", "venue", "publisher")
_PLAIN = (
    "id", "key", "language", "year", "field", "url", "doi", "type", "references", "citations",
    "volume", "issue", "pages", "first_page", "last_page", "session", "award", "ignore",
)  # fmt: skip
_FIELDS = (
    *_BILINGUAL,
    *_PLAIN,
    *(f"{field}.{language}" for field in _BILINGUAL for language in LANGUAGES),
    *(f"links.{kind}" for kind in LINK_KINDS),
)


def check_columns(columns: Mapping[str, str]) -> None:
    for header, field in columns.items():
        if field not in _FIELDS and not (field.startswith(EXTRA) and field != EXTRA):
            raise ValueError(
                f'in `columns`, "{header}" cannot be "{field}".'
                f' "{EXTRA}{field.removeprefix(EXTRA) or "NAME"}" would pass it to your own templates;'
                f" or {closest_or_all(field, _FIELDS)}"
            )

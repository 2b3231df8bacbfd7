"""JSON with keys of its own, such as a conference's programme, which `columns` turns into a table's rows."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from osusume_gen.papers.columns import EXTRA
from osusume_gen.papers.document import NOT_PUBLIC
from osusume_gen.papers.formats import own
from osusume_gen.papers.formats.headers import ColumnHeading, heading_of, read_header
from osusume_gen.papers.formats.table_row import Values, is_public, row_record
from osusume_gen.papers.record import Record
from osusume_gen.papers.spelling import spelling_key
from osusume_gen.papers.values import quoted, read_language

Path: TypeAlias = tuple[str, ...]
"""The keys that lead to a value. A list is passed through, and takes none."""

# What a paper record can say and a table's cell cannot.
_OWN_KEYS = (
    "id", "authors", "references", "sections", "links", "extra", "citation_keys",
    "more_authors", "model_written", "abstract_withheld",
)  # fmt: skip
_TEXT_KEYS = ("name", "fullname", "displayname", "氏名", "名前", "text", "value", "title", "url")
_FAMILY_KEYS = ("family", "familyname", "last", "lastname", "surname", "姓")
_GIVEN_KEYS = ("given", "givenname", "first", "firstname", "名")
_LISTS = ("authors", "keywords", "references", "abstract")


class _Found(NamedTuple):
    order: int
    heading: ColumnHeading
    value: Any


class KeyMap:
    """An entry such as "speaker.name" matches the end of a path, and the longest match wins."""

    def __init__(self, columns: Mapping[str, str]) -> None:
        self.columns = columns
        self.matched: set[str] = set()
        paths = {entry: tuple(entry.replace("[]", "").split(".")) for entry in columns}
        self._entries = {(entry,): entry for entry in columns} | {paths[entry]: entry for entry in paths}
        self._order = {entry: at for at, entry in enumerate(columns)}
        self._longest = max(map(len, self._entries))
        self.last_keys = {path[-1] for path in self._entries}
        self.fields = {heading_of(field).field for field in columns.values()}

    def find(self, path: Path, value: Any, start: int) -> Iterator[_Found]:
        """The entries at or under a key. One must begin no deeper than `start`, the object that is read."""
        starts = range(max(0, len(path) - self._longest), start + 1)
        if entry := next((self._entries[path[at:]] for at in starts if path[at:] in self._entries), None):
            self.matched.add(entry)
            yield _Found(self._order[entry], heading_of(self.columns[entry]), value)
        if len(path) - start < self._longest:
            for member in value if isinstance(value, list) else [value]:
                for key, inner in member.items() if isinstance(member, dict) else ():
                    yield from self.find((*path, key), inner, start)


class KeyedObject(NamedTuple):
    """The object that is one paper."""

    fields: dict[str, Any]
    path: Path
    inherited: list[_Found]
    """What the objects around it say, such as the name of its session."""


def find_items(value: Any, keys: KeyMap, path: Path = ()) -> list[KeyedObject]:
    if isinstance(value, list):
        found = [(member, find_items(member, keys, path)) for member in value]
        # An object that stands among papers and has no title is refused, and not lost without a word.
        has_papers = any(items and items[0].fields is member for member, items in found)
        return [
            item
            for member, items in found
            for item in items or [KeyedObject(member, path, [])] * (has_papers and isinstance(member, dict))
        ]
    if not isinstance(value, dict):
        return []
    if _has_title(value, keys, path):
        return [KeyedObject(value, path, [])]
    items = []
    for key, inner in value.items():
        if isinstance(inner, list | dict) and (within := find_items(inner, keys, (*path, key))):
            items.append((key, within))
    holders = {key for key, _ in items}
    around = [found for key in value if items and key not in holders for found in _at(value, key, keys, path)]
    return [item._replace(inherited=item.inherited + around) for _, within in items for item in within]


def record(item: KeyedObject, keys: KeyMap, note: Callable[[str], None]) -> Record | None:
    """A key that `columns` does not name is read as a table's header would be."""
    found, native = [], {}
    for key, value in item.fields.items():
        if named := _at(item.fields, key, keys, item.path):
            found += named
        elif key in _OWN_KEYS and key not in keys.fields:
            native[key] = value
        elif heading := read_header(key):
            value = "false" if value is False and heading.field == "visibility" else value
            found.append(_Found(-1 if heading.field == "authors" else len(keys.columns), heading, value))
        else:
            note(f"the unknown key {quoted(key)}")
    values = _values(found)
    for field, cells in _values(item.inherited).items():
        values[field] = values[field] or cells
    if not is_public(values):
        note(NOT_PUBLIC)
        return None
    mapped = row_record(values)
    if native:
        given = own.record({"title": mapped.title, **native}, note)
        for key in native:
            one, other = getattr(given, key), getattr(mapped, key)
            setattr(mapped, key, one | other if isinstance(one, dict) else one or other)
        mapped.doi = mapped.doi or given.doi
    return mapped


def mapped_values(fields: dict[str, Any], keys: KeyMap) -> Values:
    return _values([found for key in fields for found in _at(fields, key, keys, ())])


def _at(fields: dict[str, Any], key: str, keys: KeyMap, path: Path) -> list[_Found]:
    return list(keys.find((*path, key), fields[key], len(path)))


def _has_title(fields: dict[str, Any], keys: KeyMap, path: Path) -> bool:
    for key, value in fields.items():
        if isinstance(value, list) and any(isinstance(member, dict) for member in value):
            continue  # the papers themselves, or the works that one cites
        headings = [found.heading for found in _at(fields, key, keys, path)]
        if not headings and "title" not in keys.fields:
            headings = list(filter(None, [read_header(key)]))
        if any(heading.field == "title" for heading in headings):
            return True
    return False


def _values(found: list[_Found]) -> Values:
    """In the order of `columns`. A list becomes one cell for each language, with a member on each line."""
    texts: dict[tuple[int, ColumnHeading, str | None], list[str]] = defaultdict(list)
    for order, heading, value in sorted(found, key=lambda each: each.order):
        for language, text in _texts(value, heading.language):
            texts[order, heading, language].append(text)
    values: Values = defaultdict(list)
    for (_, heading, language), lines in texts.items():
        if heading.field in _LISTS:
            lines = ["\n".join(lines)]
        elif heading.field == "award" or heading.field.startswith(EXTRA):
            lines = ["; ".join(lines)]
        values[heading.field] += [(language, line) for line in lines]
    return values


def _texts(value: Any, language: str | None) -> Iterator[tuple[str | None, str]]:
    """Of an object, only the name or the text is taken: an address or an employer may stand beside it."""
    if isinstance(value, list):
        for member in value:
            yield from _texts(member, language)
    elif isinstance(value, dict):
        members = {spelling_key(key): member for key, member in value.items() if member}
        family, given = (next(filter(members.get, names), "") for names in (_FAMILY_KEYS, _GIVEN_KEYS))
        if text_key := next(filter(members.get, _TEXT_KEYS), None):
            yield from _texts(members[text_key], language)
        elif family:
            givens = dict(_texts(members.get(given), language))
            for tag, text in _texts(members[family], language):
                yield tag, ", ".join(filter(None, (text, givens.get(tag)))) + ";"
        else:
            for key, member in value.items():
                if tag := read_language(key.rpartition("_")[2] if key.startswith("name_") else key):
                    yield from _texts(member, tag)
    elif value is not None and value is not False:
        yield language, str(value).removesuffix(".0") if isinstance(value, float) else str(value)
